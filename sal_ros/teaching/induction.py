"""From the states before and after some lessons to the simplest goals that explain them.

A goal explains a lesson if it holds afterwards, speaks of every argument, and accounts for every
thing that moved: as its subject, or as having been in the way. Costs are lengths of description.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations, product

from sal_ros.innerese import Expr, conjoin, constituents, spell
from sal_ros.teaching.vocabulary import (
    Synonyms,
    applied,
    form_of,
    is_singular,
    own_places_for,
    terms_for,
)
from sal_ros.world.actions import things_in
from sal_ros.world.goals import ORDERS, is_met, states_for
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import ANYWHERE, EVERYTHING, Scope
from sal_ros.world.state import World
from sal_ros.world.things import Names

MAX_COST = 17.0
"""Enough for three particular things in particular places; more would only list what happened."""
MAX_CLAUSES = 4
RIVALS = 4
"""How many clauses are kept of those that account for the same moves."""
BEAM = 200

_CLAUSE_COSTS = {"at": 1.0, "holding": 1.0, "clear": 1.0, "flat": 1.4, "off": 1.8}
_ORDER_COSTS = {"any": 0.0, "named": 0.9, "backwards": 0.9, "same": 0.3, "inverted": 0.3}
_LATERAL = 0.9
_BY_SIZE = 1.3
_TOWER = 1.0
_IN_THE_WAY = 0.3
_COINCIDENCE = 0.4
"""For each bit of a lesson that the goal leaves to chance."""

_Moves = frozenset[tuple[int, Expr]]
"""Things that moved, each with the number of its lesson."""


@dataclass(frozen=True)
class Example:
    """One lesson."""

    before: Scope
    after: World
    adjoined: Mapping[Expr, Expr] = field(default_factory=dict)
    """The relation in which each of some things was put by others. Most end up so by chance."""
    stated: tuple[Expr, ...] = ()
    """The states of a lab's own predicates that were asked for. Each counts as a move."""

    @cached_property
    def moved(self) -> frozenset[Expr]:
        before, after = self.before.world, self.after
        shifted = (it for it in before.movable if _stack(it, before) != _stack(it, after))
        return frozenset((*self.adjoined, *shifted, *self.stated))


@dataclass(frozen=True)
class _Account:
    """Some clauses, and what they account for."""

    clauses: frozenset[Expr] = frozenset()
    cost: float = 0.0
    subjects: _Moves = frozenset()
    obstacles: _Moves = frozenset()
    arguments: frozenset[Expr] = frozenset()

    def plus(self, other: "_Account") -> "_Account":
        return _Account(
            self.clauses | other.clauses,
            self.cost + other.cost,
            self.subjects | other.subjects,
            self.obstacles | other.obstacles,
            self.arguments | other.arguments,
        )


def induce(examples: Sequence[Example]) -> list[Expr]:
    """The goals that explain all the lessons, simplest first. There may be none."""
    moves = [
        (at, thing)
        for at, example in enumerate(examples)
        for thing in sorted(example.moved, key=spell)
    ]
    # The robot frees its grippers unasked.
    moves = [(at, thing) for at, thing in moves if not _is_set_aside(thing, examples[at])] or moves
    rivals = defaultdict(list)
    for account in sorted(_accounts(examples), key=_simplicity):
        rivals[account.subjects, account.obstacles, account.arguments].append(account)
    singles = [account for alike in rivals.values() for account in alike[:RIVALS]]
    complete: dict[Expr, float] = {}
    partial = [_Account()] * bool(moves)
    for _ in range(MAX_CLAUSES):
        grown = {new.clauses: new for old in partial for new in _grown(old, singles, moves)}
        partial = []
        for account in sorted(grown.values(), key=_simplicity):
            if not (account.subjects | account.obstacles).issuperset(moves):
                partial.append(account)
            elif _uses_every_argument(account.arguments, examples[-1].before):
                cleared = len(account.obstacles - account.subjects) / len(examples)
                goal = conjoin(sorted(account.clauses, key=repr))
                complete[goal] = account.cost + _IN_THE_WAY * cleared
        partial = sorted(partial, key=lambda account: account.cost / len(account.subjects))[:BEAM]
    return sorted(complete, key=complete.__getitem__)


def _simplicity(account: _Account) -> tuple[float, list[str]]:
    return account.cost, sorted(map(repr, account.clauses))


def _grown(
    account: _Account, singles: Iterable[_Account], moves: Sequence[tuple[int, Expr]]
) -> Iterator[_Account]:
    """The account with each clause that deals with the first move that it does not."""
    move = next(m for m in moves if m not in account.subjects and m not in account.obstacles)
    for single in singles:
        fits = account.cost + single.cost <= MAX_COST and not account.subjects & single.subjects
        if fits and (move in single.subjects or move in single.obstacles):
            yield account.plus(single)


def _uses_every_argument(used: frozenset[Expr], scope: Scope) -> bool:
    for slot in map(str, range(len(scope.arguments))):
        members = [term for term in used if term[:2] == ("$", slot) and term[2:]]
        if ("$", slot) not in used and not (members and str(len(members)) == members[0][3]):
            return False
    return True


def _accounts(examples: Sequence[Example]) -> Iterator[_Account]:
    """An account for each clause that holds after every lesson, and deals with some move."""
    synonyms = terms_for([example.before for example in examples])
    own_places = dict(own_places_for(examples[-1].before))
    places: dict[Expr, float] = {}
    for denotation, terms in synonyms.items():
        if all(len(things) == 1 for things in denotation):
            places |= {term: cost for term, cost in terms.items() if is_singular(term)}
    yield from _state_accounts(examples, synonyms, places)
    for denotation, terms in synonyms.items():
        first = next(iter(terms))
        for (head, *rest), cost in _predicates(denotation, places, own_places, examples):
            clause = (head, first, *rest)
            if not all(is_met(clause, example.before, example.after) for example in examples):
                continue
            subjects, obstacles, chance = _explained(clause, examples)
            for term, price in terms.items() if subjects else ():
                stated = (head, term, *rest)
                total = cost + price + chance + _oddity(stated, examples[-1].before)
                used = frozenset(p for p in constituents(stated) if p[0] == "$" and p[1:])
                if total <= MAX_COST:
                    yield _Account(frozenset([stated]), total, subjects, obstacles, used)


def _oddity(clause: Expr, scope: Scope) -> float:
    """The cost of a clause that is true of a lesson but an unlikely thing to mean."""
    subject = clause[1]
    is_slot = form_of(subject) == "$" and not subject[2:]
    # "The jug and the tire" has an order of its own, and "the blocks" has none.
    listed = is_slot and len(scope.arguments[int(spell(subject[1]))]) > 1
    match clause:
        case ("tower", _, "named" | "backwards", _) if not listed:
            return math.inf
        case ("tower", _, "any", _):
            return float(listed)
        case ("off", _, place) if form_of(place) not in ("$", "@"):
            return math.inf
        case ("off", _, place) if subject in (EVERYTHING, applied(("on",), place)):
            return math.inf  # `clear` says the same.
        case ("at", _, ("that", _, ("place-of", (">", slot, _, _)))) if subject != ("$", slot):
            return math.inf
        case (_, ("$", slot), ("$", same, _, _)) if slot == same:
            return 1.0
        case ("clear", _):  # Any move empties some place.
            return 0.0 if is_slot else 1.5 if form_of(subject) == "place-of" else 1.0
    return 0.0


def _predicates(
    denotation: Sequence[Names],
    places: dict[Expr, float],
    own_places: dict[Expr, float],
    examples: Sequence[Example],
) -> Iterator[tuple[tuple[Expr, ...], float]]:
    """What might be said of these things: a clause less its subject, and its cost."""
    yield ("clear",), _CLAUSE_COSTS["clear"]
    pairs = list(zip(denotation, examples, strict=True))
    if not any(example.moved.intersection(things) for things, example in pairs) or any(
        set(things) - set(example.before.world.movable) for things, example in pairs
    ):
        return
    for head in ("holding", "flat"):
        yield (head,), _CLAUSE_COSTS[head]
    for head, (place, cost) in product(("at", "off"), places.items()):
        yield (head, place), _CLAUSE_COSTS[head] + cost
    for relation in sorted({spell(it) for example in examples for it in example.adjoined.values()}):
        for marks in permutations(places, RELATIONS[relation].marks):
            yield (relation, *marks), _LATERAL + sum(map(places.__getitem__, marks))
    for place, cost in own_places.items():
        yield ("at", place), _CLAUSE_COSTS["at"] + cost
    if all(len({e.after.under(thing)[-1:] for thing in things}) == 1 for things, e in pairs):
        for order, (base, cost) in product(ORDERS, {ANYWHERE: 0.0, **places}.items()):
            yield ("tower", order, base), _TOWER + _ORDER_COSTS.get(order, _BY_SIZE) + cost


def _state_accounts(
    examples: Sequence[Example], synonyms: Synonyms, places: Mapping[Expr, float]
) -> Iterator[_Account]:
    """The same for a lab's own predicates. What went to a skill's own place was in its way."""
    stations = examples[-1].after.skillset.stations(examples[-1].after)
    terms = {term: cost for alike in synonyms.values() for term, cost in alike.items()}
    for head, count in {((it[0], it[1][0]), len(it[1]) - 1) for it in examples[-1].stated}:
        for chosen in product(*[terms, *[places] * count][:count]):
            clause = (head, *(chosen or [ANYWHERE]))
            facts = [states_for(clause, example.before) for example in examples]
            if not all(set(it) <= set(e.stated) for it, e in zip(facts, examples, strict=True)):
                continue
            subjects = frozenset((at, fact) for at, found in enumerate(facts) for fact in found)
            carried = frozenset(
                (at, thing)
                for at, fact in subjects
                for thing in things_in(fact)
                if examples[at].after.supports.get(thing) in stations
            )
            used = frozenset(p for p in constituents(clause) if p[0] == "$" and p[1:])
            cost = 1.0 + sum(terms.get(term, 0.0) for term in chosen)
            yield _Account(frozenset([clause]), cost, subjects, carried, used)


def _explained(clause: Expr, examples: Sequence[Example]) -> tuple[_Moves, _Moves, float]:
    """The moves that the clause calls for, those in their way, and the cost of its silence."""
    subjects, obstacles, chance = set(), set(), 0.0
    for at, example in enumerate(examples):
        scope, before, after = example.before, example.before.world, example.after
        things = scope.select(clause[1])
        if clause[0] in ("clear", "off"):
            there = before.upon(scope.select(clause[-1]))
            things = tuple(t for t in there if clause[0] == "clear" or t in things)
        elif clause[0] == "flat":
            things = tuple(thing for thing in things if len(before.under(thing)) != 1)
        moved = example.moved.intersection(things)
        moved = frozenset(it for it in moved if example.adjoined.get(it) == _lateral(clause))
        if clause[0] in ("clear", "off", "flat"):
            # These say nothing of where things go, and nobody bins or stacks them by chance.
            chance += sum(not (t in after.held or _is_on_a_surface(t, after)) for t in moved)
            if clause[0] == "flat" or set(scope.select(clause[-1])) <= set(before.movable):
                carried = (
                    t for t in moved if after.under(t)[-1:] not in ((), before.under(t)[-1:])
                )
                chance += _COINCIDENCE * len(list(carried))
        needed = set(moved)
        if clause[0] == "tower":
            needed = set(things)
            chance += _COINCIDENCE * math.log2(math.factorial(len(things))) * (clause[2] == "any")
            chance += (
                len(moved) == len(things) and clause[3] == ANYWHERE and clause[2] != "inverted"
            )
        if clause[0] in ("at", "tower"):
            needed |= {s for t in moved for s in after.under(t)[:1] if s in before.movable}
        subjects |= {(at, thing) for thing in moved}
        lifted = example.moved.intersection(before.upon(needed)).difference(example.adjoined)
        obstacles |= {(at, thing) for thing in lifted if not after.under(thing)[1:]}
    return frozenset(subjects), frozenset(obstacles), chance


def _stack(thing: Expr, world: World) -> Names:
    """What is under it, down to a container: what goes along in a tray has not been moved."""
    under = world.under(thing)
    return next((under[: at + 1] for at, it in enumerate(under) if it in world.containers), under)


def _is_set_aside(thing: Expr, example: Example) -> bool:
    return thing in example.before.world.held and _is_on_a_surface(thing, example.after)


def _is_on_a_surface(thing: Expr, world: World) -> bool:
    return world.supports.get(thing) in world.surfaces


def _lateral(clause: Expr) -> Expr | None:
    return clause[0] if clause[0] in RELATIONS else None
