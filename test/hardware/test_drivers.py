"""Whole robots, on drivers that know nothing of ours."""

import json
from pathlib import Path

import numpy as np
import pinocchio as pin
import pytest
from builtin_interfaces.msg import Time
from std_msgs.msg import String

from sal_ros.bringup.hardware import load_profile, with_camera_pose
from sal_ros.errors import SalError
from sal_ros.manipulation.robot import Robot
from sal_ros.network import sockets_hold_frames
from sal_ros.nodes.client import connect
from sal_ros.nodes.qos import LATCHED
from sal_ros.nodes.survey import surveying
from sal_ros.robot.frames import Transform
from sal_ros.robot.urdf import urdf_text

pytestmark = pytest.mark.graph

HERE = Path(__file__).parent
BLOCK = """
furniture: [{name: table, at: [0.48, 0.17]}]
objects: [{name: red block, model: box, rests_on: table, at: [0.05, 0.1]}]
"""


@pytest.fixture
def tf():
    """Imported late, since that may build its message."""
    from sal_ros.nodes import tf

    return tf


@pytest.mark.parametrize(
    ("quality", "sockets"), [("reliable", "small"), ("reliable", "own"), ("best-effort", "own")]
)
def test_frame_after_frame_comes_from_a_stock_driver(isolated, stock_ros, quality, sockets):
    if quality == "best-effort" and not sockets_hold_frames():
        pytest.skip("Here net.core.rmem_max is too small for a camera that never sends again.")
    isolated.start(HERE / "camera_driver.py", quality, **stock_ros)
    assert isolated.start(HERE / "viewer.py", 6, sockets).wait() == 0


def test_it_picks_with_a_slider_a_hand_like_frankas_and_a_lens_that_distorts(
    computer, new_profile, tmp_path
):
    def frankas(arms):
        hand = {"kind": "gripper_command", "topic": "hand/gripper_action"}
        hand["joints"] = arms[0]["gripper"]["joints"][:1]
        return [arms[0] | {"gripper": arms[0]["gripper"] | hand}]

    scene, urdf = tmp_path / "scene.yaml", tmp_path / "robot.urdf"
    scene.write_text(BLOCK)
    finger = '<joint name="left_outer_finger_joint" type="prismatic">'
    mimic = '<mimic joint="left_inner_finger_joint"/>'
    urdf.write_text(urdf_text(load_profile(new_profile("lab"))).replace(finger, finger + mimic))
    topics = ["arm/joint_states", "hand/joint_states"]
    profile = new_profile("lab", scene, urdf=str(urdf), arms=frankas, joint_states=topics)
    quirks = {"has_slider": True, "slider": 0.7, "grasp_tolerance": 0.005, "gripper_rate": 15.0}
    computer.stand_in(profile, scene=scene, quirks=quirks | {"distortion": -0.3})

    robot = computer.sal(
        "robot", profile, "--no-console", "--json", "--say=/enable", "--say=pick up the red block"
    )
    said = [turn["said"] for turn in json.loads(robot.communicate()[0])["turns"]]
    assert said == [["Armed."], ["I am holding the red block."]]
    with connect("lab") as client:
        actual = json.loads(client.call("simulation/actual", 60))
        unsafe = json.loads(client.call("stand_in/report", 60))["unsafe"]
    assert actual["red block"]["on"].endswith("gripper")
    assert not unsafe


def test_the_description_and_tf_put_each_link_where_the_planner_has_it(tf, computer, new_profile):
    path = new_profile("lab", arms=lambda arms: [arms[0] | {"parked": [-0.3, 0.1, 0, 0, 0, 1]}])
    profile = load_profile(path)
    computer.stand_in(path, camera=False)
    ros = ["--ros-args", "-r", "__ns:=/lab", "-p", f"profile:={path}"]
    computer.start("-m", "sal_ros.nodes.state_publisher", *ros)
    texts, heard = [], {}

    def note(message):
        heard.update({each.child: each for each in tf.read_tf(message)})

    with connect("lab") as client:
        client.node.create_subscription(String, "robot_description", texts.append, LATCHED)
        client.node.create_subscription(tf.TFMessage, "tf", note, 10)
        client.node.create_subscription(tf.TFMessage, "tf_static", note, tf.STATIC)
        links = urdf_text(profile).count("<link ")
        client.wait(lambda: texts and len(heard) == links - 1, 120, "every link but the root")
    link, pose = profile.arms[0].grasp_frame, pin.SE3.Identity()
    while link in heard:
        link, pose = heard[link].parent, heard[link].pose * pose
    (limb,) = Robot(profile).limbs
    assert pose.isApprox(limb.hand(limb.parked), 1e-9) and texts[0].data == urdf_text(profile)


def test_the_cameras_pose_comes_from_tf_unless_a_joint_moves_it(tf, new_profile):
    profile = load_profile(new_profile("lab", mount={"position": [0, 0, 0.1]}, camera={}))
    stand = pin.SE3(np.eye(3), np.array([1.0, 0, 1.4]))
    optical = pin.SE3(pin.rpy.rpyToMatrix(-2.5, 0, 1.5), np.array([0, 0.02, 0]))
    told = [
        Transform("world", "camera_link", stand),
        Transform("camera_link", "optical", optical),
        Transform("left_grasp", "on_the_wrist", optical),
    ]

    def camera(frame, patience):
        named = profile.camera.model_copy(update={"frame": frame})
        return with_camera_pose(
            profile.model_copy(update={"camera": named}), survey, patience
        ).camera

    with surveying("lab") as survey:
        driver = survey.client.node.create_publisher(tf.TFMessage, "/tf_static", LATCHED)
        moving = tf.LinkTree(profile).transforms({}, fixed=False)
        driver.publish(tf.tf_message([*told, *moving], Time()))
        position, rpy = camera("optical", 60).pose
        assert [*position, *rpy] == pytest.approx([1.0, 0.02, 1.5, -2.5, 0, 1.5])
        with pytest.raises(SalError, match="TF does not fix 'on_the_wrist'"):
            camera("on_the_wrist", 0.5)
