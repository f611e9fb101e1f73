"""A way round, by OMPL's RRT-Connect, for when the straight way is blocked."""

import numpy as np
from ompl import base, geometric, util

from sal_ros.manipulation.clearance import RESOLUTION, Clearance
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array

MAX_CHECKS = 4000
"""The search is bounded by work rather than time, so that a busy computer does not fail it."""

util.setLogLevel(util.LOG_NONE)


def find_detour(limb: Limb, clearance: Clearance, start: Array, end: Array) -> Array | None:
    """A clear polyline between two sets of angles, or None."""
    joints = range(len(start))
    space = base.RealVectorStateSpace(len(start))
    bounds = base.RealVectorBounds(len(start))
    for joint in joints:
        bounds.setLow(joint, min(limb.lower[joint], start[joint], end[joint]))
        bounds.setHigh(joint, max(limb.upper[joint], start[joint], end[joint]))
    space.setBounds(bounds)
    space.setLongestValidSegmentFraction(2 * RESOLUTION / space.getMaximumExtent())
    checks = 0

    def angles_of(state: base.State) -> Array:
        return np.array([state[joint] for joint in joints])

    def is_clear(state: base.State) -> bool:
        nonlocal checks
        checks += 1
        return not clearance.collides(angles_of(state))

    setup = geometric.SimpleSetup(space)
    setup.setStateValidityChecker(is_clear)
    first, last = space.allocState(), space.allocState()
    for joint in joints:
        first[joint], last[joint] = start[joint], end[joint]
    setup.setStartAndGoalStates(first, last)
    planner = geometric.RRTConnect(setup.getSpaceInformation())
    planner.setRange(1.0)
    setup.setPlanner(planner)
    if not (is_clear(first) and is_clear(last)):
        return None
    setup.solve(base.PlannerTerminationCondition(lambda: checks > MAX_CHECKS))
    if not setup.haveExactSolutionPath():
        return None
    path, simplifier = setup.getSolutionPath(), setup.getPathSimplifier()
    simplifier.reduceVertices(path)
    simplifier.partialShortcutPath(path, 15)
    simplifier.reduceVertices(path)
    return np.array([angles_of(path.getState(i)) for i in range(path.getStateCount())])
