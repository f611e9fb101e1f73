"""Gazebo's Python bindings, whose modules carry a version in their names before Jetty."""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from sal_ros.errors import SalError
from sal_ros.network import LOOPBACK

RELEASES = {"transport": "msgs", "transport14": "msgs11", "transport13": "msgs10"}
"""Jetty's, Ionic's and Harmonic's. Ionic's talk to Harmonic too."""


def installed() -> str | None:
    """The name of the newest transport module, if there is any."""
    return next((name for name in RELEASES if find_spec("gz") and find_spec(f"gz.{name}")), None)


def _release() -> str:
    if release := installed():
        return release
    raise SalError("Gazebo's Python bindings are not installed.")


def messages(name: str) -> Any:
    """The module of a message type: `messages("image").Image`."""
    return import_module(f"gz.{RELEASES[_release()]}.{name}_pb2")


def transport() -> Any:
    return import_module(f"gz.{_release()}")


def connect(partition: str = "") -> Any:
    """A transport node on loopback, in that simulation or else the environment's."""
    os.environ["GZ_IP"] = LOOPBACK
    options = transport().NodeOptions()
    options.partition = partition or options.partition
    return transport().Node(options)
