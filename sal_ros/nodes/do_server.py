"""The action `do`, by which programs talk to the robot."""

import sys
from dataclasses import asdict
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.task import Future

from sal_ros.dialogue.callers import Call, Callers, Result
from sal_ros.nodes.faculty_node import FacultyNode

ACTION = "do"


def is_built() -> bool:
    """Whether `sal_interfaces` is there. Under `./sal`, asking by an import would build it."""
    places = [*sys.path, str(Path(sys.prefix, "interfaces", "sal_interfaces"))]
    PathFinder.invalidate_caches()
    return bool((spec := PathFinder.find_spec("sal_interfaces", places)) and spec.origin)


class DoServer:
    def __init__(self, node: FacultyNode, callers: Callers) -> None:
        from sal_interfaces.action import Do

        self._type, self._callers, self._node = Do, callers, node
        self._calls: dict[bytes, tuple[Call, Future]] = {}
        self._server = ActionServer(
            node,
            Do,
            ACTION,
            self._execute,
            handle_accepted_callback=self._accept,
            cancel_callback=self._cancel,
        )

    def _accept(self, goal: ServerGoalHandle) -> None:
        def report(said: str, step: str) -> None:
            goal.publish_feedback(self._type.Feedback(said=said, step=step))

        ending = Future()
        call = Call(goal.request.text, goal.request.speaker, ending.set_result, report)
        self._calls[bytes(goal.goal_id.uuid)] = call, ending
        goal.execute()
        with self._node.surviving():
            self._node.send(self._callers.add(call))

    def _cancel(self, goal: ServerGoalHandle) -> CancelResponse:
        if known := self._calls.get(bytes(goal.goal_id.uuid)):
            with self._node.surviving():
                self._node.send(self._callers.cancel(known[0]))
        return CancelResponse.ACCEPT

    async def _execute(self, goal: ServerGoalHandle) -> Any:
        result: Result = await self._calls[bytes(goal.goal_id.uuid)][1]
        del self._calls[bytes(goal.goal_id.uuid)]
        if result.ok:
            goal.succeed()
        elif goal.is_cancel_requested:
            goal.canceled()
        else:
            goal.abort()
        return self._type.Result(**asdict(result))
