"""The guard's second thread, for what cannot wait behind a check or a queue of messages."""

import contextlib
import os
import threading
import traceback
from collections.abc import Callable, Iterable
from itertools import chain

from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.subscription import Subscription
from std_msgs.msg import String
from std_srvs.srv import Trigger

from sal_ros.guard.guard import Guard
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import MAX_LINE
from sal_ros.messages import Message
from sal_ros.nodes.faculty_node import drain
from sal_ros.nodes.qos import QUEUE_DEPTH
from sal_ros.nodes.spinner import Spinner


class Reflex(Node):
    """Serves `stop`, hears stop words, and runs whatever else is put on this node."""

    def __init__(self, guard: Guard, send: Callable[[Iterable[Message]], None], of: Node) -> None:
        super().__init__(
            f"{of.get_name()}_reflex",
            context=of.context,
            namespace=of.get_namespace(),
            # The launcher's `__node` would give it the guard's name. Topics are remapped alike.
            cli_args=["--ros-args", "-r", f"__node:={of.get_name()}_reflex"],
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._guard, self._send = guard, send
        self._ear: Subscription | None = None
        self.create_service(Trigger, "stop", self._stop)
        self._nudge = self.create_guard_condition(self._attend)
        self._spinner = Spinner(self.context)
        self._thread = threading.Thread(target=self._run, name="reflex", daemon=True)
        self._ending = False

    def start(self) -> None:
        self._spinner.add_node(self)
        self._thread.start()

    def follow(self) -> None:
        """From any thread, whenever the guard may have become busy or idle."""
        if self._guard.busy != (self._ear is not None):
            self._nudge.trigger()

    def destroy_node(self) -> None:
        self._ending = True
        self._nudge.trigger()
        if self._thread.is_alive():
            self._thread.join()
        self._spinner.shutdown()
        super().destroy_node()

    def _run(self) -> None:
        try:
            with contextlib.suppress(ExternalShutdownException):
                while self.context.ok() and not self._ending:
                    self._spinner.spin_once()
        except Exception:
            # A guard without its reflexes must not seem to be well: it ends, and is restarted.
            if self.context.ok():
                traceback.print_exc()
                os._exit(1)

    def _attend(self) -> None:
        """An idle guard does not listen: `ros2 topic pub --once` sends its line as soon as it has
        found one subscriber, and that should be dialogue.
        """
        if self._guard.busy and self._ear is None:
            self._ear = self.create_subscription(String, "dialogue/in", self._hear, QUEUE_DEPTH)
        elif not self._guard.busy and self._ear is not None:
            self.destroy_subscription(self._ear)
            self._ear = None

    def _hear(self, line: String) -> None:
        assert self._ear
        for each in chain([line], drain(self._ear)):
            if stop_request(each.data[: MAX_LINE + 1], self._guard.names) is not None:
                self._send(self._guard.flinch())

    def _stop(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self._send(self._guard.stop())
        response.success, response.message = True, "Stopped."
        return response
