"""A lesson under way: the task, and the deeds since it began."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sal_ros.dialogue.history import Deed
from sal_ros.dialogue.line import Utterance
from sal_ros.language.calls import Call
from sal_ros.world.selectors import Arguments
from sal_ros.world.state import World


@dataclass(eq=False)
class Lesson:
    call: Call
    arguments: Arguments
    start: World
    asked: Utterance
    footing: Literal["offered", "agreed", "unaided"]
    """The robot asked to be shown; or the person said they would; or it thinks that it knows how,
    and this becomes a lesson only if they correct it."""
    first: Deed
    """The first of the deeds that count."""
    told: int = 0
    """How many of the person's orders have been steps."""
    undone_by: Utterance | None = None

    @property
    def is_open(self) -> bool:
        return self.footing != "unaided"

    @property
    def is_under_way(self) -> bool:
        return self.footing == "agreed" or (self.footing == "offered" and bool(self.told))

    @property
    def named(self) -> set[str]:
        """The ids of its arguments."""
        return {thing for slot in self.arguments for things in slot for thing in things}

    def deeds(self, history: Iterable[Deed]) -> list[Deed]:
        return [deed for deed in history if deed.number >= self.first.number and deed.moved]
