"""Stands in for perception and executor together."""

import json
from dataclasses import replace
from pathlib import Path

from std_srvs.srv import Trigger

from sal_ros.nodes.senses import SensesNode
from sal_ros.nodes.spin import spin
from sal_ros.simulation.scene import load_scene
from sal_ros.symbolic_body import SymbolicBody


class SymbolicBodyNode(SensesNode):
    def __init__(self) -> None:
        super().__init__("symbolic_body")
        file = self.parameter("scene", "")
        scene = load_scene(Path(file) if file else None)
        self._body = SymbolicBody(scene, self.parameter("seed", 0))
        if self.parameter("one_arm", False):
            self._body.world = replace(self._body.world, grippers=("gripper",))
        self.create_service(Trigger, "simulation/actual", self._report)
        self.host_senses(self._body, scene.starting_facts)

    def _report(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        response.success, response.message = True, json.dumps(self._body.actual())
        return response


def main() -> None:
    spin(SymbolicBodyNode)


if __name__ == "__main__":
    main()
