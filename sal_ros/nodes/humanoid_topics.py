"""The humanoid's topics, and its readings and commands as ROS carries them."""

from geometry_msgs.msg import Pose as PoseMessage
from geometry_msgs.msg import Twist
from sensor_msgs.msg import JointState
from transforms3d.euler import euler2quat, quat2euler

from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.senses import SIDES, Joints, Walk
from sal_ros.nodes.motion_messages import seconds

WALK = "humanoid/cmd_vel"
MOVE = "humanoid/joint_trajectory"
WALK_REQUESTS, MOVE_REQUESTS = f"guard/{WALK}", f"guard/{MOVE}"
"""From the humanoid node to the guard. The header's `frame_id` is the Permit's key."""
FAULT = "guard/humanoid/fault"
"""From the body to the guard: a clause that says why it must be disarmed."""
JOINT_STATES = "humanoid/joint_states"
ODOMETRY = "humanoid/odom"
SONARS = {side: f"humanoid/sonar/{side}" for side in SIDES}
IMAGE = "humanoid/camera/image_raw"
CAMERA_INFO = "humanoid/camera/camera_info"


def read_joints(state: JointState) -> Joints:
    return Joints(seconds(state.header.stamp), dict(zip(state.name, state.position, strict=False)))


def read_walk(twist: Twist) -> Walk:
    return Walk(twist.linear.x, twist.angular.z)


def walk_message(walk: Walk) -> Twist:
    twist = Twist()
    twist.linear.x, twist.angular.z = map(float, walk)
    return twist


def read_pose(pose: PoseMessage) -> Pose:
    turn = pose.orientation
    return Pose(pose.position.x, pose.position.y, quat2euler([turn.w, turn.x, turn.y, turn.z])[2])


def pose_message(pose: Pose) -> PoseMessage:
    message = PoseMessage()
    message.position.x, message.position.y = map(float, pose.point)
    turn = message.orientation
    turn.w, turn.x, turn.y, turn.z = euler2quat(0, 0, pose.yaw).tolist()
    return message
