"""A taught task, as the journal keeps it."""

from typing import Literal

from sal_ros.innerese import Expr, substitute
from sal_ros.language import Scene
from sal_ros.language.words import Words
from sal_ros.messages.envelope import Innerese, Value
from sal_ros.messages.perception import Thing
from sal_ros.teaching.calls import gist
from sal_ros.teaching.induction import Example
from sal_ros.teaching.terms import Arguments, Setting

TASK_KEY = "task:"
MAX_DEMONSTRATIONS = 5
"""The latest, against which a further lesson is weighed."""


class Demonstration(Value):
    """The states before and after a lesson, under the names that things had before it."""

    things: tuple[Thing, ...]
    before: tuple[Innerese, ...]
    after: tuple[Innerese, ...]
    arguments: Arguments
    adjoined: tuple[str, ...] = ()
    """Ids of the things that were put beside another on purpose."""

    @classmethod
    def of(
        cls, before: Scene, after: Scene, arguments: Arguments, steps: tuple[Expr, ...]
    ) -> "Demonstration":
        """Things that came or went in the meantime are left out."""
        now = {thing.id: thing.name for thing in after.things}
        things = tuple(thing for thing in before.things if thing.id in now)
        old = {now[thing.id]: thing.name for thing in things}
        placings = {step[1][1]: step[1] for step in steps if step[0] == "place"}
        beside = [
            after.named(n) for n, f in placings.items() if f[0] == "beside" and f in after.facts
        ]
        return cls(
            things=things,
            before=before.facts,
            after=tuple((fact[0], *substitute(fact[1:], old)) for fact in after.facts),
            arguments=arguments,
            adjoined=tuple(thing.id for thing in beside if thing and thing.name in old),
        )

    @property
    def example(self) -> Example:
        before, after = (Scene(self.things, facts) for facts in (self.before, self.after))
        return Example(Setting(before, self.arguments), Setting(after), frozenset(self.adjoined))


class Task(Value):
    version: Literal[1] = 1
    phrase: Words
    joiner: str = "and"
    goal: Innerese
    """In the language of clauses.py."""
    demonstrations: tuple[Demonstration, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.phrase)


def key_of(phrase: Words) -> str:
    return TASK_KEY + " ".join(gist(phrase))
