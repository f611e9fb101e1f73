"""Keep ROS and Gazebo, which multicast by default, on this machine."""

import os

from sal_ros.resources import share


def loopback_variables() -> dict[str, str]:
    """The environment that binds DDS and Gazebo's data to 127.0.0.1.

    ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST would still listen on every interface and lose camera
    frames. SYSTEM_DEFAULT leaves the transports to the profile, so the two only go together.
    """
    return {
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(share() / "config" / "fastdds-loopback.xml"),
        "GZ_IP": "127.0.0.1",
    }


def keep_on_loopback() -> None:
    """Set that environment for this process and its children. Call it before `rclpy.init`."""
    os.environ.update(loopback_variables())
