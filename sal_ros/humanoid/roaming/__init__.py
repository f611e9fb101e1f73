"""Walking among obstacles by two sonars and odometry, steered by TD-FALCON."""

from sal_ros.humanoid.roaming.roamer import Roamer

__all__ = ["Roamer"]
