"""A real robot: the processes of `sal robot`, without its terminal. Talk with `sal chat`."""

from launch import LaunchDescription

from sal_ros.bringup.hardware import HardwareOptions
from sal_ros.bringup.launching import describe


def generate_launch_description() -> LaunchDescription:
    return describe("robot", HardwareOptions)
