"""Train the networks that separate things, on drawn heaps alone."""
