"""A lesson under way: the task, and the deeds since it began."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Literal

from sal_ros.dialogue.history import Deed
from sal_ros.dialogue.line import Utterance
from sal_ros.dialogue.script import Stage
from sal_ros.innerese import conjuncts
from sal_ros.language.calls import Call
from sal_ros.language.steps import Steps
from sal_ros.teaching.sequences import Told
from sal_ros.world.actions import is_skill_clause
from sal_ros.world.handlings import handling_of
from sal_ros.world.naming import COUNTS
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import Arguments
from sal_ros.world.state import World


@dataclass(eq=False)
class Lesson:
    call: Call
    arguments: Arguments
    start: World
    asked: Utterance
    consent: Literal["offered", "agreed", "unaided"]
    """The robot asked to be shown; or the person said they would; or it thinks that it knows how,
    and this becomes a lesson only if they correct it."""
    first: Deed
    """The first of the deeds that count."""
    told: int = 0
    """How many of the person's orders have been steps."""
    undone_by: Utterance | None = None
    lines: list[tuple[Steps, tuple[Stage, ...]]] = field(default_factory=list)
    """Each order as it was worded, with the stages that it came to. A wait has none."""

    @property
    def is_open(self) -> bool:
        return self.consent != "unaided"

    @property
    def is_under_way(self) -> bool:
        return self.consent == "agreed" or (self.consent == "offered" and bool(self.told))

    @property
    def named(self) -> set[str]:
        """The ids of its arguments."""
        return {thing for slot in self.arguments for things in slot for thing in things}

    @property
    def has_more_than_goals(self) -> bool:
        """Whether any of its lines was a wait, a loop, a condition, a handling or a procedure."""
        stages = [stage for _, stages in self.lines for stage in stages]
        handled = any(handling_of(fact) for stage in stages for fact in stage.met)
        stepwise = any(it.execution and it.execution.steps for it in stages)
        return handled or stepwise or not all(it for _, it in self.lines)

    def deeds(self, history: Iterable[Deed]) -> list[Deed]:
        return [deed for deed in history if deed.number >= self.first.number and deed.moved]

    def shown(self, history: Container[Deed]) -> list[Told]:
        """The lines that were carried out, and not taken back."""
        told = []
        for steps, stages in self.lines:
            done = [it for it in stages if it.deed in history and (it.met or it.execution)]
            if done or not stages:
                facts = tuple(fact for stage in done for fact in stage.met)
                told.append(Told(facts, () if _facts_say_it_all(steps, done) else steps))
        return told


def _facts_say_it_all(steps: Steps, stages: list[Stage]) -> bool:
    """Unlike those of a loop, a task, "clear the stool" or "two bolts"."""
    counting = {"all", "every", "each", "everything", *filter(str.isalpha, COUNTS)}
    if any(not step.is_plain or counting.intersection(step.words) for step in steps):
        return False
    clauses = [
        clause for stage in stages for clause in (conjuncts(stage.goal) if stage.goal else [("",)])
    ]
    return all(it[0] in ("holding", "down", *RELATIONS) or is_skill_clause(it) for it in clauses)
