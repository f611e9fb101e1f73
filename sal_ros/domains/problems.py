"""Random problems on the workbench: a family for each kind of goal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import BALLAST, Workbench
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.world.possibility import impossibility
from sal_ros.world.state import GRIPPERS

SURFACES = ("workbench", "stool", "shelf")
BINS = ("bin", "crate")

Family = Callable[[Sequence[Expr], Random], tuple[Workbench, list[Expr]]]


def draw(family: Family, names: Sequence[Expr], rng: Random) -> Task:
    """A problem about two or more things that is possible and not solved yet."""
    while True:
        world, facts = family(names, rng)
        goal = conjoin(dict.fromkeys(facts))
        if facts and not world.satisfies(goal) and not impossibility(world, goal):
            return Task(world, goal)


def scene(names: Sequence[Expr], rng: Random) -> Workbench:
    """Anything from a flat scene to one tower, at times with bins and with full grippers."""
    bins = BINS[: rng.choice((0, 0, 1, 1, 2))]
    fixed = (*SURFACES[: rng.choice((1, 2, 2, 2, 3))], *bins)
    world = arranged(Workbench({}, fixed, frozenset(bins)), names, rng)
    for _ in range(rng.choice((0, 0, 0, 0, 1, 2))):
        if clear := [name for name in names if not world.refusal(("pick", name))]:
            world = world.apply(("pick", rng.choice(clear)))
    return world


def arranged(room: Workbench, names: Sequence[Expr], rng: Random) -> Workbench:
    """The room's furniture, with these things on it in stacks and side by side."""
    stacking, crowding = rng.random(), rng.choice((0, 0, 0.3, 0.8))
    supports: dict[Expr, Expr] = {}
    tops: list[Expr] = []
    for name in rng.sample(names, len(names)):
        stacked = tops and rng.random() < stacking
        supports[name] = tops.pop(rng.randrange(len(tops))) if stacked else rng.choice(room.fixed)
        tops.append(name)
    pairs = [
        (one, other)
        for one, other in combinations(names, 2)
        if supports[one] == supports[other] and rng.random() < crowding
    ]
    pairs += [(other, one) for one, other in pairs]
    return replace(room, supports=supports, lateral=tuple(("beside", *pair) for pair in pairs))


def _any_fact(world: Workbench, names: Sequence[Expr], rng: Random) -> Expr:
    thing, other = rng.sample(names, 2)
    facts: list[Expr] = [
        ("on", thing, other),
        world.resting(thing, rng.choice(world.fixed)),
        ("beside", thing, other),
        ("holding", "i", thing),
    ]
    return rng.choices(facts, weights=(3, 3, 2, 1))[0]


def one_fact(names: Sequence[Expr], rng: Random) -> tuple[Workbench, list[Expr]]:
    world = scene(names, rng)
    return world, [_any_fact(world, names, rng)]


def several_facts(names: Sequence[Expr], rng: Random) -> tuple[Workbench, list[Expr]]:
    """Facts of any relation, each about another thing; at times something is to be cleared too."""
    world = scene(names, rng)
    drawn = (_any_fact(world, names, rng) for _ in range(rng.randint(2, 5)))
    facts = {fact[2] if fact[0] == "holding" else fact[1]: fact for fact in drawn}
    # A thing goes only beside one that comes earlier, so that no two wait for each other.
    order = {name: rank for rank, name in enumerate(rng.sample(names, len(names)))}
    goal = [
        fact for fact in facts.values() if fact[0] != "beside" or order[fact[2]] < order[fact[1]]
    ]
    if rng.random() < 0.25:
        goal = goal[: rng.randint(0, 2)]
        goal.append(("on", "nothing", rng.choice([*world.surfaces[1:] * 4, *names])))
    return world, goal


def rearrangement(names: Sequence[Expr], rng: Random) -> tuple[Workbench, list[Expr]]:
    """Another arrangement of all the things, or of some."""
    world, share = scene(names, rng), rng.choice((0.5, 1.0))
    wanted = arranged(world, names, rng).supports
    return world, [world.resting(*pair) for pair in wanted.items() if rng.random() < share]


def tower(names: Sequence[Expr], rng: Random) -> tuple[Workbench, list[Expr]]:
    """One tower of everything, on a given surface or on any."""
    world = scene(names, rng)
    base = [rng.choice(world.surfaces)] if rng.random() < 0.7 else []
    order = [*base, *rng.sample(names, len(names))]
    return world, [("on", upper, lower) for lower, upper in pairwise(order)]


def faulty_base(names: Sequence[Expr], rng: Random) -> tuple[Workbench, list[Expr]]:
    """A tower that is nearly built. Mostly something is wrong at its base; else only at its top."""
    wanted = rng.sample(names, len(names))
    here, there = rng.sample(SURFACES[:2], 2)
    towers = rng.choice(
        [
            [[there, *wanted]],
            [[here, wanted[1], wanted[0], *wanted[2:]]],
            [[here, *wanted[1:]], [there, wanted[0]]],
            [[here, wanted[-1], *wanted[:-1]]],
            [[here, *wanted[:-1]], [there, wanted[-1]]],
            [[here, *wanted[:-2], wanted[-1], wanted[-2]]],
        ]
    )
    supports = {upper: lower for built in towers for lower, upper in pairwise(built)}
    goal: list[Expr] = [("on", upper, lower) for lower, upper in pairwise([here, *wanted])]
    return Workbench(supports, SURFACES[:2]), goal


def with_clear_tops(task: Task) -> Task:
    """The same problem, with nothing to be on the top of each stack that its goal describes."""
    facts = conjuncts(task.goal)
    marks = {fact[2] for fact in facts}
    tops = [fact[1] for fact in facts if fact[0] == "on" and fact[1] not in (*marks, "nothing")]
    return replace(task, goal=conjoin([*(("on", "nothing", top) for top in tops), *facts]))


def one_handed(task: Task) -> Task:
    """The same problem with ballast in the right gripper, if that is free and not needed."""
    world = task.world
    assert isinstance(world, Workbench)
    loaded = replace(world, supports={**world.supports, BALLAST: GRIPPERS[1]}, grippers=GRIPPERS)
    goal = conjoin([*conjuncts(task.goal), ("holding", "i", BALLAST)])
    if GRIPPERS[1] in world.loads or impossibility(loaded, goal):
        return task
    return replace(task, world=loaded, goal=goal)


def with_memories(task: Task, names: Sequence[Expr], rng: Random) -> Task:
    """The same problem with up to three memories: of facts, of operators and of memories."""
    memories: list[Expr] = []
    for _ in range(rng.randint(1, 3)):
        thing, other = rng.sample(names, 2)
        memory: Expr = rng.choice(
            [
                "externalize",
                "internalize",
                rng.choice(conjuncts(task.goal)),
                ("on", thing, rng.choice((other, SURFACES[0]))),
                ("pick", thing),
                ("place", ("on", thing, rng.choice((other, SURFACES[0])))),
            ]
        )
        while rng.random() < 0.3:
            memory = rng.choice(
                [("remember", memory), ("forget", memory), ("then", memory, "internalize")]
            )
        memories.append(memory)
    return replace(task, memories=tuple(dict.fromkeys(memories)))
