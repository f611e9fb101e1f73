"""The guard of a real robot, with the stand-in for a body and a clock that the test turns."""

from functools import cache

import numpy as np
import pytest

from sal_ros.documents import load
from sal_ros.guard.guard import Guard
from sal_ros.guard.motors import Controllers, Motors
from sal_ros.manipulation.motion import Request
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import Curve, time_curve
from sal_ros.messages import new_id
from sal_ros.messages.dialogue import Goal
from sal_ros.messages.envelope import Heartbeat
from sal_ros.messages.guard import Seeing
from sal_ros.resources import share
from sal_ros.robot.controllers import keeps_time
from sal_ros.robot.profile import Limits, Profile, Surface, Timeouts
from sal_ros.simulation.stand_in.body import StandIn
from sal_ros.simulation.stand_in.quirks import Quirks
from sal_ros.simulation.stand_in.things import Things

BENCH = Surface(name="bench", centre=(0.48, 0.17, 0.75), size=(0.36, 0.56))
PERIOD = 0.02


@cache
def robot_with(**changes):
    profile = load(share() / "config/profiles/simulated.yaml", Profile)
    defaults = {"surfaces": (BENCH,), "limits": Limits(), "timeouts": Timeouts()}
    return Robot(profile.model_copy(update=defaults | changes))


class Rig(Controllers):
    def __init__(
        self, latency=0.0, jitter=0.0, seed=0, armed=True, guard=None, quirks=None, **changes
    ):
        self.robot = robot_with(**changes)
        self.left, self.right = self.robot.limbs[0], self.robot.limbs[-1]
        self.quirks, rng = Quirks(**quirks or {}), np.random.default_rng(seed)
        self.body = StandIn(self.robot, Things({}), rng, latency, jitter, quirks=self.quirks)
        self.steady, self.sent, self.said, self.silent = 0.0, [], [], set()
        self.start_guard(**guard or {})
        if armed:
            self.guard.enable(True)
        self.set_goal("g")

    def start_guard(self, **options):
        motors = Motors(self.robot, self._command, self, steady=lambda: self.steady)
        self.guard = Guard(
            motors, timeouts=self.robot.profile.timeouts, steady=lambda: self.steady, **options
        )
        self.run(PERIOD)

    def keeps_time(self, topic):
        return keeps_time(self.quirks.settings(self.left.arm))

    def set_goal(self, goal):
        return self.guard.receive(Goal(goal=goal, want=("on", "a", "b")))

    def run(self, seconds, guarded=True):
        """Unguarded, it is as if the guard were dead or kept waiting."""
        for _ in range(round(seconds / PERIOD)):
            self.steady += PERIOD
            self.body.advance(PERIOD)
            if guarded and "joints" not in self.silent:
                self.said += self.guard.feel(self.body.reading())
            for name, sign in (("camera", Seeing()), ("decision", Heartbeat(node="decision"))):
                if guarded and name not in self.silent:
                    self.said += self.guard.receive(sign)
            if guarded:
                self.said += self.guard.tick(0.0)

    @property
    def angles(self):
        return self.body.posture[self.left.indices]

    def refusal(self, trajectory, goal="g", id=None):
        (verdict,) = self.guard.submit(Request(id or new_id(), goal, trajectory))
        return verdict.refusal

    def swing(self, *through, start=(0,) * 6, limb=None):
        path = np.array([start, *(through or [(-0.9, 0, 0, 0, 0, 0)])], dtype=float)
        return time_curve(limb or self.left, Curve(path, 0.4))

    def _command(self, topic, trajectory):
        self.sent.append((topic, trajectory))
        self.body.command(topic, trajectory)


@pytest.fixture
def rig():
    return Rig()


@pytest.fixture(scope="session")
def new_rig():
    return Rig
