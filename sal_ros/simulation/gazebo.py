"""Gazebo's processes, and questions to them through its own command line.

The command line works wherever Gazebo does, with or without its Python bindings.
"""

import json
import os
import subprocess
import sys
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sal_ros.errors import SalError
from sal_ros.resources import share
from sal_ros.world.things import Vector

WORLD = "workbench"
PATIENCE = 30.0


class GazeboError(SalError):
    """Gazebo does not answer, or does not do as it is asked."""


@dataclass(frozen=True)
class Gazebo:
    world: Path
    partition: str = field(default_factory=lambda: f"sal_{uuid.uuid4().hex[:12]}")
    """Keeps this simulation's topics apart from any other's."""

    @property
    def variables(self) -> dict[str, str]:
        return {"GZ_PARTITION": self.partition, "GZ_IP": "127.0.0.1"}

    @property
    def server_variables(self) -> dict[str, str]:
        """Those, and the environment's own software renderer, which needs no GPU or display."""
        mesa = Path(sys.prefix) / "share" / "glvnd" / "egl_vendor.d" / "50_mesa.json"
        key = "__EGL_VENDOR_LIBRARY_FILENAMES"
        return self.variables | ({key: os.environ.get(key, str(mesa))} if mesa.exists() else {})

    @property
    def server(self) -> tuple[str, ...]:
        return ("gz", "sim", "-s", "-r", "--headless-rendering", "-v", "1", str(self.world))

    @property
    def window(self) -> tuple[str, ...]:
        layout = share() / "config" / "gazebo_window.config"
        return ("gz", "sim", "-g", "-v", "1", "--gui-config", str(layout))

    def poses(self) -> dict[str, Any]:
        """The next gz.msgs.Pose_V of all that can move, as JSON. Raises GazeboError."""
        topic = f"/world/{WORLD}/dynamic_pose/info"
        text = self._ask("topic", "-e", "-n", "1", "--json-output", "-t", topic)
        return dict(json.loads(text.splitlines()[0]))

    def move(self, model: str, position: Vector) -> None:
        """Put a model somewhere else, upright, as a passer-by might. Raises GazeboError."""
        x, y, z = position
        request = f'name: "{model}" position {{x: {x} y: {y} z: {z}}} orientation {{w: 1}}'
        types = ("--reqtype", "gz.msgs.Pose", "--reptype", "gz.msgs.Boolean")
        name = f"/world/{WORLD}/set_pose"
        # The command also ends with status 0 when it is refused, or times out.
        reply = self._ask("service", "-s", name, *types, "--timeout", "10000", "--req", request)
        if "data: true" not in reply:
            raise GazeboError(f"Gazebo did not move '{model}'.")

    def _ask(self, *arguments: str) -> str:
        try:
            return subprocess.run(
                ["gz", *arguments],
                env=os.environ | self.variables,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=PATIENCE,
                check=True,
            ).stdout
        except subprocess.SubprocessError as error:
            raise GazeboError(f"Gazebo did not answer `gz {arguments[0]}`.") from error
