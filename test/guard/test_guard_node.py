"""The guard's ROS side and the stand-in's, in this process."""

import json
import sys
from contextlib import contextmanager

import numpy as np
import pytest
import rclpy
import yaml
from rclpy.executors import SingleThreadedExecutor
from sensor_msgs.msg import JointState
from std_msgs.msg import Empty, String
from std_srvs.srv import SetBool, Trigger
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from sal_ros.documents import load
from sal_ros.errors import SalError
from sal_ros.manipulation.motion import Request
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import Curve, move_fingers, time_curve
from sal_ros.messages import decode, encode, new_id
from sal_ros.messages.dialogue import Goal
from sal_ros.messages.guard import Halted, Seeing, Verdict
from sal_ros.nodes.guard import GuardNode
from sal_ros.nodes.motion_messages import REQUESTS, request_message
from sal_ros.nodes.stand_in import StandInNode
from sal_ros.robot.profile import Profile
from sal_ros.simulation.stand_in.setup import write_profile


class Peer:
    """Stands for the person and for every other node."""

    def __init__(self, profile, *nodes):
        self.robot = Robot(load(profile, Profile))
        self.limb = self.robot.limbs[0]
        self.node = node = rclpy.create_node("peer")
        self.heard = []
        node.create_subscription(String, "innerese/guard", self._hear, 100)
        self.requests = node.create_publisher(JointTrajectory, REQUESTS, 10)
        self.voice = node.create_publisher(String, "innerese/dialogue", 10)
        self.lines = node.create_publisher(String, "dialogue/in", 10)
        self.pulse = node.create_publisher(Empty, "heartbeat/decision", 1)
        self.executor = SingleThreadedExecutor()
        self.guard = nodes[0]
        for each in (node, *nodes):
            self.executor.add_node(each)
        self.until(lambda: self.heard and self.voice.get_subscription_count())
        self.until(self.requests.get_subscription_count)

    def until(self, happened):
        while not happened():
            self.executor.spin_once(0.1)

    def call(self, kind, name, **fields):
        client = self.node.create_client(kind, name)
        self.until(client.service_is_ready)
        answer = client.call_async(kind.Request(**fields))
        self.until(answer.done)
        self.node.destroy_client(client)
        return answer.result()

    def body(self):
        return json.loads(self.call(Trigger, "stand_in/report").message)

    def arm(self):
        self.tell(Seeing())
        self.pulse.publish(Empty())
        return self.call(SetBool, "enable", data=True).success

    def begin(self):
        """Arm it for a goal, and wait until it has heard its controllers' settings."""
        self.until(self.arm)
        self.tell(Goal(goal="goal", want=("on", "a", "b")))
        asked = self.robot.profile.asked_controllers
        self.until(lambda: all(self.guard.controllers.settings(t) is not None for t in asked))

    def tell(self, message):
        self.voice.publish(String(data=encode(message)))

    def next(self, kind):
        self.until(lambda: any(isinstance(each, kind) for each in self.heard))
        found = next(each for each in self.heard if isinstance(each, kind))
        self.heard.remove(found)
        return found

    def refusal(self, trajectory, spoil=lambda message: None):
        """Asks again until the guard has found the body."""
        while True:
            message = request_message(Request(new_id(), "goal", trajectory))
            spoil(message)
            self.requests.publish(message)
            refusal = self.next(Verdict).refusal
            if not refusal.startswith(("I cannot feel", "no controller")):
                return refusal

    def slow_swing(self):
        path = np.outer([0, -0.9], [1, 0, 0, 0, 0, 0])
        swing = time_curve(self.limb, Curve(path, 0.4))
        return type(swing)(swing.joints, 4 * swing.times, swing.positions, swing.velocities / 4)

    def _hear(self, text):
        self.heard.append(decode(text.data))


@contextmanager
def started(folder, gripper="trajectory", effort=None, **parameters):
    profile = write_profile(folder)
    fields = yaml.safe_load(profile.read_text())
    (arm,) = fields["arms"] = fields["arms"][:1]
    arm["gripper"]["kind"] = gripper
    if gripper.endswith("command"):
        del arm["gripper"]["joints"][1:]
        arm["gripper"] |= {"effort": effort} if effort else {}
    profile.write_text(yaml.safe_dump(fields))
    arguments = ["--ros-args", "-r", f"__ns:=/test_{new_id()}"]
    for name, value in {"profile": profile, "camera": False, **parameters}.items():
        arguments += ["-p", f"{name}:={value}"]
    rclpy.init(args=arguments)
    nodes = []
    try:
        nodes.append(GuardNode())
        nodes.append(StandInNode())
        yield Peer(profile, *nodes)
    finally:
        for node in nodes:
            node.destroy_node()
        rclpy.shutdown()


def test_it_moves_once_enabled_and_stops_at_the_word_without_dialogue(tmp_path):
    with started(tmp_path) as peer:
        answer = peer.call(SetBool, "enable", data=True)
        assert not answer.success and answer.message.startswith("I cannot be armed: ")
        peer.until(peer.arm)
        peer.tell(Goal(goal="goal", want=("on", "a", "b")))
        peer.until(peer.lines.get_subscription_count)
        swing = peer.slow_swing()
        ragged = peer.refusal(swing, lambda m: m.points.append(JointTrajectoryPoint()))
        assert "lacks a position" in ragged
        assert peer.refusal(swing) == ""
        peer.until(lambda: peer.body()["commands"] > 1)
        peer.lines.publish(String(data="Whoa!"))
        peer.until(lambda: peer.body()["holds"])
        assert peer.call(Trigger, "stop").success
        assert peer.next(Halted).voided == ("goal",)
        assert peer.refusal(swing) == "I was stopped"
        peer.until(lambda: not peer.lines.get_subscription_count())


def test_a_forward_gripper_gets_its_positions(tmp_path):
    with started(tmp_path, "forward", simulated=True) as peer:
        peer.tell(Goal(goal="goal", want=("on", "a", "b")))
        assert peer.refusal(move_fingers(peer.limb, peer.robot.parked, 0.08)) == ""
        peer.until(lambda: peer.body()["commands"] > 2)
        assert not peer.body()["unsafe"]


def test_a_dry_run_does_not_even_publish(tmp_path):
    with started(tmp_path, dry_run=True) as peer:
        peer.tell(Goal(goal="goal", want=("on", "a", "b")))
        assert peer.refusal(peer.slow_swing()) == ""
        assert peer.call(Trigger, "stop").success and not peer.arm()
        assert not peer.node.count_publishers(peer.limb.arm.topic)


@pytest.mark.parametrize("kind", ["gripper_command", "parallel_gripper_command"])
def test_a_gripper_action_without_control_msgs_is_explained(tmp_path, monkeypatch, kind):
    monkeypatch.setitem(sys.modules, "control_msgs", None)
    with pytest.raises(SalError, match="needs ROS's control_msgs"), started(tmp_path, kind):
        pass


@pytest.mark.parametrize("kind", ["gripper_command", "parallel_gripper_command"])
def test_a_gripper_action_is_sent_the_end_of_the_stroke_and_the_effort(tmp_path, kind):
    with started(tmp_path, kind, effort=12.0) as peer:
        peer.begin()
        positions = []
        peer.node.create_subscription(
            JointState, "joint_states", lambda state: positions.append(state.position[-1]), 1
        )
        assert peer.refusal(move_fingers(peer.limb, peer.robot.parked, 0.08)) == ""
        peer.until(lambda: positions[-1:] == [pytest.approx(0.04)])
        assert peer.body()["efforts"] == [12.0] and not peer.body()["unsafe"]


@pytest.mark.parametrize("kind", ["gripper_command", "parallel_gripper_command"])
def test_fingers_stay_still_if_their_controller_would_ignore_the_effort(tmp_path, kind):
    with started(tmp_path, kind, effort=12.0, effort_interface=False) as peer:
        peer.begin()
        refusal = peer.refusal(move_fingers(peer.limb, peer.robot.parked, 0.08))
        assert refusal.endswith("gripper cannot keep to the effort in my profile")


@pytest.mark.parametrize("has_slider", [False, True])
def test_only_a_controller_that_says_it_has_no_slider_is_sent_stamps(tmp_path, has_slider):
    with started(tmp_path, has_slider=has_slider) as peer:
        peer.begin()
        assert peer.guard.controllers.keeps_time(peer.limb.arm.topic) != has_slider


def test_nothing_moves_by_joint_states_that_a_merger_makes_up(tmp_path):
    with started(tmp_path) as peer:
        peer.begin()
        merger = rclpy.create_node("joint_state_publisher")
        merger.create_publisher(JointState, "joint_states", 1)
        peer.until(lambda: peer.guard.controllers.objection(peer.limb.arm.topic, "my arm"))
        assert "hides a dead driver" in peer.refusal(peer.slow_swing())
        merger.destroy_node()


def test_an_arm_waits_until_a_hand_that_shuts_at_any_narrowing_is_ajar_again(tmp_path):
    with started(tmp_path, "gripper_command", grasp_tolerance=0.005) as peer:
        peer.begin()
        limb, states = peer.limb, []
        peer.node.create_subscription(JointState, "joint_states", states.append, 100)
        peer.until(lambda: states)
        for gap in (0.08, 0.04):
            peer.until(lambda: peer.guard.controllers.is_done(limb.arm.gripper.topic))
            posture = peer.robot.posture(
                dict(zip(states[-1].name, states[-1].position, strict=True))
            )
            assert peer.refusal(move_fingers(limb, posture, gap)) == ""
        assert peer.refusal(peer.slow_swing()) == ""
        peer.until(lambda: states[-1].position[0])
        assert states[-1].position[-1] == pytest.approx(0.02) and len(peer.body()["efforts"]) == 3
