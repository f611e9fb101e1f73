"""Why a robot that is running may not be seen: it is on another computer, domain or middleware."""

import contextlib
import selectors
import socket
import time
from collections.abc import Iterator
from dataclasses import dataclass

import psutil

from sal_ros.network import IMPLEMENTATIONS, route
from sal_ros.robot.doctor.evidence import Evidence
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn
from sal_ros.robot.profile import Network, Profile

GROUP = "239.255.0.1"
"""Where every DDS participant with stock settings announces itself."""
DOMAINS = range(102)
VENDORS = {b"\x01\x0f": "fastdds", b"\x01\x10": "cyclonedds"}
SEARCH_TIME = 10.0


@dataclass(frozen=True, order=True)
class Sighting:
    address: str
    domain: int
    middleware: str
    """As a profile names it; empty for one that it cannot."""


def check_network(
    profile: Profile, evidence: Evidence, domain: int, shell: str
) -> Iterator[Finding]:
    """`shell` is the RMW_IMPLEMENTATION that the user had set, if any."""
    network = profile.network
    if network.middleware == "environment":
        reach = f"ROS is as your shell has set it up, in domain {domain}."
    elif network.peers:
        reach = f"ROS reaches this computer and {', '.join(network.peers)}, in domain {domain}."
    else:
        reach = f"ROS stays on this computer's loopback, in domain {domain}."
    states = map(evidence.full_name, profile.joint_states)
    if profile.arms and not any(map(evidence.topics.get, states)):
        cause = (
            f"Let UDP ports {7410 + 250 * domain} to {7475 + 250 * domain} through both firewalls"
            if network.peers
            else "Loopback hides a controller on another computer: if the robot has its own, add "
            "'network: {peers: [ITS_ADDRESS]}' to the profile"
        )
        remedy = f"{cause}. Use its ROS_DOMAIN_ID. `sal doctor --search` listens for it."
        yield warn("network", f"{reach} The robot is not to be seen there.", remedy)
    else:
        yield ok("network", reach)
    if shell not in ("", IMPLEMENTATIONS.get(network.middleware, shell)):
        named = {rmw: name for name, rmw in IMPLEMENTATIONS.items()}.get(shell, "environment")
        text = f"Your shell uses {shell}; services and actions fail between middlewares."
        yield warn("network", text, f"If the robot does too, give 'network' 'middleware: {named}'.")
    if (network.peers or network.middleware == "environment") and not network.keystore:
        text = "Whoever is on that network can arm and command the robot."
        yield warn("network", text, "Keep it private, or set up SROS2 and name its 'keystore'.")


def search(seconds: float = SEARCH_TIME) -> set[Sighting]:
    """Listen on every network for announcements. It joins their group, and sends nothing else."""
    sightings = set()
    with contextlib.ExitStack() as held:
        selector = held.enter_context(selectors.DefaultSelector())
        for domain in DOMAINS:
            ear = held.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
            ear.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            with contextlib.suppress(OSError):  # Some other program has the port.
                ear.bind((GROUP, 7400 + 250 * domain))
                selector.register(ear, selectors.EVENT_READ, (ear, domain))
        # On Linux, one socket's membership serves all.
        for address in own_addresses():
            membership = socket.inet_aton(GROUP) + socket.inet_aton(address)
            with contextlib.suppress(OSError):  # Not every interface can multicast.
                ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            for key, _ in selector.select(left):
                ear, domain = key.data
                header, (address, _) = ear.recvfrom(8)
                if header.startswith(b"RTPS"):
                    sightings.add(Sighting(address, domain, VENDORS.get(header[6:8], "")))
    return sightings


def own_addresses() -> set[str]:
    addresses = (each for interface in psutil.net_if_addrs().values() for each in interface)
    return {each.address for each in addresses if each.family == socket.AF_INET}


def check_sightings(sightings: set[Sighting], network: Network, domain: int) -> Iterator[Finding]:
    if not sightings:
        remedy = "Check that the driver runs, the cable, and that the network passes multicast."
        yield fail("search", "No ROS announced itself on any network.", remedy)
    reached = own_addresses() | {route(peer)[0] for peer in network.peers}
    for sighting in sorted(sightings):
        changes = []
        if sighting.address not in reached:
            changes.append(f"add {sighting.address} to 'peers' under 'network'")
        if sighting.domain != domain:
            changes.append(f"export ROS_DOMAIN_ID={sighting.domain}")
        if sighting.middleware != network.middleware:
            changes.append(f"set 'middleware: {sighting.middleware or 'environment'}'")
        text = f"ROS runs on {sighting.address}, in domain {sighting.domain}."
        if changes and network.middleware != "environment":
            yield warn("search", text, f"If that is the robot, {', and '.join(changes)}.")
        else:
            yield ok("search", text)
