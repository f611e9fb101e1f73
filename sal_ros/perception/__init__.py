"""From colour and depth images to named things, their boxes and the facts that relate them."""
