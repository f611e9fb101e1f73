"""One thin rclpy node a file: it declares parameters, and publishes what a plain object says."""

import gc
import importlib
import os
import sys

# A node is being started by `python -m`. Its libraries leave next to no garbage, and to search them
# for some takes a fifth of their time to load. `spin` enables the collector again.
if sys.argv[:1] == ["-m"]:
    gc.disable()

# On being loaded, rcl binds the middleware that the shell names, before network.py has chosen one.
if _named := os.environ.pop("RMW_IMPLEMENTATION", None):
    importlib.import_module("rclpy.impl.implementation_singleton")
    os.environ["RMW_IMPLEMENTATION"] = _named
