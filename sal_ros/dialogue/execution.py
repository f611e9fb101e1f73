"""How far a procedure has got: the steps that are still to do, and what their words refer to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.language.lexicon import names_of
from sal_ros.language.procedures import substituted
from sal_ros.language.steps import Step, Steps, flattened, indexed, outline, reworded
from sal_ros.language.words import Words, words_of
from sal_ros.reply import Reply
from sal_ros.world.selectors import EVERYTHING, Selector
from sal_ros.world.state import World

if TYPE_CHECKING:
    from sal_ros.dialogue.script import Stage

Ids = tuple[str, ...]
Done = tuple[str, str]
"""The key of a procedure or of a rule, and the id of a thing that has been through its steps."""


@dataclass(eq=False)
class Frame:
    """One call of a procedure, or the steps of one line."""

    title: str
    steps: Steps
    key: str = ""


@dataclass(frozen=True)
class LoopEffect:
    """What a loop's next round would do: what "until it has three" leaves unsaid."""

    kind: Selector = EVERYTHING
    source: Expr = ""
    target: Expr = ""
    is_spent: bool = False
    """It would do nothing, for want of things."""


@dataclass(frozen=True)
class Position:
    frame: Frame
    index: int = 0
    names: Mapping[Words, Ids] = field(default_factory=dict)
    """What each slot and each loop's noun stands for, the innermost last."""
    before: World = field(default_factory=World)
    """As this call or round found it: where "back" is."""
    focus: Ids = ()
    """What "it" is, at the first step of a call or a round."""
    rounds: int = 0
    """Those of its loop that are over."""
    used: int = 0
    """How many things had been moved, and pushes made, when the last of them began."""
    effect: LoopEffect | None = None
    stage: "Stage | None" = None
    """One of those that its order has come to."""
    within: frozenset[Done] = frozenset()
    """What it is a part of."""
    ends: Done | None = None
    """It is no step, and only marks the end of this or of a loop."""

    @property
    def step(self) -> Step:
        return flattened(self.frame.steps)[self.index]

    def through(self, steps: Steps, first: int, focus: Ids = ()) -> Iterator["Position"]:
        """A position like this one for each of the steps, of which the first has that index."""
        for index, _ in indexed(steps, first):
            yield replace(self, index=index, focus=focus, rounds=0, effect=None, stage=None)
            focus = ()

    def spelt(self, words: Words, world: World) -> Words:
        """With the things' present names."""
        for name, ids in reversed(list(self.names.items())):
            if things := world.with_ids(ids):
                new = words_of(english.names(things))
                words = substituted(words, name, new, names_of(world.names))
        return words


@dataclass(eq=False)
class Execution:
    steps: Steps
    """As they were asked for."""
    todo: list[Position]
    focus: Ids = ()
    place: str = ""
    """What "it" and "there" mean here, whatever is said in between."""
    moved: set[str] = field(default_factory=set)
    pushes: int = 0
    begun: "Stage | None" = None
    """The latest that was sent. If it is tried again, that is with the same things."""
    speaker: str | None = None
    """On whose word it is done, if that is not whoever speaks now."""

    def progress(self, world: World) -> tuple[str, tuple[str, ...], int]:
        """The title and the lines of the procedure that it is in, and the place of its line."""
        at = self.todo[0]
        slots = replace(at, names={it: ids for it, ids in at.names.items() if it[0].isupper()})
        lines = outline(reworded(at.frame.steps, lambda words: slots.spelt(words, world)))
        number = sum(index <= at.index for index, _ in lines) - 1
        return at.frame.title, tuple(text for _, text in lines), number

    def where(self, world: World) -> Reply:
        """The same, as what follows "I am at"."""
        title, lines, at = self.progress(world)
        kind = "step-of" if self.todo[0].frame.key else "step-number" if lines[1:] else "the-step"
        return Reply(kind, task=title, number=at + 1, count=len(lines), step=lines[at])

    def skip(self, whole_round: bool) -> None:
        """What loses its last step is not noted as done."""
        self.focus = self._drop_step(whole_round).focus or self.focus
        while self.todo and self.todo[0].ends:
            del self.todo[0]

    def revise(self, key: str, steps: Steps) -> bool:
        """Go on by a procedure's new steps, and say whether its place among them is still known."""
        frames = {at.frame for at in self.todo if at.frame.key == key}
        if any(_shape(frame.steps) != _shape(steps) for frame in frames):
            return False
        first = self.todo[0]
        if first.frame in frames and first.step != flattened(steps)[first.index]:
            self._drop_step(whole_round=False)
            self.todo.insert(0, replace(first, stage=None))
        for frame in frames:
            frame.steps = steps
        return True

    def _drop_step(self, whole_round: bool) -> Position:
        """With the further stages of its order, or all else that is about the same things."""
        first = self.todo.pop(0)

        def belongs(at: Position) -> bool:
            alike = at.names == first.names and at.frame is first.frame
            further = at.stage and at.index == first.index
            return alike and bool(further or (whole_round and at.names))

        self.todo = list(dropwhile(belongs, self.todo))
        return first


def _shape(steps: Steps) -> list[tuple[int, int]]:
    return [(len(step.body), len(step.otherwise)) for step in flattened(steps)]
