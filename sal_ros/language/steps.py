"""The steps of a procedure, and how they are said back.

A step keeps its order, its noun and its condition as words. Those are read when its turn comes, in
the scene as it is then.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal

from pydantic import Field

from sal_ros.innerese.fields import Value
from sal_ros.language import english
from sal_ros.language.lexicon import DETERMINERS, PREPOSITIONS
from sal_ros.language.words import Words, spoken
from sal_ros.world.naming import COUNTS

LONGEST_PAUSE = 3600
MAX_ROUNDS = 100
MAX_STEPS = 50

_TURNED = {"i": "you", "me": "you", "my": "your", "you": "I", "your": "my", "yourself": "myself"}


class Step(Value):
    """
    do      the order `words`; for a procedure's call, from its step `amount` if that is given
    each    the `body` for each of the things `words`
    if      the `body` if the condition `words` holds, and else `otherwise`
    until   the `body` until the condition holds; with none, for as long as it can
    times   the `body`, `amount` times
    pause   wait for `amount` seconds
    listen  wait until someone says `words`; with none, any word that means "go on"
    watch   wait until the condition holds
    """

    kind: Literal["do", "each", "if", "until", "times", "pause", "listen", "watch"] = "do"
    words: Words = ()
    negated: bool = False
    """ "Unless" in place of "if", and "while" in place of "until"."""
    amount: float = Field(default=0, ge=0, le=LONGEST_PAUSE)
    body: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = ()

    @property
    def waits(self) -> bool:
        return self.kind in ("pause", "listen", "watch")

    @property
    def is_plain(self) -> bool:
        """Whether it is an order and no more."""
        return self == Step(words=self.words)

    def but(self, **changes: object) -> "Step":
        return self.model_copy(update=changes)


Steps = tuple[Step, ...]


def flattened(steps: Steps) -> list[Step]:
    """Each step, followed by those within it. A step's place in this list is its index."""
    return [it for step in steps for it in (step, *flattened(step.body + step.otherwise))]


def indexed(steps: Steps, first: int = 0) -> Iterator[tuple[int, Step]]:
    for step in steps:
        yield first, step
        first += len(flattened((step,)))


def reworded(steps: Steps, change: Callable[[Words], Words]) -> Steps:
    """The word that a step listens for stays as it is."""
    return tuple(
        step.but(
            words=step.words if step.kind == "listen" else change(step.words),
            body=reworded(step.body, change),
            otherwise=reworded(step.otherwise, change),
        )
        for step in steps
    )


def spliced(steps: Steps, index: int, new: Steps, first: int = 0) -> Steps:
    """With `new` in place of the step at the index. What that leaves with no body goes too."""
    kept: list[Step] = []
    for at, step in indexed(steps, first):
        body = spliced(step.body, index, new, at + 1)
        other = spliced(step.otherwise, index, new, at + 1 + len(flattened(step.body)))
        if at == index:
            kept += new
        elif body or not step.body:
            kept.append(step.but(body=body, otherwise=other))
        elif other:
            kept.append(step.but(body=other, otherwise=(), negated=not step.negated))
    return tuple(kept)


def outline(steps: Steps, first: int = 0, number: int = 1) -> list[tuple[int, str]]:
    """The numbered lines that a person hears, each after the index of its step."""
    lines: list[tuple[int, str]] = []
    for at, step in indexed(steps, first):
        parts = [step.body, step.otherwise] if step.otherwise else [step.body]
        if all(len(flattened(part)) <= 1 for part in parts):
            lines.append((at, _said(step, *(_said(it) for part in parts for it in part))))
            continue
        start = number + len(lines) + 1
        body = outline(step.body, at + 1, start)
        other = outline(step.otherwise, at + 1 + len(flattened(step.body)), start + len(body))
        spans = _span(start, len(body)), _span(start + len(body), len(other))
        lines += [(at, _said(step, *spans)), *body, *other]
    return lines


def recited(steps: Steps) -> str:
    """Such as "(1) put X on the scale; (2) wait two seconds". A lone step has no number."""
    lines = [text for _, text in outline(steps)]
    return "; ".join(f"({at}) {it}" for at, it in enumerate(lines, 1)) if lines[1:] else lines[0]


def summary(steps: Steps) -> str:
    """As one sentence, unless a line has to refer to others by their numbers."""
    lines = [text for _, text in outline(steps)]
    plain = len(lines) == len(steps) and not any(step.body for step in steps[:-1])
    return ", then ".join(lines) if plain else f"do this: {recited(steps)}"


def heard(words: Words) -> str:
    """A person's "you see a cup" as the robot's "I see a cup", and "give me" as "give you"."""
    turned = [
        "me" if word == "you" and (before,) in PREPOSITIONS else _TURNED.get(word, word)
        for before, word in pairwise(("", *words))
    ]
    return spoken(tuple(turned)).replace("I are", "I am").replace("you am", "you are")


def _span(first: int, count: int) -> str:
    if count < 2:
        return f"do step {first}" if count else ""
    return f"do steps {first} {'and' if count == 2 else 'to'} {first + count - 1}"


def _said(step: Step, body: str = "", otherwise: str = "") -> str:
    words = spoken(step.words) if step.kind == "listen" else heard(step.words)
    match step.kind:
        case "each":
            several = DETERMINERS.at(step.words) or words.isupper() or step.words[0] in COUNTS
            return f"for each {'of ' if several or words.endswith('s') else ''}{words}, {body}"
        case "if":
            said = f"{'unless' if step.negated else 'if'} {words}, {body}"
            return f"{said}, otherwise {otherwise}" if otherwise else said
        case "until":
            return f"{body} {'while' if step.negated else 'until'} {words or 'I am stopped'}"
        case "times":
            count = int(step.amount)
            return (
                f"{body} {english.times(count) if count < 3 else english.number(count) + ' times'}"
            )
        case "pause":
            return f"wait {_duration(step.amount)}"
        case "listen":
            return f"wait until you say {words or 'so'}"
        case "watch":
            return f"wait until {words}"
    return f"{words} from step {step.amount:g}" if step.amount else words


def _duration(seconds: float) -> str:
    amount, unit = (seconds / 60, "minute") if seconds and not seconds % 60 else (seconds, "second")
    return f"{amount:g} {unit if amount == 1 else unit + 's'}"
