"""How far ROS and Gazebo, which multicast by default, may reach: this machine, or named peers."""

import os
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

from sal_ros.errors import SalError
from sal_ros.resources import share

if TYPE_CHECKING:
    from sal_ros.robot.profile import Network

CHOSEN = "SAL_NETWORK"
"""Where this variable is set, ROS's own have been set on purpose, and are left alone."""
LOOPBACK = "127.0.0.1"
MAX_DOMAIN_ID = 232
MAX_PARTICIPANTS = 32
"""With no multicast, discovery knocks at the ports of this many processes on each computer."""
ANNOUNCING = 0.3
"""Seconds between the announcements of a node that is sought."""
FRAMES = 4 * 2**20
"""Bytes for the images that may come at once."""
FAST_DDS_FILE = "FASTRTPS_DEFAULT_PROFILES_FILE"
IMPLEMENTATIONS = {"fastdds": "rmw_fastrtps_cpp", "cyclonedds": "rmw_cyclonedds_cpp"}


def domain_id() -> int:
    """ROS_DOMAIN_ID. Raises SalError if DDS could not use it."""
    text = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not text.isdecimal() or int(text) > MAX_DOMAIN_ID:
        raise SalError(f"ROS_DOMAIN_ID is '{text}', not a number from 0 to {MAX_DOMAIN_ID}.")
    return int(text)


def loopback_variables() -> dict[str, str]:
    """The environment that binds DDS and Gazebo's data to 127.0.0.1."""
    return _confined("fastdds", _loopback_file(), (), ()) | {"GZ_IP": LOOPBACK}


def keep_on_loopback() -> None:
    """The default for this process and its children, outside `joined`. Call it before ROS.

    Raises SalError if Fast DDS would not find its configuration, and so use every interface.
    """
    if CHOSEN not in os.environ:
        os.environ.update(loopback_variables())
    if file := os.environ.get(FAST_DDS_FILE):
        _read(Path(file))


@contextmanager
def tuned(pictures: bool, sought: bool) -> Iterator[None]:
    """Sets Fast DDS up for a process whose first node is made within it.

    Only one with `pictures`, which UDP would lose, uses shared memory. That has locks which span
    processes: one killed at the wrong moment can hold up its peers, or leave one deaf for good.

    One that is `sought` announces itself often. Fast DDS greets its peers before it listens, so a
    newcomer misses their answers, and knows of each only at its next announcement, up to 3 s later.
    """
    if os.environ.get(CHOSEN, "fastdds") != "fastdds" or not os.environ.get(FAST_DDS_FILE):
        yield
        return
    root = _read(Path(os.environ[FAST_DDS_FILE]))
    if not pictures:
        _drop_shared_memory(root)
    for discovery in root.iterfind(".//{*}discovery_config") if sought else ():
        period = SubElement(discovery, "leaseAnnouncement")
        SubElement(period, "sec").text = "0"
        SubElement(period, "nanosec").text = str(round(ANNOUNCING * 1e9))
    with tempfile.NamedTemporaryFile("w", prefix="sal_ros-", suffix=".xml") as file:
        print(_text(root), file=file, flush=True)
        with _setting({FAST_DDS_FILE: file.name}):
            yield


@contextmanager
def joined(network: "Network", namespace: str) -> Iterator[dict[str, str]]:
    """Put this process on a profile's network, and give the variables that do so.

    Fast DDS reads its configuration once, so enter it before any use of ROS. Raises SalError.
    """
    with tempfile.TemporaryDirectory(prefix="sal_ros-") as folder:
        variables = {
            CHOSEN: network.middleware,
            **_middleware(network, Path(folder)),
            **(_security(network.keystore, namespace) if network.keystore else {}),
        }
        with _setting(variables):
            yield variables


def sockets_hold_frames() -> bool:
    """Whether this computer lets a socket's buffer be large enough for a camera's images."""
    try:
        return int(Path("/proc/sys/net/core/rmem_max").read_text()) >= FRAMES
    except OSError:
        return False


def route(peer: str) -> tuple[str, str]:
    """The peer's address, and this computer's own on the way there. Raises SalError."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((peer, 7400))  # This only picks a route: nothing is sent.
            return probe.getpeername()[0], probe.getsockname()[0]
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", "not a host's name")
        raise SalError(f"There is no way to the peer '{peer}': {reason}.") from error


@contextmanager
def _setting(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


def _middleware(network: "Network", folder: Path) -> dict[str, str]:
    if network.middleware == "environment":
        return {}
    routes = [route(peer) for peer in network.peers]
    peers, own = (sorted({each[end] for each in routes} - {LOOPBACK}) for end in (0, 1))
    file = folder / "fastdds.xml"
    file.write_text(_for_drivers(peers, own))
    return _confined(network.middleware, file, peers, own)


def _loopback_file() -> Path:
    return share() / "config" / "fastdds-loopback.xml"


def _read(file: Path) -> ElementTree.Element:
    """A Fast DDS configuration. Raises SalError."""
    try:
        return ElementTree.parse(file).getroot()
    except (OSError, ElementTree.ParseError) as error:
        fault = getattr(error, "strerror", None) or error
        raise SalError(
            f"Cannot read Fast DDS's configuration {file} ({fault}), "
            "and without it ROS would reach the whole network."
        ) from error


def _confined(
    middleware: str, fast_dds: Path, peers: Sequence[str], own: Sequence[str]
) -> dict[str, str]:
    """Both are configured, since a process such as `ros2 launch` may have loaded the other."""
    return {
        "RMW_IMPLEMENTATION": IMPLEMENTATIONS[middleware],
        FAST_DDS_FILE: str(fast_dds),
        # Or a DEFAULT_FASTRTPS_PROFILES.xml in the working folder would overrule that.
        "SKIP_DEFAULT_XML_FILE": "1",
        "CYCLONEDDS_URI": _cyclone_dds(peers, own or [LOOPBACK]),
        # LOCALHOST would still listen on every interface, and lose camera frames.
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "ROS_STATIC_PEERS": "",
        "ROS_DISCOVERY_SERVER": "",
        "ROS_LOCALHOST_ONLY": "",
    }


def _drop_shared_memory(root: ElementTree.Element) -> None:
    for transports in root.iterfind(".//{*}userTransports"):
        transports[:] = [each for each in transports if each.text != "shm"]


def _for_drivers(peers: Sequence[str], own: Sequence[str]) -> str:
    """Fast DDS's loopback configuration, with these addresses added, and room for frames."""
    root = _read(_loopback_file())

    def add(under: str, path: str, text: object) -> None:
        element = root.find(under)
        assert element is not None
        for tag in path.split("/"):
            element = SubElement(element, tag)
        element.text = str(text)

    for address in own:
        add(".//{*}interfaceWhiteList", "address", address)
    for address in peers:
        add(".//{*}initialPeersList", "locator/udpv4/address", address)
    if peers:
        # Behind a cut cable a socket's buffer fills, and the guard must not wait for it.
        add(".//{*}transport_descriptor", "non_blocking_send", "true")
    if sockets_hold_frames():
        # A stock driver's shared memory is smaller than one frame, so it must not use that.
        add(".//{*}transport_descriptor", "receiveBufferSize", FRAMES)
        _drop_shared_memory(root)
    return _text(root)


def _text(root: ElementTree.Element) -> str:
    """Without XML namespaces, whose prefixes Fast DDS cannot read."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return ElementTree.tostring(root, encoding="unicode")


def _cyclone_dds(peers: Sequence[str], own: Sequence[str]) -> str:
    interfaces = "".join(f'<NetworkInterface address="{address}"/>' for address in own)
    known = "".join(f'<Peer address="{address}"/>' for address in sorted({*own, *peers}))
    return (
        f"<CycloneDDS><Domain><General><Interfaces>{interfaces}</Interfaces>"
        "<AllowMulticast>false</AllowMulticast></General>"
        "<Discovery><ParticipantIndex>auto</ParticipantIndex>"
        f"<MaxAutoParticipantIndex>{MAX_PARTICIPANTS}</MaxAutoParticipantIndex>"
        f"<Peers>{known}</Peers></Discovery></Domain></CycloneDDS>"
    )


def _security(keystore: Path, namespace: str) -> dict[str, str]:
    if not (keystore / "enclaves" / namespace / "key.pem").is_file():
        raise SalError(
            f"The keystore has no enclave for this robot; make it with "
            f"`ros2 security create_enclave {keystore} /{namespace}`."
        )
    return {
        "ROS_SECURITY_ENABLE": "true",
        "ROS_SECURITY_STRATEGY": "Enforce",
        "ROS_SECURITY_KEYSTORE": str(keystore),
        "ROS_SECURITY_ENCLAVE_OVERRIDE": f"/{namespace}",
    }
