"""A sound lab, as the doctor would hear it, and then one fault at a time."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from sal_ros.documents import load
from sal_ros.manipulation.checkup import check_model, check_posture
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import furniture
from sal_ros.perception.checkup import IMAGE, INFO, check_camera
from sal_ros.perception.view import Pose
from sal_ros.robot.doctor.controllers import FEEDBACK, TYPES, check_controllers
from sal_ros.robot.doctor.evidence import Arrival, End, Evidence, Topic
from sal_ros.robot.doctor.hosts import Sighting, check_network, check_sightings
from sal_ros.robot.doctor.joints import JOINT_STATE, check_joints
from sal_ros.robot.profile import Lookout, Network, Profile
from sal_ros.simulation.stand_in.rendering import LENS

BAXTER = Path(__file__).parents[2] / "profiles/baxter.yaml"
PROFILE = load(BAXTER, Profile).model_copy(update={"name": "lab"})
CAMERA, LEFT = PROFILE.camera, PROFILE.arms[0]
ROBOT = Robot(PROFILE)
PARKED = dict(zip(ROBOT.model.names[1:], ROBOT.parked, strict=True))


@cache
def depth_in_millimetres():
    """Of the surfaces' tops, over a floor."""
    rotation, eye = Pose.of_camera(CAMERA)
    rows, columns = np.mgrid[:480, :640]
    rays = np.dstack([(columns - LENS.cx) / LENS.fx, (rows - LENS.cy) / LENS.fy, 1 + 0 * rows])
    rays = rays @ rotation.T
    depth = (-0.9 - eye[2]) / rays[..., 2]
    for top in furniture(PROFILE.surfaces):
        there = (top.top - eye[2]) / rays[..., 2]
        depth = np.where(top.distance(eye[:2] + there[..., None] * rays[..., :2]) < 0, there, depth)
    return (depth * 1000).round().astype("u2")


def image(pixels, encoding, frame="colour"):
    return SimpleNamespace(
        header=SimpleNamespace(frame_id=frame),
        encoding=encoding,
        height=pixels.shape[0],
        width=pixels.shape[1],
        step=pixels.shape[1] * pixels.strides[1],
        is_bigendian=0,
        data=pixels.tobytes(),
    )


def stream(message, hertz, stamp=lambda time: 1000 + time):
    return [Arrival(time, stamp(time), message) for time in np.arange(0, 3, 1 / hertz)]


def joints(positions=PARKED, hertz=50, **clock):
    return stream(
        SimpleNamespace(name=[*positions], position=[*positions.values()]), hertz, **clock
    )


def depths(frame="colour", rows=480, **clock):
    return stream(image(depth_in_millimetres()[:rows], "16UC1", frame), 6, **clock)


def colours(**clock):
    return stream(image(np.full((480, 640, 3), 99, "u1"), "rgb8"), 6, **clock)


def infos(width=640, fx=LENS.fx, model="", d=()):
    k = [fx, 0, LENS.cx, 0, LENS.fy, LENS.cy]
    return stream(SimpleNamespace(width=width, height=480, k=k, distortion_model=model, d=d), 6)


def listener(type, **more):
    return Topic(subscribers=(End("/controller", type, **more),))


def speaker(type, node="/driver"):
    return Topic(publishers=(End(node, type),))


def troubles(topics=(), arrivals=(), profile=PROFILE, settings=()):
    graph = {
        "joint_states": speaker(JOINT_STATE),
        CAMERA.colour: speaker(IMAGE),
        CAMERA.depth: speaker(IMAGE),
        CAMERA.info: speaker(INFO),
    }
    for arm in PROFILE.arms:
        graph |= dict.fromkeys((arm.topic, arm.gripper.topic), listener(TYPES["trajectory"]))
    heard = {
        "joint_states": joints(),
        CAMERA.colour: colours(),
        CAMERA.depth: depths(),
        CAMERA.info: infos(),
    }
    named = {f"/lab/{name}": topic for name, topic in (graph | dict(topics)).items() if topic}
    answers = {arm.topic: {} for arm in PROFILE.arms} | dict(settings)
    evidence = Evidence("lab", named, heard | dict(arrivals), answers)
    return told(
        *check_network(profile, evidence, 0, ""),
        *check_joints(profile, evidence),
        *check_posture(ROBOT, evidence),
        *check_controllers(profile, evidence),
        *check_camera(profile, evidence),
    )


def told(*findings):
    return "\n".join(f"{f.level} {f.text} {f.remedy}" for f in findings if f.level != "ok")


def test_a_sound_lab_has_nothing_to_mend():
    assert troubles() == told(*check_model(ROBOT)) == ""


def test_a_lookout_that_is_named_must_be_there():
    lookout = Lookout(position=(0.8, 0.0, 1.2), rpy=(3.14, 0.0, 0.0))
    said = troubles(profile=PROFILE.model_copy(update={"lookout": lookout}))
    assert "FAIL Nothing publishes /lab/lookout/depth/image_raw" in said


@pytest.mark.parametrize(
    ("topics", "clue"),
    [
        ({"joint_states": None}, "Loopback hides a controller on another computer"),
        ({"joint_states": None, "js": speaker(JOINT_STATE)}, "Of that type there is /lab/js"),
        ({"joint_states": speaker(JOINT_STATE, "/joint_state_publisher")}, "makes positions up"),
        ({CAMERA.colour: speaker("sensor_msgs/msg/CompressedImage")}, "carries sensor_msgs/msg/Co"),
        ({CAMERA.depth: None}, "align_depth.enable:=true"),
        ({LEFT.topic: None}, "FAIL Nothing listens to /lab/left_arm/joint_trajectory"),
        ({LEFT.topic: listener(TYPES["trajectory"], mismatch="durability")}, "QoS of /controller"),
        (
            {LEFT.topic: replace(listener(TYPES["trajectory"]), publishers=(End("/servo", ""),))},
            "warn /servo can also command it",
        ),
        (
            {LEFT.gripper.topic: None, "left_gripper/commands": listener(TYPES["forward"])},
            "needs 'kind: forward' and 'topic: /lab/left_gripper/commands'",
        ),
        (
            {
                LEFT.gripper.topic: None,
                f"left_gripper/gripper_cmd{FEEDBACK}": speaker(TYPES["gripper_command"]),
            },
            "needs 'kind: gripper_command' and 'topic: /lab/left_gripper/gripper_cmd'",
        ),
    ],
)
def test_a_fault_in_the_graph_is_found(topics, clue):
    assert clue in troubles(topics=topics)


def late(time):
    return 998 + time


@pytest.mark.parametrize(
    ("arrivals", "clue"),
    [
        ({"joint_states": []}, "FAIL Nothing came on /lab/joint_states"),
        ({"joint_states": joints(hertz=10)}, "FAIL They come at 10 Hz"),
        ({"joint_states": joints(PARKED | {"left_e1": np.nan})}, "no position for left_e1"),
        ({"joint_states": joints(PARKED | {"left_e1": 97.0})}, "FAIL left_e1 reads 97"),
        ({"joint_states": joints(PARKED | {"left_s0": -0.8, "left_s1": 0.2})}, "As it stands"),
        ({"joint_states": joints(stamp=lambda _: 0)}, "stamps stand still"),
        ({CAMERA.colour: colours(stamp=late)[:3]}, "enable_sync"),
        ({CAMERA.colour: colours(stamp=late), CAMERA.depth: depths(stamp=late)}, "2.00 s after"),
        ({CAMERA.depth: depths(rows=360)}, "depth must be aligned to colour"),
        ({CAMERA.depth: depths(frame="infrared")}, "Depth is in the frame 'infrared'"),
        ({CAMERA.info: infos(width=1280)}, "Its info is for 1280x480"),
        ({CAMERA.info: infos(fx=0)}, "focal lengths above zero"),
    ],
)
def test_a_fault_in_what_is_published_is_found(arrivals, clue):
    assert clue in troubles(arrivals=arrivals)


@pytest.mark.parametrize(
    ("position", "clue"),
    [
        (None, "FAIL The camera has no pose yet"),
        ((1.4, 0.0, 0.82), "FAIL The camera sees the workbench 20 mm above its place"),
        ((1.4, 0.06, 0.8), "of the workbench is not where it should be"),
        ((1.4, 3.0, 0.8), "The camera sees 0% of the workbench"),
    ],
)
def test_a_wrong_camera_pose_is_found(position, clue):
    camera = CAMERA.model_copy(update={"position": position})
    assert clue in troubles(profile=PROFILE.model_copy(update={"camera": camera}))


@pytest.mark.parametrize(
    ("right", "wrong", "clue"),
    [
        ("[0, 0, 0.005]}", "[0, 0.02, 0.1]}", "'grasp_offset' to [0.0, 0.0, 0.005]"),
        ("[0, 0, 0.005]}", "[0, 0, 0.005], rpy: [0, 0, 1.57]}", "fingers closing along y"),
        ("[0, 0, 0.005]}", "[0, 0, 0.005], rpy: [0, 3.14, 0]}", "z out of the hand"),
        ("closed: 0.0\n      open: 0.0208", "closed: 0.0208\n      open: 0.0", "Swap the two"),
        ("opening: 0.0576", "opening: 0.1", "and 0.058 open"),
        ("[0.4, -1.0,", "[-0.8, 0.2,", "FAIL Parked, with its hand at"),
        ("[0.66, 0.2, -0.18]", "[2.66, 0.2, -0.18]", "0 of 16 places"),
    ],
)
def test_a_profile_at_odds_with_its_urdf_is_found(tmp_path, right, wrong, clue):
    (tmp_path / "lab.yaml").write_text(BAXTER.read_text().replace(right, wrong))
    assert clue in told(*check_model(Robot(load(tmp_path / "lab.yaml", Profile))))


def test_a_robot_in_another_domain_and_middleware_is_explained():
    advice = told(*check_sightings({Sighting("192.0.2.7", 5, "cyclonedds")}, Network(), 0))
    for step in ("add 192.0.2.7 to 'peers'", "ROS_DOMAIN_ID=5", "'middleware: cyclonedds'"):
        assert step in advice


def test_an_arm_and_its_slower_gripper_may_have_a_topic_each_but_may_not_share_a_joint():
    fingers = {name: PARKED[name] for arm in PROFILE.arms for name in arm.gripper.joints}
    arms = {name: at for name, at in PARKED.items() if name not in fingers}
    profile = PROFILE.model_copy(update={"joint_states": ("joint_states", "hand")})
    hand, heard = {"hand": speaker(JOINT_STATE)}, {"hand": joints(fingers, hertz=15)}
    assert troubles(hand, heard | {"joint_states": joints(arms, hertz=500)}, profile) == ""
    assert "is on both joint_states and hand" in troubles(hand, heard, profile)
    assert "FAIL Nothing publishes /lab/hand" in troubles(profile=profile)


@pytest.mark.parametrize(
    ("kind", "settings", "ignored"),
    [
        ("trajectory", {}, True),
        ("parallel_gripper_command", {"max_effort_interface": ""}, True),
        ("parallel_gripper_command", {"max_effort_interface": "j/set_gripper_max_effort"}, False),
        ("gripper_command", {"stall_timeout": None}, True),
        ("gripper_command", {"stall_timeout": None, "gains.finger.p": None}, False),
        ("gripper_command", {"default_grasp_epsilon.outer": 0.005}, False),
    ],
)
def test_an_effort_that_the_controller_would_ignore_fails(kind, settings, ignored):
    gripper = LEFT.gripper.model_copy(update={"kind": kind, "effort": 10.0})
    profile = PROFILE.model_copy(update={"arms": (LEFT.model_copy(update={"gripper": gripper}),)})
    found = troubles(profile=profile, settings={gripper.topic: settings})
    assert ("FAIL Its controller cannot keep to 'effort'" in found) == ignored


def test_a_controller_that_keeps_its_settings_to_itself_or_would_drop_a_soft_arm_is_named():
    assert "does not tell whether it has a speed slider" in troubles(settings={LEFT.topic: None})
    soft = PROFILE.model_copy(update={"arms": (LEFT.model_copy(update={"stiffness": (70,) * 7}),)})
    assert "Give it 'interpolate_from_desired_state: true'" in troubles(profile=soft)


def test_a_camera_that_loses_its_images_or_has_an_unknown_lens_fails():
    lossy = {CAMERA.colour: Topic(publishers=(End("/camera", IMAGE, reliable=False),))}
    assert troubles(lossy) == ""
    assert "FAIL Only 33% of its images arrive" in troubles(lossy, {CAMERA.colour: colours()[::3]})
    assert "'fov' with 1 coeff" in troubles(arrivals={CAMERA.info: infos(model="fov", d=[0.9])})
