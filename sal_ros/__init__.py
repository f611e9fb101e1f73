"""A teachable mind for a two-gripper robot."""

__version__ = "0.1.0"
