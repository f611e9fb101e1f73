"""Checks a plan with plado, which shares no code with the parser and the operators of SAL."""

from collections.abc import Iterable
from pathlib import Path

from plado.parser import parse_and_normalize
from plado.semantics.applicable_actions_generator import ApplicableActionsGenerator
from plado.semantics.goal_checker import GoalChecker
from plado.semantics.successor_generator import SuccessorGenerator
from plado.semantics.task import Task


def is_valid(domain: Path, problem: Path, plan: Iterable[str]) -> bool:
    """Whether each step, such as "(board car1 loc2)", applies in turn, and the goal then holds."""
    task = Task(*parse_and_normalize(str(domain), str(problem), skip_checks=True))
    applicable, successors = ApplicableActionsGenerator(task), SuccessorGenerator(task)
    actions = {action.name: number for number, action in enumerate(task.actions)}
    objects = {name: number for number, name in enumerate(task.objects)}
    state = task.initial_state
    for step in plan:
        name, *arguments = step.strip("()").split()
        operator = (actions.get(name), tuple(map(objects.get, arguments)))
        if operator not in applicable(state):
            return False
        ((state, _),) = successors(state, operator)
    return bool(GoalChecker(task)(state))
