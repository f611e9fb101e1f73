"""The ROS wheels have no control_msgs, so of the gripper actions only the goals are tested."""

from types import SimpleNamespace

import pytest
from sensor_msgs.msg import JointState

from sal_ros.manipulation.timing import move_fingers
from sal_ros.nodes.controllers import fill_in


def filled(rig, kind, command):
    gripper = rig.left.arm.gripper.model_copy(update={"kind": kind, "effort": 12.0})
    fill_in(command, gripper, move_fingers(rig.left, rig.robot.parked, 0.08))
    return command


def test_a_gripper_command_has_the_end_of_the_stroke_and_the_effort(rig):
    command = filled(rig, "gripper_command", SimpleNamespace())
    assert vars(command) == {"position": pytest.approx(0.04), "max_effort": 12.0}


def test_a_parallel_gripper_command_also_keeps_the_speed_limit(rig):
    command = filled(rig, "parallel_gripper_command", JointState())
    assert (list(command.position), list(command.effort)) == ([pytest.approx(0.04)], [12.0])
    assert list(command.velocity) == [pytest.approx(rig.left.finger_speeds[0], rel=0.01)]
