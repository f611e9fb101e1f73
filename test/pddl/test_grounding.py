from itertools import product
from random import Random

import numpy as np
import pytest

from sal_ros.learner.strips.planner import StateSpace
from sal_ros.pddl.grounding import ground
from sal_ros.pddl.model import Action, Domain, Literal, PddlError, Problem
from sal_ros.pddl.reader import read_problem

OBJECTS = {"c": "small", "x": "small", "y": "big", "z": "object"}
PREDICATES = {name: ("object",) * arity for arity, name in enumerate("pqrs")}


def random_problem(rng):
    def literal(terms, names):
        name = rng.choice(names)
        arity = len(PREDICATES.get(name, "ab"))
        return Literal((name, *rng.choices(terms, k=arity)), rng.random() < 0.65)

    actions, changing = [], rng.sample("pqrs", 3)
    for number in range(3):
        kinds = rng.choices(["small", "big", "object"], k=rng.randint(0, 3))
        parameters = {f"?{place}": kind for place, kind in enumerate(kinds)}
        terms = [*parameters, *parameters, "c"]
        precondition = tuple(literal(terms, "pqrs=") for _ in range(rng.randint(0, 3)))
        effect = tuple(literal(terms, changing) for _ in range(rng.randint(1, 3)))
        actions.append(Action(f"a{number}", parameters, precondition, effect))
    types = {"big": "object", "small": "big"}
    domain = Domain("random", types, {"c": "small"}, PREDICATES, tuple(actions))
    facts = tuple(dict.fromkeys(literal([*OBJECTS], "qrrss").atom for _ in range(25)))
    return Problem(domain, OBJECTS, facts, (literal([*OBJECTS], changing),))


def holds(literal, facts):
    atom = literal.atom
    return (atom[1] == atom[2] if atom[0] == "=" else atom in facts) == literal.positive


def successors(problem, facts):
    """PDDL's meaning, stated as plainly as can be."""
    found = {}
    for action in problem.domain.actions:
        members = [
            [name for name, own in OBJECTS.items() if kind in problem.domain.lineage(own)]
            for kind in action.parameters.values()
        ]
        for names in product(*members):
            binding = dict(zip(action.parameters, names, strict=True))
            if all(holds(literal.bound(binding), facts) for literal in action.precondition):
                effect = [literal.bound(binding) for literal in action.effect]
                kept = facts - {it.atom for it in effect if not it.positive}
                found[action.name, *names] = kept | {it.atom for it in effect if it.positive}
    return found


@pytest.mark.parametrize("seed", range(60))
def test_operators_mean_what_their_actions_say(seed):
    rng = Random(seed)
    problem = random_problem(rng)
    task, facts = ground(problem), set(problem.facts)
    state = task.start
    for _ in range(8):
        expected = successors(problem, facts)
        offered = {task.step(it): it for it in np.flatnonzero(task.operators.lacks(state) == 0)}
        assert offered.keys() == expected.keys()
        assert task.unmet(state) == (not holds(problem.goal[0], facts))
        if offered:
            step = rng.choice(sorted(offered))
            state, facts = task.after(state, offered[step]), expected[step]


def test_too_many_operators_are_refused_before_they_are_made():
    action = Action("wide", dict.fromkeys(["?a", "?b", "?c", "?d"], "object"), (), ())
    objects = {f"o{number}": "object" for number in range(1000)}
    with pytest.raises(PddlError, match="more than 3,000,000"):
        ground(Problem(Domain("wide", {}, {}, {}, (action,)), objects, (), ()))


def test_the_planner_knows_the_shortest_plans_even_in_part_of_the_space(courier, domain):
    task = ground(read_problem(courier / "training/two.pddl", domain))
    whole = StateSpace(task, 10**6)
    # Three rooms, two parcels of which it carries at most one, and the box behind its shut door.
    assert (whole.complete, len(whole)) == (True, 3 * 15 + 2 * 3)
    for space in (whole, StateSpace(task, 8500)):
        costs = space.costs(task)
        operators, _ = space.transitions(0)
        assert int(costs[0]) - 1 == 8
        best = operators[space.advice(0, costs).shortest]
        assert list(map(task.step, best)) == [("go", "office", "hall")]
    assert not space.complete
