"""The thesis' simulator: two grippers, fixed surfaces and bins, and things that stack."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from sal_ros.domains.domain import RefusalError
from sal_ros.errors import SalError
from sal_ros.innerese import Expr, conjuncts, is_name, spell, the, write

NAME = "workbench"
GRIPPERS: tuple[Expr, ...] = (("left", "gripper"), ("right", "gripper"))
PREDICATES = (
    "(pick ?movable)",
    "(place (on ?held ?support))",
    "(place (in ?held ?container))",
    "(place (beside ?held ?movable))",
)


class WorldError(SalError):
    """The facts describe no possible world."""


def is_step(operator: Expr) -> bool:
    """Whether it has the form of a pick or a place, be it possible or not."""
    match operator:
        case ("pick", _) | ("place", ("on" | "in" | "beside", _, _)):
            return True
    return False


@dataclass(frozen=True)
class Workbench:
    """One state of the world. `apply` returns another and leaves this one as it is."""

    supports: Mapping[Expr, Expr]
    """What each movable thing is on or in: a fixed thing, a movable one or a gripper."""
    fixed: tuple[Expr, ...]
    """Surfaces and containers. Any number of things fit on or in each."""
    containers: frozenset[Expr] = frozenset()
    neighbours: tuple[tuple[Expr, Expr], ...] = ()
    """The pairs that are beside each other, both ways round."""

    @classmethod
    def from_facts(
        cls, facts: Iterable[Expr], fixed: Iterable[Expr], containers: Iterable[Expr] = ()
    ) -> "Workbench":
        """The world of these `on`, `in` and `beside` facts. Raises WorldError.

        `(on nothing …)`, one way round of a `beside`, and containers that hold something may be
        left out. What fixed things stand on is of no concern.
        """
        bins = list(containers)
        furniture = tuple(dict.fromkeys([*fixed, *bins]))
        supports: dict[Expr, Expr] = {}
        neighbours: dict[tuple[Expr, Expr], None] = {}
        for fact in facts:
            match fact:
                case ("on" | "in", thing, _) if thing == "nothing" or thing in furniture:
                    pass
                case ("on" | "in" as relation, thing, support):
                    if supports.setdefault(thing, support) != support:
                        raise WorldError(f"The {spell(thing)} is in two places at once.")
                    if relation == "in":
                        bins.append(support)
                case ("beside", one, other):
                    neighbours |= {(one, other): None, (other, one): None}
                case _:
                    raise WorldError(f"{write(fact)} is not an on, in or beside fact.")
        world = cls(supports, furniture, frozenset(bins), tuple(neighbours))
        world._check()
        return world

    def _check(self) -> None:
        if loose := self.containers.difference(self.fixed):
            raise WorldError(f"Something is in {min(map(the, loose))}, which is not fixed.")
        for name in (*self.supports, *self.fixed):
            if not _can_be_called(name):
                raise WorldError(f"A thing cannot be called '{write(name)}'.")
        grounded = {*self.fixed, *GRIPPERS}
        for thing in self.supports:
            below: set[Expr] = set()
            while thing not in grounded:
                if thing not in self.supports:
                    raise WorldError(f"The {spell(thing)} is not fixed and rests on nothing.")
                if thing in below:
                    raise WorldError(f"The {spell(thing)} is above itself.")
                below.add(thing)
                thing = self.supports[thing]
            grounded |= below
        for gripper in GRIPPERS:
            if list(self.supports.values()).count(gripper) > 1:
                raise WorldError(f"The {spell(gripper)} holds more than one thing.")
        for one, other in self.neighbours:
            if one == other or one not in self.supports:
                raise WorldError(f"The {spell(one)} cannot be beside {the(other)}.")

    @cached_property
    def facts(self) -> tuple[Expr, ...]:
        """As perception would report them."""
        empty = (name for name in self.surfaces if name not in self.loads)
        return (
            *(
                ("in" if support in self.containers else "on", thing, support)
                for thing, support in self.supports.items()
            ),
            *(("beside", *pair) for pair in self.neighbours),
            *(("on", "nothing", name) for name in empty),
        )

    @cached_property
    def loads(self) -> Mapping[Expr, Expr]:
        """One of the things on each support that bears any."""
        return {support: thing for thing, support in self.supports.items()}

    @property
    def surfaces(self) -> tuple[Expr, ...]:
        return tuple(name for name in self.fixed if name not in self.containers)

    @property
    def held(self) -> tuple[Expr, ...]:
        return tuple(self.loads[gripper] for gripper in GRIPPERS if gripper in self.loads)

    @cached_property
    def sorts(self) -> Mapping[str, tuple[Expr, ...]]:
        """What the variables of the operator predicates range over."""
        return {
            "movable": tuple(self.supports),
            "held": self.held,
            "surface": self.surfaces,
            "container": tuple(name for name in self.fixed if name in self.containers),
            "support": (*self.surfaces, *self.supports),
        }

    def satisfies(self, goal: Expr) -> bool:
        """Whether a fact, or each fact of an `(and …)`, is true."""
        return all(map(self._holds, conjuncts(goal)))

    def _holds(self, fact: Expr) -> bool:
        match fact:
            case ("holding", "i", thing):
                return thing in self.held
            case ("on", "nothing", support):
                there = support in GRIPPERS or not self.absence(support)
                return there and support not in self.loads
            case ("on" | "in" as relation, thing, support):
                inside = support in self.containers
                return self.supports.get(thing) == support and inside == (relation == "in")
            case ("beside", one, other):
                return (one, other) in self.neighbours
        return False

    def apply(self, operator: Expr) -> "Workbench":
        """The world after a pick or a place. Raises RefusalError."""
        if reason := self.refusal(operator):
            raise RefusalError(reason)
        match operator:
            case ("pick", thing):
                gripper = next(gripper for gripper in GRIPPERS if gripper not in self.loads)
                apart = tuple(pair for pair in self.neighbours if thing not in pair)
                return replace(self, supports={**self.supports, thing: gripper}, neighbours=apart)
            case ("place", ("beside", thing, other)):
                return replace(
                    self,
                    supports={**self.supports, thing: self.supports[other]},
                    neighbours=(*self.neighbours, (thing, other), (other, thing)),
                )
            case ("place", (_, thing, target)):
                return replace(self, supports={**self.supports, thing: target})
        raise AssertionError(operator)

    def refusal(self, operator: Expr) -> str:
        """Why the operator cannot be applied, as a clause; empty if it can."""
        match operator:
            case ("pick", thing):
                return self.absence(thing) or self._pick_refusal(thing)
            case ("place", ("on" | "in" | "beside" as relation, thing, target)):
                absent = self.absence(thing) or self.absence(target)
                return absent or self._place_refusal(relation, thing, target)
        return f"I do not know how to do {write(operator)}"

    def absence(self, name: Expr) -> str:
        """A clause if there is no such thing, else empty."""
        if name in self.supports or name in self.fixed:
            return ""
        if not _can_be_called(name):
            return f"'{write(name)}' is not the name of a thing"
        return f"I see no {spell(name)}"

    def _pick_refusal(self, thing: Expr) -> str:
        if thing in self.fixed:
            return f"{the(thing)} is fixed in place"
        if thing in self.held:
            return f"I am already holding {the(thing)}"
        if thing in self.loads:
            return f"{the(self.loads[thing])} is on {the(thing)}"
        return "both my grippers are full" if len(self.held) == len(GRIPPERS) else ""

    def _place_refusal(self, relation: Expr, thing: Expr, target: Expr) -> str:
        if thing not in self.held:
            return f"I am not holding {the(thing)}"
        if misfit := self.misfit(relation, thing, target):
            return misfit
        if target in self.fixed:
            return ""
        if target in self.held:
            return f"I am holding {the(target)}"
        if relation == "beside":
            standing = self.supports[target] in self.surfaces
            return "" if standing else f"{the(target)} is not standing on a fixed surface"
        return f"{the(self.loads[target])} is on {the(target)}" if target in self.loads else ""

    def misfit(self, relation: Expr, thing: Expr, target: Expr) -> str:
        """Why the thing could never be put on, in or beside the target, as a clause; else empty."""
        if thing == target:
            return f"{the(thing)} cannot go {relation} itself"
        if relation == "in" and target not in self.containers:
            return f"{the(target)} is not a container"
        if relation == "on" and target in self.containers:
            return f"things go in {the(target)}, not on it"
        if relation == "beside" and target in self.fixed:
            return f"I only put things beside movable things, and {the(target)} is fixed"
        return ""


def _can_be_called(name: Expr) -> bool:
    return is_name(name) and name not in GRIPPERS and name != "nothing"
