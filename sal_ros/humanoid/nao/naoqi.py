"""One connection to NAOqi, on which no call waits for ever."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from sal_ros.errors import SalError
from sal_ros.network import route

CLIENT = "sal_ros"
"""The name under which we subscribe to the robot's sensors."""
PATIENCE = 1.5
CONNECTING = 5.0
"""Seconds."""


class NaoError(SalError):
    """The robot cannot be reached, or did not do as it was asked."""


def import_qi() -> ModuleType:
    try:
        import qi
    except ImportError as error:
        raise NaoError("A NAO needs the package qi: pip install 'sal_ros[nao]'.") from error
    # Its log goes to stdout, and whatever matters also comes back as an error.
    qi.logging.setLevel(qi.logging.FATAL)
    return qi


@dataclass(frozen=True)
class Call:
    method: str
    future: Any

    def result(self, patience: float) -> Any:
        """What it returns, within so many seconds. Raises NaoError."""
        with _blaming(f"NAO's {self.method} failed"):
            return _await(self.future, patience)

    def check(self) -> None:
        """Raises NaoError if it has failed by now."""
        if self.future.isFinished():
            self.result(PATIENCE)


class Naoqi:
    """Any thread may call it. All methods but `close` raise NaoError."""

    def __init__(self, host: str, port: int) -> None:
        self._qi = import_qi()
        self._host = host
        self._session = self._qi.Session()
        self._services: dict[str, Any] = {}
        try:
            with _blaming(f"No NAO answers at {host}:{port}"):
                _await(self._session.connect(f"tcp://{host}:{port}", _async=True), CONNECTING)
        except NaoError:
            self.close()
            raise

    def call(self, method: str, *arguments: object, patience: float = PATIENCE) -> Any:
        """What a method such as "ALMotion.wakeUp" returns, within so many seconds."""
        return self.start(method, *arguments).result(patience)

    def start(self, method: str, *arguments: object) -> Call:
        """Call it without waiting for its end."""
        service, name = method.split(".")
        with _blaming(f"NAO's {method} failed"):
            if service not in self._services:
                found = self._session.service(service, _async=True)
                self._services[service] = _await(found, CONNECTING)
            return Call(method, self._services[service].call(name, *arguments, _async=True))

    def receive_sound(self, hear: Callable[[bytearray], None]) -> str:
        """Offer a service to which ALAudioDevice can send samples, and return its name.

        NAO connects back for that, so it takes a port: on the one address that faces the robot,
        where qi by itself would open it on all.
        """
        qi = self._qi
        # After a cut, NAO may hold on to the last connection's name for minutes.
        name = f"{CLIENT}_{uuid.uuid4().hex}"

        class Receiver:
            @qi.bind(qi.Void, [qi.Int32, qi.Int32, qi.Dynamic, qi.Buffer], "processRemote")
            def receive(self, channels: int, count: int, stamp: object, data: bytearray) -> None:
                hear(data)

        with _blaming("Cannot listen to NAO's microphone"):
            _, address = route(self._host)
            _await(self._session.listen(f"tcp://{address}:0", _async=True), CONNECTING)
            _await(self._session.registerService(name, Receiver(), _async=True), CONNECTING)
        return name

    def close(self) -> None:
        """Calls that are under way fail."""
        self._session.close()


def _await(future: Any, seconds: float) -> Any:
    return future.value(round(1000 * seconds))


@contextmanager
def _blaming(failure: str) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, OSError) as error:
        raise NaoError(f"{failure}: {' '.join(str(error).split()).rstrip('.')}.") from error
