"""Another program on the graph, which knows only the documented ROS names.

Says its argument, and prints the robot's reply and then its beliefs. With `--stop`, it calls the
stop service as soon as an arm moves.
"""

import sys

import rclpy
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from std_srvs.srv import Trigger

rclpy.init()
node = rclpy.create_node("outsider")
replies, states, speeds = [], [], []
latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
lines = node.create_publisher(String, "dialogue/in", 10)
stop = node.create_client(Trigger, "stop")
node.create_subscription(String, "dialogue/out", lambda text: replies.append(text.data), 10)
node.create_subscription(String, "innerese/state", lambda text: states.append(text.data), latched)


def spin_until(condition):
    while not condition():
        rclpy.spin_once(node, timeout_sec=0.1)


spin_until(lambda: states and lines.get_subscription_count() and stop.service_is_ready())
lines.publish(String(data=sys.argv[1]))
if "--stop" in sys.argv:
    node.create_subscription(
        JointState, "joint_states", lambda joints: speeds.append(max(map(abs, joints.velocity))), 1
    )
    spin_until(lambda: speeds and speeds[-1] > 0.5)
    stopped = stop.call_async(Trigger.Request())
    spin_until(stopped.done)
    spin_until(lambda: speeds[-1] < 0.01)
spin_until(lambda: replies)
rclpy.spin_once(node, timeout_sec=0)
print(replies[-1], states[-1], sep="\n")
