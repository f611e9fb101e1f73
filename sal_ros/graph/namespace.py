"""One robot to a namespace, so that a word meant for one never moves another."""

import hashlib
import socket

from sal_ros.errors import SalError
from sal_ros.graph.options import domain_id


def claim(namespace: str) -> socket.socket:
    """Hold the namespace in this ROS domain until the result is closed. Raises SalError.

    An abstract socket's name reaches exactly as far as loopback does, across users too, and the
    kernel frees it however its holder ends. Nothing can connect to it.
    """
    domain = domain_id()
    holder = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
    try:
        holder.bind(f"\0sal_ros/{domain}/{hashlib.sha256(namespace.encode()).hexdigest()}")
    except OSError as error:
        holder.close()
        raise SalError(
            f"A robot is already running in the namespace /{namespace} of ROS domain {domain}; "
            "talk to it with `sal chat`, or give this one another --namespace."
        ) from error
    return holder
