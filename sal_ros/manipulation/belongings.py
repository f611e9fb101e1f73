"""What the hands hold, kept on disk, since a gripper keeps hold when the robot is ended."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from sal_ros.errors import SalError
from sal_ros.files import replace_file
from sal_ros.innerese.fields import Value
from sal_ros.world.things import Thing

FILE = "hands.json"


class Held(Value):
    thing: Thing
    depth: float
    """Of its centre beyond the grasp frame, in metres."""
    gap: float
    """At which it stops the fingers."""


_BY_ARM = TypeAdapter(dict[str, Held])


class Belongings:
    """A record that is lost or cannot be written is no fault: the hand then holds a stranger."""

    def __init__(self, home: Path | None) -> None:
        self._path = home / FILE if home else None
        self.by_arm: dict[str, Held] = {}
        if self._path:
            with suppress(OSError, ValueError):
                self.by_arm = _BY_ARM.validate_json(self._path.read_bytes())

    def keep(self, by_arm: Mapping[str, Held]) -> None:
        """Written only when a hand's thing, or its name, is another."""
        then, now = (
            {arm: (held.thing.id, held.thing.name) for arm, held in each.items()}
            for each in (self.by_arm, by_arm)
        )
        if self._path and now != then:
            self.by_arm = dict(by_arm)
            with suppress(SalError):
                replace_file(self._path, _BY_ARM.dump_json(self.by_arm))
