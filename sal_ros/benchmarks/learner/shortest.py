"""The shortest plan, by A*. It scores the policy or stands in for a helper, and never guides it."""

import heapq
from collections.abc import Hashable, Iterator
from itertools import count

from sal_ros.domains.expert import must_move
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.world.relations import converse_of, is_lateral
from sal_ros.world.state import GRIPPERS

MAX_EXPANSIONS = 400


def shortest(
    world: Workbench, goal: Expr, limit: int = MAX_EXPANSIONS, either: bool = True
) -> tuple[Expr, ...] | None:
    """None if the search gives up after `limit` states.

    With `either`, a mark may be set down by its thing rather than the thing by its mark.
    """
    facts = conjuncts(goal)
    # Either of two things can be moved to bring them together, so that gives no lower bound.
    relaxed = conjoin(fact for fact in facts if not is_lateral(fact))
    placed = {fact[1] for fact in facts if fact[0] in ("on", "in")}

    def bound(state: Workbench) -> int:
        moving = must_move(state, relaxed)
        unplaced = sum(thing not in placed for thing in moving)
        return 2 * len(moving) - len(state.held) - min(unplaced, len(world.grippers))

    def key(state: Workbench) -> Hashable:
        resting = frozenset(pair for pair in state.supports.items() if pair[1] not in GRIPPERS)
        return resting, tuple(state.satisfies(fact) for fact in facts if is_lateral(fact))

    ties = count()
    frontier: list[tuple[int, int, int, Workbench, tuple[Expr, ...]]]
    frontier = [(bound(world), 0, next(ties), world, ())]
    best = {key(world): 0}
    for _ in range(limit):
        if not frontier:
            break
        *_, state, plan = heapq.heappop(frontier)
        if state.satisfies(goal):
            return plan
        length = len(plan) + 1
        for step in _moves(state, facts, either):
            after = state.apply(step)
            if length < best.get(key(after), length + 1):
                best[key(after)] = length
                entry = (length + bound(after), -length, next(ties), after, (*plan, step))
                heapq.heappush(frontier, entry)
    return None


def _moves(state: Workbench, facts: tuple[Expr, ...], either: bool) -> Iterator[Expr]:
    """Stacking on a thing that the goal does not ask for is never shorter than using a surface."""
    wanted = [fact for fact in facts if fact[0] != "holding"]
    wanted += [converse_of(fact) for fact in facts if either and is_lateral(fact)]
    wanted += [("on", thing, surface) for thing in state.held for surface in state.surfaces]
    operators = [*(("pick", thing) for thing in state.supports), *(("place", f) for f in wanted)]
    return (operator for operator in operators if not state.refusal(operator))
