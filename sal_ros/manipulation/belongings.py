"""What the hands hold, kept on disk, since a gripper keeps hold when the robot is ended."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from sal_ros.errors import SalError
from sal_ros.files import replace_file
from sal_ros.innerese import Expr
from sal_ros.innerese.fields import Value
from sal_ros.world.things import Thing

FILE = "hands.json"


class Held(Value):
    thing: Thing
    depth: float
    """Of its centre beyond the grasp frame, in metres."""
    gap: float
    """At which it stops the fingers."""
    plain: bool = True
    """It was taken from above by its middle."""


class _Stored(Value):
    version: Literal[1] = 1
    by_arm: dict[str, Held]


class Belongings:
    """A record that is lost or cannot be written is no fault: the hand then holds a stranger."""

    def __init__(self, home: Path | None) -> None:
        self._path = home / FILE if home else None
        self.by_arm: dict[str, Held] = {}
        if self._path:
            with suppress(OSError, ValueError):
                self.by_arm = _Stored.model_validate_json(self._path.read_bytes()).by_arm

    def keep(self, by_arm: Mapping[str, Held]) -> None:
        """Written only when a hand's thing, or its name, is another."""
        then, now = (
            {arm: (held.thing.id, held.thing.name) for arm, held in each.items()}
            for each in (self.by_arm, by_arm)
        )
        if self._path and now != then:
            self.by_arm = dict(by_arm)
            with suppress(SalError):
                replace_file(self._path, _Stored(by_arm=self.by_arm).model_dump_json().encode())

    def forget(self, names: Collection[Expr]) -> None:
        """Drop the record of a thing that has, or had, one of these names."""
        self.keep(
            {
                arm: held
                for arm, held in self.by_arm.items()
                if not any(name in names for name in (held.thing.name, *held.thing.aliases))
            }
        )
