"""From a path to a trajectory within the joints' limits."""

from dataclasses import replace

import numpy as np
import toppra
from scipy.interpolate import BSpline

from sal_ros.manipulation.clearance import densify
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory

PERIOD = 0.01
"""Seconds between points: a controller that does not interpolate needs them this dense."""


class Curve:
    """A polyline with its corners rounded, as TOPP-RA wants a path.

    A B-spline stays in the hull of its control points, so it keeps the limits that they keep.
    """

    def __init__(self, path: Array, rounding: float) -> None:
        """No corner is cut from further away than `rounding` radians."""
        points = densify(path, min(rounding, np.abs(np.diff(path, axis=0)).max() / 1.5))
        legs = np.linalg.norm(np.diff(points, axis=0), axis=1)
        legs[[0, -1]] *= 2
        self.knots = np.append(0.0, np.cumsum((legs[1:] + legs[:-1]) / 2))
        self.dof = path.shape[1]
        self.path_interval = self.knots[[0, -1]]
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
    limits = [
        toppra.constraint.JointVelocityConstraint(limb.speeds),
        toppra.constraint.JointAccelerationConstraint(np.full(curve.dof, limb.acceleration)),
    ]
    grid = curve.grid()
    solver = toppra.algorithm.TOPPRA(limits, curve, gridpoints=grid, solver_wrapper="seidel")
    _, rates, _ = solver.compute_parameterization(0, 0)
    # TOPP-RA's rounding can bring the arm to a dead stop at a sharp corner, never to leave it.
    rates[1:-1] = np.fmax(rates[1:-1], 1e-2)
    rates[[0, -1]] = 0.0
    motion = toppra.ParametrizeConstAccel(curve, grid, rates)
    times = np.linspace(0.0, motion.duration, int(motion.duration / PERIOD) + 3)
    velocities = motion(times, 1)
    velocities[[0, -1]] = 0.0
    draft = Trajectory(limb.arm.joints, times, motion(times), velocities)
    # It keeps the limits only at its grid, so the whole is slowed by what it exceeds in between.
    stretch = max(
        1.0,
        (draft.peak_speeds() / limb.speeds).max(),
        np.sqrt(draft.peak_accelerations().max() / limb.acceleration),
    )
    return replace(draft, times=times * stretch, velocities=velocities / stretch)


def move_fingers(limb: Limb, posture: Array, gap: float) -> Trajectory:
    """From where they are to this gap, in metres, easing in and out."""
    start = posture[limb.fingers]
    travel = limb.posed(posture, gap=gap)[limb.fingers] - start
    duration = max(1.5 * (np.abs(travel) / limb.finger_speeds).max(), 5 * PERIOD)
    share = np.linspace(0.0, 1.0, int(duration / PERIOD) + 1)[:, None]
    positions = start + travel * share**2 * (3 - 2 * share)
    velocities = travel * 6 * share * (1 - share) / duration
    return Trajectory(limb.arm.gripper.joints, share[:, 0] * duration, positions, velocities)
