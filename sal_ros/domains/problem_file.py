"""Workbench problems as JSON Lines, the input of `sal solve`."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.errors import SalError
from sal_ros.innerese import Expr, conjuncts, read
from sal_ros.world.state import GRIPPERS

MAX_LINE = 1_000_000


class ProblemError(SalError):
    """The line is not a problem."""


class _Line(BaseModel):
    # Lines often carry an id or a label of their author's.
    model_config = ConfigDict(extra="ignore")

    state: list[str]
    fixed: list[str]
    containers: list[str] = []
    grippers: Literal[1, 2] = 2
    goal: str


def read_problem(line: str) -> Task:
    """Raises a SalError that says what is wrong with the line."""
    if len(line) > MAX_LINE:
        raise ProblemError(f"The line is longer than {MAX_LINE:,} characters.")
    try:
        fields = _Line.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        key = f"'{fault['loc'][0]}': " if fault["loc"] else ""
        raise ProblemError(f"The line is not a problem: {key}{fault['msg']}.") from error
    facts: list[Expr] = []
    memories: list[Expr] = []
    for sentence in map(read, fields.state):
        match sentence:
            case ("remember", "i", memory):
                memories.append(memory)
            case _:
                facts.append(sentence)
    goal = read(fields.goal)
    match goal:
        case ("want", "i", wanted):
            goal = wanted
    fixed = [_name(text) for text in fields.fixed]
    containers = [_name(text) for text in fields.containers]
    world = Workbench.from_facts(facts, fixed, containers)
    if fields.grippers == 1:
        if GRIPPERS[1] in world.loads:
            raise ProblemError("With one gripper, only the left one can hold anything.")
        world = replace(world, grippers=GRIPPERS[:1])
    for fact in conjuncts(goal):
        match fact:
            # An empty fixed thing that is to have something in it can only be a container.
            case ("in", _, target) if target in fixed and target not in world.loads:
                world = replace(world, containers=world.containers | {target})
    return Task(world, goal, tuple(memories))


def _name(text: str) -> Expr:
    """Both "(side table)" and "side table" are the name of two words."""
    return read(f"({text})" if len(text.split()) > 1 and "(" not in text else text)
