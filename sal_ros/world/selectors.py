"""Selectors: the one way to say which things, in orders, questions, rules and tasks.

    WORDS                    those that the words describe: `cup`, `(all red blocks)`, `it`
    (# ID...)                these very things, whatever they are called by then
    (@ WORDS...)             the thing that has or had this name, in this run or any other
    ($ I)  ($ I K N)         the I-th argument of a task; the K-th of the N things named in it
    (> I K N)                the one named K after `each` among those N, going round
    each                     the thing whose place is being worked out
    (that SELECTOR NOTE...)  those of which each note holds

A note is `(RELATION MARK...)` for any relation, or one of the entries of `_NOTES`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from sal_ros.innerese import Expr, spell
from sal_ros.world.comparisons import SIZES, compared, nearest
from sal_ros.world.naming import COUNTS, by_comparisons, by_words, is_plural, words_in
from sal_ros.world.relations import RELATIONS
from sal_ros.world.state import World
from sal_ros.world.things import Names

Selector = Expr
Arguments = tuple[tuple[tuple[str, ...], ...], ...]
"""For each slot of a task, the ids for each noun phrase in it: "the jug and the blocks" has two."""

EVERYTHING = "everything"
"""All that can be moved."""
ANYWHERE = "anywhere"
"""Furniture too."""
PRONOUNS = ("it", "them", "there")

_MARKERS = ("#", "@", "$", ">")
_QUANTIFIERS = {"any", "all", "both", "other", *COUNTS}
_QUALITIES = ("side", "is", "part", "kind", "colour", "most", "stacked", "but")
"""The notes whose argument is a word, and not another thing."""
_SUPPORTED = ("on", "in", "from", "at", "above")
_HANDS = ("gripper", "grippers", "hand", "hands")


@dataclass(frozen=True)
class Scope:
    """A world, and what selectors need besides it."""

    world: World
    focus: tuple[str, ...] = ()
    """Ids of the things last spoken of: what "it" and "them" mean."""
    place: str = ""
    """The id of the place last spoken of: what "there" means."""
    arguments: Arguments = ()
    taken: frozenset[str] = frozenset()
    """Ids of the things that a procedure may not pick where any will do."""

    def about(self, things: Names, place: Expr | None = None) -> "Scope":
        """The scope once these have been spoken of."""
        there = self.world[place].id if place else self.place
        return replace(self, focus=self.world.ids(things), place=there)

    def select(self, selector: Selector, each: Expr = "", among: Names | None = None) -> Names:
        """The things that fit, which may be none or more than were meant: see `how_many`."""
        if (key := (selector, each, among)) not in self._selected:
            self._selected[key] = self._select(selector, each, among)
        return self._selected[key]

    def how_many(self, selector: Selector) -> str | int:
        """`one`, `any`, `both`, `all`, or the number that the selector asks for."""
        head = head_of(selector)
        words = words_in(head)
        if head in self.world or words[0] == "@":
            return "one"
        if words[0] in ("all", "them", EVERYTHING, *_MARKERS):
            return "all"
        if count := next((COUNTS[word] for word in words[:-1][:3] if word in COUNTS), 0):
            return count
        if words[0] in ("any", "something", "both"):
            return "both" if words[0] == "both" else "any"
        return (
            "all" if words[-1] in ("rest", "stuff") or is_plural(words[-1], self.world) else "one"
        )

    def members(self, slot: Expr) -> tuple[Names, ...]:
        """The things of each noun phrase in a slot or, if it has only one, each of its things."""
        groups = tuple(map(self.world.with_ids, self.arguments[int(spell(slot))]))
        return groups if groups[1:] else tuple((thing,) for thing in groups[0])

    @cached_property
    def _selected(self) -> dict[tuple[Selector, Expr, Names | None], Names]:
        return {}

    def _select(self, selector: Selector, each: Expr, among: Names | None) -> Names:
        world, head = self.world, head_of(selector)
        found, comparisons = self._by_head(head, each, among)
        for note in notes_of(selector):
            if note[0] in ("side", "is"):
                asked = tuple(word for word in words_in(note[1]) if word not in ("side", "hand"))
                found, more = by_words(asked, found, world)
                comparisons = more + comparisons
            elif note[0] not in ("part", "but"):
                found = self._by_note(found, note, each, self._is_whole(selector))
        found = by_comparisons(found, comparisons, world)
        # The robot's own word for an unknown thing outranks things that have a name of their own.
        # It does not outrank "the second green thing": nobody can see which was numbered first.
        if head in world and [thing for thing in found if not world[thing].known] == [head]:
            return (head,)
        # "All but one" spares what the others may be standing on.
        spared = sum(COUNTS.get(spell(n[1]), 1) for n in notes_of(selector) if n[0] == "but")
        staying = sorted(found, key=lambda thing: -len(world.upon([thing])))[:spared]
        return tuple(thing for thing in found if thing not in staying)

    def _is_whole(self, selector: Selector) -> bool:
        """ "Everything on the stool" and "anything on it" have what is stacked there too."""
        return self.how_many(selector) == "all" or head_of(selector) == "something"

    def _by_head(self, head: Selector, each: Expr, among: Names | None) -> tuple[Names, list[str]]:
        world, words = self.world, words_in(head)
        pool = world.names if among is None else among
        # An unknown thing's name only describes it, and may fit others as well; but among a few
        # that were offered by name, it is the only way to choose that one.
        if head in world and (world[head].known or (among and head in among)):
            return (head,) if head in pool else (), []
        if (meant := self._referred(head, each)) is not None:
            return tuple(thing for thing in meant if thing in pool), []
        if words[-1] == "else" and words[1:]:
            words = ("other", *words[:-1])
        elif words[-1] == "rest":
            words = ("other", "things")
        while len(words) > 1 and words[0] in _QUANTIFIERS:
            if words[0] in COUNTS and words[1].endswith(("est", "most")):
                break  # "the two biggest" counts along an order.
            if words[0] == "other":
                pool = tuple(thing for thing in pool if world[thing].id not in self.focus)
            words = words[1:]
        return by_words(words, pool, world)

    def _referred(self, head: Selector, each: Expr) -> Names | None:
        """The things of a head that points at them rather than describes them."""
        world = self.world
        match head:
            case ("#", *ids):
                return world.with_ids(ids)
            case ("@", *words):
                name = words[0] if len(words) == 1 else tuple(words)
                once = tuple(thing for thing in world.names if name in world[thing].aliases[:1])
                return once[:1] or ((name,) if name in world else _renamed(name, world))
            case ("$", slot):
                return tuple(dict.fromkeys(it for things in self.members(slot) for it in things))
            case ("$" | ">" as marker, slot, str(at), str(count)):
                members = self.members(slot)
                if len(members) != int(count) or (marker == ">" and (each,) not in members):
                    return ()
                start = members.index((each,)) if marker == ">" else 0
                return members[(start + int(at)) % len(members)]
            case "each":
                return (each,) if each else ()
            case "anywhere":
                return world.names
            case "there":
                return world.with_ids([self.place])
            case "it" | "them":
                meant = world.with_ids(self.focus)
                # Two things that are held were picked up one after the other.
                both = head == "them" and set(meant) < set(world.held)
                return world.held if both or not meant else meant
        return None if head in world else _renamed(head, world) or None

    def _by_note(self, things: Names, note: Expr, each: Expr, whole: bool) -> Names:
        world, kind = self.world, spell(note[0])
        if kind in _QUALITIES:
            return _NOTES[kind](things, tuple(note[1:]), world, each)
        if note[-1] == "you":
            comparison = {"nearest": "near", "beside": "near", "farthest": "far"}.get(kind)
            if comparison:
                return compared(things, comparison, world)
            return things if kind == "front-of" else ()
        if _is_robot(note[-1]):
            sides = {"left", "right"}.intersection(words_in(note[-1]))
            held = (thing for thing in things if thing in world.held and kind in _SUPPORTED)
            return tuple(it for it in held if sides <= set(words_in(world.supports[it])))
        marks = [self.select(landmark, each) for landmark in note[1:]]
        if kind in _SUPPORTED:
            # "The block on the stool" touches it, if any does; "all on the stool" has stacks too.
            direct = tuple(thing for thing in things if world.supports.get(thing) in marks[0])
            stacked = tuple(thing for thing in things if thing in world.upon(marks[0]))
            return stacked if whole else direct or stacked
        if kind in RELATIONS:
            return _related(things, kind, marks, world, whole)
        others = tuple(mark for found in marks for mark in found)
        return _NOTES[kind](things, others, world, each) if kind in _NOTES else ()


def pinned(things: Names, world: World) -> Selector:
    return ("#", *world.ids(things))


def named(name: Expr) -> Selector:
    return ("@", *words_in(name))


def that(selector: Selector, *notes: Expr) -> Selector:
    return ("that", head_of(selector), *notes_of(selector), *notes) if notes else selector


def head_of(selector: Selector) -> Selector:
    return selector[1] if notes_of(selector) else selector


def notes_of(selector: Selector) -> tuple[Expr, ...]:
    return selector[2:] if isinstance(selector, tuple) and selector[0] == "that" else ()


def landmarks_of(selector: Selector) -> Iterator[Selector]:
    """The other things by which it picks out its own."""
    for note in notes_of(selector):
        if note[0] not in _QUALITIES and not _is_robot(note[-1]):
            yield from note[1:]


def is_described(selector: Selector) -> bool:
    """Whether its head is words, rather than something that points at things."""
    return words_in(head_of(selector))[0] not in (*_MARKERS, "each", ANYWHERE)


def rewritten(selector: Selector, change: Callable[[Selector], Selector | None]) -> Selector:
    """With what `change` gives in place of it or, where that is None, of each of its landmarks."""
    if (new := change(selector)) is not None:
        return new
    landmarks = set(landmarks_of(selector))
    notes = (
        (note[0], *(rewritten(it, change) if it in landmarks else it for it in note[1:]))
        for note in notes_of(selector)
    )
    return that(head_of(selector), *notes)


def _renamed(name: Expr, world: World) -> Names:
    """What had this name before it was given another."""
    return tuple(thing for thing in world.names if name in world[thing].aliases)


def _is_robot(landmark: Selector) -> bool:
    return not notes_of(landmark) and words_in(landmark)[-1] in ("you", *_HANDS)


def _related(things: Names, relation: str, marks: list[Names], world: World, whole: bool) -> Names:
    """Those of which it is most clearly true. A `whole` selector takes in the looser ones too."""
    count = RELATIONS[relation].marks
    if len(marks) < count:  # "between the blocks"
        marks = marks[:1] * count
    sets = [it for it in product(*marks[:count]) if len(set(it)) == count]
    facts = [(relation, thing, *it) for thing in things for it in sets if thing not in it]
    loose = list(filter(world.suggests, facts))
    strict = [] if whole and relation != "beside" else list(filter(world.satisfies, loose))
    level = [fact for fact in loose if len(set(map(world.footing, fact[1:]))) == 1]
    return tuple(dict.fromkeys(fact[1] for fact in strict or level or loose))


def _where(things: Names, test: Callable[[Expr], object]) -> Names:
    return tuple(filter(test, things))


def _only(things: Names) -> Names:
    return () if things[1:] else things


def is_stacked(thing: Expr, world: World) -> bool:
    """Whether it stands on another thing, or bears one. To be in a tray is neither."""
    bases = (*world.under(thing)[:1], *([thing] if thing in world.loads else []))
    return any(it not in world.fixed and it not in world.containers for it in bases)


def _under(things: Names, marks: Names, world: World, _: Expr) -> Names:
    direct = _where(things, lambda it: any(world.supports.get(mark) == it for mark in marks))
    lower = {it for mark in marks for it in world.under(mark) if it not in world.fixed}
    return direct or _where(things, lower.__contains__)


def _place_of(_things: Names, marks: Names, world: World, each: Expr) -> Names:
    """For the thing that is under the mark, the mark's place is on top of it."""
    support = world.under(marks[0])[:1] if _only(marks) else ()
    return marks if support == (each,) else support


def _opposite(_things: Names, marks: Names, world: World, _: Expr) -> Names:
    taken = {it for mark in marks for it in (mark, *world.under(mark))}
    return _only(_where(world.surfaces, lambda it: it not in taken)) if _only(marks) else ()


def _like(quality: str) -> Callable[[Names, Names, World, Expr], Names]:
    def alike(things: Names, marks: Names, world: World, _: Expr) -> Names:
        value = getattr(world[marks[0]], quality) if _only(marks) else ""
        return _where(things, lambda it: value and getattr(world[it], quality) == value)

    return alike


def _than(comparison: str) -> Callable[[Names, Names, World, Expr], Names]:
    def beyond(things: Names, marks: Names, world: World, _: Expr) -> Names:
        return _where(
            things,
            lambda it: (
                marks and it not in marks and compared((it, *marks), comparison, world) == (it,)
            ),
        )

    return beyond


def _matching(things: Names, marks: Names, world: World, each: Expr) -> Names:
    return _like("hue")(_where(things, world.fixed.__contains__), marks, world, each)


_NOTES: dict[str, Callable[[Names, Names, World, Expr], Names]] = {
    "kind": lambda things, words, world, _: _where(things, lambda it: world[it].kind in words),
    "colour": lambda things, words, world, _: _where(things, lambda it: world[it].hue in words),
    "most": lambda things, words, world, _: _only(compared(things, spell(words[0]), world)),
    "stacked": lambda things, _, world, __: _where(things, lambda it: is_stacked(it, world)),
    "except": lambda things, marks, *_: _where(things, lambda it: it not in marks),
    "among": lambda things, marks, *_: _where(things, marks.__contains__),
    "under": _under,
    "with": _under,
    "nearest": lambda things, marks, world, _: nearest(things, marks, world) if marks else (),
    "farthest": lambda things, marks, world, _: nearest(things, marks, world, -1) if marks else (),
    "like-kind": _like("kind"),
    "like-colour": _like("hue"),
    "place-of": _place_of,
    "floor-of": lambda _, marks, world, __: _only(tuple({world.floor(it) for it in marks} - {""})),
    "opposite": _opposite,
    "matching": _matching,
    **{f"than-{comparison}": _than(comparison) for comparison in SIZES},
}
"""Each gives the things that fit, from the note's words or marks, the world and `each`."""
