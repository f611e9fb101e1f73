"""The goal language, for orders, definitions, induced tasks and, negated, rules.

A goal is one clause or `(and ...)` of several. S and T are selectors, in the world where it starts.

    (holding S)
    (RELATION S T...)        each of S stands in that relation to T, which may speak of `each`
    (at S T)                 the same for `on` or `in`, whichever T takes
    (down S)  (flat S)       each of S is out of the grippers; stands directly on furniture
    (clear T)  (off S T)     nothing is on or in T; none of S is
    (tower S ORDER BASE)     S are one stack, on BASE or `anywhere`
    ((is P) S T...)          a lab's own predicate holds of each of S; with `not`, it does not
    ((do A) S T...)          the effects of a lab's own action hold. S may be `anywhere`, for none

An ORDER, from the bottom up, is `any`, `big` or `small` first, as `named`, `backwards` from that,
the `same` as before or `inverted`. SAL is given the facts that a goal comes to.
"""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from sal_ros.innerese import Expr, conjoin, conjuncts, spell
from sal_ros.reply import RefusedError
from sal_ros.world.actions import DO, is_skill_clause
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import ANYWHERE, Scope, Selector, notes_of, that
from sal_ros.world.state import World
from sal_ros.world.things import Names

ORDERS = ("any", "big", "small", "named", "backwards", "same", "inverted")

Allowed = Callable[[Expr], bool]
"""Whether the standing rules let the robot bring a fact about."""


def selectors_in(clause: Expr) -> tuple[Selector, ...]:
    if clause[0] == "tower":
        return (clause[1],) if clause[3] == ANYWHERE else (clause[1], clause[3])
    return tuple(clause[1:])


def with_selectors(goal: Expr, change: Callable[[Selector], Selector]) -> Expr:
    def changed(clause: Expr) -> Expr:
        if clause[0] == "tower":
            base = clause[3] if clause[3] == ANYWHERE else change(clause[3])
            return ("tower", change(clause[1]), clause[2], base)
        return (clause[0], *map(change, clause[1:]))

    return conjoin(map(changed, conjuncts(goal)))


def is_place_of(selector: Selector) -> bool:
    """Whether it is "where the cup was"."""
    return any(note[0] == "place-of" for note in notes_of(selector))


def swapped(one: Selector, other: Selector) -> Expr:
    pairs = ((one, other), (other, one))
    return conjoin(("at", it, that(ANYWHERE, ("place-of", mark))) for it, mark in pairs)


def is_met(clause: Expr, before: Scope, after: World) -> bool:
    """Whether a task that began in this scope has met the clause in that world."""
    if is_skill_clause(clause):
        return after.satisfies(conjoin(states_for(clause, before)))
    things = before.select(clause[1])
    match clause:
        case ("holding", _):
            return set(things) <= set(after.held)
        case ("clear", _):
            return not after.upon(things)
        case ("off", _, place):
            return set(things).isdisjoint(after.upon(before.select(place)))
        case ("flat", _):
            return all(len(after.under(thing)) == 1 for thing in things)
        case ("tower", _, order, base):
            built = _stacked(things, after)
            if not built or (order in ("same", "inverted") and not _stacked(things, before.world)):
                return False
            based = base == ANYWHERE or after.under(built[0])[:1] == before.select(base)
            ranks = _ranks(things, order, before.world)
            rising = all(ranks[lower] <= ranks[upper] for lower, upper in pairwise(built))
            return based and rising and (order == "any" or len(set(ranks.values())) > 1)
    return all(_is_placed(thing, clause, before, after) for thing in things)


def facts_for(goal: Expr, scope: Scope, allowed: Allowed = lambda _: True) -> list[Expr]:
    """Facts that would meet the goal here. Raises RefusedError if a selector picks out nothing.

    Where the goal leaves a choice, it is the one that moves least and keeps the standing rules.
    """
    grounder, world = _Grounder(scope, allowed), scope.world
    facts = dict.fromkeys(fact for clause in conjuncts(goal) for fact in grounder.facts(clause))

    def goes_along(fact: Expr) -> bool:
        """In a tray that goes to the same place."""
        trays = world.containers.intersection(world.under(fact[1]))
        moves = ((fact[0], tray, *fact[2:]) for tray in trays)
        return any(it in facts and not world.satisfies(it) for it in moves)

    return [fact for fact in facts if not goes_along(fact)]


def states_for(clause: Expr, scope: Scope) -> list[Expr]:
    """What a clause about a lab's own skills comes to. Raises RefusedError."""
    world, head, selectors = scope.world, clause[0], clause[1:]
    count = len(world.skillset.parameters(head))
    found = [scope.select(it) for it in selectors[:count] if it != ANYWHERE]
    if lacking := [it for it in selectors[:count] if not scope.select(it)]:
        raise RefusedError("need-some", what=lacking[0])
    facts: list[Expr] = []
    for things in product(*found):
        if head[0] == DO:
            facts += world.skillset.purpose(world, (head[1], *things))
        elif len(things) == count:
            facts.append((head[0], (head[1], *things)))
    if not facts:
        raise RefusedError("skill-takes", verb=head[1], count=count)
    return facts


def spots_for(goal: Expr, scope: Scope) -> tuple[tuple[Expr, float, float], ...]:
    """Where a thing is to take the place of one that moves away, its spot on that surface."""
    world, clauses = scope.world, [it for it in conjuncts(goal) if not is_skill_clause(it)]
    moved = {thing for clause in clauses for thing in scope.select(clause[1])}
    return tuple(
        (thing, *position[:2])
        for clause in clauses
        if clause[0] == "at" and is_place_of(clause[2])
        for thing in scope.select(clause[1])
        for mark in scope.select(notes_of(clause[2])[0][1], thing)
        if mark in moved and mark != thing and (position := world[mark].position)
        if world.supports.get(mark) in world.surfaces
    )


def ways_down(thing: Expr, world: World, barred: Names = ()) -> list[Expr]:
    """The facts that would have it on furniture: its own first, and bins last."""
    origin = world.floor(thing) or world.origins.get(world[thing].id, "")
    places = dict.fromkeys((origin, *world.surfaces, *world.fixed))
    return [world.resting(thing, it) for it in places if it in world.fixed and it not in barred]


def _is_placed(thing: Expr, clause: Expr, before: Scope, after: World) -> bool:
    marks = [before.select(mark, thing) for mark in clause[2:]]
    if any(len(found) != 1 for found in marks):
        return False
    if (thing,) in marks:
        return len(before.select(clause[1])) > 1 and not clause[3:]
    if _is_lateral(clause):
        return after.satisfies((clause[0], thing, *(found[0] for found in marks)))
    unmoved = after.under(thing) == before.world.under(thing)
    return after.under(thing)[:1] == marks[0] or (unmoved and _is_among(thing, clause, before))


def _is_lateral(clause: Expr) -> bool:
    return clause[0] in RELATIONS and bool(RELATIONS[spell(clause[0])].slack)


def _is_among(thing: Expr, clause: Expr, scope: Scope) -> bool:
    """In a task, one of several things is "on the stool" even if it stands on another there."""
    exact = clause[0] != "at" or len(scope.select(clause[1])) == 1 or is_place_of(clause[2])
    return not exact and scope.world.under(thing)[-1:] == scope.select(clause[2], thing)


def _stacked(things: Names, world: World) -> Names:
    """The things from the bottom up if they are one stack, and otherwise none."""
    built = tuple(sorted(things, key=lambda thing: len(world.under(thing))))
    whole = all(world.supports.get(upper) == lower for lower, upper in pairwise(built))
    return built if whole and built[1:] else ()


def _ranks(things: Names, order: Expr, world: World) -> dict[Expr, float]:
    """Lower for a thing that goes lower in a tower."""
    sign = {"any": 0, "big": -1, "backwards": -1, "inverted": -1}.get(spell(order), 1)
    if order in ("big", "small"):
        return {it: sign * round(math.prod(world[it].size or (0.0,)), 9) for it in things}
    if order in ("same", "inverted"):
        return {thing: sign * len(world.under(thing)) for thing in things}
    return {thing: sign * at for at, thing in enumerate(things)}


class _Grounder:
    def __init__(self, scope: Scope, allowed: Allowed) -> None:
        self._scope = scope
        self._world = scope.world
        self._allowed = allowed

    def facts(self, clause: Expr) -> Iterator[Expr]:
        if is_skill_clause(clause):
            yield from states_for(clause, self._scope)
            return
        world, things = self._world, self._scope.select(clause[1])
        if clause[0] != "clear" and (fixed := [it for it in things if it in world.fixed]):
            raise RefusedError("fixed", things=fixed)
        match clause:
            case ("holding", subject):
                yield from (("holding", "i", thing) for thing in self._some(subject))
            case ((skill, *way), subject):  # A handling, such as `((push left) S)`.
                yield from ((skill, thing, *way) for thing in self._some(subject))
            case ("clear", subject):
                yield from (fact for place in self._some(subject) for fact in self._clearing(place))
            case ("off", _, place):
                places = self._some(place)
                yield from (self._down(it, places) for it in things if it in world.upon(places))
            case ("flat" | "down", _):
                yield from map(self._down, things)
            case ("tower", subject, order, base):
                yield from self._tower(subject, order, base)
            case _:
                for thing in self._some(clause[1]):
                    yield from self._placing(thing, clause)

    def _placing(self, thing: Expr, clause: Expr) -> Iterator[Expr]:
        world, marks = self._world, [self._one(mark, thing) for mark in clause[2:]]
        if thing in marks:
            return
        if _is_lateral(clause):
            yield (clause[0], thing, *marks)
        else:
            settled = _is_among(thing, clause, self._scope)
            yield world.resting(thing, world.supports[thing] if settled else marks[0])

    def _tower(self, subject: Selector, order: Expr, base: Selector) -> Iterator[Expr]:
        world = self._world
        under: Names = () if base == ANYWHERE else (self._one(base),)
        things = tuple(thing for thing in self._some(subject) if thing not in under)
        built = sorted(self._handiest(things), key=_ranks(things, order, world).__getitem__)
        if not built[1:]:
            raise RefusedError("too-few-for-tower")
        if order in ("same", "inverted") and not _stacked(things, world):
            raise RefusedError("not-a-tower")
        footing = world.under(built[0])
        if not under and footing and set(footing).isdisjoint(things):
            under = footing[:1]
        yield world.resting(built[0], under[0]) if under else self._down(built[0])
        yield from (("on", upper, lower) for lower, upper in pairwise(built))

    def _handiest(self, things: Names) -> list[Expr]:
        """What must stay goes under, what can bear nothing on top, and stacks stay as they are."""
        world = self._world

        def rank(thing: Expr) -> tuple[object, ...]:
            under = world.under(thing)
            bears = any(self._allowed(("on", other, thing)) for other in things if other != thing)
            root = under[-2] if under[1:] else thing
            width = min((world[root].size or (0.0, 0.0))[:2])
            free = self._allowed(("holding", "i", thing))
            stack = (-len(world.upon([root])), -width, world[root].id, len(under))
            return free, not (bears and world[thing].flat), thing in world.held, *stack

        return sorted(things, key=rank)

    def _clearing(self, place: Expr) -> Iterator[Expr]:
        """SAL chooses where things go, unless that is out of a bin or into one."""
        world = self._world
        ways = [self._down(load, (place,)) for load in world.upon([place])]
        binned = place in world.fixed and any(way[0] == "in" for way in ways)
        if binned or (ways and place in world.containers):
            yield from ways
        else:
            yield world.resting("nothing", place)

    def _down(self, thing: Expr, barred: Names = ()) -> Expr:
        if not (ways := ways_down(thing, self._world, barred)):
            raise RefusedError("nowhere")
        return next(filter(self._allowed, ways), ways[0])

    def _some(self, selector: Selector, each: Expr = "") -> Names:
        if found := self._scope.select(selector, each):
            return found
        raise RefusedError("need-some", what=selector)

    def _one(self, selector: Selector, each: Expr = "") -> Expr:
        first, *others = self._some(selector, each)
        if others:
            raise RefusedError("need-one", what=selector)
        return first
