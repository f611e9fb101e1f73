"""A profile's controllers, on ROS: trajectory topics, forward commands and gripper actions."""

from rclpy.node import Node
from std_msgs.msg import Float64MultiArray
from trajectory_msgs.msg import JointTrajectory

from sal_ros.guard.motors import Controllers
from sal_ros.manipulation.motion import Trajectory
from sal_ros.nodes.gripper_action import GripperAction
from sal_ros.nodes.motion_messages import trajectory_message
from sal_ros.nodes.settings import Inquiry
from sal_ros.robot import controllers
from sal_ros.robot.profile import Profile

DEPTH = 10


class Topic:
    def __init__(self, node: Node, topic: str, forward: bool = False) -> None:
        """A `forward` controller takes bare positions, in the order of its own `joints`."""
        kind = Float64MultiArray if forward else JointTrajectory
        self._publisher, self._forward = node.create_publisher(kind, topic, DEPTH), forward

    def is_listening(self) -> bool:
        return bool(self._publisher.get_subscription_count())

    def command(self, trajectory: Trajectory) -> None:
        if self._forward:
            self._publisher.publish(Float64MultiArray(data=trajectory.positions[-1].tolist()))
        else:
            self._publisher.publish(trajectory_message(trajectory))


class RosControllers(Controllers):
    def __init__(self, node: Node, profile: Profile, simulated: bool) -> None:
        """Real ones are asked for their settings. Raises SalError."""
        self._node, self._profile, self._simulated = node, profile, simulated
        self._grippers = {arm.gripper.topic: arm.gripper for arm in profile.arms}
        self._links: dict[str, Topic | GripperAction] = {}
        for arm in profile.arms:
            gripper = arm.gripper
            self._links[arm.topic] = Topic(node, arm.topic)
            if gripper.is_action:
                self._links[gripper.topic] = GripperAction(node, gripper)
            else:
                self._links[gripper.topic] = Topic(node, gripper.topic, gripper.kind == "forward")
        asked = () if simulated else profile.asked_controllers
        self._inquiries = {topic: Inquiry(node, topic) for topic in asked}

    def command(self, topic: str, trajectory: Trajectory) -> None:
        link = self._links[topic]
        if isinstance(link, GripperAction):
            link.command(trajectory, controllers.grasp_tolerance(self.settings(topic)))
        else:
            link.command(trajectory)

    def objection(self, topic: str, part: str) -> str:
        if not self._links[topic].is_listening():
            return f"no controller listens for {part}"
        if self._simulated:
            return ""
        gripper = self._grippers.get(topic)
        if gripper and gripper.effort and controllers.ignores_effort(gripper, self.settings(topic)):
            return f"the controller of {part} cannot keep to the effort in my profile"
        for states in map(self._node.resolve_topic_name, self._profile.joint_states):
            senders = self._node.get_publishers_info_by_topic(states)
            if any(controllers.MERGER in sender.node_name for sender in senders):
                return f"{states} comes from {controllers.MERGER}, which hides a dead driver"
        return ""

    def keeps_time(self, topic: str) -> bool:
        if self._simulated:
            return True
        slider = f"{controllers.owner(self._node.resolve_topic_name(topic))}/{controllers.SLIDER}"
        return controllers.keeps_time(self.settings(topic)) and not self._node.count_publishers(
            slider
        )

    def is_done(self, topic: str) -> bool:
        link = self._links[topic]
        return not isinstance(link, GripperAction) or link.is_done

    def has_failed(self, topic: str) -> bool:
        link = self._links[topic]
        return isinstance(link, GripperAction) and link.has_failed()

    def settings(self, topic: str) -> controllers.Settings | None:
        return self._inquiries[topic].settings if topic in self._inquiries else None
