"""The process of a lab's functions, with a node for them to call its services and actions."""

import gc
import json
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import rclpy
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from sal_ros.network import keep_on_loopback
from sal_ros.skills.worker import GRACE, serve


@contextmanager
def _lend(node: Node, executor: SingleThreadedExecutor) -> Iterator[Node]:
    # A function that spins the node itself takes it from the executor.
    executor.add_node(node)
    try:
        yield node
    except BaseException:
        _cancel_goals(node)
        raise


def _cancel_goals(node: Node) -> None:
    """What an action's server was asked to do would otherwise outlive the function."""
    clients = [each for each in node.waitables if isinstance(each, ActionClient)]
    # rclpy lists a client's goals nowhere else.
    handles = [handle() for client in clients for handle in list(client._goal_handles.values())]
    answers = [handle.cancel_goal_async() for handle in handles if handle]
    deadline = time.monotonic() + GRACE / 2
    while not all(answer.done() for answer in answers) and time.monotonic() < deadline:
        time.sleep(0.01)


def _spin(executor: SingleThreadedExecutor) -> None:
    while rclpy.ok():
        # A function may destroy a client or a subscription while the executor waits on it.
        with suppress(Exception):
            executor.spin_once(timeout_sec=0.2)


def run() -> None:
    file, arities, namespace, body = sys.argv[1:5]
    gc.enable()
    keep_on_loopback()
    arguments = ["--ros-args", "--disable-external-lib-logs"]
    rclpy.init(args=arguments, signal_handler_options=SignalHandlerOptions.NO)
    node = Node("skill_functions", namespace=namespace, enable_rosout=False)
    node.declare_parameter("body", body)
    executor = SingleThreadedExecutor()
    spinning = threading.Thread(target=_spin, args=[executor], daemon=True)
    spinning.start()
    serve(Path(file), json.loads(arities), partial(_lend, node, executor))
    rclpy.try_shutdown()
    spinning.join()


if __name__ == "__main__":
    run()
