"""The domains that ship with the package, and those that users write."""

import runpy
import traceback
from functools import lru_cache
from pathlib import Path
from random import Random

from sal_ros.domains import problems
from sal_ros.domains.domain import Domain, Task, Teacher
from sal_ros.domains.expert import good_steps
from sal_ros.domains.workbench import NAME, PREDICATES, Workbench
from sal_ros.errors import SalError
from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.language.meaning import meaning
from sal_ros.reply import RefusedError

TRAINING_NAMES: tuple[Expr, ...] = (
    *(("oil", "jug"), "tire", "cup", "box", "ball", "can", "mug", "book", "sponge"),
    *((colour, "block") for colour in ("red", "green", "blue")),
)
FAMILIES = {
    problems.one_fact: 4,
    problems.several_facts: 3,
    problems.rearrangement: 1.5,
    problems.tower: 1,
    problems.faulty_base: 1.5,
}
"""How often each is drawn in training."""


class DomainError(SalError):
    """A user's domain cannot be loaded."""


@lru_cache(maxsize=4096)
def parse_help(text: str) -> Expr | None:
    try:
        return meaning(text)
    except RefusedError:
        return None


def expert_advice(world: Workbench, goal: Expr, rng: Random) -> str:
    steps = good_steps(world, goal)
    return english.imperative(rng.choice(steps)) if steps else ""


def training_problem(rng: Random) -> Task:
    """Two to twelve things, and a goal of any family."""
    names = rng.sample(TRAINING_NAMES, rng.choice((2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 10, 12)))
    task = problems.draw(rng.choices(list(FAMILIES), list(FAMILIES.values()))[0], names, rng)
    if rng.random() < 0.15:
        task = problems.with_clear_tops(task)
    if rng.random() < 0.25:
        task = problems.one_handed(task)
    return problems.with_memories(task, names, rng) if rng.random() < 0.2 else task


def oil_jug_problem(jug: Expr = ("oil", "jug")) -> Task:
    """The thesis' one problem (section 3.1.1)."""
    world = Workbench({jug: "workbench", "tire": "stool"}, ("workbench", "stool"))
    return Task(world, ("on", jug, "stool"))


def coin_flip(world: Workbench, goal: Expr, rng: Random) -> str:
    """The thesis' teacher, who does not look at the problem (section 3.2)."""
    return rng.choice(("pick oil jug", "place oil jug on stool"))


WORKBENCH = Domain(
    NAME, PREDICATES, training_problem, Teacher(expert_advice, parse_help), steps=48_000
)
OIL_JUG = Domain(
    NAME,
    PREDICATES[:2],
    lambda rng: oil_jug_problem(),
    Teacher(coin_flip, parse_help),
    step_cap=200,
    steps=800,
)
BUILT_IN = {"workbench": WORKBENCH, "oil-jug": OIL_JUG}


def load_domain(name: str) -> Domain:
    """A built-in domain, or the `DOMAIN` of a Python file, which is run. Raises DomainError."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if not Path(name).is_file():
        raise DomainError(f"The domain {name} is not a file, nor one of {', '.join(BUILT_IN)}.")
    try:
        domain = runpy.run_path(name).get("DOMAIN")
    except Exception as error:
        raise DomainError(blame(name, error) or f"{name}: {_describe(error)}") from error
    if not isinstance(domain, Domain):
        raise DomainError(f"{name} must set DOMAIN to a sal_ros.domains.domain.Domain.")
    return domain


def blame(file: str, error: Exception) -> str:
    """A sentence that names the line of a user's file at which the error arose; else empty."""
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    return f"{file}, line {lines[-1]}: {_describe(error)}" if lines else ""


def _describe(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error).rstrip('.')}."
