"""One thin rclpy node a file: it declares parameters, and publishes what a plain object says."""

import importlib
import os

# On being loaded, rcl binds the middleware that the shell names, before network.py has chosen one.
if _named := os.environ.pop("RMW_IMPLEMENTATION", None):
    importlib.import_module("rclpy.impl.implementation_singleton")
    os.environ["RMW_IMPLEMENTATION"] = _named
