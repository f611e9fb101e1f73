"""One robot to a namespace, so that a word meant for one never moves another."""

import hashlib
import re
import socket
from collections.abc import Iterable
from contextlib import ExitStack

from sal_ros.errors import SalError
from sal_ros.network import domain_id

HALVES = ("body", "mind")


class OccupiedError(SalError):
    def __init__(self, namespace: str) -> None:
        super().__init__(
            f"A robot is already running in the namespace /{namespace} of ROS domain "
            f"{domain_id()}; talk to it with `sal chat`, or give this one another --namespace."
        )


def checked_namespace(text: str) -> str:
    """Without outer slashes. Raises SalError unless ROS accepts it."""
    name = text.strip("/")
    if name and not re.fullmatch(r"[A-Za-z]\w{0,40}(/[A-Za-z]\w{0,40}){0,3}", name, re.ASCII):
        raise SalError(
            f"'{text}' is not a namespace: use letters, digits and underscores, a letter first."
        )
    return name


def claim(namespace: str, halves: Iterable[str] = HALVES) -> ExitStack:
    """Hold the namespace in this ROS domain until the result is closed. Raises SalError.

    An abstract socket's name reaches exactly as far as loopback does, across users too, and the
    kernel frees it however its holder ends. Nothing can connect to it.
    """
    name = f"\0sal_ros/{domain_id()}/{hashlib.sha256(namespace.encode()).hexdigest()}"
    with ExitStack() as held:
        for half in halves:
            holder = held.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_STREAM))
            try:
                holder.bind(f"{name}/{half}")
            except OSError as error:
                raise OccupiedError(namespace) from error
        return held.pop_all()
