"""A workcell without physics: perfect servos, perfect sight, and the real executor and guard."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from sal_ros.documents import load
from sal_ros.faculty import Faculty
from sal_ros.guard.guard import Guard
from sal_ros.guard.motors import Motors
from sal_ros.innerese import name_of, read
from sal_ros.loop import Loop
from sal_ros.manipulation.executor import Executor
from sal_ros.manipulation.motion import JointReading
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Solid, slab
from sal_ros.messages import new_id
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Goal, Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Observe, Outcome
from sal_ros.messages.perception import Percept
from sal_ros.resources import share
from sal_ros.robot.profile import Profile, Surface
from sal_ros.simulation.stand_in.controller import TrajectoryController
from sal_ros.world.things import Thing

FURNITURE = (
    Surface(name="workbench", centre=(0.48, 0.17, 0.75), size=(0.36, 0.56)),
    Surface(name="stool", centre=(0.45, -0.33, 0.70), size=(0.34, 0.34), shape="disc"),
    Surface(name="bin", centre=(0.48, 0.35, 0.76), size=(0.16, 0.16), rim=0.05),
    # Only the right arm reaches the cart, only the left the shelf, and neither the sill.
    Surface(name="cart", centre=(0.25, -0.92, 0.75), size=(0.16, 0.16)),
    Surface(name="shelf", centre=(0.25, 0.92, 0.75), size=(0.16, 0.16)),
    Surface(name="sill", centre=(1.6, 0.0, 0.75), size=(0.2, 0.2)),
)
CUBE = (0.045, 0.045, 0.045)
PERIOD = 0.02


@cache
def simulated_robot():
    profile = load(share() / "config/profiles/simulated.yaml", Profile)
    return Robot(profile.model_copy(update={"surfaces": FURNITURE}))


class Workcell(Faculty):
    def __init__(self, robot=None, dry_run=False):
        self.robot = robot or simulated_robot()
        self.posture = self.robot.parked.copy()
        self.clock = 0.0
        self.standing, self.held, self.traits = {}, {}, {}
        self.commands, self.heard = [], []
        self._controllers = {
            part.topic: (joints, TrajectoryController(part.joints, self.posture[joints]))
            for limb in self.robot.limbs
            for part, joints in ((limb.arm, limb.indices), (limb.arm.gripper, limb.fingers))
        }
        self.jammed, self.deaf = False, set()
        self.guard = self._new_guard(dry_run)
        self.restart_executor()

    def restart_executor(self):
        self.executor = Executor(
            self.robot, lambda request: self.loop.post(self.guard.submit(request))
        )
        self.loop = Loop([self, self.guard, self.executor])

    def restart_guard(self):
        self.guard = self._new_guard()
        self.loop = Loop([self, self.guard, self.executor])
        self.loop.post([Restarted(node="guard"), Stop()])

    def _new_guard(self, dry_run=False):
        motors = Motors(self.robot, self._command, steady=lambda: self.clock)
        return Guard(
            motors,
            timeouts=self.robot.profile.timeouts,
            simulated=True,
            dry_run=dry_run,
            steady=lambda: self.clock,
        )

    def put(self, name, on, at=(0, 0), size=CUBE, yaw=0.0, round=False, **traits):
        """`at` is from the middle of what it stands on."""
        base = self._tops()[on]
        centre = (base.centre[0] + at[0], base.centre[1] + at[1], base.top + size[2] / 2)
        self.standing[name] = Solid(name, centre, size, yaw, round)
        self.traits[name] = traits

    def support(self, name):
        solid = self.standing[name]
        return max(
            (top.top, other)
            for other, top in self._tops().items()
            if top.distance(np.array(solid.centre[:2])) < 0 and top.top < solid.bottom + 0.002
        )[1]

    def gap(self, one, other):
        return self.standing[one].distance(self.standing[other].outline()).min()

    def percept(self, after=""):
        facts = [("on", name_of(load.name), (arm, "gripper")) for arm, load in self.held.items()]
        for name in self.standing:
            support = self.support(name)
            facts.append(("in" if support == "bin" else "on", name_of(name), name_of(support)))
            facts += [
                ("beside", name_of(name), name_of(other))
                for other in self.standing
                if other != name and 0 < self.gap(name, other) < 0.06
            ]
        things = [
            Thing(
                id=solid.name,
                name=name_of(solid.name),
                position=solid.centre,
                size=solid.size,
                yaw=solid.yaw,
                round=solid.round,
                **self.traits[solid.name],
            )
            for solid in (*self.standing.values(), *self.held.values())
        ]
        return Percept(facts=tuple(facts), things=tuple(things), after=after)

    def receive(self, message):
        self.heard.append(message)
        return [self.percept(message.id)] if isinstance(message, Observe) else []

    def start(self, operator, want="()", goal=None):
        step = Step(goal=goal or new_id(), operator=read(operator), want=read(want), facts=())
        self.loop.post([Goal(goal=step.goal, want=step.want), step])
        return step

    def outcomes(self, step):
        return [m for m in self.heard if isinstance(m, Outcome) and m.id == step.id]

    def finish(self, step):
        self.run_until(lambda: self.outcomes(step))
        (outcome,) = self.outcomes(step)
        return outcome

    def do(self, operator, want="()"):
        return self.finish(self.start(operator, want))

    def run_for(self, seconds):
        end = self.clock + seconds
        self.run_until(lambda: self.clock >= end)

    def run_until(self, happened):
        end = self.clock + 60
        while not happened():
            assert self.clock < end, "it never happened"
            self.clock += PERIOD
            self._move()
            reading = JointReading(
                self.clock, dict(zip(self.robot.model.names[1:], self.posture, strict=True))
            )
            self.loop.post(self.guard.feel(reading), self.guard)
            self.loop.post(self.executor.feel(reading), self.executor)
            self.loop.post(self.guard.tick(self.clock), self.guard)
            while self.loop.step():
                pass

    def is_parked(self):
        return all(
            np.allclose(self.posture[limb.indices], limb.parked) for limb in self.robot.limbs
        )

    def _tops(self):
        return {surface.name: slab(surface) for surface in FURNITURE} | self.standing

    def _command(self, topic, trajectory):
        self.commands.append(topic)
        if topic in self.deaf:
            return
        joints, controller = self._controllers[topic]
        assert not controller.rejection(trajectory, self.clock)
        controller.accept(trajectory, self.clock, (self.posture[joints], 0 * self.posture[joints]))

    def _move(self):
        for limb in self.robot.limbs:
            before = limb.gap(self.posture)
            for part in () if self.jammed else (limb.arm, limb.arm.gripper):
                joints, controller = self._controllers[part.topic]
                self.posture[joints], _ = controller.sample(self.clock)
            self._work_fingers(limb, before)

    def _work_fingers(self, limb, before):
        hand, gap = limb.hand(self.posture[limb.indices]), limb.gap(self.posture)
        x, y, z = hand.translation
        yaw = math.atan2(hand.rotation[1, 0], hand.rotation[0, 0])
        for name, solid in list(self.standing.items()):
            between = math.dist((x, y), solid.centre[:2]) < 0.01 and solid.bottom < z < solid.top
            crosswise = abs(math.sin(yaw - solid.yaw)) > 0.5 and not solid.round
            size = (solid.size[1], solid.size[0], solid.size[2]) if crosswise else solid.size
            if between and gap < min(before, size[1]):
                self.held[limb.name] = replace(self.standing.pop(name), size=size)
        if load := self.held.get(limb.name):
            if gap > load.size[1] + 0.001:
                del self.held[limb.name]
                under = [t for t in self._tops().values() if t.distance(np.array([x, y])) < 0]
                centre = (x, y, max(top.top for top in under) + load.size[2] / 2)
                self.standing[load.name] = replace(load, centre=centre, yaw=yaw)
            else:
                self.posture = limb.posed(self.posture, gap=load.size[1])


@pytest.fixture
def cell():
    return Workcell()


@pytest.fixture(scope="session")
def new_cell():
    """For property tests, which need a fresh one for each example."""
    return Workcell
