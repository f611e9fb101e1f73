"""A process that halts Gazebo's humanoid when its commands cease, as a NAO's stretch ends.

Gazebo would go on at the last speed for ever. This is apart from the relay, whose death it is for.
"""

import signal
from typing import Any

from sal_ros.simulation.bindings import connect, messages

Twist, Poses = messages("twist").Twist, messages("pose_v").Pose_V

WALK_TOPIC, POSE_TOPIC = "/humanoid/cmd_vel", "/model/humanoid/pose"
PATIENCE = 0.5
"""Simulated seconds without a command."""


class Brake:
    def __init__(self) -> None:
        self._node = connect()
        self._now = self._commanded = 0.0
        self._walk = self._node.advertise(WALK_TOPIC, Twist)
        self._node.subscribe(Twist, WALK_TOPIC, self._on_walk)
        self._node.subscribe(Poses, POSE_TOPIC, self._on_poses)

    def _on_walk(self, _: Any) -> None:
        self._commanded = self._now

    def _on_poses(self, poses: Any) -> None:
        stamp = poses.pose[0].header.stamp
        self._now = stamp.sec + stamp.nsec * 1e-9
        if abs(self._now - self._commanded) > PATIENCE:
            self._walk.publish(Twist())


if __name__ == "__main__":
    brake = Brake()
    signal.pause()
