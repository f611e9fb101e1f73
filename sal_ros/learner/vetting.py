"""The slips that people make in a domain of their own, found before training starts."""

from random import Random

from sal_ros.domains.catalogue import DomainError
from sal_ros.domains.domain import Domain, Task
from sal_ros.innerese import Expr, write
from sal_ros.learner.conditions import Situation
from sal_ros.learner.generator import Predicate, enumerate_operators
from sal_ros.learner.operators import Memory, is_self_referential
from sal_ros.learner.recipe import Recipe
from sal_ros.world.state import RefusalError

PROBLEMS = 20
"""How many are drawn, in search of one that is not solved already."""

_MEMBERS = ("facts", "sorts", "apply", "satisfies")


def vet(domain: Domain) -> None:
    """Try each operator on a problem. Raises DomainError, or whatever the domain itself raises."""
    if isinstance(domain.predicates, str):
        raise DomainError("The domain's predicates must be a tuple; one alone needs a comma.")
    if min(domain.steps, domain.step_cap) < 1:
        raise DomainError("The domain's steps and step_cap must be at least 1.")
    task = _unsolved_problem(domain)
    predicates = [Predicate(text) for text in domain.predicates]
    for predicate in predicates:
        text = write(predicate.template)
        if is_self_referential(predicate.template):
            raise DomainError(f"{text} has the verb of a self-referential operator; rename it.")
        if unknown := set(predicate.sorts) - set(task.world.sorts):
            raise DomainError(f"{text} needs the sort '{min(unknown)}', which the world lacks.")
    situation = Situation.of(task.world, task.goal, Memory())
    try:
        hash(situation)
    except TypeError as error:
        raise DomainError(f"Facts, goals and names must be words or tuples ({error}).") from error
    for operator in enumerate_operators(
        predicates, Recipe(self_referential=()), situation, Memory()
    ):
        _try(operator, task)


def _unsolved_problem(domain: Domain) -> Task:
    rng = Random(0)
    for _ in range(PROBLEMS):
        task: object = domain.problem(rng)
        if not isinstance(task, Task):
            raise DomainError("The domain's problem(rng) must return a Task(world, goal).")
        for member in _MEMBERS:
            if member not in dir(task.world):
                raise DomainError(f"The domain's world has no '{member}'.")
        if callable(task.world.facts) or callable(task.world.sorts):
            raise DomainError("A world's facts and sorts are not methods; give each @property.")
        if not task.world.satisfies(task.goal):
            return task
    raise DomainError(f"All {PROBLEMS} problems drawn from the domain were solved already.")


def _try(operator: Expr, task: Task) -> None:
    try:
        after = task.world.apply(operator)
    except RefusalError:
        return
    if not hasattr(after, "apply"):
        raise DomainError(f"apply({operator!r}) must return the next world or raise RefusalError.")
