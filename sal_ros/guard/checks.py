"""What a trajectory must satisfy. Each check gives the fault as a clause, or nothing."""

import numpy as np

from sal_ros.manipulation.motion import Array, Mask, Trajectory

MAX_POINTS = 12_000
LONGEST_GAP = 0.05
"""Seconds between two points of an arm's motion."""
SLACK = 1.02
"""Limits on rates allow for rounding in the times."""


def malformed(trajectory: Trajectory) -> str:
    times = trajectory.times
    if not 2 <= len(times) <= MAX_POINTS:
        return f"the motion does not have between 2 and {MAX_POINTS:,} points"
    shape = (len(times), len(trajectory.joints))
    if trajectory.positions.shape != shape or trajectory.velocities.shape != shape:
        return "the motion lacks a position and a velocity for each joint at each point"
    if not all(np.isfinite(a).all() for a in (times, trajectory.positions, trajectory.velocities)):
        return "the motion holds a number that is not finite"
    if times[0] != 0 or (np.diff(times) <= 0).any():
        return "the motion's times do not rise from zero"
    if trajectory.velocities[[0, -1]].any():
        return "the motion does not start and end at rest"
    return ""


def out_of_range(trajectory: Trajectory, lower: Array, upper: Array) -> str:
    # A joint that rests just past its limit must be able to come back.
    start = trajectory.positions[0]
    below = trajectory.positions < np.minimum(lower, start)
    above = trajectory.positions > np.maximum(upper, start)
    return _blame(trajectory, (below | above).any(axis=0), "pass its limit")


def too_fast(trajectory: Trajectory, speeds: Array) -> str:
    return _blame(trajectory, trajectory.peak_speeds() > speeds * SLACK, "move too fast")


def too_sudden(trajectory: Trajectory, acceleration: float) -> str:
    peaks = trajectory.peak_accelerations()
    return _blame(trajectory, peaks > acceleration * SLACK, "accelerate too hard")


def ambiguous(trajectory: Trajectory, acceleration: float) -> str:
    """A controller draws its own curve through the points, which must be the one checked."""
    spans = np.diff(trajectory.times)[:, None]
    if spans.max() > LONGEST_GAP:
        return f"the motion's points are more than {LONGEST_GAP:g} s apart"
    stated = (trajectory.velocities[1:] + trajectory.velocities[:-1]) / 2
    mismatch = np.abs(np.diff(trajectory.positions, axis=0) / spans - stated)
    at_fault = (mismatch / spans).max(axis=0) > acceleration / 2
    return _blame(trajectory, at_fault, "not move at the velocity stated")


def _blame(trajectory: Trajectory, at_fault: Mask, deed: str) -> str:
    return (
        f"the joint {trajectory.joints[at_fault.argmax()]} would {deed}" if at_fault.any() else ""
    )
