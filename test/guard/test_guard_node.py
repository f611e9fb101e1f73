"""The guard's ROS side, in this process."""

import os

import numpy as np
import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from std_srvs.srv import SetBool, Trigger
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from sal_ros.documents import load
from sal_ros.manipulation.motion import Request
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import Curve, time_curve
from sal_ros.messages import decode, new_id
from sal_ros.messages.guard import Verdict
from sal_ros.nodes.guard import GuardNode
from sal_ros.nodes.motion_messages import REQUESTS, request_message
from sal_ros.profile import Profile
from sal_ros.resources import share

PROFILE = share() / "config/profiles/simulated.yaml"


class Peer:
    """Stands for the executor, the joints and the left arm's controller."""

    def __init__(self, guard):
        self.robot = Robot(load(PROFILE, Profile))
        self.node = node = rclpy.create_node("peer")
        self.heard, self.commands = [], []
        node.create_subscription(String, "innerese/guard", self._hear, 100)
        topic = self.robot.limbs[0].arm.topic
        controller = node.create_subscription(JointTrajectory, topic, self.commands.append, 10)
        self.requests = node.create_publisher(JointTrajectory, REQUESTS, 10)
        self.joints = node.create_publisher(JointState, "joint_states", 1)
        self.executor = SingleThreadedExecutor()
        self.executor.add_node(node)
        self.executor.add_node(guard)
        self.until(lambda: self.heard and controller.get_publisher_count())
        self.until(lambda: self.requests.get_subscription_count())
        self.until(lambda: self.joints.get_subscription_count())

    def until(self, happened):
        while not happened():
            self.executor.spin_once(0.1)

    def call(self, kind, name, **fields):
        client = self.node.create_client(kind, name)
        self.until(client.service_is_ready)
        answer = client.call_async(kind.Request(**fields))
        self.until(answer.done)
        return answer.result().success

    def refusal(self, message):
        names = list(self.robot.model.names[1:])
        self.joints.publish(JointState(name=names, position=self.robot.parked.tolist()))
        self.heard.clear()
        self.requests.publish(message)
        self.until(lambda: any(isinstance(each, Verdict) for each in self.heard))
        return next(each for each in self.heard if isinstance(each, Verdict)).refusal

    def _hear(self, text):
        self.heard.append(decode(text.data))


@pytest.fixture
def peer():
    arguments = ["--ros-args", "-p", f"profile:={PROFILE}", "-r", f"__ns:=/test_{new_id()}"]
    rclpy.init(args=arguments, domain_id=1 + os.getpid() % 60)
    guard = GuardNode()
    peer = Peer(guard)
    yield peer
    peer.executor.shutdown()
    peer.node.destroy_node()
    guard.destroy_node()
    rclpy.shutdown()


def test_it_starts_disarmed_passes_what_is_sound_once_enabled_and_holds_on_stop(peer):
    swing = time_curve(peer.robot.limbs[0], Curve(np.outer([0, -0.3], np.ones(6)), 0.4))
    sound = request_message(Request("id", "goal", swing))
    ragged = request_message(Request("id", "goal", swing))
    ragged.points[3] = JointTrajectoryPoint(positions=[0.0])

    assert peer.refusal(sound) == "my motors are disabled"
    assert peer.call(SetBool, "enable", data=True)
    assert "lacks a position" in peer.refusal(ragged)
    assert peer.refusal(JointTrajectory()) == "the motion serves no goal"
    assert peer.refusal(sound) == ""
    assert peer.call(Trigger, "stop")
    assert peer.refusal(sound) == "I was stopped"

    peer.until(lambda: len(peer.commands) == 2)
    passed, hold = peer.commands
    assert passed.points == sound.points
    assert [list(point.positions) for point in hold.points] == [[0.0] * 6]
