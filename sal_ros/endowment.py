"""Which bodies a robot has, and what a study has switched off."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Endowment:
    arms: bool = True
    humanoid: bool = False
    learning: bool = True
    """It takes lessons: words, tasks, names and looks."""
    explaining: bool = True
    """It gives reasons for what it does and does not do."""
