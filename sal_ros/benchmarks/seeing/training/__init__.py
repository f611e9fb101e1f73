"""Train the network that separates things, on drawn heaps alone.

`./sal exec python -m sal_ros.benchmarks.seeing.training` writes the weights that are shipped.
"""
