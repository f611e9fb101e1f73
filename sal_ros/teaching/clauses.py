"""Clauses: what a task's goal says of its terms. A goal is one clause, or `(and ...)` of several.

    (at S T)  (beside S T)   each of S is on or in T, or beside it; T may speak of `each`
    (holding S)
    (clear T)  (off S T)     nothing is on or in T; none of S is
    (flat S)                 each of S stands on furniture
    (tower S ORDER BASE)     S are one stack, on the term BASE or `anywhere`

An ORDER, from the bottom up, is `any`, `big` or `small` first, as `named`, `backwards` from that,
the `same` as before or `inverted`.
"""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.language import LanguageError, english
from sal_ros.teaching.telling import Teller
from sal_ros.teaching.terms import Ids, Setting

ORDERS = ("any", "big", "small", "named", "backwards", "same", "inverted")

Allowed = Callable[[Expr], bool]
"""Whether the standing rules let the robot bring a fact about."""


def holds(clause: Expr, before: Setting, after: Setting) -> bool:
    """Whether a task that began in one setting has met the clause in the other."""
    things = before.denote(clause[1])
    match clause:
        case ("at" | "beside" as relation, _, target):
            return all(_is_at(relation, t, target, things, before, after) for t in things)
        case ("holding", _):
            return set(things) <= set(after.held)
        case ("clear", _):
            return not after.upon(things)
        case ("off", _, target):
            return set(things).isdisjoint(after.upon(before.denote(target)))
        case ("flat", _):
            return all(len(after.under(thing)) == 1 for thing in things)
        case ("tower", _, order, base):
            built = _stacked(things, after)
            if not built or (order in ("same", "inverted") and not _stacked(things, before)):
                return False
            based = base == "anywhere" or after.under(built[0])[:1] == before.denote(base)
            ranks = _ranks(things, order, before)
            rising = all(ranks[lower] <= ranks[upper] for lower, upper in pairwise(built))
            return based and rising and (order == "any" or len(set(ranks.values())) > 1)
    return False


def facts_for(goal: Expr, setting: Setting, teller: Teller, allowed: Allowed) -> list[Expr]:
    """Facts that would meet the goal here. Raises LanguageError if a term picks out nothing.

    Where the goal leaves a choice, it is the one that moves least and keeps the standing rules.
    """
    grounder = _Grounder(setting, teller, allowed)
    return list(dict.fromkeys(f for clause in conjuncts(goal) for f in grounder.facts(clause)))


def setting_down(things: Ids, goal: Expr, setting: Setting, allowed: Allowed) -> list[Expr]:
    """Facts that put these things down, anywhere that the goal does not want cleared."""
    cleared = (clause[-1] for clause in conjuncts(goal) if clause[0] in ("clear", "off"))
    barred = tuple(place for term in cleared for place in setting.denote(term))
    return [_Grounder(setting, Teller(()), allowed).down(thing, barred) for thing in things]


def _is_at(
    relation: Expr, thing: str, target: Expr, things: Ids, before: Setting, after: Setting
) -> bool:
    if len(places := before.denote(target, thing)) != 1:
        return False
    if places == (thing,):
        return len(things) > 1
    if relation == "beside":
        return after.beside(thing, places[0])
    unmoved = after.under(thing) == before.under(thing)
    return after.under(thing)[:1] == places or (
        unmoved and _is_among(thing, target, things, before)
    )


def _is_among(thing: str, target: Expr, things: Ids, setting: Setting) -> bool:
    """One of several things is "on the stool" even if it stands on another there."""
    exact = len(things) == 1 or target[0] == "place"
    return not exact and setting.under(thing)[-1:] == setting.denote(target, thing)


def _stacked(things: Ids, setting: Setting) -> Ids:
    """The things from the bottom up if they are one stack, and otherwise none."""
    built = tuple(sorted(things, key=lambda thing: len(setting.under(thing))))
    whole = built[1:] and all(
        setting.under(upper)[:1] == (lower,) for lower, upper in pairwise(built)
    )
    return built if whole else ()


def _ranks(things: Ids, order: Expr, setting: Setting) -> dict[str, float]:
    """Lower for a thing that goes lower in a tower."""
    sign = {"any": 0, "big": -1, "backwards": -1, "inverted": -1}.get(spell(order), 1)
    if order in ("big", "small"):
        return {t: sign * round(math.prod(setting.things[t].size or (0.0,)), 9) for t in things}
    if order in ("same", "inverted"):
        return {thing: sign * len(setting.under(thing)) for thing in things}
    return {thing: sign * at for at, thing in enumerate(things)}


class _Grounder:
    def __init__(self, setting: Setting, teller: Teller, allowed: Allowed) -> None:
        self._setting = setting
        self._teller = teller
        self._allowed = allowed

    def facts(self, clause: Expr) -> Iterator[Expr]:
        setting = self._setting
        things = setting.denote(clause[1])
        if clause[0] == "clear":
            yield from (fact for place in self._some(clause[1]) for fact in self._clearing(place))
            return
        if fixed := [setting.things[thing] for thing in things if thing not in setting.movable]:
            raise LanguageError(f"I cannot move {english.names(fixed)}.")
        match clause:
            case ("at" | "beside" as relation, subject, target):
                for thing in self._some(subject):
                    place = self._one(target, thing)
                    if relation == "beside" and place != thing:
                        yield ("beside", setting.things[thing].name, setting.things[place].name)
                    elif place != thing:
                        settled = _is_among(thing, target, things, setting)
                        yield self._put(thing, setting.under(thing)[0] if settled else place)
            case ("holding", subject):
                yield from (("holding", "i", setting.things[t].name) for t in self._some(subject))
            case ("off", _, target):
                places = self._some(target)
                yield from (self.down(t, places) for t in things if t in setting.upon(places))
            case ("flat", _):
                yield from (self.down(thing, ()) for thing in things)
            case ("tower", subject, order, base):
                yield from self._tower(subject, order, base)

    def _tower(self, subject: Expr, order: Expr, base: Expr) -> Iterator[Expr]:
        under: Ids = () if base == "anywhere" else (self._one(base),)
        things = tuple(thing for thing in self._some(subject) if thing not in under)
        ranks = _ranks(things, order, self._setting)
        built = sorted(self._handiest(things), key=ranks.__getitem__)
        if not built[1:]:
            raise LanguageError("For a tower I need at least two things.")
        if order in ("same", "inverted") and not _stacked(things, self._setting):
            raise LanguageError("For that I need the things to be in one stack to begin with.")
        footing = self._setting.under(built[0])
        if not under and footing and set(footing).isdisjoint(things):
            under = footing[:1]
        yield self._put(built[0], under[0]) if under else self.down(built[0], ())
        yield from (self._put(upper, lower) for lower, upper in pairwise(built))

    def _handiest(self, things: Ids) -> Ids:
        """What must stay goes under, what can bear nothing on top, and stacks stay as they are."""
        setting = self._setting

        def rank(key: str) -> tuple[object, ...]:
            thing, under = setting.things[key], setting.under(key)
            bears = any(self._allowed(self._put(other, key)) for other in things if other != key)
            root = under[-2] if under[1:] else key
            width = min((setting.things[root].size or (0.0, 0.0))[:2])
            free = self._allowed(("holding", "i", thing.name))
            stack = (-len(setting.upon([root])), -width, root, len(under))
            return free, not (bears and thing.flat), key in setting.held, *stack

        return tuple(sorted(things, key=rank))

    def _clearing(self, place: str) -> Iterator[Expr]:
        """SAL chooses where things go, unless that is out of a bin or into one."""
        thing = self._setting.things[place]
        ways = [self.down(load, (place,)) for load in self._setting.upon([place])]
        if thing.container or any(way[0] == "in" and thing.fixed for way in ways):
            yield from ways
        else:
            yield ("on", "nothing", thing.name)

    def down(self, thing: str, barred: Ids) -> Expr:
        """On its own furniture if that will do, and otherwise on other."""
        setting = self._setting
        bins = (key for key, other in setting.things.items() if other.container)
        places = (*setting.under(thing)[-1:], *setting.surfaces, *bins)
        if not (facts := [self._put(thing, place) for place in places if place not in barred]):
            raise LanguageError("I see nowhere else to put things.")
        return next(filter(self._allowed, facts), facts[0])

    def _put(self, thing: str, place: str) -> Expr:
        target = self._setting.things[place]
        return ("in" if target.container else "on", self._setting.things[thing].name, target.name)

    def _some(self, term: Expr, each: str = "") -> Ids:
        if found := self._setting.denote(term, each):
            return found
        raise LanguageError(f"For that I need {self._teller.term(term)}, and I find none.")

    def _one(self, term: Expr, each: str = "") -> str:
        first, *others = self._some(term, each)
        if others:
            raise LanguageError(f"For that I need {self._teller.term(term)}, and I find several.")
        return first
