"""The real perception, executor and guard on the stand-in, each killed in mid-grasp."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from sal_ros.faculty import Faculty
from sal_ros.guard.guard import Guard
from sal_ros.guard.motors import Motors
from sal_ros.innerese import read
from sal_ros.loop import Loop
from sal_ros.manipulation.belongings import Belongings, Held
from sal_ros.manipulation.executor import Executor
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import move_fingers
from sal_ros.messages import new_id
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Goal, Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Outcome
from sal_ros.messages.memory import Notice
from sal_ros.perception.faculty import Perception
from sal_ros.perception.view import Pose
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.stand_in.body import StandIn
from sal_ros.simulation.stand_in.rendering import render
from sal_ros.simulation.stand_in.things import Things
from sal_ros.world.things import Thing

PERIOD, FRAME_EVERY = 0.04, 8
PICK, PLACE = "(pick tire)", "(place (on tire workbench))"
NODES = ("perception", "executor", "guard")


@cache
def workshop(kind):
    layout = lay_out(load_scene(), 0)
    profile = profile_for(layout)
    arms = tuple(
        arm.model_copy(update={"gripper": arm.gripper.model_copy(update={"kind": kind})})
        for arm in profile.arms
    )
    limits = profile.limits.model_copy(update={"latency": 0.1})
    return layout, Robot(profile.model_copy(update={"arms": arms, "limits": limits}))


class Lab(Faculty):
    def __init__(self, kind="trajectory", home=None):
        self.home = home
        layout, self.robot = workshop(kind)
        self.body = StandIn(self.robot, Things(layout), np.random.default_rng(0))
        self.nodes, self.heard, self.strokes = {}, [], 0
        self._turns, self._drawn, self.shows_held = 0, None, False
        self.start(*NODES)

    def receive(self, message):
        self.heard.append(message)
        return []

    def kill(self, *names):
        dead = [self.nodes.pop(name) for name in names]
        self.loop.faculties = tuple(each for each in self.loop.faculties if each not in dead)

    def start(self, *names):
        motors = Motors(self.robot, self._command, steady=lambda: self.body.now)
        makers = {
            "perception": lambda: Perception(self.robot.profile),
            "executor": lambda: Executor(self.robot, self._submit, self.home),
            "guard": lambda: Guard(motors, simulated=True, steady=lambda: self.body.now),
        }
        news = [Restarted(node=name) for name in names if self.nodes]
        self.nodes |= {name: makers[name]() for name in names}
        self.loop = Loop([self, *self.nodes.values()])
        self.loop.post([*news, Stop()])
        self.run_for(1.5)

    def begin(self, operator):
        step = Step(goal=new_id(), operator=read(operator), want=(), facts=())
        self.loop.post([Goal(goal=step.goal, want=()), step])
        return step

    def do(self, operator):
        step = self.begin(operator)
        return self.run_until(
            lambda: next((m for m in self.heard if isinstance(m, Outcome) and m.id == step.id), 0)
        )

    def run_for(self, seconds):
        end = self.body.now + seconds
        self.run_until(lambda: self.body.now >= end)

    def run_until(self, happened):
        end = self.body.now + 30
        while not (result := happened()):
            assert self.body.now < end, "it never happened"
            self._turn()
        return result

    @property
    def actual(self):
        return self.body.things.report()["tire"]["on"]

    @property
    def believed(self):
        facts = self.nodes["perception"].percept.facts
        return [" ".join(np.ravel(fact[2])) for fact in facts if fact[:2] == ("on", "tire")]

    @property
    def notices(self):
        return [message.text for message in self.heard if isinstance(message, Notice)]

    def _turn(self):
        self.body.advance(PERIOD)
        self._turns += 1
        reading = self.body.reading()
        for name, node in self.nodes.items():
            if name != "perception":
                self.loop.post(node.feel(reading), node)
                continue
            node.feel(reading.stamp, reading.positions)
            if not self._turns % FRAME_EVERY:
                self.loop.post(node.see(self._frame()), node)
        while self.loop.step():
            pass

    def _frame(self):
        things = self.body.things
        if self.shows_held and things.held:
            self._drawn = None
            shown = things.standing | things.held
            self._picture = render(shown, Pose.of_camera(self.robot.profile.camera))
        elif self._drawn != things.changes:
            self._drawn = things.changes
            self._picture = render(things.standing, Pose.of_camera(self.robot.profile.camera))
        return replace(self._picture, stamp=self.body.now)

    def _submit(self, request):
        if guard := self.nodes.get("guard"):
            self.strokes += "finger" in request.trajectory.joints[0]
            self.loop.post(guard.submit(request), guard)

    def _command(self, topic, trajectory):
        self.body.command(topic, trajectory)


def crash(lab, node):
    lab.kill(node)
    lab.run_for(3.0)
    lab.start(node)
    commands = lab.body.commands
    lab.run_for(3.0)
    assert lab.body.commands == commands and not lab.notices


def put_right(lab):
    """It must know where the tire is, and be able to move it."""
    assert lab.believed == [lab.actual]
    assert lab.actual.endswith("gripper") or lab.do(PICK).done
    assert lab.do("(place (on tire stool))").done
    assert lab.actual == "stool" and not lab.body.unsafe


@pytest.mark.parametrize("node", NODES)
@pytest.mark.parametrize("stroke", [2, 3], ids=["closing", "opening"])
def test_a_kill_as_the_fingers_move_loses_nothing(node, stroke):
    lab = Lab()
    if stroke == 3:
        lab.do(PICK)
    lab.begin(PICK if stroke == 2 else PLACE)
    lab.run_until(lambda: lab.strokes == stroke)
    crash(lab, node)
    put_right(lab)


def test_fingers_that_a_dead_guard_left_half_closed_are_closed_before_the_arm_moves():
    lab = Lab("forward")
    lab.begin(PICK)
    lab.run_until(lambda: lab.strokes == 2)
    start = (limb := lab.robot.limbs[1]).gap(lab.body.posture)
    lab.run_until(lambda: limb.gap(lab.body.posture) < start - 0.002)
    crash(lab, "guard")
    assert lab.actual == "stool"
    assert lab.do(PLACE).done and lab.actual == "workbench"


def restarted_with_the_tire(home=None):
    lab = Lab(home=home)
    lab.do(PICK)
    lab.kill(*NODES)
    lab.start(*NODES)
    return lab, lab.actual


def test_a_robot_that_is_started_again_puts_down_what_it_was_left_holding(tmp_path):
    lab, hand = restarted_with_the_tire(tmp_path)
    assert lab.believed == [hand] and not lab.notices
    assert lab.do(PLACE).done and lab.actual == "workbench"
    assert not lab.body.unsafe and not lab.body.things.dropped
    assert not Belongings(tmp_path).by_arm


def test_a_stranger_in_the_hand_is_kept_hold_of_until_it_is_pulled_out():
    lab, hand = restarted_with_the_tire()
    assert lab.notices == [f"If anything is in my {hand}, please pull it out."]
    lab.do("(pick (oil jug))")
    assert lab.notices[1].startswith(f"My {hand} holds something that I do not know.")
    assert lab.actual == hand and not lab.body.unsafe
    lab.body.things = Things(lab.body.things.standing)
    lab.run_for(0.2)
    assert lab.notices[2:] == [f"My {hand} is empty now."]


@pytest.mark.parametrize("in_sight", [True, False])
def test_a_stranger_is_put_down_once_the_camera_has_seen_where_it_ends(in_sight):
    lab, hand = restarted_with_the_tire()
    lab.do("(pick workbench)")
    lab.shows_held = in_sight
    outcome = lab.do(f"(place (on ({hand.split()[0]} unknown thing) workbench))")
    assert outcome.done == in_sight, outcome.reason
    assert lab.actual == ("workbench" if in_sight else hand)
    assert not lab.body.unsafe and not lab.body.things.dropped


def test_a_robot_that_starts_with_an_empty_hand_ajar_finds_that_out_and_uses_it():
    lab = Lab()
    limb = lab.robot.limbs[1]
    lab.body.command(limb.arm.gripper.topic, move_fingers(limb, lab.body.posture, 0.05))
    lab.kill(*NODES)
    lab.start(*NODES)
    assert lab.do(PICK).done and lab.actual == "right gripper" and len(lab.notices) == 1


def test_an_erased_name_goes_from_the_record_of_the_hands(tmp_path):
    things = {"left": Thing(id="1", name=("ann's", "mug")), "right": Thing(id="2", name="tire")}
    Belongings(tmp_path).keep({arm: Held(thing=it, depth=0, gap=0) for arm, it in things.items()})
    Belongings(tmp_path).forget({("ann's", "mug")})
    assert "ann" not in (tmp_path / "hands.json").read_text()
    assert list(Belongings(tmp_path).by_arm) == ["right"]
