"""NAO's measurements, from its maker's documentation. Metres, radians and seconds."""

from typing import NamedTuple


class Joint(NamedTuple):
    lower: float
    upper: float
    speed: float
    """The most that we allow, which is well under what the motor can do."""


HEAD = ("HeadYaw", "HeadPitch")
ARM = ("ShoulderPitch", "ShoulderRoll", "ElbowYaw", "ElbowRoll")
JOINTS = {
    "HeadYaw": Joint(-2.0857, 2.0857, 3.0),
    "HeadPitch": Joint(-0.672, 0.5149, 3.0),
    "LShoulderPitch": Joint(-2.0857, 2.0857, 3.0),
    "LShoulderRoll": Joint(-0.3142, 1.3265, 3.0),
    "LElbowYaw": Joint(-2.0857, 2.0857, 3.0),
    "LElbowRoll": Joint(-1.5446, -0.0349, 3.0),
    "RShoulderPitch": Joint(-2.0857, 2.0857, 3.0),
    "RShoulderRoll": Joint(-1.3265, 0.3142, 3.0),
    "RElbowYaw": Joint(-2.0857, 2.0857, 3.0),
    "RElbowRoll": Joint(0.0349, 1.5446, 3.0),
}
"""Those that we move. The legs belong to NAO's own walk."""

TORSO_HEIGHT = 0.333
"""Of the torso's frame above the floor, standing. The offsets below are from that frame."""
NECK = (0.0, 0.0, 0.1265)
LEFT_SHOULDER = (0.0, 0.098, 0.100)
CAMERA = (0.0587, 0.0, 0.0636)
"""The upper camera, from the neck, in the head's frame."""
CAMERA_PITCH = 0.0209
HEIGHT = 0.574
RADIUS = 0.17
"""Of a disc that holds the whole body, with the arms down."""

LEFT_SONAR = (0.006, 0.019, 0.392)
"""x, y and yaw. The right one mirrors it."""
SONAR_CONE = 1.047
SONAR_RANGE = (0.2, 0.8)

MAX_TURN_RATE = 0.6
