"""How the roaming policy is learnt: errands in crowded rooms, a whole step at a time."""

import math

import numpy as np

from sal_ros.art import TDFALCON
from sal_ros.art.falcon import State
from sal_ros.humanoid.poses import Pose, wrapped
from sal_ros.humanoid.roaming.echoes import Echoes
from sal_ros.humanoid.roaming.policy import STEP, TURNS, survey, untrained
from sal_ros.humanoid.roaming.room import SIDE, Room

ROOMS = 80
OBSTACLES = 14
STEPS_IN_A_ROOM = 250
STEPS_TO_A_TARGET = 25
TURN_BETWEEN_PINGS = 0.4
TURN_COST = 0.05
"""Of reward, for each radian."""


def train(seed: int, rooms: int = ROOMS) -> TDFALCON:
    rng = np.random.default_rng(seed)
    falcon = untrained()
    for number in range(rooms):
        room = Room.random(rng, OBSTACLES, clear=[(0.0, 0.0)])
        _practise(falcon, room, rng, exploration=0.5 - 0.45 * number / rooms)
    return falcon


def _practise(falcon: TDFALCON, room: Room, rng: np.random.Generator, exploration: float) -> None:
    """A step earns from 0, straight away from the target, to 1, straight at it.

    Choosing a way that it has heard to be barred is the mine: it earns 0 and nothing after.
    """
    pose, echoes = Pose(), Echoes()
    for _ in range(STEPS_IN_A_ROOM // STEPS_TO_A_TARGET):
        x, y = rng.uniform(-SIDE / 2, SIDE / 2, 2)
        ways = survey(echoes, pose, (x, y))
        for _ in range(STEPS_TO_A_TARGET):
            action = falcon.choose(ways.state, rng, exploration)
            before, pose = pose, _step(room, echoes, pose, ways.headings[action], rng)
            progress = (before.distance((x, y)) - pose.distance((x, y))) / STEP
            outcome = survey(echoes, pose, (x, y))
            reward = (1 + progress) / 2 - TURN_COST * abs(before.to(pose).yaw)
            if ways.barred(action):
                _learn(falcon, ways.state, action, 0.0, None)
            else:
                _learn(falcon, ways.state, action, min(max(reward, 0.0), 1.0), outcome.state)
            ways = outcome
            if pose.distance((x, y)) < 2 * STEP:
                break


def _learn(
    falcon: TDFALCON, state: State, action: int, reward: float, outcome: State | None
) -> None:
    """What holds to the left holds to the right, so each step teaches twice."""
    falcon.update(state, action, reward, outcome)
    falcon.update(_mirrored(state), len(TURNS) - 1 - action, reward, outcome and _mirrored(outcome))


def _mirrored(state: State) -> State:
    nearness, (ahead, *other_bearings) = state[: len(TURNS)], state[len(TURNS) :]
    return (*reversed(nearness), ahead, *reversed(other_bearings))


def _step(room: Room, echoes: Echoes, pose: Pose, heading: float, rng: np.random.Generator) -> Pose:
    """Turn, listening on the way, and walk on if the way is still free."""
    turn = wrapped(heading - pose.yaw)
    pings = math.ceil(abs(turn) / TURN_BETWEEN_PINGS - 0.25)
    for ping in range(1, pings + 1):
        turned = pose.then(Pose(yaw=turn * ping / pings))
        echoes.hear(turned, *room.ping(turned, rng))
    pose = pose.then(Pose(yaw=turn))
    if echoes.clearances(pose, [heading])[0] >= STEP:
        pose = pose.then(Pose(STEP))
    echoes.hear(pose, *room.ping(pose, rng))
    return pose
