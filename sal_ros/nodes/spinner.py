"""rclpy's executor, with a short way to the callbacks that run all the time.

rclpy builds its wait set twice for each callback, in Python, which costs several times as much as
the callback. Its EventsExecutor does not, but can crash when a subscription is destroyed.
"""

import math
import time
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Any

from rclpy.context import Context
from rclpy.event_handler import EventHandler
from rclpy.exceptions import InvalidHandle
from rclpy.executors import (
    ExternalShutdownException,
    ShutdownException,
    SingleThreadedExecutor,
    TimeoutException,
)
from rclpy.guard_condition import GuardCondition
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.subscription import Subscription
from rclpy.task import Task
from rclpy.timer import Timer
from rclpy.utilities import timeout_sec_to_nsec
from rclpy.waitable import NumberOfEntities

EVENT_PERIOD = 5.0
"""Seconds between looks at the QoS events, which only warn of a mismatch."""


class Spinner(SingleThreadedExecutor):
    """Keeps one wait set, and itself calls timers, subscriptions and guard conditions.

    Their callbacks must not be coroutines. Services, clients, actions and tasks are left to rclpy.
    """

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context=context)
        self._wait_set: _WaitSet | None = None
        self._unfinished: deque[Task] = deque()
        self._new_task = GuardCondition(None, None, context=self.context)
        self._events_due = -math.inf
        self._with_events = False

    def create_task(self, *arguments: Any, **keywords: Any) -> Task:
        task = super().create_task(*arguments, **keywords)
        self._unfinished.append(task)
        self._new_task.trigger()  # rclpy's own signal may be used up by a pass that misses it.
        return task

    def can_execute(self, entity: Any) -> bool:
        wanted = self._with_events or not isinstance(entity, EventHandler)
        return wanted and bool(super().can_execute(entity))

    def spin_once(self, timeout_sec: float | None = None) -> None:
        """Wait, and run every callback that is ready."""
        if self._is_shutdown:
            return
        if self._wait_set is None:
            self._wait_set = _WaitSet(self, [self._guard, self._sigint_gc, self._new_task])
        timers, subscriptions, guards, others = self._wait_set.wait(timeout_sec)
        if not self.context.ok():
            raise ExternalShutdownException
        for timer in timers:
            _fire(timer)
        for subscription in subscriptions:
            _deliver(subscription)
        for guard in guards:
            guard.callback()
        if others or self._unfinished or time.monotonic() > self._events_due:
            self._leave_to_rclpy()

    def shutdown(self, timeout_sec: float | None = None) -> bool:
        """Only once no thread spins it."""
        self._release()
        return bool(super().shutdown(timeout_sec))

    def _leave_to_rclpy(self) -> None:
        """One pass of its own loop, after which the entities may be others."""
        self._release()
        if (now := time.monotonic()) > self._events_due:
            self._with_events, self._events_due = True, now + EVENT_PERIOD
        with suppress(TimeoutException, ShutdownException):
            while True:
                task, _, _ = self.wait_for_ready_callbacks(timeout_sec=0)
                task()
                if error := task.exception():
                    raise error
        self._with_events = False
        for _ in range(len(self._unfinished)):
            task = self._unfinished.popleft()
            if not (task.done() or task.cancelled()):
                self._unfinished.append(task)

    def _release(self) -> None:
        if self._wait_set is not None:
            self._wait_set.close()
            self._wait_set = None


class _WaitSet:
    """The entities of an executor's nodes, none of which is destroyed until this is closed."""

    def __init__(self, executor: Spinner, signals: list[GuardCondition]) -> None:
        """`signals` are the executor's own. One is triggered when an entity comes or goes."""
        self._held = ExitStack()

        def entities(kind: str) -> Iterable[Any]:
            every = [entity for node in executor.get_nodes() for entity in getattr(node, kind)]
            return filter(executor.can_execute, every)

        def by_address(entities: Iterable[Any]) -> dict[int, Any]:
            return {each.handle.pointer: each for each in entities if self._hold(each.handle)}

        self._subscriptions = by_address(entities("subscriptions"))
        self._guards = by_address([*entities("guards"), *signals])
        self._timers = by_address(entities("timers"))
        self._clients = by_address(entities("clients"))
        self._services = by_address(entities("services"))
        self._waitables = [each for each in entities("waitables") if self._hold(each)]
        kinds = (self._subscriptions, self._guards, self._timers, self._clients, self._services)
        counts = NumberOfEntities(*map(len, kinds))
        for waitable in self._waitables:
            counts += waitable.get_num_entities()
        self._hold(executor.context.handle)
        self._set = rcl = rclpy_implementation.WaitSet(
            counts.num_subscriptions,
            counts.num_guard_conditions,
            counts.num_timers,
            counts.num_clients,
            counts.num_services,
            counts.num_events,
            executor.context.handle,
        )
        adders = (
            rcl.add_subscription,
            rcl.add_guard_condition,
            rcl.add_timer,
            rcl.add_client,
            rcl.add_service,
        )
        self._additions = [
            (add, entity.handle)
            for add, kind in zip(adders, kinds, strict=True)
            for entity in kind.values()
        ]

    def wait(
        self, timeout: float | None
    ) -> tuple[list[Timer], list[Subscription], list[GuardCondition], bool]:
        """Those that are ready, and whether anything else is."""
        rcl = self._set
        rcl.clear_entities()
        for add, handle in self._additions:
            add(handle)
        for waitable in self._waitables:
            waitable.add_to_wait_set(rcl)
        rcl.wait(timeout_sec_to_nsec(timeout))

        def ready(kind: str, entities: dict[int, Any]) -> list[Any]:
            return [entities[it] for it in rcl.get_ready_entities(kind) if it in entities]

        guards = ready("guard_condition", self._guards)
        called = [guard for guard in guards if guard.callback]
        others = (
            len(called) < len(guards)
            or bool(self._services and rcl.get_ready_entities("service"))
            or bool(self._clients and rcl.get_ready_entities("client"))
            or any(waitable.is_ready(rcl) for waitable in self._waitables)
        )
        return (
            ready("timer", self._timers),
            ready("subscription", self._subscriptions),
            called,
            others,
        )

    def close(self) -> None:
        self._held.close()

    def _hold(self, handle: Any) -> bool:
        try:
            self._held.enter_context(handle)
        except InvalidHandle:
            return False
        return True


def _fire(timer: Timer) -> None:
    try:
        with timer.handle:
            # An earlier callback may have cancelled it.
            if not timer.handle.is_timer_ready():
                return
            timer.handle.call_timer()
    except InvalidHandle:
        return
    timer.callback()


def _deliver(subscription: Subscription) -> None:
    try:
        with subscription.handle:
            taken = subscription.handle.take_message(subscription.msg_type, subscription.raw)
    except InvalidHandle:
        return
    if taken:
        with_info = subscription._callback_type is not Subscription.CallbackType.MessageOnly
        subscription.callback(*(taken if with_info else taken[:1]))
