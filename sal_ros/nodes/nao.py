"""The link to a real NAO: the humanoid's topics, its voice and its microphone."""

from array import array
from pathlib import Path

import rclpy
from geometry_msgs.msg import Twist
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Bool, Float32MultiArray, MultiArrayDimension, String
from trajectory_msgs.msg import JointTrajectory

from sal_ros.documents import load
from sal_ros.errors import SalError
from sal_ros.faculty import Condition
from sal_ros.humanoid.nao.link import Link
from sal_ros.language.stopping import stop_request
from sal_ros.nodes import humanoid_topics as topics
from sal_ros.nodes.humanoid_readings import Readings
from sal_ros.nodes.motion_messages import read_trajectory
from sal_ros.nodes.qos import STEADY
from sal_ros.nodes.spin import spin
from sal_ros.robot.profile import Profile
from sal_ros.speech.audio import Samples
from sal_ros.speech.remote import AUDIO

EVERY_CHANGE = QoSProfile(depth=10, durability=DurabilityPolicy.TRANSIENT_LOCAL)
WATCH = 0.5


class NaoNode(Node):
    def __init__(self) -> None:
        super().__init__("nao", enable_rosout=False)
        path = Path(self.declare_parameter("profile", "").value)
        nao = load(path, Profile).nao
        if nao is None:
            raise SalError(f"{path} has no 'nao' section.")
        self._readings = Readings(self)
        self._sound = self.create_publisher(Float32MultiArray, AUDIO, 50)
        ear = self._pass_on if self.declare_parameter("listening", False).value else None
        dry_run = self.declare_parameter("dry_run", False).value
        self._faults = self.create_publisher(String, topics.FAULT, 10)
        self._link = Link(nao.host, nao.port, self._readings.publish, ear, dry_run, self._alarm)
        self._logged = ""

        motors = self._link.motors
        self.create_subscription(Bool, "guard/armed", self._arm, EVERY_CHANGE)
        self.create_subscription(Twist, topics.WALK, lambda m: motors.walk(topics.read_walk(m)), 1)
        self.create_subscription(
            JointTrajectory, topics.MOVE, lambda m: motors.move(read_trajectory(m)), 1
        )
        self.create_subscription(String, "dialogue/out", self._say, 50)
        self.create_subscription(String, "dialogue/in", self._overhear, 50)
        self.create_timer(WATCH, self._watch, clock=STEADY)

    def condition(self) -> Condition:
        return self._link.condition()

    def destroy_node(self) -> None:
        self._link.close()
        super().destroy_node()

    def _watch(self) -> None:
        self._link.watching = self._readings.watched
        condition, log = self.condition(), self.get_logger()
        if condition.message != self._logged:
            self._logged = condition.message
            if condition.level == "error":
                log.warning(condition.message)
            else:
                log.info(condition.message)

    def _arm(self, armed: Bool) -> None:
        self._link.motors.arm(armed.data)

    def _alarm(self, fault: str) -> None:
        if rclpy.ok():
            self._faults.publish(String(data=fault))

    def _say(self, reply: String) -> None:
        self._link.voice.say(reply.data)

    def _overhear(self, line: String) -> None:
        if stop_request(line.data) is not None:
            self._link.hush()

    def _pass_on(self, samples: Samples, saying: str) -> None:
        if rclpy.ok():
            sound = Float32MultiArray(data=array("f", samples.tobytes()))
            sound.layout.dim = [MultiArrayDimension(label=saying, size=len(samples), stride=1)]
            self._sound.publish(sound)


def main() -> None:
    spin(NaoNode, pictures=True)


if __name__ == "__main__":
    main()
