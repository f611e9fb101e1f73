"""Replay memory, and its form in a file."""

import json
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from sal_ros.innerese import Expr
from sal_ros.learner.conditions import MentalConditions, Situation

SOLVED = 1.0
UNSOLVED = -0.1


@dataclass(frozen=True)
class Transition:
    """(c, p′, r) of equation 2.3."""

    before: MentalConditions
    operator: Expr
    after: MentalConditions
    solved: bool = False
    worked: bool = False
    """The operator is the domain's, and the world took it."""
    helped: bool = False
    """It worked, and it was a teacher's."""
    length: int = 1
    """How many operators it took, `then` aside."""

    def reward(self, itemised: bool) -> float:
        last = SOLVED if self.solved else UNSOLVED
        return last + UNSOLVED * (self.length - 1) if itemised else last


Experience = tuple[Transition, ...]
"""Transitions that are kept and drawn together."""


class Replay:
    def __init__(self, capacity: int) -> None:
        self._experiences: deque[Experience] = deque(maxlen=capacity)

    def __len__(self) -> int:
        return len(self._experiences)

    def extend(self, experiences: Iterable[Experience]) -> None:
        self._experiences.extend(experiences)

    def sample(self, count: int, rng: Random) -> list[Transition]:
        drawn = rng.sample(self._experiences, min(count, len(self)))
        return [transition for experience in drawn for transition in experience]

    def dump(self) -> str:
        """JSON, in which mental conditions that transitions share are written once."""
        numbers: dict[MentalConditions, int] = {}

        def fields(t: Transition) -> tuple[object, ...]:
            before, after = (numbers.setdefault(it, len(numbers)) for it in (t.before, t.after))
            return before, t.operator, after, t.solved, t.worked, t.helped, t.length

        experiences = [list(map(fields, group)) for group in self._experiences]
        conditions = [(c.situation.sentences, c.situation.sorts, c.operators) for c in numbers]
        return json.dumps([conditions, experiences], separators=(",", ":"))

    def restore(self, text: str) -> None:
        """The inverse of `dump`. Raises ValueError, TypeError or IndexError."""
        listed, experiences = _frozen(json.loads(text))
        known = [MentalConditions(Situation(*situation), ops) for *situation, ops in listed]
        self.extend(
            tuple(
                Transition(known[before], operator, known[after], *rest)
                for before, operator, after, *rest in group
            )
            for group in experiences
        )


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
