"""Random goals for a scene, and whether the simulator's truth meets them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import dist

import numpy as np

from sal_ros.innerese import name_of, spell
from sal_ros.messages.perception import Percept
from sal_ros.simulation.layout import Placed, gap
from sal_ros.simulation.scene import Item
from sal_ros.simulation.truth import Truth

BESIDE = 0.06
FLAT_TOPPED = ("box", "cylinder", "can")


@dataclass(frozen=True)
class Errand:
    relation: str
    """on, in, beside, holding or upright."""
    thing: str
    target: str = ""

    def names(self, layout: Mapping[str, Placed], percept: Percept) -> list[str]:
        """What a person would call the thing, and the target if there is one."""
        return [_called(name, layout, percept) for name in (self.thing, self.target) if name]

    def wording(self, layout: Mapping[str, Placed], percept: Percept) -> str:
        verb = {"holding": "pick up", "upright": "stand up"}.get(self.relation, "put")
        return f"{verb} the " + f" {self.relation} the ".join(self.names(layout, percept))

    def met(self, truth: Truth) -> bool:
        thing = truth.things[self.thing]
        if self.relation == "holding":
            return thing.on.endswith("gripper")
        if self.relation == "upright":
            return thing.on == "workbench" and thing.height > 0.97 * max(thing.placed.shape.size)
        if self.relation == "beside":
            other = truth.things[self.target]
            level = thing.on == other.on and thing.on not in truth.things
            return level and gap(thing.placed, other.placed) <= BESIDE
        return thing.on == self.target


def random_errand(layout: Mapping[str, Placed], rng: np.random.Generator) -> Errand:
    """Each kind of goal that the scene allows is as likely as another; none holds already."""
    kinds: dict[tuple[str, bool], list[Errand]] = {}
    for errand in _errands(layout):
        onto_furniture = errand.target in layout and layout[errand.target].fixed
        kinds.setdefault((errand.relation, onto_furniture), []).append(errand)
    errands = list(kinds.values())[rng.integers(len(kinds))]
    return errands[rng.integers(len(errands))]


def _errands(layout: Mapping[str, Placed]) -> Iterator[Errand]:
    supports = {
        name: placed.piece.rests_on
        for name, placed in layout.items()
        if isinstance(placed.piece, Item) and not placed.fixed
    }
    for name, support in supports.items():
        yield Errand("holding", name)
        for target, placed in layout.items():
            if target in (name, support):
                continue
            if placed.fixed:
                yield Errand("in" if placed.piece.model == "bin" else "on", name, target)
                continue
            wide_enough = max(layout[name].shape.size[:2]) <= 1.7 * min(placed.shape.size[:2])
            if placed.piece.model in FLAT_TOPPED and wide_enough:
                yield Errand("on", name, target)
            under = layout[supports[target]]
            if under.fixed and under.piece.model != "bin" and gap(layout[name], placed) > BESIDE:
                yield Errand("beside", name, target)


def _called(name: str, layout: Mapping[str, Placed], percept: Percept) -> str:
    """Its name; or the robot's word for it, if the robot cannot know which one bears that name."""
    placed = layout[name]
    twins = sum(other.shape == placed.shape for other in layout.values())
    in_doubt = any(name_of(name) in thing.maybe for thing in percept.things)
    is_known = getattr(placed.piece, "known", True) and not placed.piece.tilt
    if placed.fixed or (is_known and twins == 1 and not in_doubt):
        return name
    return spell(min(percept.things, key=lambda t: dist(t.position or (), placed.position)).name)
