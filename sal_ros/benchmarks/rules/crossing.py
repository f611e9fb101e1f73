"""A small task of sequential decisions with chance in it, for the Solver's second search.

A courier goes from home to a depot: over an icy bridge, which is short, or round by the road.
"""

import random
from collections.abc import Callable, Mapping

from sal_ros.rules import Solver, Symbols

ACTIONS = ("bridge", "road")
"""Each leads on along its own way, and back along the other."""
DISCOUNT = 0.9
ENDS = {"depot": 1.0, "river": -1.0}
MAX_STEPS = 30

World = Mapping[str, Mapping[str, Mapping[str, float]]]
"""For each place and action, the probability of each next place."""


def crossing(slip: float) -> World:
    """`slip` is the probability of falling off the bridge. On the road one may lose a turn."""
    return {
        "home": {"bridge": {"ice": 0.9, "home": 0.1}, "road": {"lane": 0.9, "home": 0.1}},
        "ice": {"bridge": {"depot": 1 - slip, "river": slip}, "road": {"home": 1.0}},
        "lane": {"bridge": {"home": 1.0}, "road": {"hill": 0.8, "lane": 0.2}},
        "hill": {"bridge": {"lane": 1.0}, "road": {"gate": 0.8, "hill": 0.2}},
        "gate": {"bridge": {"hill": 1.0}, "road": {"depot": 0.8, "gate": 0.2}},
    }


def explore(world: World, episodes: int, rng: random.Random) -> Solver:
    """A Solver that has watched random actions."""
    solver = Solver(DISCOUNT, window=1)
    for _ in range(episodes):
        walk: Symbols = ("home",)
        while walk[-1] not in ENDS and len(walk) <= MAX_STEPS:
            action = rng.choice(ACTIONS)
            outcomes = world[walk[-1]][action]
            [place] = rng.choices(list(outcomes), list(outcomes.values()))
            solver.observe(walk, action, ENDS.get(place, 0.0), None if place in ENDS else place)
            walk += (place,)
    return solver


def worth(world: World, choices: Callable[[str], Symbols]) -> float:
    """The exact discounted reward from home, taking the best of each place's allowed actions."""
    allowed = {place: choices(place) for place in world}
    values = dict.fromkeys(world, 0.0)
    for _ in range(200):
        for place, actions in allowed.items():
            values[place] = max(
                sum(p * ENDS.get(to, DISCOUNT * values.get(to, 0)) for to, p in outcomes.items())
                for outcomes in map(world[place].__getitem__, actions)
            )
    return values["home"]


def trial(slip: float, seed: int, episodes: int = 300) -> dict[str, float | str]:
    world = crossing(slip)
    solver = explore(world, episodes, random.Random(seed))
    return {
        "first": solver.decide(("home",), ACTIONS),
        "worth": worth(world, lambda place: (solver.decide((place,), ACTIONS),)),
        "best": worth(world, lambda _: ACTIONS),
    }
