"""What pretrained networks make of a thing's pixels: its nouns, and which very thing it is."""
