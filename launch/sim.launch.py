"""The simulated robot: the processes of `sal sim`, without its terminal. Talk with `sal chat`."""

from launch import LaunchDescription

from sal_ros.graph.launching import describe
from sal_ros.graph.options import SimOptions
from sal_ros.graph.simulated import prepare


def generate_launch_description() -> LaunchDescription:
    return describe(SimOptions, prepare)
