"""Changes to a running world, each made sure of. On a busy machine a request can be lost."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from transforms3d.euler import euler2quat

from sal_ros.humanoid.poses import Pose
from sal_ros.simulation.bindings import connect, messages
from sal_ros.simulation.gazebo import WORLD, GazeboError

POSES = f"/world/{WORLD}/pose/info"
ATTEMPTS = 20
INTERVAL = 3.0
"""Seconds between two attempts."""
REPLY_MS = 100
"""Gazebo's reply is not awaited for long: it seldom gets past busy subscriptions."""


class SceneEditor:
    """Each method returns once the world shows the change, or raises GazeboError."""

    def __init__(self, partition: str) -> None:
        self._node = connect(partition)

    def create(self, models: Mapping[str, str]) -> None:
        """All in one step, from their SDF by their names."""
        factories = [{"sdf": sdf} for sdf in models.values()]
        request = messages("entity_factory_v").EntityFactory_V(data=factories)
        self._insist("create_multiple", request, lambda poses: models.keys() <= poses.keys())

    def remove(self, name: str) -> None:
        request = messages("entity").Entity(name=name, type="MODEL")
        self._insist("remove", request, lambda poses: name not in poses)

    def put(self, name: str, pose: Pose) -> None:
        """Upright on the floor."""
        w, _, _, z = euler2quat(0, 0, pose.yaw)
        where = {"position": {"x": pose.x, "y": pose.y}, "orientation": {"w": w, "z": z}}

        def there(poses: Mapping[str, Any]) -> bool:
            at, turn = poses[name].position, poses[name].orientation
            return pose.distance((at.x, at.y)) < 0.001 and abs(w * turn.w + z * turn.z) > 0.99999

        self._insist("set_pose", messages("pose").Pose(name=name, **where), there)

    def _insist(
        self, service: str, request: Any, done: Callable[[Mapping[str, Any]], bool]
    ) -> None:
        shown, reply = threading.Event(), messages("boolean").Boolean

        def check(world: Any) -> None:
            if done({pose.name: pose for pose in world.pose}):
                shown.set()

        self._node.subscribe(messages("pose_v").Pose_V, POSES, check)
        try:
            for _ in range(ATTEMPTS):
                name = f"/world/{WORLD}/{service}"
                self._node.request(name, request, type(request), reply, REPLY_MS)
                if shown.wait(INTERVAL):
                    return
        finally:
            self._node.unsubscribe(POSES)
        raise GazeboError(f"Gazebo did not carry out '{service}'.")
