"""The World: which things there are, and how they stand. Things go by their names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, cast

from sal_ros.errors import SalError
from sal_ros.innerese import Expr, conjuncts, is_name, spell, the, write
from sal_ros.world.actions import IS, NO_SKILLS, SHUT, Skillset, closure, is_state, states_after
from sal_ros.world.geometry import Footprint
from sal_ros.world.handlings import handling_of
from sal_ros.world.relations import DIRECTIONS, converse_of, is_lateral, is_placement, relation_of
from sal_ros.world.skills import SKILLS, effect_of, is_step, moved_in
from sal_ros.world.things import Names, Thing

GRIPPERS: Names = (("left", "gripper"), ("right", "gripper"))


class WorldError(SalError):
    """The facts describe no possible world."""


class RefusalError(SalError):
    """The operator cannot be applied. The message is a clause: "the tire is on the box"."""


@dataclass(frozen=True)
class World:
    """One state, which never changes."""

    supports: Mapping[Expr, Expr] = field(default_factory=dict)
    """What each movable thing is on or in: a fixed thing, a movable one or a gripper."""
    fixed: Names = ()
    """Surfaces and bins. Any number of things fit on or in each."""
    containers: frozenset[Expr] = frozenset()
    """The bins, and movable things such as trays, which take any number of things along."""
    lateral: tuple[Expr, ...] = ()
    """Facts such as `(beside a b)`, both ways round. Others follow from the things' poses."""
    grippers: Names = GRIPPERS
    things: Mapping[Expr, Thing] = field(default_factory=dict, compare=False)
    """What the senses tell of each, where there are senses."""
    origins: Mapping[str, Expr] = field(default_factory=dict, compare=False)
    """For each thing's id, the furniture that it last stood on or in."""
    skillset: Skillset = field(default=NO_SKILLS, compare=False)
    states: tuple[Expr, ...] = ()
    """The atoms of the skillset's predicates that hold, such as `(shut drawer)`."""

    @classmethod
    def from_facts(
        cls, facts: Iterable[Expr], fixed: Iterable[Expr], containers: Iterable[Expr] = ()
    ) -> Self:
        """The world of these facts. Raises WorldError.

        `(on nothing …)`, one way round of a `beside`, and containers that hold something may be
        left out. What fixed things stand on is of no concern.
        """
        facts = list(facts)
        world = cls._of(facts, tuple(fixed), tuple(containers))
        world.check(facts)
        return world

    @classmethod
    def _of(cls, facts: Iterable[Expr], fixed: Names, containers: Names) -> Self:
        furniture, bins = tuple(dict.fromkeys([*fixed, *containers])), set(containers)
        supports: dict[Expr, Expr] = {}
        lateral: dict[Expr, None] = {}
        for fact in filter(is_placement, facts):
            if is_lateral(fact):
                lateral |= {fact: None, converse_of(fact): None}
            elif fact[1] != "nothing" and fact[1] not in furniture:
                supports.setdefault(fact[1], fact[2])
                bins.update(fact[2:] if fact[0] == "in" else ())
        return cls(supports, furniture, frozenset(bins), tuple(lateral))

    def seeing(
        self, things: Iterable[Thing], facts: Iterable[Expr], grippers: Names = GRIPPERS
    ) -> Self:
        """The world after a percept, however little sense that makes: see `check`."""
        named = {thing.name: thing for thing in things if spell(thing.name).strip()}
        facts = [fact for fact in facts if all(spell(part).strip() for part in fact)]
        fixed = tuple(name for name, thing in named.items() if thing.fixed)
        seen = self._of(facts, fixed, tuple(name for name in fixed if named[name].container))
        origins = {
            thing.id: seen.floor(name) or self.origins.get(thing.id, "")
            for name, thing in named.items()
        }
        containers = seen.containers.union(name for name, it in named.items() if it.container)
        return replace(
            seen, containers=containers, grippers=grippers, things=named, origins=origins
        )

    def check(self, facts: Iterable[Expr]) -> None:
        """Raises WorldError unless the facts that it was made of describe a possible world."""
        for fact in facts:
            if not is_placement(fact):
                raise WorldError(f"{write(fact)} is not a fact about where a thing is.")
            if not is_lateral(fact) and self.supports.get(fact[1], fact[2]) != fact[2]:
                raise WorldError(f"The {spell(fact[1])} is in two places at once.")
        if loose := [it for it in self.containers - self.bins if not self[it].container]:
            raise WorldError(f"Something is in {min(map(the, loose))}, which is not fixed.")
        for name in (*self.supports, *self.fixed):
            if not self._can_be_called(name):
                raise WorldError(f"A thing cannot be called '{write(name)}'.")
        for thing in self.supports:
            lowest = (thing, *self.under(thing))[-1]
            if lowest not in self.fixed and lowest not in self.supports:
                raise WorldError(f"The {spell(lowest)} is not fixed and rests on nothing.")
            if self.supports.get(lowest) in self.supports:
                raise WorldError(f"The {spell(self.supports[lowest])} is above itself.")
        for gripper in self.grippers:
            if list(self.supports.values()).count(gripper) > 1:
                raise WorldError(f"The {spell(gripper)} holds more than one thing.")
        for fact in self.lateral:
            if fact[1] in fact[2:] or fact[1] not in (*self.supports, *self.containers):
                raise WorldError(f"The {spell(fact[1])} cannot be beside {the(fact[2])}.")

    def __contains__(self, name: Expr) -> bool:
        return name in self.supports or name in self.fixed or name in self.things

    def __getitem__(self, name: Expr) -> Thing:
        return self.things.get(name) or Thing(id=spell(name), name=name, fixed=name in self.fixed)

    @cached_property
    def names(self) -> Names:
        return tuple(dict.fromkeys([*self.things, *self.fixed, *self.supports]))

    @cached_property
    def movable(self) -> Names:
        return tuple(name for name in self.names if name not in self.fixed)

    @cached_property
    def surfaces(self) -> Names:
        return tuple(name for name in self.fixed if name not in self.containers)

    @cached_property
    def bins(self) -> frozenset[Expr]:
        return self.containers.intersection(self.fixed)

    @cached_property
    def shut(self) -> Names:
        return tuple(name for name in self.fixed if (SHUT, name) in self.states)

    @cached_property
    def loads(self) -> Mapping[Expr, Expr]:
        """One of the things on each support that bears any."""
        return {support: thing for thing, support in self.supports.items()}

    @cached_property
    def held(self) -> Names:
        return tuple(self.loads[gripper] for gripper in self.grippers if gripper in self.loads)

    @cached_property
    def carried(self) -> Names:
        """What is held, and what is in that."""
        return (*self.held, *(it for holder in self.held for it in self.contents(holder)))

    @cached_property
    def facts(self) -> tuple[Expr, ...]:
        """As perception reports them."""
        return (
            *(self.resting(thing, support) for thing, support in self.supports.items()),
            *self.lateral,
            *(("on", "nothing", name) for name in self.surfaces if name not in self.loads),
        )

    @cached_property
    def footprints(self) -> Mapping[Expr, Footprint]:
        """Of the things whose pose is known, but for those in a gripper."""
        return {
            name: Footprint.of(it.position, it.size, it.yaw, it.round, self.floor(name))
            for name, it in self.things.items()
            if it.position and it.size and name not in self.carried
        }

    def ids(self, names: Iterable[Expr]) -> tuple[str, ...]:
        return tuple(self[name].id for name in names)

    def with_ids(self, ids: Iterable[Expr]) -> Names:
        """The present names of those of these things that are still there."""
        return tuple(self._by_id[key] for key in ids if key in self._by_id)

    def resting(self, thing: Expr, support: Expr) -> Expr:
        """The fact that it is on or in the support, whichever that takes."""
        return ("in" if support in self.containers else "on", thing, support)

    def whereabouts(self, thing: Expr) -> Expr | None:
        return self.resting(thing, self.supports[thing]) if thing in self.supports else None

    def under(self, thing: Expr) -> Names:
        """What it rests on, and so on down to the furniture. No gripper is among them."""
        if thing not in self._stacks:
            stack = [thing]
            while (support := self.supports.get(stack[-1])) and support not in stack:
                stack.append(support)
            self._stacks[thing] = tuple(name for name in stack[1:] if name not in self.grippers)
        return self._stacks[thing]

    def upon(self, supports: Iterable[Expr]) -> Names:
        """What rests on or in any of these, at any height."""
        wanted = set(supports)
        return tuple(thing for thing in self.movable if not wanted.isdisjoint(self.under(thing)))

    def contents(self, thing: Expr) -> Names:
        """What goes along when it is moved."""
        return self.upon([thing]) if thing in self.containers and thing not in self.bins else ()

    def floor(self, thing: Expr) -> Expr:
        """The furniture under it; empty if there is none."""
        return next((name for name in self.under(thing)[-1:] if name in self.fixed), "")

    def footing(self, thing: Expr) -> Expr:
        """The surface on which it, its stack or a bin stands; empty if it is held or in a bin."""
        if thing in self.bins and (own := self.footprints.get(thing)):
            tops = (it for it in self.surfaces if it in self.footprints)
            return next((it for it in tops if self.footprints[it].inset(own.centre) > 0), "")
        return self.floor(thing) if self.floor(thing) in self.surfaces else ""

    def satisfies(self, goal: Expr) -> bool:
        """Whether a fact, or each fact of an `(and …)`, is true."""
        return all(map(self._holds, conjuncts(goal)))

    def suggests(self, fact: Expr) -> bool:
        """Whether a person might say that a lateral fact holds, if only loosely."""
        footprints = [self.footprints.get(name) for name in fact[1:]]
        if self._holds(fact) or None in footprints:
            return self._holds(fact)
        if len({name in self.fixed for name in fact[1:]}) > 1 and fact[0] != "between":
            # A thing is beside a bin or left of a stool only if it is not on or in it.
            mark = fact[2] if fact[2] in self.fixed else fact[1]
            if mark in self.under(fact[1]) + self.under(fact[2]) or fact[1] in self.fixed:
                return False
        stacked = any(set(fact[1:]).intersection(self.under(name)) for name in fact[1:])
        loosely = relation_of(fact).loosely
        assert loosely
        return bool(loosely(*footprints) > 0) and not (stacked and fact[0] != "sharing")

    @cached_property
    def adjacencies(self) -> tuple[Expr, ...]:
        """The further facts that hold of things that are beside each other, such as `left-of`."""
        pairs = [fact[1:] for fact in self.lateral if fact[0] == "beside"]
        return tuple(filter(self._holds, ((name, *pair) for name in DIRECTIONS for pair in pairs)))

    def absence(self, name: Expr) -> str:
        """A clause if there is no such thing, else empty."""
        if name in self.supports or name in self.fixed:
            return ""
        return self.misnomer(name) or f"I see no {spell(name)}"

    def misnomer(self, name: Expr) -> str:
        """A clause if no thing could be called that, else empty."""
        return "" if self._can_be_called(name) else f"'{write(name)}' is not the name of a thing"

    def refusal(self, operator: Expr) -> str:
        """Why the operator cannot be applied, as a clause; empty if it can."""
        if self.skillset.offers(operator):
            return self.skillset.obstacle(self, operator)
        if handling := handling_of(operator):
            return handling.refusal(self, operator) or closure(self, ("pick", operator[1]))
        if not is_step(operator):
            return f"I do not know how to do {write(operator)}"
        return SKILLS[str(operator[0])].obstacle(self, operator[1]) or closure(self, operator)

    def apply(self, operator: Expr) -> Self:
        """The world after a step. Raises RefusalError."""
        if reason := self.refusal(operator):
            raise RefusalError(reason)
        if self.skillset.offers(operator):
            changes = self.skillset.effects(self, operator)
            return replace(self, states=states_after(self.states, changes))
        if handling := handling_of(operator):
            return cast(Self, handling.effect(self, operator))
        return self.after(effect_of(operator))

    def without(self, thing: Expr) -> Self:
        """Once a thing that bears nothing but its contents has been taken away."""
        gone = {thing, *self.contents(thing)}
        return replace(
            self,
            supports={name: on for name, on in self.supports.items() if name not in gone},
            containers=self.containers - gone,
            lateral=tuple(fact for fact in self.lateral if thing not in fact[1:]),
            things={name: it for name, it in self.things.items() if name not in gone},
        )

    def after(self, fact: Expr) -> Self:
        """The world once one thing has been moved to make the fact true, by whatever steps."""
        if is_state(fact):
            return replace(self, states=states_after(self.states, [fact]))
        thing = moved_in(fact)
        if thing == "nothing":
            return self
        lateral = tuple(old for old in self.lateral if thing not in old[1:])
        if fact[0] == "holding":
            free = (it for it in self.grippers if self.loads.get(it, thing) == thing)
            support = next(free, self.grippers[0])
        elif is_lateral(fact):
            support = self.footing(fact[2]) or self.supports.get(fact[2], fact[2])
            lateral += tuple(dict.fromkeys((fact, converse_of(fact))))
        else:
            support = fact[2]
        things = self.things
        for it in (thing, *self.contents(thing)):
            if it in things and things[it].position:
                things = {**things, it: things[it].model_copy(update={"position": None})}
        supports = {**self.supports, thing: support}
        return replace(self, supports=supports, lateral=lateral, things=things)

    def renamed(self, names: Mapping[Expr, Expr]) -> Self:
        def new(name: Expr) -> Expr:
            return names.get(name, name)

        return replace(
            self,
            supports={new(thing): new(support) for thing, support in self.supports.items()},
            fixed=tuple(map(new, self.fixed)),
            containers=frozenset(map(new, self.containers)),
            lateral=tuple((fact[0], *map(new, fact[1:])) for fact in self.lateral),
            states=tuple((atom[0], *map(new, atom[1:])) for atom in self.states),
            things={
                new(name): thing.model_copy(update={"name": new(name)}) if name in names else thing
                for name, thing in self.things.items()
            },
        )

    @cached_property
    def _stacks(self) -> dict[Expr, Names]:
        return {}

    @cached_property
    def _lateral(self) -> frozenset[Expr]:
        return frozenset(self.lateral)

    @cached_property
    def _by_id(self) -> Mapping[Expr, Expr]:
        return {self[name].id: name for name in self.names}

    def _holds(self, fact: Expr) -> bool:
        match fact:
            case _ if is_state(fact):
                return (fact[1] in self.states) == (fact[0] == IS)
            case ("holding", "i", thing):
                return thing in self.held
            case ("on" | "in", "nothing", support):
                there = support in self.grippers or not self.absence(support)
                return there and support not in self.loads
            case ("on" | "in", thing, _):
                return self.whereabouts(thing) == fact
        if fact in self._lateral:
            return True
        # Perception has the last word on what is beside what.
        if not is_lateral(fact) or (fact[0] == "beside" and fact[2] not in self.bins):
            return False
        floors = set(map(self.footing, fact[1:]))
        footprints = [self.footprints.get(name) for name in fact[1:]]
        slack = relation_of(fact).slack
        assert slack
        level = len(floors) == 1 and floors <= set(self.surfaces)
        return level and None not in footprints and bool(slack(*footprints) > 0)

    def _can_be_called(self, name: Expr) -> bool:
        return is_name(name) and name not in self.grippers and name != "nothing"
