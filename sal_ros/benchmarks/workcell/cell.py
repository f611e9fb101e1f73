"""One running robot for trial after trial, whose table is laid anew for each."""

import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from std_msgs.msg import Empty

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot
from sal_ros.benchmarks.workcell.witness import Witness
from sal_ros.bringup.robot import SimulatedRobot
from sal_ros.errors import RobotFailedError
from sal_ros.messages import Message
from sal_ros.messages.decision import Deciding
from sal_ros.messages.guard import Arming
from sal_ros.messages.perception import Percept
from sal_ros.simulation.scene import Noise, Scene, save_scene

SENDERS = ("decision", "executor", "guard", "perception")


class Cell(ExitStack):
    """A new robot is started only after a failure, and for another camera or other fixed pieces."""

    def __init__(self, robot: str = "", **options: object) -> None:
        """`robot` and the `options` are as for `sal sim`."""
        super().__init__()
        self._options: dict[str, Any] = {"robot": robot, **options}
        self._robot: SimulatedRobot | None = None
        self._heard: list[Message] = []
        self._stale: set[str] = set()

    def judge(self, scene: Scene, seed: int, act: Callable[[Witness], Record]) -> Record:
        """A robot that dies or never finishes has failed the trial."""
        start = time.monotonic()
        try:
            changed = self._change(scene, seed)
            self._robot = changed or self._start(scene, seed)
            record = act(Witness(self._robot, self._heard, self._stale)) | {"started": not changed}
        except RobotFailedError as error:
            nothing: Record = {"operators": [], "nudged": [], "beliefs": []}
            record = {"said": [str(error)], "completed": False, "false_claim": False, **nothing}
        if not record["completed"] or scene.noise != Noise():
            self._robot = None
        return record | {"seconds": time.monotonic() - start}

    def _change(self, scene: Scene, seed: int) -> SimulatedRobot | None:
        if self._robot is None or scene.noise != Noise():
            return None
        if changed := self._robot.with_scene(scene, seed):
            changed.look_afresh()
            percepts = [message for message in self._heard if isinstance(message, Percept)]
            self._stale = {thing.id for percept in percepts for thing in percept.things}
            self._heard.clear()
        return changed

    def _start(self, scene: Scene, seed: int) -> SimulatedRobot:
        def overhear(robot: SimulatedRobot) -> None:
            for sender in SENDERS:
                robot.client.overhear(sender, self._heard.append)

        self.close()
        self._heard = []
        path = Path(self.enter_context(tempfile.TemporaryDirectory())) / "scene.yaml"
        save_scene(scene, path)
        robot = self.enter_context(trial_robot(overhear, scene=path, seed=seed, **self._options))
        node = robot.client.node
        again = node.create_publisher(Empty, "status_wanted", 1)

        def hears_all() -> bool:
            """The robot does not wait for an eavesdropper, who may have missed its first words."""
            if not (heard := {Percept, Deciding, Arming} <= set(map(type, self._heard))):
                again.publish(Empty())
            return heard and all(node.count_publishers(f"innerese/{it}") for it in SENDERS)

        robot.client.wait(hears_all, TURN_TIMEOUT, "the nodes' status")
        return robot
