"""A probe asks one question, and says what the world's log requires of the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from sal_ros.benchmarks.memory.world import World
from sal_ros.innerese import Expr, spell

ANYTHING = ""
"""A pattern that every answer holds, and so is forbidden where the robot acted wrongly."""
IGNORANCE = r"do not (know|remember)|no record|[Nn]ever"


@dataclass(frozen=True)
class Probe:
    question: str
    answer: str
    required: Sequence[str]
    """Regular expressions, all of which a right answer holds."""
    forbidden: Sequence[str] = ()


def ask(
    world: World, wordings: str, required: Sequence[str], forbidden: Sequence[str] = ()
) -> Probe:
    """Ask in one of these wordings, which have `|` between them."""
    question = world.rng.choice(wordings.split("|"))
    return Probe(question, world.say(question), required, forbidden)


def the(name: Expr) -> str:
    return f"{'my' if name[-1] == 'gripper' else 'the'} {spell(name)}"


def at(place: Expr) -> str:
    return f"{'in' if place[-1] == 'gripper' else 'on'} {the(place)}"


def told_as(world: World, person: str) -> str:
    return "[Yy]ou" if person == world.person else person


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, rf"\b{count} times")
