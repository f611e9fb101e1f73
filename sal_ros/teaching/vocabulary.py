"""The terms worth trying for some lessons, cheapest first among those that mean the same there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sal_ros.innerese import Expr
from sal_ros.teaching.terms import Ids, Setting

DEPTH = 2
MAX_COST = 5.0
SYNONYMS = 4
"""How many terms are kept of those that the lessons cannot tell apart."""

_FUNCTIONS: dict[tuple[str, ...], float] = {
    ("upon",): 1.0,
    ("place",): 0.9,
    ("furniture",): 1.2,
    ("opposite",): 1.5,
    ("around",): 1.8,
    ("matching",): 1.6,
    ("like", "colour"): 1.4,
    ("like", "kind"): 1.5,
    **{("most", which): 1.4 for which in ("small", "big", "top", "bottom")},
    **{("most", which): 2.2 for which in ("tall", "left", "right", "near", "far")},
}
_OF_ONE_THING = ("place", "opposite", "around", "matching", "like")
_SINGULAR = ("slot", "member", "named", "most", "place", "furniture", "opposite", "matching")
_PROPERTIES = {"kind": 1.0, "colour": 1.3}
_EXCEPT = 1.0

Synonyms = dict[tuple[Ids, ...], dict[Expr, float]]
"""For the things meant in each lesson, the terms that mean them, with their costs."""


def terms_for(settings: Sequence[Setting]) -> Synonyms:
    found: Synonyms = defaultdict(dict)

    def admit(candidates: dict[Expr, float]) -> dict[Expr, float]:
        admitted = {}
        for term, cost in sorted(candidates.items(), key=lambda pair: pair[1]):
            denotation = tuple(setting.denote(term) for setting in settings)
            if cost <= MAX_COST and all(denotation) and not _is_idle(term, denotation, settings):
                alike = found[denotation]
                if len(alike) < SYNONYMS or cost < max(alike.values()):
                    alike[term] = admitted[term] = cost
        return admitted

    atoms = latest = admit(dict(_atoms(settings[-1])))
    functions = _FUNCTIONS | {
        (which, value): cost
        for which, cost in _PROPERTIES.items()
        for thing in settings[-1].movable
        if (value := settings[-1].property_of(which, thing))
    }
    for _ in range(DEPTH):
        derived: dict[Expr, float] = {}
        for term, cost in latest.items():
            # What merely happened to be on or like a particular thing is no part of a task.
            if term[0] != "named" or cost < 2:
                derived |= {
                    (*f, term): cost + price
                    for f, price in functions.items()
                    if _applies(f[0], term)
                }
                derived |= {("except", term, a): cost + c + _EXCEPT for a, c in atoms.items()}
        if latest is not atoms:
            sorts = ((term, cost) for term, cost in latest.items() if term[0] in _PROPERTIES)
            derived |= {("except", "everything", t): 1 + c + _EXCEPT for t, c in sorts}
        latest = admit(derived)
    return {
        denotation: dict(sorted(terms.items(), key=lambda pair: pair[1])[:SYNONYMS])
        for denotation, terms in found.items()
    }


def is_singular(term: Expr) -> bool:
    """Whether it is meant to be one thing, unlike "every cup" where there happens to be one."""
    return term == "held" or term[0] in _SINGULAR


def own_places_for(setting: Setting) -> Iterator[tuple[Expr, float]]:
    """The places that depend on `each`, with their costs."""
    yield ("opposite", "each"), 1.9
    yield ("matching", "each"), 1.5
    for slot in range(len(setting.arguments)):
        if (count := len(setting.members(slot))) > 1:
            for step in sorted({1, count - 1}):
                yield ("place", ("next", str(slot), str(step), str(count))), 1.4


def _applies(function: str, term: Expr) -> bool:
    """Some functions are of one thing, and some choose among several. An argument may be either."""
    if term[0] == "except":
        return function == "most"
    if term[0] in ("slot", "member") or function in ("upon", "furniture"):
        return True
    return is_singular(term) == (function in _OF_ONE_THING)


def _atoms(setting: Setting) -> Iterator[tuple[Expr, float]]:
    yield from {"everything": 1.0, "stacked": 1.3, "held": 1.3}.items()
    named: set[str] = set()
    for slot, groups in enumerate(setting.arguments):
        yield ("slot", str(slot)), 0.5
        named.update(thing for things in groups for thing in things)
        count = len(setting.members(slot))
        if groups[1:] or count == 2:
            yield from ((("member", str(slot), str(at), str(count)), 0.6) for at in range(count))
    for key, thing in setting.things.items():
        if key not in named:
            yield ("named", thing.name), 1.5 if thing.fixed else 2.6


def _is_idle(term: Expr, denotation: tuple[Ids, ...], settings: Sequence[Setting]) -> bool:
    """Whether it only restates a part of itself.

    "Every block" is worth trying even where all things are blocks.
    """
    match term:
        case ("except", inner, _) | ("most" | "like", _, inner):
            return denotation == tuple(setting.denote(inner) for setting in settings)
        case ("kind" | "colour", _, inner) if inner != "everything":
            return denotation == tuple(setting.denote(inner) for setting in settings)
    return False
