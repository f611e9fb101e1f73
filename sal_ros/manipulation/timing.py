"""From a path to a trajectory within the joints' limits."""

import numpy as np
from scipy.interpolate import BSpline, CubicHermiteSpline, PPoly

from sal_ros.manipulation.clearance import RESOLUTION, densify
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory, resampled

PERIOD = 0.01
"""Seconds between points: a controller that does not interpolate needs them this dense."""
GENTLE = 0.35
"""The speed of a hand that a person is near, in metres a second."""
TINY = 1e-9
CRAWL = 0.01
"""The least rate along a curve, in radians a second."""


class Curve:
    """A polyline with its corners rounded.

    A B-spline stays in the hull of its control points, so it keeps the limits that they keep.
    """

    def __init__(self, path: Array, rounding: float) -> None:
        """No corner is cut from further away than `rounding` radians."""
        points = densify(path, min(rounding, np.ptp(path, axis=0).max() / 1.5))
        legs = np.linalg.norm(np.diff(points, axis=0), axis=1)
        legs[[0, -1]] *= 2
        self.knots = np.append(0.0, np.cumsum((legs[1:] + legs[:-1]) / 2))
        self._spline = BSpline(np.pad(self.knots, 2, mode="edge"), points, k=2)

    def __call__(self, along: Array, order: int = 0) -> Array:
        return np.asarray(self._spline(along, order))

    def grid(self) -> Array:
        """Places along it, densest where it can bend most."""
        return np.interp(
            np.arange(8 * len(self.knots) - 7) / 8, np.arange(len(self.knots)), self.knots
        )


def time_curve(limb: Limb, curve: Curve) -> Trajectory:
    """The quickest way along the curve, from rest to rest."""
    grid = curve.grid()
    rates = _rates(curve, grid, limb.speeds, limb.acceleration)
    spans = 2 * np.diff(grid) / (rates[1:] + rates[:-1])
    passing = np.append(0.0, spans.cumsum())
    progress = PPoly(np.array([np.diff(rates) / spans / 2, rates[:-1], grid[:-1]]), passing)
    times = np.linspace(0.0, passing[-1], int(passing[-1] / PERIOD) + 3)
    along = progress(times)
    velocities = curve(along, 1) * progress(times, 1)[:, None]
    velocities[[0, -1]] = 0.0
    draft = Trajectory(limb.arm.joints, times, curve(along), velocities)
    # It keeps the limits only at its grid, so the whole is slowed by what it exceeds in between.
    stretch = max(
        (draft.peak_speeds() / limb.speeds).max(),
        np.sqrt(draft.peak_accelerations().max() / limb.acceleration),
    )
    return _slowed(draft, stretch)


def retimed(limb: Limb, path: Array) -> Trajectory:
    """The quickest way through many close points of a smooth path."""
    return time_curve(limb, Curve(resampled(path, 2 * RESOLUTION), 4 * RESOLUTION))


def overlaid(first: Trajectory, second: Trajectory, overlap: float) -> tuple[Array, Array, Array]:
    """The path of the two if the second begins that many seconds early: before, during, after."""
    early = first.times - (first.duration - overlap)
    ahead = np.column_stack([np.interp(early, second.times, it) for it in second.positions.T])
    both = first.positions + ahead - second.positions[0]
    return both[early < 0], both[early >= 0], second.positions[second.times > overlap]


def remainder(limb: Limb, trajectory: Trajectory, angles: Array) -> Trajectory:
    """What is left of it for an arm that has come to rest on the way, and no faster than it was."""
    here = int(np.abs(trajectory.positions - angles).max(axis=1).argmin())
    rest = retimed(limb, trajectory.positions[min(here, len(trajectory.times) - 2) :])
    return _slowed(rest, rest.peak_speeds().max() / trajectory.peak_speeds().max())


def gently(limb: Limb, trajectory: Trajectory, speed: float) -> Trajectory:
    """With the fingertips never faster than that, in metres a second."""
    tips = np.array([limb.hand(angles).translation.copy() for angles in trajectory.positions])
    speeds = np.linalg.norm(np.diff(tips, axis=0), axis=1) / np.diff(trajectory.times)
    return _slowed(trajectory, speeds.max() / speed)


def _slowed(trajectory: Trajectory, factor: float) -> Trajectory:
    """Taking that many times as long, if that is longer, with its points about as close in time."""
    if factor <= 1.0:
        return trajectory
    times = np.linspace(0.0, trajectory.duration, (len(trajectory.times) - 1) * round(factor) + 1)
    curve = CubicHermiteSpline(trajectory.times, trajectory.positions, trajectory.velocities)
    velocities = curve(times, 1) / factor
    velocities[[0, -1]] = 0.0
    return Trajectory(trajectory.joints, times * factor, curve(times), velocities)


def _rates(curve: Curve, grid: Array, speeds: Array, acceleration: float) -> Array:
    """How fast each place of the grid is passed, by reachability analysis (TOPP-RA).

    With limits on speed and acceleration alone, each of its linear programs has a closed form,
    and standing still satisfies them all. So it cannot fail, as a solver does on a joint that
    hardly moves.
    """
    slopes, steps = curve(grid, 1), 2 * np.diff(grid)[:, None]
    bends = curve((grid[1:] + grid[:-1]) / 2, 2)
    # At either end of a step a joint accelerates by  lever * d(rate)/dt + bend * rate².
    levers = np.hstack([slopes[:-1], slopes[1:] + steps * bends])
    levers = np.copysign(np.maximum(np.abs(levers), TINY), levers)
    # So each holds the next squared rate within  keep * rate² ± gain.
    keep, gain = 1 - steps * np.tile(bends, 2) / levers, steps * acceleration / np.abs(levers)
    agree = (gain[:, None] + gain[..., None]) / np.maximum(keep[:, None] - keep[..., None], TINY)
    most = np.square(speeds / np.maximum(np.abs(slopes), TINY)).min(axis=1)
    most[:-1] = np.min(
        [most[:-1], agree.min(axis=(1, 2)), (gain / np.maximum(-keep, TINY)).min(axis=1)], axis=0
    )
    most[-1], kept = 0.0, np.maximum(keep, TINY)
    for i in reversed(range(len(steps))):
        most[i] = min(most[i], ((most[i + 1] + gain[i]) / kept[i]).min())
    squares = np.zeros(len(grid))
    for i in range(len(steps) - 1):
        # At a sharp corner the arm could come to a dead stop, never to leave it.
        squares[i + 1] = max(min(most[i + 1], (keep[i] * squares[i] + gain[i]).min()), CRAWL**2)
    return np.sqrt(squares)


def move_fingers(limb: Limb, posture: Array, gap: float) -> Trajectory:
    """From where they are to this gap, in metres, easing in and out."""
    start = posture[limb.fingers]
    travel = limb.posed(posture, gap=gap)[limb.fingers] - start
    duration = max(1.5 * (np.abs(travel) / limb.finger_speeds).max(), 5 * PERIOD)
    share = np.linspace(0.0, 1.0, int(duration / PERIOD) + 1)[:, None]
    positions = start + travel * share**2 * (3 - 2 * share)
    velocities = travel * 6 * share * (1 - share) / duration
    return Trajectory(limb.arm.gripper.joints, share[:, 0] * duration, positions, velocities)
