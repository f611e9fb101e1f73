"""Which bodies the one mind has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Bodies:
    arms: bool = True
    """The two grippers, real, simulated or symbolic."""
    humanoid: bool = False
    webcam: bool = False

    @property
    def see_people(self) -> bool:
        return self.humanoid or self.webcam

    @classmethod
    def declared(cls, parameter: Callable[[str, Any], Any]) -> "Bodies":
        """From a node's parameters."""
        return cls(
            parameter("body", "arms") != "none",
            parameter("humanoid", False),
            bool(parameter("webcam", "")),
        )


ARMS_ALONE = Bodies()
