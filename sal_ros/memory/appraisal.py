"""How the robot feels about what happens to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sal_ros.memory.event import Event

FEELINGS = {
    "praised": 1.0,
    "done": 0.5,
    "thanked": 0.5,
    "stopped": -0.2,
    "stuck": -0.3,
    "failed": -0.5,
    "declined": -0.6,
    "dropped": -0.8,
    "blamed": -1.0,
}
HALF_LIFE = 3600.0
"""Seconds in which a feeling loses half of its strength."""
DISPLACEMENT = 0.5
"""The share of the mood that is left when something new is felt."""
SPAN = 10
"""The number of felt events beyond which that leaves next to nothing."""

_WORDS = ((0.8, "happy"), (0.15, "pleased"), (-0.15, "calm"), (-0.6, "uneasy"))


@dataclass(frozen=True)
class Mood:
    valence: float
    causes: tuple[Event, ...]
    """The events that weigh most on its side, in their order."""

    @property
    def word(self) -> str:
        return next((word for least, word in _WORDS if self.valence > least), "unhappy")


def mood(felt: Sequence[Event], now: float) -> Mood:
    """What is left at `now` of these events' feelings; they are given oldest first."""
    weights = [
        (event.feeling * DISPLACEMENT**age * 0.5 ** (max(0, now - event.stamp) / HALF_LIFE), event)
        for age, event in enumerate(reversed(felt[-SPAN:]))
    ]
    valence = sum(weight for weight, _ in weights)
    strongest = sorted(weights, key=lambda pair: -pair[0] * valence)[:2]
    causes = [event for weight, event in strongest if weight * valence > 0.2 * valence**2]
    return Mood(valence, tuple(sorted(causes, key=lambda event: event.number)))
