"""The other tests trust the stand-in to notice what is unsafe."""

from dataclasses import replace

import numpy as np
import pytest

from sal_ros.manipulation.timing import move_fingers
from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.stand_in.gripper import GripperGoal
from sal_ros.simulation.stand_in.things import Things


@pytest.mark.parametrize(
    ("spoil", "verdict"),
    [
        (lambda t: replace(t, joints=t.joints[1:]), "joints are not the controller's"),
        (lambda t: replace(t, times=t.times[:0]), "no points"),
        (lambda t: replace(t, positions=t.positions[:, 1:]), "too few values"),
        (lambda t: replace(t, velocities=t.velocities + 1e-6), "last velocity"),
        (lambda t: replace(t, stamp=1.0), "ends in the past"),
        (lambda t: replace(t, times=t.times.round(1)), "do not rise"),
        (lambda t: replace(t, positions=t.positions * np.nan), "not finite"),
        (lambda t: replace(t, stamp=999.98), "jerked"),
        (lambda t: replace(t, stamp=999.0), "too fast"),
        (lambda t: replace(t, positions=-t.positions, velocities=-t.velocities), "range"),
    ],
)
def test_it_reports_what_is_rejected_or_unsafe(rig, spoil, verdict):
    rig.body.command(rig.left.arm.topic, spoil(rig.swing()))
    rig.body.advance(2.5)
    assert verdict in rig.body.unsafe[0]


def test_it_reports_a_collision(rig):
    rig.body.command(rig.left.arm.topic, rig.swing(rig.left.reach_down((0.5, 0.2, 0.7), 0.0)[0]))
    rig.body.advance(6.0)
    assert rig.body.unsafe[0].endswith("The left arm hit the bench.")


def test_an_empty_trajectory_does_not_stop_a_motion(rig):
    motion = rig.swing()
    rig.body.command(rig.left.arm.topic, motion)
    rig.body.advance(0.5)
    rig.body.command(rig.left.arm.topic, replace(motion, times=motion.times[:0]))
    rig.body.advance(2.0)
    assert rig.angles == pytest.approx(motion.positions[-1])


def test_a_hold_of_an_arm_at_rest_is_no_motion(rig):
    rig.guard.stop()
    assert not rig.body.moving
    rig.run(0.1)
    assert rig.body.holds == 2 and not rig.body.moving


def test_fingers_carry_a_thing_and_it_reports_a_drop(rig):
    body, limb = rig.body, rig.left
    body.things = Things(lay_out(load_scene(), 0))
    jug = body.things.standing["oil jug"]
    there = rig.swing(limb.reach_down(jug.position, jug.yaw)[0])
    for arm_motion, gap in ((None, 0.1), (there, 0.0), (there.backwards(), 0.1)):
        if arm_motion:
            body.command(limb.arm.topic, arm_motion)
            body.advance(arm_motion.duration + 0.1)
        assert (body.things.report()["oil jug"]["on"] == "left gripper") == bool(gap and arm_motion)
        body.command(limb.arm.gripper.topic, move_fingers(limb, body.posture, gap))
        body.advance(1.2)
    assert body.unsafe[-1].endswith("The oil jug was dropped.")


@pytest.mark.parametrize(("asked", "holds"), [(0.0, False), (0.019, True), (0.016, False)])
def test_a_hand_with_a_tolerance_lets_go_unless_it_was_told_the_width(rig, asked, holds):
    gripper = rig.left.arm.gripper.model_copy(update={"joints": ("finger",)})
    goal = GripperGoal(gripper, gripper.open, asked, tolerance=0.005)
    ending, loosening = goal.end(0.02)
    assert goal.stroke.positions[-1] == gripper.closed
    assert ending == (pytest.approx(0.04), holds, False) and (loosening is None) == holds
