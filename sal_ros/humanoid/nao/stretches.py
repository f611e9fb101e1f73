"""A walk as a short stretch that ends at rest, since NAOqi keeps up a velocity for ever."""

from typing import NamedTuple

import numpy as np

from sal_ros.humanoid.senses import Walk

# From the gait parameters in NAOqi's "Locomotion control".
STEP_TIME = 0.42
"""Seconds, at the highest step frequency."""
STEP_LENGTH = (0.001, 0.04)
STEP_ANGLE = (0.001, 0.349)
"""The least that NAOqi takes, and its default, in metres and in radians."""
STEPS = 3
RENEWAL = 0.3
"""Seconds after which the next stretch is due, which leaves NAO steps in hand."""


class Stretch(NamedTuple):
    """The arguments of ALMotion.moveTo.

    A new target replaces the last, and counts from the end of the steps that can no longer change.
    """

    x: float
    y: float
    theta: float
    gait: list[list[str | float]]


def stretch(walk: Walk) -> Stretch:
    """Along the walk's arc. A target has no speed, so that is set by the size of the steps."""
    length = min(walk.forward * STEP_TIME, STEP_LENGTH[1])
    angle = float(np.clip(walk.turn * STEP_TIME, -STEP_ANGLE[1], STEP_ANGLE[1]))
    theta = STEPS * angle
    chord = STEPS * length * np.sinc(theta / 2 / np.pi) * np.exp(0.5j * theta)
    gait: list[list[str | float]] = [
        ["MaxStepX", float(max(length, STEP_LENGTH[0]))],
        ["MaxStepTheta", max(abs(angle), STEP_ANGLE[0])],
        ["MaxStepFrequency", 1.0],
    ]
    return Stretch(float(chord.real), float(chord.imag), theta, gait)
