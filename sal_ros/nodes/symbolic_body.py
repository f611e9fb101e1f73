"""Stands in for perception and executor together."""

import json
from dataclasses import replace
from pathlib import Path

from std_srvs.srv import Trigger

from sal_ros.messages import Message
from sal_ros.messages.perception import Percept
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.spin import spin
from sal_ros.nodes.state_topic import StateTopic
from sal_ros.simulation.scene import load_scene
from sal_ros.symbolic_body import SymbolicBody


class SymbolicBodyNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("symbolic_body")
        scene = self.parameter("scene", "")
        self._body = SymbolicBody(
            load_scene(Path(scene) if scene else None), self.parameter("seed", 0)
        )
        if self.parameter("one_arm", False):
            self._body.world = replace(self._body.world, grippers=("gripper",))
        self._state = StateTopic(self)
        self.create_service(Trigger, "simulation/actual", self._report)
        self.host(self._body)

    def publish(self, message: Message) -> None:
        if isinstance(message, Percept):
            message = message.model_copy(update={"grippers": self._body.world.grippers})
        self._state.follow(message)
        super().publish(message)

    def _report(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        response.success, response.message = True, json.dumps(self._body.actual())
        return response


def main() -> None:
    spin(SymbolicBodyNode)


if __name__ == "__main__":
    main()
