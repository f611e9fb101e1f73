"""Hearing and speaking, offline. Importing this package loads none of the audio libraries."""

import os

# ONNX Runtime, which runs the voice detector and Piper, reports its use to Microsoft unless this is
# set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
