"""Terms: the ways in which a task's goal picks out things, in the scene that the task starts from.

The terms, with T and U for any term:

    (slot I)  (member I K N)      the things in the call's I-th slot; the K-th of the N named there
    (named NAME)  (described D)   one particular thing; whatever fits a description
    everything  stacked  held     the movable things; those in a stack; those in a gripper
    each                          the thing whose place is being worked out
    (next I K N)                  the one named K after `each` among those N, going round
    (upon T)  (around T)          what is on or in T, at any height; what is beside it
    (place T)  (furniture T)      what T rests on; the furniture under it
    (opposite T)  (matching T)    the one other surface; the furniture of T's colour
    (kind NOUN T)  (colour C T)   those of T with that property
    (like kind|colour T)          the things that share that property with T
    (most COMPARISON T)           the smallest of T, the top one and so on
    (except T U)
"""

from collections.abc import Iterable
from functools import cached_property

from sal_ros.innerese import Expr, spell
from sal_ros.language import Scene, matches
from sal_ros.language.lexicon import COLOURS
from sal_ros.language.spatial import compared
from sal_ros.messages.perception import Thing

Ids = tuple[str, ...]
Arguments = tuple[tuple[Ids, ...], ...]
"""For each slot, the things of each noun phrase in it: "the jug and the blocks" has two."""


class Setting:
    """A scene, and the things that a task was called with. Things go by their ids."""

    def __init__(self, scene: Scene, arguments: Arguments = ()) -> None:
        self.scene = scene
        self.arguments = arguments
        self.things = {thing.id: thing for thing in scene.things}
        self.movable = _ids(scene.movable)
        self.held = _ids(scene.held)
        self.below = {thing.id: _ids(scene.below(thing)) for thing in scene.movable}
        self._denoted: dict[tuple[Expr, str], Ids] = {}

    @cached_property
    def surfaces(self) -> Ids:
        return _ids(thing for thing in self.scene.things if thing.fixed and not thing.container)

    def under(self, thing: str) -> Ids:
        """What it rests on, and so on down to the first furniture; nothing if it is held."""
        stack = self.below.get(thing, ())
        return stack[: 1 + sum(support in self.below for support in stack)]

    def upon(self, supports: Iterable[str]) -> Ids:
        wanted = set(supports)
        return tuple(thing for thing in self.movable if wanted.intersection(self.under(thing)))

    def beside(self, one: str, other: str) -> bool:
        return ("beside", self.things[one].name, self.things[other].name) in self.scene.facts

    def members(self, slot: int) -> tuple[Ids, ...]:
        """The slot's noun phrases or, if it has only one, that one's things."""
        groups = self.arguments[slot]
        return groups if groups[1:] else tuple((thing,) for thing in groups[0])

    def property_of(self, which: Expr, thing: str) -> str:
        """Its `kind` or its `colour`; empty if it has none."""
        words = spell(self.things[thing].name).split()
        if which == "kind":
            nouns = [word for word in words if len(word) > 1 and not word.isdigit()]
            return nouns[-1] if nouns and self.things[thing].known else ""
        return next((word for word in words if (word,) in COLOURS), self.things[thing].colour)

    def denote(self, term: Expr, each: str = "") -> Ids:
        """The things that the term stands for, which may be none."""
        if (term, each) not in self._denoted:
            self._denoted[term, each] = self._denote(term, each)
        return self._denoted[term, each]

    def _denote(self, term: Expr, each: str) -> Ids:
        match term:
            case "everything":
                return self.movable
            case "held":
                return self.held
            case "stacked":
                raised = {thing for thing in self.movable if self.under(thing)[1:]}
                bases = {self.under(thing)[0] for thing in raised}
                return tuple(thing for thing in self.movable if thing in raised | bases)
            case "each":
                return (each,) * bool(each)
            case str():
                return ()
            case ("slot", str(slot)):
                return tuple(dict.fromkeys(t for ids in self.arguments[int(slot)] for t in ids))
            case ("member", str(slot), str(at), str(count)):
                members = self.members(int(slot))
                return members[int(at)] if len(members) == int(count) else ()
            case ("next", str(slot), str(step), str(count)):
                members = self.members(int(slot))
                if len(members) != int(count) or (each,) not in members:
                    return ()
                return members[(members.index((each,)) + int(step)) % len(members)]
            case ("named", name):
                return _ids(filter(None, [self.scene.named(name)]))
            case ("described", description):
                return _ids(matches(description, self.scene))
            case ("except", whole, part):
                return tuple(t for t in self.denote(whole) if t not in self.denote(part))
        return self._derive(term[:-1], self.denote(term[-1], each), each)

    def _derive(self, function: Expr, things: Ids, each: str) -> Ids:
        match function, things:
            case ("upon",), _:
                return self.upon(things)
            case ("kind" | "colour" as which, value), _:
                return tuple(t for t in things if self.property_of(which, t) == value)
            case ("most", str(comparison)), [_, *_]:
                best = compared(self.scene.with_ids(things), comparison, self.scene)
                return () if best[1:] else _ids(best)
            case ("around",), [thing]:
                return tuple(other for other in self.movable if self.beside(other, thing))
            case ("place",), [thing]:
                # For the thing that is under it, its place is on top of it.
                return (thing,) if self.under(thing)[:1] == (each,) else self.under(thing)[:1]
            case ("furniture",), _:
                bases = {base for thing in things for base in self.under(thing)[-1:]}
                return () if len(bases) > 1 else tuple(bases)
            case ("opposite",), [thing]:
                others = set(self.surfaces) - {thing, *self.under(thing)}
                return () if len(others) > 1 else tuple(others)
            case ("matching",), [thing] if colour := self.property_of("colour", thing):
                fixed = (other for other in self.things if other not in self.below)
                return tuple(t for t in fixed if self.property_of("colour", t) == colour)
            case ("like", which), [thing] if value := self.property_of(which, thing):
                return tuple(t for t in self.movable if self.property_of(which, t) == value)
        return ()


def _ids(things: Iterable[Thing]) -> Ids:
    return tuple(thing.id for thing in things)
