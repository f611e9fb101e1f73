"""The life of a node's process."""

import contextlib
import gc
import signal
import sys
from collections.abc import Callable

import rclpy
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node

from sal_ros.errors import SalError
from sal_ros.network import keep_on_loopback, tuned
from sal_ros.nodes.diagnostics import Diagnostics
from sal_ros.nodes.spinner import Spinner


def spin(make_node: Callable[[], Node], pictures: bool = False, sought: bool = False) -> None:
    """Run a node until SIGINT or SIGTERM. A SalError ends it with status 2 and one sentence.

    Say so if it sends or takes `pictures`, or is `sought` by clients that come and go.
    """
    try:
        keep_on_loopback()
        rclpy.init()
        with contextlib.ExitStack() as cleanup:
            with tuned(pictures, sought):
                node = make_node()
            cleanup.callback(node.destroy_node)
            # A second signal must not cut short what the node saves on its way out.
            cleanup.callback(signal.signal, signal.SIGINT, signal.SIG_IGN)
            Diagnostics(node)
            # A full collection stops every thread for as long as it takes to walk all the
            # libraries, and Python makes several on its way out.
            gc.freeze()
            gc.enable()
            spinner = Spinner()
            cleanup.callback(spinner.shutdown)
            rclpy.spin(node, spinner)
    except SalError as error:
        print(f"sal: {error}", file=sys.stderr)
        sys.exit(2)
    except (KeyboardInterrupt, ExternalShutdownException):
        pass
    except Exception:
        # A signal shuts the context down under whichever callback is publishing.
        if rclpy.ok():
            raise
    finally:
        rclpy.try_shutdown()
