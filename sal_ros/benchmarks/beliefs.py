"""Score a Percept against the simulator's truth."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import dist

import numpy as np
from scipy.optimize import linear_sum_assignment

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trials import Trials
from sal_ros.innerese import Expr, name_of, substitute, write
from sal_ros.messages.perception import Percept
from sal_ros.perception.boxes import Box
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.scene import Item
from sal_ros.world.relations import BESIDE

# A belief that is further than this from every object, in metres, is a phantom.
ASTRAY = 0.03


def true_facts(layout: Mapping[str, Placed]) -> set[Expr]:
    """An item may also rest on a gripper, or on the floor, where it is in no fact."""
    items = {name: p.piece for name, p in _in_play(layout).items() if isinstance(p.piece, Item)}
    fixed = {name for name, placed in layout.items() if placed.fixed}
    bins = {name for name, placed in layout.items() if placed.piece.is_container}
    facts: set[Expr] = {
        ("in" if item.rests_on in bins else "on", name_of(name), name_of(item.rests_on))
        for name, item in items.items()
    }
    bare = fixed - bins - {item.rests_on for item in items.values()}
    facts |= {("on", "nothing", name_of(name)) for name in bare}
    for one, other in combinations(items, 2):
        support = items[one].rests_on
        boxes = [
            Box(p.position, p.shape.size, p.yaw, p.shape.round)
            for p in (layout[one], layout[other])
        ]
        if support == items[other].rests_on in fixed and boxes[0].gap(boxes[1]) <= BESIDE:
            facts |= {
                ("beside", name_of(one), name_of(other)),
                ("beside", name_of(other), name_of(one)),
            }
    return facts


def score(percept: Percept, layout: Mapping[str, Placed]) -> Record:
    """Things are paired with the truth by place. Look-alikes may have each other's names.

    A thing whose name is rightly held in doubt is in no false belief, but its facts are missed.
    """
    things = [thing for thing in percept.things if not thing.fixed]
    actual = list(_in_play(layout).values())
    apart = np.array([dist(t.position or (), p.position) for t in things for p in actual])
    apart = np.minimum(apart, ASTRAY).reshape(len(things), len(actual))
    renamed, doubted, errors, misnamed = dict[Expr, Expr](), dict[Expr, Expr](), [], []
    for row, column in zip(*linear_sum_assignment(apart), strict=True):
        thing, placed = things[row], actual[column]
        if apart[row, column] == ASTRAY:
            continue
        errors.append(1000 * apart[row, column])
        twins = [p.piece for p in actual if p.shape == placed.shape and isinstance(p.piece, Item)]
        if any(
            thing.name == name_of(twin.name) if twin.known else not thing.known for twin in twins
        ):
            renamed[thing.name] = name_of(placed.piece.name)
        elif name_of(placed.piece.name) in thing.maybe:
            doubted[thing.name] = name_of(placed.piece.name)
        else:
            misnamed.append(placed.piece.name)
    renamed = {thing.name: ("stray", thing.name) for thing in things} | renamed
    believed, true = {substitute(fact, renamed) for fact in percept.facts}, true_facts(layout)
    meant = {substitute(fact, renamed | doubted) for fact in percept.facts}
    return {
        "objects": len(actual),
        "phantoms": len(things) - len(errors),
        "misnamed": misnamed,
        "doubted": len(doubted),
        "errors_mm": errors,
        "right": len(believed & true),
        "false": sorted(map(write, meant - true)),
        "missed": sorted(map(write, true - believed)),
    }


def _in_play(layout: Mapping[str, Placed]) -> dict[str, Placed]:
    return {
        name: placed
        for name, placed in layout.items()
        if isinstance(placed.piece, Item) and not placed.fixed and placed.piece.rests_on != "floor"
    }


def tabulate(run: Run, title: str, scores: Mapping[str, Sequence[Record]]) -> None:
    """One row for each labelled set of `score`s."""
    run.tabulate(title, *({"Camera": name, **_row(Trials(it))} for name, it in scores.items()))


def _row(scores: Trials) -> dict[str, str]:
    errors, right = scores.of("errors_mm"), [True] * scores.total("right")
    unseen = scores.total("objects") - len(errors)
    false, missed, misnamed = (len(scores.of(key)) for key in ("false", "missed", "misnamed"))
    return {
        "Beliefs that are true": intervals.proportion(right + [False] * false),
        "Facts that are believed": intervals.proportion(right + [False] * missed),
        "Objects within 5 mm": intervals.proportion([e <= 5 for e in errors] + [False] * unseen),
        "Median error (mm)": intervals.percentile(errors),
        "Unseen / misnamed / phantom": f"{unseen} / {misnamed} / {scores.total('phantoms')}",
    }
