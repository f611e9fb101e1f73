"""The choice of a step where a lab's skills come into it. Each is the value network's."""

from collections.abc import Callable
from functools import cache

import numpy as np

from sal_ros.innerese import Expr, conjuncts
from sal_ros.learner.policy import AS_GOOD, Choice
from sal_ros.learner.strips.policy import StripsPolicy
from sal_ros.learner.valuation import TEMPERATURE
from sal_ros.pddl.grounding import GroundProblem, Mask, ground
from sal_ros.pddl.model import Atom, PddlError
from sal_ros.skills.joined import Translation
from sal_ros.world.actions import closure, is_state
from sal_ros.world.state import World

CAUTION = 0.3
"""Below this confidence it asks."""

Objection = Callable[[Expr], str]
"""Why an operator is forbidden, as a clause; empty if it is allowed."""


def needs_skills(world: World, want: Expr) -> bool:
    """Whether picks and places alone cannot do what is left of the goal."""
    for fact in (it for it in conjuncts(want) if not world.satisfies(it)):
        if is_state(fact) or any(closure(world, ("pick", name)) for name in fact[1:]):
            return True
    return False


def hindrance(world: World, want: Expr, objection: Objection) -> str:
    """Why no allowed steps could reach the goal even if none undid another; else empty."""
    translation = Translation(world)
    try:
        task = ground(translation.problem(translation.goal(want)))
    except PddlError:
        return "there are too many ways to use my skills on so many things"
    if not task.is_attainable():
        return _lack(world, want)
    objections = _objections(task, translation, objection)
    allowed: Mask = np.array([not reason for reason in objections], bool)
    if task.is_attainable(allowed):
        return ""
    reasons = list(dict.fromkeys(filter(None, objections)))
    crucial = (it for it in reasons if task.is_attainable(allowed | (np.array(objections) == it)))
    return next(crucial, reasons[0])


class Chooser:
    """For one goal. It has its last choice in mind."""

    def __init__(self, policy: StripsPolicy) -> None:
        self._policy = policy
        self._last: Atom = ()

    def choose(self, world: World, want: Expr, objection: Objection) -> Choice | None:
        """None if no step is possible and allowed. Raises PddlError if the world is too large."""
        translation = Translation(world)
        task = ground(translation.problem(translation.goal(want)))
        candidates, scores = self._policy.values(task, task.start, task.find(self._last))
        best: dict[Expr, tuple[float, Atom]] = {}
        for at in (-scores).argsort(kind="stable"):
            step = task.step(candidates[at])
            best.setdefault(translation.operator(step), (float(scores[at]), step))
        ranked = [(it, score) for it, (score, _) in best.items() if not objection(it)]
        if not ranked:
            return None
        self._last = best[ranked[0][0]][1]
        odds = np.exp(np.array([score for _, score in ranked]) - ranked[0][1])
        values = tuple((it, TEMPERATURE * (score - ranked[0][1])) for it, score in ranked[:5])
        return Choice(values, float(odds[odds >= AS_GOOD].sum() / odds.sum()))


def _objections(task: GroundProblem, translation: Translation, objection: Objection) -> list[str]:
    against = cache(objection)
    steps = map(task.step, range(len(task.operators.actions)))
    # Where one thing may go on another is too long a list, and no skill's only way.
    return ["" if it[0] == "#stack" else against(translation.operator(it)) for it in steps]


def _lack(world: World, want: Expr) -> str:
    """What stands in the way of the last step, as far as that can be told."""
    skillset = world.skillset
    unmet = [fact for fact in conjuncts(want) if not world.satisfies(fact)]
    for operator in skillset.operators(world):
        serves = any(fact in unmet for fact in skillset.effects(world, operator))
        if serves and (obstacle := skillset.obstacle(world, operator)):
            return f"{obstacle}, and I have no way to change that"
    shut = (closure(world, ("pick", name)) for it in unmet if not is_state(it) for name in it[1:])
    if reason := next(filter(None, shut), ""):
        return f"{reason}, and I have no way to open it"
    return "none of my skills can bring that about"
