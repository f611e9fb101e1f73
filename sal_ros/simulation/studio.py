"""Pictures of figures in the room, through a camera like the humanoid's that is put anywhere."""

import math
import os
import queue
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import cv2
import numpy as np
from transforms3d.euler import euler2quat

from sal_ros.simulation.bindings import messages, transport
from sal_ros.simulation.furnishing import HUMANOID, figure_model, furnish
from sal_ros.simulation.gazebo import WORLD, Gazebo, GazeboError
from sal_ros.simulation.humanoid_link import HEIGHT, LENS, WIDTH
from sal_ros.simulation.room import Figure, Room
from sal_ros.simulation.sdf import add, numbers, open_world, save_world
from sal_ros.simulation.world import write_armless_world

Image, Poses, Flag = messages("image").Image, messages("pose_v").Pose_V, messages("boolean").Boolean

PATIENCE = 180.0
WINGS = (0.0, 0.0, -50.0)
"""Where figures wait, out of sight."""

_CAMERA = f"""
<model name="studio"><link name="camera"><gravity>false</gravity>
  <sensor name="camera" type="camera"><topic>/studio/image</topic><update_rate>100</update_rate>
    <camera>
      <triggered>true</triggered><trigger_topic>/studio/trigger</trigger_topic>
      <horizontal_fov>{2 * math.atan(WIDTH / 2 / LENS.fx)}</horizontal_fov>
      <image>
        <width>{2 * WIDTH}</width><height>{2 * HEIGHT}</height><anti_aliasing>0</anti_aliasing>
      </image>
      <clip><near>0.05</near><far>15</far></clip>
    </camera>
  </sensor>
</link></model>
"""


class Studio:
    def __init__(self, partition: str) -> None:
        options = transport.NodeOptions()
        options.partition = partition
        self._node = transport.Node(options)
        self._trigger = self._node.advertise("/studio/trigger", Flag)
        self._images: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._node.subscribe(Image, "/studio/image", self._images.put)
        self._posed: int | None = None

    def picture(
        self, figure: int | None, stance: Sequence[float], camera: Sequence[float]
    ) -> np.ndarray:
        """RGB without noise. `stance` is the figure's x, y and yaw; None leaves the room empty.

        `camera` is x, y, z, pitch and yaw, looking along its x. Raises GazeboError.
        """
        moves = Poses()
        if self._posed not in (None, figure):
            _move(moves, f"sitter_{self._posed}", WINGS, 0, 0)
        if figure is not None:
            _move(moves, f"sitter_{figure}", (*stance[:2], 0), 0, stance[2])
        _move(moves, "studio", camera[:3], *camera[3:])
        self._posed, deadline = figure, time.monotonic() + PATIENCE
        service = f"/world/{WORLD}/set_pose_vector"
        while not self._node.request(service, moves, Poses, Flag, 2000)[0]:
            _check(deadline)
        # The moves are made in the next step, which the first picture may just precede.
        self._shoot(deadline)
        image = self._shoot(deadline)
        sharp = np.frombuffer(image.data, np.uint8).reshape(image.height, image.width, 3)
        return cv2.resize(sharp, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)

    def close(self) -> None:
        self._node.unsubscribe("/studio/image")

    def _shoot(self, deadline: float) -> Any:
        while not self._images.empty():
            self._images.get()
        while True:
            self._trigger.publish(Flag(data=True))
            with suppress(queue.Empty):
                return self._images.get(timeout=3.0)
            _check(deadline)


@contextmanager
def open_studio(folder: Path, room: Room, figures: Sequence[Figure]) -> Iterator[Studio]:
    """Run Gazebo on that room, without its own people. The world's files go in `folder`."""
    room = room.model_copy(update={"people": ()})
    path = write_armless_world(folder, {}, 1.0)
    furnish(path, room, {})
    world = open_world(path)
    world.remove(next(it for it in world.iterfind("include") if it.findtext("name") == HUMANOID))
    world.extend(_sitter(number, figure, room, folder) for number, figure in enumerate(figures))
    world.append(fromstring(_CAMERA))
    gazebo = Gazebo(save_world(world, path))
    os.environ["GZ_IP"] = gazebo.variables["GZ_IP"]
    environment = os.environ | gazebo.server_variables
    with subprocess.Popen(gazebo.server, env=environment, stdin=subprocess.DEVNULL) as server:
        studio = Studio(gazebo.partition)
        try:
            yield studio
        finally:
            studio.close()
            server.kill()


def _sitter(number: int, figure: Figure, room: Room, folder: Path) -> Element:
    model = figure_model(f"sitter_{number}", figure, room, folder)
    add(model, "pose", numbers([*WINGS, 0, 0, 0]))
    for link in model.iterfind("link"):
        for collision in link.findall("collision"):
            link.remove(collision)
    return model


def _move(moves: Any, name: str, position: Sequence[float], pitch: float, yaw: float) -> None:
    turn = dict(zip("wxyz", euler2quat(0, pitch, yaw), strict=True))
    moves.pose.add(name=name, position=dict(zip("xyz", position, strict=True)), orientation=turn)


def _check(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise GazeboError("Gazebo took no picture.")
