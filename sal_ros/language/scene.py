"""What the robot believes, arranged for finding the things that words refer to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sal_ros.innerese import Expr, spell
from sal_ros.messages.perception import Thing

GRIPPER = "gripper"

Things = tuple[Thing, ...]


def relations(facts: Iterable[Expr]) -> tuple[Expr, ...]:
    """Those of the form `(RELATION THING PLACE)`: a percept may hold any expression."""
    return tuple(fact for fact in facts if isinstance(fact, tuple) and len(fact) == 3 and all(fact))


@dataclass(frozen=True)
class Scene:
    things: Things = ()
    facts: tuple[Expr, ...] = ()
    focus: tuple[str, ...] = ()
    """Ids of the things last spoken of: what "it" and "them" mean."""
    last_place: str = ""
    """The id of the place last spoken of: what "there" means."""
    origins: Mapping[str, str] = field(default_factory=dict)
    """For each thing's id, the id of the furniture that it last stood on or in."""

    @cached_property
    def _supports(self) -> dict[Expr, Expr]:
        placed = (fact for fact in self.facts if len(fact) == 3 and fact[0] in ("on", "in"))
        return {fact[1]: fact[2] for fact in placed}

    @cached_property
    def _by_name(self) -> dict[Expr, Thing]:
        return {thing.name: thing for thing in self.things}

    @cached_property
    def _stacks(self) -> dict[str, tuple[Thing, ...]]:
        stacks = {}
        for thing in self.things:
            names = [thing.name]
            while (support := self._supports.get(names[-1])) and support not in names:
                names.append(support)
            stacks[thing.id] = tuple(filter(None, map(self.named, names[1:])))
        return stacks

    @property
    def names(self) -> tuple[Expr, ...]:
        return tuple(thing.name for thing in self.things)

    @property
    def spelt(self) -> frozenset[tuple[str, ...]]:
        """The names, each as its words."""
        return frozenset(tuple(spell(name).split()) for name in self.names)

    @property
    def movable(self) -> Things:
        return tuple(thing for thing in self.things if not thing.fixed)

    @cached_property
    def held(self) -> Things:
        return tuple(t for t in self.things if self._supports.get(t.name, "")[-1:] == (GRIPPER,))

    def named(self, name: Expr) -> Thing | None:
        return self._by_name.get(name)

    def with_ids(self, ids: Iterable[str]) -> Things:
        return tuple(thing for wanted in ids for thing in self.things if thing.id == wanted)

    def whereabouts(self, thing: Thing) -> Expr | None:
        """The `on` or `in` fact about the thing."""
        return next((f for f in self.facts if f[0] in ("on", "in") and f[1] == thing.name), None)

    def below(self, thing: Thing) -> Things:
        """What it rests on, what that rests on, and so on down."""
        return self._stacks.get(thing.id, ())

    def above(self, thing: Thing) -> Things:
        """What rests on it, at any height."""
        return tuple(other for other in self.movable if thing in self.below(other))

    def seeing(self, things: Things, facts: tuple[Expr, ...]) -> "Scene":
        """The scene after a new percept."""
        things = tuple(thing for thing in things if spell(thing.name).strip())
        seen = replace(self, things=things, facts=relations(facts))
        origins = {thing.id: self.origins.get(thing.id, "") for thing in seen.movable}
        for thing in seen.movable:
            if furniture := [support for support in seen.below(thing) if support.fixed]:
                origins[thing.id] = furniture[0].id
        return replace(seen, origins=origins)

    def about(self, things: Iterable[Thing], place: Thing | None = None) -> "Scene":
        """The scene once these have been spoken of."""
        focus = tuple(thing.id for thing in things)
        return replace(self, focus=focus, last_place=place.id if place else self.last_place)

    def after(self, wanted: Expr) -> "Scene":
        """The scene as a later clause will find it, once this goal fact holds."""
        moved = wanted[2] if wanted[0] == "holding" else wanted[1]
        facts = [f for f in self.facts if f[1] != moved and (f[0], f[-1]) != ("beside", moved)]
        if wanted[0] == "holding":
            facts.append(("on", moved, ("left", GRIPPER)))
        elif wanted[0] == "beside":
            facts += [wanted, ("beside", wanted[2], moved)]
            facts += (
                [("on", moved, self._supports[wanted[2]])] if wanted[2] in self._supports else []
            )
        else:
            facts.append(wanted)
        return replace(self, facts=tuple(facts))
