"""The selectors, here called terms, that are worth trying for some lessons, with their costs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sal_ros.innerese import Expr
from sal_ros.world.selectors import ANYWHERE, EVERYTHING, Scope, head_of, named, notes_of, that
from sal_ros.world.things import Names

DEPTH = 2
MAX_COST = 5.0
SYNONYMS = 4
"""How many terms are kept of those that the lessons cannot tell apart."""

_FUNCTIONS: dict[tuple[str, ...], float] = {
    ("on",): 1.0,
    ("place-of",): 0.9,
    ("floor-of",): 1.2,
    ("opposite",): 1.5,
    ("beside",): 1.8,
    ("matching",): 1.6,
    ("like-colour",): 1.4,
    ("like-kind",): 1.5,
    **{("most", which): 1.4 for which in ("small", "big", "top", "bottom")},
    **{("most", which): 2.2 for which in ("tall", "left", "right", "near", "far")},
}
_OF_ONE_THING = ("place-of", "opposite", "beside", "matching", "like-colour", "like-kind")
_PLACES = ("place-of", "floor-of", "opposite", "matching")
_SINGULAR = ("$", "@", "most", *_PLACES)
_PROPERTIES = {"kind": 1.0, "colour": 1.3}
_EXCEPT = 1.0

STACKED = that(EVERYTHING, ("stacked", "anyhow"))
HELD = that(EVERYTHING, ("on", "gripper"))

Synonyms = dict[tuple[Names, ...], dict[Expr, float]]
"""For the things meant in each lesson, the terms that mean them, with their costs."""


def terms_for(scopes: Sequence[Scope]) -> Synonyms:
    found: Synonyms = defaultdict(dict)

    def admit(candidates: dict[Expr, float]) -> dict[Expr, float]:
        admitted = {}
        for term, cost in sorted(candidates.items(), key=lambda pair: pair[1]):
            denotation = tuple(scope.select(term) for scope in scopes)
            if cost <= MAX_COST and all(denotation) and not _is_idle(term, denotation, scopes):
                alike = found[denotation]
                if len(alike) < SYNONYMS or cost < max(alike.values()):
                    alike[term] = admitted[term] = cost
        return admitted

    atoms = latest = admit(dict(_atoms(scopes[-1])))
    world = scopes[-1].world
    functions = _FUNCTIONS | {
        (which, value): _PROPERTIES[which]
        for thing in map(world.__getitem__, world.movable)
        for which, value in (("kind", thing.kind), ("colour", thing.hue))
        if value
    }
    for _ in range(DEPTH):
        derived: dict[Expr, float] = {}
        for term, cost in latest.items():
            # What merely happened to be on or like a particular thing is no part of a task.
            if form_of(term) != "@" or cost < 2:
                derived |= {
                    applied(f, term): cost + price
                    for f, price in functions.items()
                    if _applies(f[0], term)
                }
                derived |= {that(term, ("except", a)): cost + c + _EXCEPT for a, c in atoms.items()}
        if latest is not atoms:
            sorts = ((term, cost) for term, cost in latest.items() if form_of(term) in _PROPERTIES)
            derived |= {that(EVERYTHING, ("except", t)): 1 + c + _EXCEPT for t, c in sorts}
        latest = admit(derived)
    return {
        denotation: dict(sorted(terms.items(), key=lambda pair: pair[1])[:SYNONYMS])
        for denotation, terms in found.items()
    }


def applied(function: tuple[str, ...], term: Expr) -> Expr:
    """Those of the term's things that have a property, or the things that it leads to."""
    if function[1:]:
        return that(term, function)
    return that(ANYWHERE if function[0] in _PLACES else EVERYTHING, (*function, term))


def form_of(term: Expr) -> Expr:
    """The function that was applied last, or else the kind of its head."""
    if term in (STACKED, HELD):
        return term
    return notes_of(term)[-1][0] if notes_of(term) else term if isinstance(term, str) else term[0]


def is_singular(term: Expr) -> bool:
    """Whether it is meant to be one thing, unlike "every cup" where there happens to be one."""
    return term == HELD or form_of(term) in _SINGULAR


def own_places_for(scope: Scope) -> Iterator[tuple[Expr, float]]:
    """The places that depend on `each`, with their costs."""
    yield applied(("opposite",), "each"), 1.9
    yield applied(("matching",), "each"), 1.5
    for slot in range(len(scope.arguments)):
        if (count := len(scope.members(str(slot)))) > 1:
            for step in sorted({1, count - 1}):
                yield applied(("place-of",), (">", str(slot), str(step), str(count))), 1.4


def _applies(function: str, term: Expr) -> bool:
    """Some functions are of one thing, and some choose among several. An argument may be either."""
    if form_of(term) == "except":
        return function == "most"
    if form_of(term) == "$" or function in ("on", "floor-of"):
        return True
    return is_singular(term) == (function in _OF_ONE_THING)


def _atoms(scope: Scope) -> Iterator[tuple[Expr, float]]:
    yield from {EVERYTHING: 1.0, STACKED: 1.3, HELD: 1.3}.items()
    given: set[str] = set()
    for slot, groups in enumerate(scope.arguments):
        yield ("$", str(slot)), 0.5
        given.update(thing for things in groups for thing in things)
        count = len(scope.members(str(slot)))
        if groups[1:] or count == 2:
            yield from ((("$", str(slot), str(at), str(count)), 0.6) for at in range(count))
    for thing in map(scope.world.__getitem__, scope.world.names):
        if thing.id not in given:
            yield named((*thing.aliases, thing.name)[0]), 1.5 if thing.fixed else 2.6


def _is_idle(term: Expr, denotation: tuple[Names, ...], scopes: Sequence[Scope]) -> bool:
    """Whether it only restates a part of itself.

    "Every block" is worth trying even where all things are blocks.
    """
    form, notes = form_of(term), notes_of(term)
    if form in ("like-kind", "like-colour"):
        inner = notes[-1][1]
    elif form in ("except", "most", *_PROPERTIES):
        inner = that(head_of(term), *notes[:-1])
    else:
        return False
    restates = denotation == tuple(scope.select(inner) for scope in scopes)
    return restates and not (form in _PROPERTIES and inner == EVERYTHING)
