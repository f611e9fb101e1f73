import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays

from sal_ros.documents import load
from sal_ros.guard.guard import Guard
from sal_ros.guard.motors import Motors
from sal_ros.manipulation.motion import JointReading, Request, Trajectory
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import Curve, move_fingers, time_curve
from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Goal, Stop
from sal_ros.messages.guard import Arming, Halted
from sal_ros.profile import Profile, Surface
from sal_ros.resources import share

BENCH = Surface(name="bench", centre=(0.48, 0.17, 0.75), size=(0.36, 0.56))
WANT = ("on", "a", "b")


@pytest.fixture(scope="module")
def robot():
    profile = load(share() / "config/profiles/simulated.yaml", Profile)
    return Robot(profile.model_copy(update={"surfaces": (BENCH,)}))


class Rig:
    def __init__(self, robot):
        self.robot, (self.left, self.right) = robot, robot.limbs
        self.sent = []
        self.motors = Motors(robot, lambda topic, motion: self.sent.append((topic, motion)))
        self.guard = Guard(self.motors)
        self.feel(robot.parked)

    def feel(self, posture, stamp=0.0):
        positions = dict(zip(self.robot.model.names[1:], posture, strict=True))
        self.motors.senses.feel(JointReading(stamp, positions))

    def refusal(self, trajectory, goal="g"):
        return self.guard.submit(Request("id", goal, trajectory)).refusal

    def swing(self, to=(-0.5, 0, 0, 0, 0, 0), start=(0,) * 6, limb=None):
        return time_curve(limb or self.left, Curve(np.array([start, to], dtype=float), 0.4))


@pytest.fixture
def rig(robot):
    return Rig(robot)


def test_a_stop_voids_the_goals_that_have_not_ended():
    guard, stop = Guard(), Stop()
    guard.receive(Result(goal="overtaken", want=WANT, status="done"))
    for goal in ("overtaken", "ended", "present", "queued"):
        guard.receive(Goal(goal=goal, want=WANT))
    guard.receive(Result(goal="ended", want=WANT, status="done"))
    (halted,) = guard.receive(stop)
    assert (halted.id, halted.voided) == (stop.id, ("present", "queued"))
    assert guard.stop().voided == ()


def test_the_symbolic_guard_does_without_pinocchio():
    code = "import sys, sal_ros.nodes.guard; sys.exit('pinocchio' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_sound_trajectory_reaches_its_controller(rig):
    arm, fingers = rig.swing(), move_fingers(rig.right, rig.robot.parked, 0.08)
    assert rig.refusal(arm) == rig.refusal(fingers) == ""
    assert rig.sent == [(rig.left.arm.topic, arm), (rig.right.arm.gripper.topic, fingers)]


def test_a_stop_holds_the_arms_where_they_are_and_leaves_the_fingers(rig):
    rig.refusal(rig.swing())
    rig.sent.clear()
    rig.feel(rig.left.posed(rig.robot.parked, np.full(6, -0.01)))
    assert rig.guard.stop().voided == ("g",)
    assert [topic for topic, _ in rig.sent] == [rig.left.arm.topic, rig.right.arm.topic]
    hold = rig.sent[0][1]
    assert hold.positions.tolist() == [[-0.01] * 6] and not hold.velocities.any()
    assert rig.refusal(rig.swing()) == "I was stopped"
    assert rig.refusal(rig.swing(), goal="next") == ""


def test_disarming_stops_and_arming_resumes_nothing(rig):
    rig.refusal(rig.swing())
    halted, arming = rig.guard.enable(False)
    assert isinstance(halted, Halted) and isinstance(arming, Arming) and not arming.armed
    assert rig.refusal(rig.swing(), goal="next") == "my motors are disabled"
    rig.guard.enable(True)
    assert rig.refusal(rig.swing()) == "I was stopped"


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda t: replace(t, positions=t.positions * np.nan), "not finite"),
        (lambda t: replace(t, joints=t.joints[::-1]), "not those of one arm"),
        (lambda t: replace(t, velocities=np.array([])), "lacks a position and a velocity"),
        (lambda t: replace(t, times=t.times[::-1]), "do not rise"),
        (lambda t: replace(t, times=t.times[:0]), "points"),
        (lambda t: replace(t, velocities=t.velocities + 0.1), "at rest"),
        (lambda t: replace(t, positions=t.positions + 0.1), "does not start where"),
        (lambda t: replace(t, positions=t.positions * -2), "pass its limit"),
        (lambda t: replace(t, times=t.times / 3), "too fast"),
        (lambda t: replace(t, times=t.times / 1.08), "accelerate too hard"),
    ],
)
def test_a_faulty_trajectory_goes_nowhere(rig, spoil, fault):
    assert fault in rig.refusal(spoil(rig.swing()))
    assert not rig.sent


def test_collisions_are_refused_even_between_far_apart_points(rig):
    into_the_bench = rig.left.reach_down((0.5, 0.2, 0.72), 0.0)[0]
    assert rig.refusal(rig.swing(into_the_bench)) == "my arm would hit the bench"
    ends = np.array([np.zeros(6), [-2.89, 0, 0, 0, 0, 0]])
    across = Trajectory(rig.left.arm.joints, np.array([0.0, 9.0]), ends, np.zeros((2, 6)))
    assert rig.refusal(across) == "my arm would hit my own body"


def test_an_arm_that_touches_the_bench_may_leave_but_not_press_on(rig):
    touching = rig.left.reach_down((0.5, 0.2, 0.749), 0.0)[0]
    rig.feel(rig.left.posed(rig.robot.parked, touching))
    lower, higher = (rig.left.reach_down((0.5, 0.2, z), 0.0)[0] for z in (0.74, 0.8))
    assert rig.refusal(rig.swing(lower, touching)) == "my arm would hit the bench"
    assert rig.refusal(rig.swing(higher, touching)) == ""


def test_one_arm_moves_at_a_time(rig):
    other = rig.swing((0.5, 0, 0, 0, 0, 0), limb=rig.right)
    rig.refusal(rig.swing())
    assert rig.refusal(other) == "my other arm is still moving"
    rig.feel(rig.robot.parked, stamp=1.0)
    assert rig.refusal(other) == ""


@given(arrays(float, 3), arrays(float, (3, 6)))
def test_no_numbers_crash_the_guard_or_pass_it_out_of_range(robot, times, positions):
    rig = Rig(robot)
    positions[0] = 0
    with np.errstate(all="ignore"):
        refusal = rig.refusal(Trajectory(rig.left.arm.joints, times, positions, np.zeros((3, 6))))
    assert bool(refusal) != bool(rig.sent)
    assert refusal or np.abs(positions).max() <= 3.3
