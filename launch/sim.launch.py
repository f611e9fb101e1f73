"""The simulated robot: the processes of `sal sim`, without its terminal. Talk with `sal chat`."""

from launch import LaunchDescription

from sal_ros.bringup.launching import describe
from sal_ros.bringup.options import SimOptions


def generate_launch_description() -> LaunchDescription:
    return describe("sim", SimOptions)
