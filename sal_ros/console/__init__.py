"""The console: a local web page on which to watch the robot's mind, and to talk to it."""
