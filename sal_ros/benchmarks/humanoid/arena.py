"""The humanoid alone in Gazebo, without ROS, in a room that can be restaged between trials."""

import queue
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from sal_ros.bringup.processes import Process
from sal_ros.bringup.supervisor import Supervisor
from sal_ros.humanoid.kinematics import ARMS_DOWN, motion
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.senses import STAND, Echo, Odometry, Reading, Sight, Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.simulation.furnishing import figure_model, furnish, obstacle_model
from sal_ros.simulation.gazebo import Gazebo, GazeboError
from sal_ros.simulation.humanoid_link import HumanoidLink, Stance
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.odometry_drift import DriftingOdometry
from sal_ros.simulation.room import HUMANOID, Figure, Obstacle, Room
from sal_ros.simulation.scene_editor import SceneEditor
from sal_ros.simulation.sdf import add, document
from sal_ros.simulation.world import write_armless_world

SPEED = 4.0
"""Gazebo does not wait for the robot's mind, so more would only make that late."""
PATIENCE = 240.0


class Arena:
    def __init__(self, gazebo: Gazebo, supervisor: Supervisor, room: Room) -> None:
        self._gazebo, self._supervisor, self._room = gazebo, supervisor, room
        self._readings: queue.SimpleQueue[Reading] = queue.SimpleQueue()
        self._numbers = count()
        self._scene_editor = SceneEditor(gazebo.partition)
        self._cast = ""
        self.trail: list[Pose] = []
        """Where it has truly been, ten times a second."""
        self.link = HumanoidLink(self._readings.put, np.random.default_rng(0), gazebo.partition)
        self.link.watch(True)

    @property
    def truth(self) -> Stance:
        while self.link.stance is None:
            self.read()
        return self.link.stance

    def read(self) -> Reading:
        """The body's next reading. Raises RobotFailedError or GazeboError."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self._supervisor.check()
            try:
                reading = self._readings.get(timeout=1.0)
            except queue.Empty:
                continue
            if isinstance(reading, Odometry):
                self.trail.append(self.truth.pose)
            return reading
        raise GazeboError("The humanoid in Gazebo has fallen silent.")

    def walk(self, walk: Walk) -> None:
        self.link.walk(walk)

    def move(self, trajectory: Trajectory) -> None:
        self.link.move(trajectory)

    def stage(self, obstacles: Iterable[Obstacle] = (), people: Iterable[Figure] = ()) -> None:
        """Put these in the room, in place of those that were staged before."""
        folder, names = self._gazebo.world.parent, (f"extra_{number}" for number in self._numbers)
        cast = Element("model", name=next(names))
        add(cast, "static", "true")
        models = [obstacle_model(next(names), each, folder) for each in obstacles]
        models += [figure_model(next(names), each, self._room, folder) for each in people]
        # As the links of one model, they come and go in one call.
        for model in models:
            for link in model.findall("link"):
                link.set("name", model.attrib["name"])
                link.extend(model.findall("pose"))
                cast.append(link)
        if self._cast:
            self._scene_editor.remove(self._cast)
        self._cast = cast.attrib["name"] if models else ""
        if self._cast:
            self._scene_editor.create({self._cast: document(cast)})
        # Gazebo has run on meanwhile, and a trial must not begin in the past.
        while not self._readings.empty():
            self.read()

    def put(self, pose: Pose, seed: int = 0) -> None:
        """Carry the humanoid there, and start it afresh with odometry that drifts by the seed."""
        self.walk(STAND)
        self._scene_editor.put(HUMANOID, pose)
        while np.abs(pose.to(self.truth.pose)).max() > 0.01:
            self.read()
        self.link.odometry = DriftingOdometry(np.random.default_rng(seed))
        self.picture()
        self.trail.clear()

    def picture(self, yaw: float = 0.0, pitch: float = 0.0) -> Sight:
        """Lower its arms, turn its head, and take a picture. Earlier readings are dropped."""
        felt = self.truth.angles
        wanted = ARMS_DOWN | {"HeadYaw": yaw, "HeadPitch": pitch}
        turn = motion(felt, {name: wanted[name] for name in felt})
        self.move(turn)
        settled = self.truth.stamp + turn.duration + 0.4
        while not (isinstance(sight := self.read(), Sight) and sight.stamp > settled):
            pass
        return sight


@contextmanager
def arena(room: Room, layout: Mapping[str, Placed] | None = None) -> Iterator[Arena]:
    """Start Gazebo on a room, with a scene's furniture and things if their layout is given."""
    with tempfile.TemporaryDirectory(prefix="sal_ros-") as temporary:
        folder = Path(temporary)
        gazebo = Gazebo(write_armless_world(folder, layout or {}, SPEED))
        furnish(gazebo.world, room, layout or {})
        server = Process("gazebo", gazebo.server, gazebo.server_variables)
        with Supervisor(folder / "logs").running([server]) as supervisor:
            running = Arena(gazebo, supervisor, room)
            with closing(running.link):
                while not isinstance(running.read(), Echo):
                    pass
                yield running
