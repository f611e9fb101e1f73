"""Separate things that nobody has seen before: superpixels, merged by a small learned network."""

from sal_ros.perception.separation.merging import separate

__all__ = ["separate"]
