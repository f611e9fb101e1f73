import pytest

from sal_ros.documents import load
from sal_ros.manipulation.checkup import check_model
from sal_ros.manipulation.handover import is_reached
from sal_ros.manipulation.robot import Robot
from sal_ros.resources import share
from sal_ros.robot.description import describe
from sal_ros.robot.draft import find_arms
from sal_ros.robot.profile import Profile
from sal_ros.robot.shipped import ARMS, profile_path


def troubles(profile):
    return [f"{f.text} {f.remedy}" for f in check_model(Robot(profile)) if f.level != "ok"]


@pytest.mark.parametrize(
    ("kind", "joints", "tips", "opening"),
    [("linkage", 6, 0.14, 0.077), ("one jaw", 5, 0.13, 0.071)],
)
def test_a_draft_has_the_urdfs_own_hand_and_passes_the_doctor(drafted, kind, joints, tips, opening):
    profile = load(drafted(kind), Profile)
    (arm,) = profile.arms
    assert len(arm.joints) == joints
    assert arm.grasp_offset.position == pytest.approx((0, 0, tips), abs=0.001)
    assert arm.gripper.opening == pytest.approx(opening, abs=0.002)
    assert profile.camera.position is None, "only a calibration may let a real arm move"
    assert profile.handover and troubles(profile) == []
    [trouble] = troubles(profile.model_copy(update={"handover": (1.5, 0.0, 0.2)}))
    assert "'handover'" in trouble


@pytest.mark.parametrize("arm", ARMS)
def test_a_shipped_arm_reaches_its_place_for_handing_over(arm):
    robot = Robot(load(profile_path(arm), Profile))
    assert is_reached(robot, robot.limbs[0], robot.profile.handover)


def test_the_doctor_gives_the_offset_of_a_hand_with_one_moving_jaw(drafted):
    path = drafted("one jaw")
    path.write_text(path.read_text().replace("0.0, 0.0, 0.13]", "0.0, 0.015, 0.11]"))
    (trouble,) = troubles(load(path, Profile))
    assert trouble.endswith("'grasp_offset' to [0.0, 0.0, 0.13].")


def test_the_answers_are_written_down(drafted):
    answers = "0.05\n0.3, 0.1\n0.2 0.25\n/arm/joint_trajectory\ngripper_command\n"
    profile = load(drafted("linkage", answers), Profile)
    (table,), (arm,) = profile.surfaces, profile.arms
    assert (table.centre, table.size) == ((0.3, 0.1, 0.05), (0.2, 0.25))
    assert (arm.topic, arm.gripper.topic) == (
        "/arm/joint_trajectory",
        "/gripper_controller/gripper_cmd",
    )


def test_two_arms_are_told_apart_and_get_the_values_that_were_measured_for_them():
    profile = load(share() / "config/profiles/simulated.yaml", Profile)
    for found, known in zip(find_arms(describe(profile)), profile.arms, strict=True):
        assert (found.name, found.joints) == (known.name, known.joints)
        assert (found.grasp_frame, found.grasp_offset) == (known.grasp_frame, known.grasp_offset)
        assert found.gripper.joints == known.gripper.joints
        assert found.gripper.depth == pytest.approx(known.gripper.depth, abs=0.003)


@pytest.mark.parametrize(
    ("kind", "answers", "clue"),
    [
        ("no hand", "", "has 0 arms"),
        ("linkage", "high\n", "'high' will not do: a number is needed."),
        ("linkage", "5\n", "cannot point down at a height of 5 m"),
        ("linkage", "\n3 0\n", "cannot point down at the table"),
        ("linkage", "\n\n400 300\n", "lengths are in metres"),
        ("linkage", "\n\n\nmy arm\n", "is not a ROS name"),
    ],
)
def test_what_makes_no_profile_gets_one_sentence(sal, urdf, tmp_path, kind, answers, clue):
    status, said = sal("doctor", "--init", urdf(kind), tmp_path / "lab.yaml", stdin=answers)
    assert status == 2 and clue in said
    assert not (tmp_path / "lab.yaml").exists()


def test_a_profile_is_not_written_over(sal, urdf):
    path = urdf("linkage")
    before = path.read_text()
    assert sal("doctor", "--init", path, path)[0] == 2 and path.read_text() == before
