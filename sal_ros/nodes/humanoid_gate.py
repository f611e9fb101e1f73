"""The guard node's publishers to the humanoid, and the requests that it passes on to them."""

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from sal_ros.humanoid.gate import HumanoidGate
from sal_ros.nodes import humanoid_topics as topics
from sal_ros.nodes.motion_messages import read_trajectory, trajectory_message
from sal_ros.nodes.qos import STEADY

WATCH = 0.1


def connect(node: Node) -> HumanoidGate:
    """The gate is shut until its first `halt`."""
    legs = node.create_publisher(Twist, topics.WALK, 10)
    joints = node.create_publisher(JointTrajectory, topics.MOVE, 10)
    gate = HumanoidGate(
        lambda walk: legs.publish(topics.walk_message(walk)),
        lambda trajectory: joints.publish(trajectory_message(trajectory)),
    )

    def report(refusal: str) -> None:
        if refusal:
            node.get_logger().warning(f"The humanoid: {refusal}.", throttle_duration_sec=5.0)

    def walk(request: TwistStamped) -> None:
        report(gate.walk(request.header.frame_id, topics.read_walk(request.twist)))

    def move(request: JointTrajectory) -> None:
        report(gate.move(request.header.frame_id, read_trajectory(request)))

    def feel(state: JointState) -> None:
        gate.feel(topics.read_joints(state))

    node.create_subscription(TwistStamped, topics.WALK_REQUESTS, walk, 1)
    node.create_subscription(JointTrajectory, topics.MOVE_REQUESTS, move, 1)
    node.create_subscription(JointState, topics.JOINT_STATES, feel, qos_profile_sensor_data)
    node.create_timer(WATCH, gate.watch, clock=STEADY)
    return gate
