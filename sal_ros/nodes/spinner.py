"""rclpy's executor, with less to do between callbacks."""

import math
import time
from typing import Any

from rclpy.context import Context
from rclpy.event_handler import EventHandler
from rclpy.executors import SingleThreadedExecutor

PERIOD = 1.0


class Spinner(SingleThreadedExecutor):
    """Looks for QoS events once in PERIOD seconds, rather than before every callback.

    rclpy builds its wait set anew each time, in Python, and most of that is the handlers which
    each publisher and subscription has only to warn of a mismatch.
    """

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context=context)
        self._looked_at: set[EventHandler] = set()
        self._renewed = -math.inf

    def spin_once(self, timeout_sec: float | None = None) -> None:
        if (now := time.monotonic()) > self._renewed + PERIOD:
            self._looked_at, self._renewed = set(), now
        super().spin_once(timeout_sec)

    def can_execute(self, entity: Any) -> bool:
        if entity in self._looked_at:
            return False
        if isinstance(entity, EventHandler):
            self._looked_at.add(entity)
        return bool(super().can_execute(entity))
