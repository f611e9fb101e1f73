"""The robot's side of a conversation. `faculty.py` shows how the parts fit together."""

from sal_ros.dialogue.faculty import Dialogue

__all__ = ["Dialogue"]
