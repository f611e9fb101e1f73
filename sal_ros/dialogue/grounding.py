"""Let the world choose among an order's readings, and among the things that fit each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sal_ros.dialogue import skills
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.referents import chosen, identify, ordinal, seen, spare, which
from sal_ros.dialogue.script import Ask, Lapsed, Script, confirmed
from sal_ros.innerese import Expr, conjoin, conjuncts, spell
from sal_ros.language.intents import Part
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.actions import is_skill_clause, is_state
from sal_ros.world.goals import Allowed, facts_for, selectors_in, swapped, with_selectors
from sal_ros.world.naming import is_descriptive, names_something, words_in
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import (
    ANYWHERE,
    Scope,
    Selector,
    head_of,
    is_stacked,
    landmarks_of,
    notes_of,
    pinned,
    rewritten,
    that,
)
from sal_ros.world.skills import moved_in
from sal_ros.world.state import World
from sal_ros.world.things import Names

_RESTING = ("on", "in", "to", "at", "above")


@dataclass(frozen=True)
class Grounded:
    goal: Expr
    """Of things that are pinned."""
    facts: tuple[Expr, ...]
    caveat: Reply | None = None
    """Why it is not just what was said, but only close to it."""


@dataclass(frozen=True)
class _Several:
    goal: Expr
    selector: Selector
    things: Names
    is_moved: bool


@dataclass(frozen=True)
class _Nowhere:
    goal: Expr
    things: Names


class _Doubt(Exception):  # noqa: N818
    def __init__(self, doubt: _Several | _Nowhere) -> None:
        self.doubt = doubt


def ground(
    goals: Sequence[Expr], scope: Callable[[], Scope], talk: Conversation, offered: bool = False
) -> Script[Grounded]:
    """The one thing that an order asks for, once the person has settled what is unclear in it.

    If it is to be `offered` anyway, being only close to what was said is no cause for a question.
    Raises Lapsed, or the likeliest reading's RefusedError if the world allows none.
    """
    caveat = None
    while True:
        try:
            found = _outcomes(goals, scope(), talk.allows)
        except RefusedError as refusal:
            if (yield from identify(_selectors(goals[0]), talk)):
                continue
            if caveat or not (near := nearly(goals[0], scope())):
                raise
            goals, caveat = [near], refusal.reply
            continue
        match found[0]:
            case _Several(goal, selector, things, is_moved):
                meant = pinned((yield from which(things, talk, is_moved)), talk.world)
                goals = [with_selectors(goal, _in_place_of(selector, meant))]
            case _Nowhere(goal, things):
                talk.speak_of(things)  # The answer may be an order: "give it to me".
                places = yield Ask(Reply("where-to", things=things), lambda it: _places(it, talk))
                if places is None:
                    raise Lapsed
                goals = [_sent(goal, place) for place in places]
            case _:
                choices = [it for it in found if isinstance(it, Grounded)]
                choices = [replace(it, caveat=it.caveat or caveat) for it in choices]
                return choices[0] if offered and not choices[1:] else (yield from _settled(choices))


def which_of(question: Reply, count: int) -> Script[int]:
    """Raises Lapsed."""

    def accept(part: Part) -> int | None:
        return -1 if part.of_kind("yes") else ordinal(part, count)

    while (at := (yield Ask(question, accept))) == -1:
        question = Reply("say-which")
    if at is None:
        raise Lapsed
    return int(at)


def _settled(choices: list[Grounded]) -> Script[Grounded]:
    meant = choices[0]
    if choices[1:]:
        tasks = [Reply("goal", want=conjoin(choice.facts)) for choice in choices[:4]]
        return choices[(yield from which_of(Reply("which-meaning", tasks=tasks), len(tasks)))]
    if meant.caveat:
        offer = Reply("offer", tasks=[Reply("goal", want=conjoin(meant.facts))])
        if not (yield from confirmed(Reply("sentences", replies=[meant.caveat, offer]))):
            raise Lapsed
    return meant


def _outcomes(
    goals: Sequence[Expr], scope: Scope, allowed: Allowed
) -> list[Grounded | _Several | _Nowhere]:
    """A doubt, or the different things that the order may ask for."""
    viable: list[Grounded | _Several | _Nowhere] = []
    refusals = []
    narrowed = (conjoin(_narrowed(it, scope) for it in conjuncts(goal)) for goal in goals)
    for goal in dict.fromkeys([*goals, *narrowed]):
        try:
            viable.append(_bind(goal, scope, allowed))
        except _Doubt as doubt:
            viable.append(doubt.doubt)
        except RefusedError as refusal:
            refusals.append(refusal)
    if not viable:
        # A name that fits nothing explains a refusal better than a place that does not fit.
        for head in map(head_of, _selectors(goals[0])):
            if head not in ("it", "them", ANYWHERE):
                seen(head, scope)
        raise refusals[0]

    def is_done(outcome: object) -> bool:
        return isinstance(outcome, Grounded) and scope.world.satisfies(conjoin(outcome.facts))

    first, clauses = viable[0], conjuncts(goals[0])
    # "The blocks in the bin and the cup on the stool", once so, must not move the blocks on.
    # Its first half may say which things are meant only if that half alone is so already.
    unmet = isinstance(first, Grounded) and not scope.world.satisfies(conjoin(first.facts[:1]))
    twofold = len({clause[2:] for clause in clauses}) > 1 and (unmet or is_done(first))
    if twofold or is_skill_clause(clauses[0]):
        return [first]
    if isinstance(first, Grounded) and conjuncts(first.goal)[0][0] not in _PLAIN:
        return [first]
    # Nobody asks for what is so already, if their words can mean anything else.
    viable = [outcome for outcome in viable if not is_done(outcome)] or viable[:1]
    if doubts := [outcome for outcome in viable if isinstance(outcome, _Several)]:
        return [doubts[0]]
    exact = {it.facts: it for it in viable if isinstance(it, Grounded) and not it.caveat}
    choices = list(exact.values())
    if len(choices) == 1 and refusals and clauses[0][0] == "holding" != choices[0].facts[0][0]:
        # "Take the jug on the stool", of a jug that is elsewhere, may be a mere mistake.
        return [Grounded(choices[0].goal, choices[0].facts, refusals[0].reply)]
    return [*choices] or viable[:1]


_PLAIN = ("holding", *RELATIONS)


def _bind(goal: Expr, scope: Scope, allowed: Allowed) -> Grounded:
    """Raises _Doubt or RefusedError."""
    world = scope.world
    bound: list[Expr] = []
    caveats: list[Reply] = []
    said = conjuncts(goal)
    for at, clause in enumerate(said):
        # In "the jug on the stool and the tire on it", "it" looks back to the first half.
        if at and clause[2:] != said[at - 1][2:]:
            marks = [scope.select(mark)[:1] for mark in selectors_in(bound[-1])[1:]]
            scope = scope.about(scope.select(bound[-1][1]), next(iter(sum(marks, ())), None))
        elif at and "it" in landmarks_of(clause[1]):  # "The tray and everything in it"
            scope = scope.about(scope.select(bound[-1][1]), scope.select(bound[-1][1])[0])
        bound += conjuncts(_bind_clause(clause, goal, scope, caveats))
    facts = facts_for(conjoin(bound), scope, allowed)
    moved = [moved_in(it) for it in facts if moved_in(it) != "nothing" and not is_state(it)]
    if sum(fact[0] == "holding" for fact in facts) > len(world.grippers):
        raise RefusedError("hands-full", count=len(world.grippers))
    if len(set(moved)) < len(moved):
        raise RefusedError("two-places")
    covered = [fact[2] for fact in facts if fact[0] == "on" and fact[2] not in world.fixed]
    if crowded := [it for it in covered if covered.count(it) > 1]:
        raise RefusedError("one-fits", thing=crowded[0])
    return Grounded(conjoin(bound), tuple(facts), next(iter(caveats), None))


def _bind_clause(clause: Expr, goal: Expr, scope: Scope, caveats: list[Reply]) -> Expr:
    head, world = spell(clause[0]), scope.world

    def settled(selector: Selector, things: Names, is_moved: bool = False) -> Selector:
        if things[1:] and (scope.how_many(selector) == "one" or not (is_moved or head in _MANY)):
            raise _Doubt(_Several(goal, selector, things, is_moved))
        return pinned(things, world)

    def mark(selector: Selector) -> Selector | None:
        if head_of(selector) in (ANYWHERE, "each"):
            return None
        return settled(selector, chosen(seen(selector, scope), scope.how_many(selector), world))

    if is_skill_clause(clause):
        return skills.bind(clause, scope, settled)
    if head == "under":
        raise RefusedError("not-under")
    if head == "swap":
        pair = [
            settled(it, chosen(_themes(it, head, scope), scope.how_many(it), world), True)
            for it in clause[1:]
        ]
        return _swapped([thing for it in pair for thing in scope.select(it)], world)
    if head == "clear":
        return (head, rewritten(clause[1], mark))
    subject, count = clause[1], scope.how_many(clause[1])
    if head == "off":
        subject = that(subject, ("from", clause[2]))
        if seen(clause[1], scope) and seen(clause[2], scope) and not scope.select(subject):
            raise RefusedError("unseen", what=subject)
    things = _held(subject, scope) if head == "down" else _themes(subject, head, scope)
    if not clause[2:] or head in ("off", "tower") or head_of(clause[2]) == ANYWHERE:
        things = chosen(things if head == "down" else spare(things, subject, scope), count, world)
        if head == "flat":
            loose = tuple(it for it in things if world.supports.get(it) not in world.containers)
            things = tuple(it for it in things if is_stacked(it, world)) or loose or things
        moved = settled(clause[1], things, is_moved=True)
        if head == "move":
            raise _Doubt(_Nowhere(goal, things))
        return with_selectors(clause, lambda it: moved if it is clause[1] else rewritten(it, mark))
    places = _marks(clause, things, scope)
    if all(len(found) == 1 for found in places):
        things = tuple(thing for thing in things if (thing,) not in places)
    if not things or not all(places):
        raise RefusedError("itself")
    things = spare(things, subject, scope, sum(places, ()))
    moved = settled(subject, chosen(things, count, world, sum(places, ())), is_moved=True)
    marks = [settled(clause[2:][min(at, len(clause) - 3)], it) for at, it in enumerate(places)]
    relation, caveat = _possible(clause, places, scope)
    caveats += [caveat] if caveat else []
    return (relation, moved, *marks)


_MANY = ("clear", "off")


def _swapped(things: Sequence[Expr], world: World) -> Expr:
    if len(set(things)) != 2 or things[2:]:
        raise RefusedError("swap-what")
    return swapped(*(pinned((thing,), world) for thing in things))


def _themes(selector: Selector, head: str, scope: Scope) -> Names:
    found, world = seen(selector, scope), scope.world
    if not (movable := tuple(thing for thing in found if thing not in world.fixed)):
        if selector == "it" and world.held:
            return world.held
        raise RefusedError("fixed", things=found[:1])
    held = tuple(thing for thing in movable if thing in world.held)
    single = scope.how_many(selector) in ("one", "any")
    return held if head != "holding" and held and single else movable


def _held(selector: Selector, scope: Scope) -> Names:
    """What is to be put down: from a gripper or, failing that, from a stack."""
    world, held = scope.world, scope.world.held
    if found := scope.select(selector, among=held) or (held if selector in ("it", "them") else ()):
        return found
    stacked = tuple(it for it in scope.select(selector) if world.under(it)[1:])
    if stacked and selector not in ("it", "them") and scope.how_many(selector) == "one":
        return stacked
    if not held:
        raise RefusedError("holding-nothing")
    raise RefusedError("not-holding", things=seen(selector, scope))


def _marks(clause: Expr, things: Names, scope: Scope) -> list[Names]:
    """For each mark of the clause's relation, the things that it may be."""
    world, relation, places = scope.world, clause[0], []
    for selector in clause[2:]:
        # In "put the red block on the other one", it is other than the red block.
        other = len(things) == 1 and "other" in words_in(head_of(selector))
        # After "put the jug on the stool", "on it" may be either of them.
        spoken_of = world.with_ids(dict.fromkeys([*scope.focus, scope.place]))
        if not (found := spoken_of if selector == "it" else ()):
            found = seen(selector, scope.about(things) if other else scope)
        if relation == "in":
            found = tuple(it for it in found if it in world.containers) or found
        elif relation not in _RESTING:
            found = tuple(it for it in found if it not in world.fixed) or found
            if (
                relation != "between" and scope.how_many(selector) == "all"
            ):  # A stack is at one place.
                found = tuple(it for it in found if set(found).isdisjoint(world.under(it)))
        if selector == clause[1]:  # "Put the blocks next to each other"
            found = found[:1]
        elif found[1:] and (len(things) == 1 or scope.how_many(clause[1]) == "all"):
            found = tuple(it for it in found if it not in things)
        places.append(chosen(found, scope.how_many(selector), world))
    wanted = RELATIONS[spell(relation)].marks if relation in RELATIONS else 1
    if len(places) < wanted:  # "Between the blocks"
        if len(places[0]) != wanted:
            raise RefusedError("between-what")
        return [(mark,) for mark in places[0]]
    return places


def _possible(clause: Expr, places: list[Names], scope: Scope) -> tuple[str, Reply | None]:
    """The relation that the robot can bring about, and why it is not the one said, if it is not."""
    said, world, target = spell(clause[0]), scope.world, places[0][0]
    onto = "in" if target in world.containers else "on"
    parts = (words_in(note[1]) for note in notes_of(clause[2]) if note[0] == "part")
    part = {word for words in parts for word in words} - {"top", "inside", "surface"}
    if said not in _RESTING:
        marks = [found[0] for found in places]
        if any(mark in world.under(other) for mark in marks for other in marks):
            raise RefusedError("nothing-between", things=marks)
        if fixed := [it for it in marks if it in world.fixed and not world.footing(it)]:
            raise RefusedError(
                "not-by-furniture", place=world.resting("it", fixed[0]), relation=said
            )
        return said, None
    is_top = target not in world.fixed and target not in world.containers
    if is_top and (said in ("to", "at") or part & {"left", "right", "side"}):
        side = next((f"{it}-of" for it in ("left", "right") if it in part), "beside")
        return side, None if side != "beside" else Reply("on-or-beside")
    if part:
        return onto, Reply("no-spot", place=world.resting("it", target))
    if said == "above":
        return onto, Reply("not-above", thing=target)
    return onto, Reply("not-inside", thing=target) if (said, onto) == ("in", "on") else None


def _narrowed(clause: Expr, scope: Scope) -> Expr:
    """Take "on the stool next to the tire" as "next to the tire", if that is on the stool."""
    match clause:
        case (relation, thing, ("that", place, (str(side), *marks))) if relation in _RESTING:
            there = [that(mark, ("on", place)) for mark in marks]
            if side in RELATIONS and RELATIONS[side].slack and all(map(scope.select, there)):
                return (side, thing, *there)
    return clause


def nearly(goal: Expr, scope: Scope) -> Expr | None:
    """Without the words that mean nothing here, where the rest fits one thing: "the old tire"."""

    def trimmed(selector: Selector) -> Selector | None:
        world, words = scope.world, words_in(head_of(selector))
        known = tuple(it for it in words if is_descriptive(it) or names_something(it, world))
        if scope.select(head_of(selector)) or not known or known == words:
            return None
        # A thing that has a name would not be called by another noun.
        among = (
            None
            if known[-1] == words[-1]
            else tuple(it for it in world.names if not world[it].known)
        )
        found = scope.select(
            that(known if known[1:] else known[0], *notes_of(selector)), among=among
        )
        return pinned(found, world) if len(found) == 1 else None

    near = with_selectors(goal, lambda selector: rewritten(selector, trimmed))
    return None if near == goal else near


def _selectors(goal: Expr) -> list[Selector]:
    return [selector for clause in conjuncts(goal) for selector in selectors_in(clause)]


def _in_place_of(old: Selector, new: Selector) -> Callable[[Selector], Selector]:
    return lambda selector: rewritten(selector, lambda it: new if it == old else None)


def _places(part: Part, talk: Conversation) -> list[Expr] | None:
    """Each `(RELATION MARK...)` that "on the stool" or "the stool" may be."""
    places = [reading.parts for reading in part.of_kind("place")]
    places += [
        ("to", *reading.parts) for reading in part.of_kind("things") if not reading.parts[1:]
    ]
    return [place for place in places if talk.scope.select(place[-1])] or None


def _sent(goal: Expr, place: Expr) -> Expr:
    return conjoin(
        (place[0], it[1], *place[1:]) if it[0] == "move" else it for it in conjuncts(goal)
    )
