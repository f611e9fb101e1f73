from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays

from sal_ros.guard.inspection import objection
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.timing import move_fingers
from sal_ros.messages.dialogue import Goal
from sal_ros.robot.profile import Workspace


def sparse(t):
    points = [*range(0, len(t.times) - 10, 10), -1]
    return Trajectory(t.joints, t.times[points], t.positions[points], t.velocities[points])


def test_a_sound_trajectory_is_carried_out(rig):
    arm, fingers = rig.swing(), move_fingers(rig.right, rig.robot.parked, 0.08)
    assert rig.refusal(arm) == rig.refusal(fingers) == ""
    rig.run(2.4)
    assert rig.angles == pytest.approx(arm.positions[-1])
    assert rig.right.gap(rig.body.posture) == pytest.approx(0.08)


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
        (lambda t: replace(t, velocities=np.clip(t.velocities * 2, -0.5, 0)), "too hard"),
        (lambda t: replace(t, velocities=t.velocities * 0), "not move at the velocity stated"),
        (sparse, "more than 0.05 s apart"),
    ],
)
def test_a_faulty_trajectory_goes_nowhere(rig, spoil, fault):
    assert fault in rig.refusal(spoil(rig.swing()))
    assert not rig.sent


def test_collisions_are_refused(rig):
    into_the_bench = rig.left.reach_down((0.5, 0.2, 0.72), 0.0)[0]
    assert rig.refusal(rig.swing(into_the_bench)) == "my arm would hit the bench"
    assert rig.refusal(rig.swing((-2.89, 0, 0, 0, 0, 0))) == "my arm would hit my own body"


def test_an_arm_that_touches_the_bench_may_leave_but_not_press_on(rig):
    touching, lower, higher = (
        rig.left.reach_down((0.5, 0.2, z), 0.0)[0] for z in (0.749, 0.74, 0.8)
    )
    posture = rig.left.posed(rig.robot.parked, touching)
    down, up = (rig.swing(to, start=touching) for to in (lower, higher))
    assert objection(rig.robot, down, posture) == "my arm would hit the bench"
    assert objection(rig.robot, up, posture) == ""


def test_a_hand_keeps_to_the_workspace_and_may_come_back_to_it(new_rig):
    rig = new_rig(workspace=Workspace(lower=(-1, -1, 0), upper=(0.25, 1, 2)))
    out = rig.swing()
    assert rig.refusal(out) == "my left hand would leave its workspace"
    outside = rig.left.posed(rig.robot.parked, out.positions[-1])
    assert objection(rig.robot, out.backwards(), outside) == ""


def test_both_arms_move_at_once_if_their_paths_are_apart(rig):
    assert rig.refusal(rig.swing()) == ""
    assert rig.refusal(rig.swing()) == "my left arm is still moving"
    assert rig.refusal(rig.swing((0.5, 0, 0, 0, 0, 0), limb=rig.right)) == ""


def test_an_arm_may_not_cross_what_is_left_of_the_others_path(rig):
    middle = (-1.8, 0, 0, 0, 0, 0)
    across = rig.swing(np.negative(middle), limb=rig.right)
    there = rig.swing(middle)
    assert rig.refusal(there) == ""
    assert rig.refusal(across) == "my left arm is moving across that path"
    rig.run(there.duration + 0.5)
    assert rig.refusal(across) == "my arm would hit my own body"
    assert rig.refusal(there.backwards()) == ""
    rig.run(there.duration / 2)
    assert rig.guard.busy and rig.refusal(across) == ""


def test_no_arm_sets_off_while_the_other_brakes_for_a_stop(rig):
    rig.refusal(rig.swing())
    rig.run(0.5)
    rig.guard.stop()
    rig.guard.receive(Goal(goal="next", want=()))
    other = rig.swing((0.5, 0, 0, 0, 0, 0), limb=rig.right)
    assert rig.refusal(other, goal="next") == "my left arm is still moving"


@given(arrays(float, 3), arrays(float, (3, 6)))
def test_no_numbers_crash_the_guard_or_pass_it_out_of_range(new_rig, times, positions):
    rig = new_rig()
    times[0] = positions[0] = 0
    with np.errstate(all="ignore"):
        refusal = rig.refusal(Trajectory(rig.left.arm.joints, times, positions, np.zeros((3, 6))))
    assert bool(refusal) != bool(rig.sent)
    assert refusal or np.abs(positions).max() < 0.01
