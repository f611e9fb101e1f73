import math

import numpy as np
import pinocchio as pin
import pytest
import xacro
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.humanoid import kinematics
from sal_ros.humanoid.anatomy import JOINTS
from sal_ros.humanoid.faculty import Humanoid
from sal_ros.humanoid.people import People
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.senses import Odometry
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Command, Gesture, Heard
from sal_ros.messages.people import Introduced, Studied
from sal_ros.messages.perception import Percept
from sal_ros.resources import share
from sal_ros.robot.setting import Setting
from sal_ros.world.things import Thing

JUG = Thing(id="t1", name="jug", position=(-1.5, 0.25, 0.8), size=(0.05, 0.07, 0.11))
MIDDLE = (159.5, 119.5)
XACRO = str(share() / "worlds" / "robots" / "humanoid.urdf.xacro")
MODEL = pin.buildModelFromXML(xacro.process_file(XACRO, mappings={"gliding": "false"}).toxml())


def frame(name, angles):
    """By the robot's description, which the kinematics never read."""
    q, data = pin.neutral(MODEL), MODEL.createData()
    for joint, angle in angles.items():
        q[MODEL.joints[MODEL.getJointId(joint)].idx_q] = angle
    pin.framesForwardKinematics(MODEL, data, q)
    return data.oMf[MODEL.getFrameId(name, pin.FrameType.BODY)].homogeneous


def degrees_between(one, other):
    return math.degrees(math.atan2(np.linalg.norm(np.cross(one, other)), one @ other))


def test_the_description_has_naos_joints_and_the_limits_that_the_gate_keeps():
    assert MODEL.nq == 24
    for name, joint in JOINTS.items():
        index = MODEL.joints[MODEL.getJointId(name)].idx_q
        assert (MODEL.lowerPositionLimit[index], MODEL.upperPositionLimit[index]) == joint[:2]


@given(st.floats(0.6, 4), st.floats(-1.1, 1.1), st.floats(0.3, 0.85))
def test_head_and_arm_are_aimed_at_the_point(distance, bearing, height):
    point = np.array([distance * math.cos(bearing), distance * math.sin(bearing), height])
    head = kinematics.looking_at(point)
    camera = frame("CameraTop_optical_frame", head)
    assert camera == pytest.approx(kinematics.camera_pose(*head.values()))
    assert degrees_between(camera[:3, 2], point - camera[:3, 3]) < 0.3
    arm = kinematics.within_limits(kinematics.pointing_at(point))
    side = next(iter(arm))[0]
    shoulder = frame(f"{side}Shoulder", arm)[:3, 3]
    hand = frame(f"{side}Wrist", arm)[:3] @ (0.058, 0, 0, 1)
    assert degrees_between(hand - shoulder, point - shoulder) < 2.0


def test_it_turns_round_to_point_at_what_is_discussed_and_lowers_its_arm(humanoid):
    robot, floor = humanoid(slip=(0.1, 0.1, 0.1))
    robot.tell(Percept(facts=(), things=(JUG,)))
    robot.do(Command(verb="turn", amount=2.5))
    robot.tell(Gesture(verb="point", thing="t1"))
    robot.wait(15.0, until=lambda: min(floor.angles[f"{s}ShoulderPitch"] for s in "LR") < 0)
    robot.wait(1.0)
    assert floor.pixel(JUG.position) == pytest.approx(MIDDLE, abs=20)
    robot.wait(5.0)
    assert floor.angles.items() >= kinematics.ARMS_DOWN.items()
    assert floor.pose.point == floor.trail[0].point


def test_it_watches_what_the_arms_pick(humanoid):
    robot, floor = humanoid()
    robot.tell(Percept(facts=(), things=(JUG,)))
    robot.tell(Step(operator=("pick", "jug"), want=("holding", "i", "jug"), facts=()))
    robot.wait(4.0)
    assert floor.pixel(JUG.position) == pytest.approx(MIDDLE, abs=15)


@pytest.mark.parametrize(
    ("verb", "moved", "still"), [("nod", "HeadPitch", "HeadYaw"), ("shake", "HeadYaw", "HeadPitch")]
)
def test_a_nod_and_a_shake_swing_one_joint_twice(humanoid, verb, moved, still):
    robot, floor = humanoid()
    assert robot.do(Command(verb=verb)).status == "done"
    angles = np.array([posture[moved] for posture in floor.postures])
    assert np.count_nonzero(np.diff(np.sign(angles[abs(angles) > 0.1]))) == 3
    assert angles[-1] == pytest.approx(0, abs=0.02)
    assert not any(posture[still] for posture in floor.postures)


def test_it_looks_for_whoever_speaks_and_follows_them(humanoid):
    faces = {"": (0.3, 1.8, 1.6)}
    robot, floor = humanoid(faces=faces)
    robot.tell(Heard(text="hello"))
    robot.wait(15.0)
    assert floor.pixel(faces[""]) == pytest.approx(MIDDLE, abs=10)
    faces[""] = (-0.2, 1.8, 1.6)
    robot.wait(3.0)
    assert floor.pixel(faces[""]) == pytest.approx(MIDDLE, abs=10)


def test_come_here_passes_over_a_stranger_for_the_speaker_whom_it_knows(humanoid):
    faces = {"": (-1.0, -1.5, 1.6), "Ann": (2.2, 0.1, 1.5)}
    robot, floor = humanoid(faces=faces)
    assert robot.do(Command(verb="go", person="", speaker="Ann")).status == "done"
    assert 1.0 < floor.pose.distance(faces["Ann"]) < 1.55
    assert floor.pixel(faces["Ann"]) == pytest.approx(MIDDLE, abs=24)


def test_an_introduction_waits_by_the_bodys_clock_unless_that_has_stopped():
    robot = Humanoid(Setting(), [], None, People(), np.random.default_rng(0))
    list(robot.receive(Introduced(speaker="Ann")))
    for wall in range(60):
        slowly = Odometry(wall / 10, Pose())
        assert not [*robot.sense(slowly), *robot.tick(wall)]
    said = [message for wall in range(60, 100) for message in robot.tick(wall)]
    assert [type(message) for message in said] == [Studied]
