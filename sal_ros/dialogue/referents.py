"""Which things a person means: those that fit, the reason that none does, or a question."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.pointing import singled_out
from sal_ros.dialogue.recognising import deny, guessed
from sal_ros.dialogue.script import Ask, Lapsed, Request, Script, verdict
from sal_ros.innerese import Expr, conjoin, conjuncts, spell
from sal_ros.language.intents import Part
from sal_ros.language.words import Words
from sal_ros.messages.dialogue import Expecting, Naming
from sal_ros.messages.perception import Named
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.goals import with_selectors
from sal_ros.world.naming import is_descriptive, names_something, words_in
from sal_ros.world.selectors import (
    EVERYTHING,
    PRONOUNS,
    Scope,
    Selector,
    head_of,
    landmarks_of,
    notes_of,
    that,
)
from sal_ros.world.state import World
from sal_ros.world.things import Names

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": 0}


def seen(selector: Selector, scope: Scope) -> Names:
    """The things that fit. Raises RefusedError, naming the part that fits nothing."""
    head = head_of(selector)
    found = scope.select(selector)
    if not (found or scope.select(head)):
        if head in (*PRONOUNS, "here"):
            raise RefusedError("unknown-pronoun", word=head)
        if head in ("you", "me"):
            raise RefusedError("no-people")
        check_measurable(head, scope.world)
        raise RefusedError("unseen", what=head)
    # An exception that fits nothing may be the very thing under another name.
    for landmark in landmarks_of(selector):
        seen(landmark, scope)
    if not found:
        raise RefusedError("unseen", what=selector)
    return found


def with_antecedents(
    goal: Expr, words: Words, earlier: tuple[Words, tuple[str, ...]] | None
) -> Expr:
    """An order's goal, where its pronoun looks back to what its own line has moved.

    `earlier` has the words of the order before it in the line, and the ids of what that moves.
    """
    before, moved = earlier or ((), ())
    if earlier and ("it", "all") in pairwise(words):
        return with_selectors(goal, lambda it: "them" if it == EVERYTHING else it)
    if before[1:2] == (EVERYTHING,):
        return with_selectors(goal, lambda it: "them" if it == "it" else it)
    *others, last = conjuncts(goal)
    if words[-3:] != ("top", "of", "it") or last[2:] != ("it",):
        return goal
    # It is on what has just been moved, and not on where that went.
    below: Selector = ("#", moved[-1]) if moved else "it"
    below = others[-1][1] if others and others[-1][2:] != last[2:] else below
    return conjoin((*others, (*last[:2], below)))


def check_measurable(selector: Selector, world: World) -> None:
    """Raises RefusedError for a comparison that no sense of the robot's can make: "heaviest"."""
    words = words_in(head_of(selector))
    for before, word in zip(("", *words), words[:-1] or words, strict=False):
        compares = (word.endswith("est") and word[5:]) or before in ("most", "least")
        if compares and not (is_descriptive(word) or names_something(word, world)):
            raise RefusedError(
                "unmeasured", quality=word if word[-3:] == "est" else f"{before} {word}"
            )


def likeliest(readings: Sequence[Selector], scope: Scope) -> Selector:
    return next(filter(scope.select, readings), readings[0])


def spare(things: Names, selector: Selector, scope: Scope, places: Names = ()) -> Names:
    """Where any will do: not what a procedure has used, nor what fills a tray like these places.

    Whoever says where to take them from is obeyed. Raises RefusedError if too few are left.
    """
    world, count = scope.world, scope.how_many(selector)
    sourced = any(note[0] in ("on", "in", "from", "among") for note in notes_of(selector))
    if count in ("one", "all", "both") or sourced or not things:
        return things
    kinds = {world[it].kind for it in places if it in world.containers}
    filling = world.upon(it for it in world.containers if world[it].kind in kinds)
    used = {*world.with_ids(scope.taken), *(it for it in filling if world[it].is_numbered)}
    left = tuple(thing for thing in things if thing not in used)
    if left != things and len(left) < (count if isinstance(count, int) else 1):
        raise RefusedError("too-few-spare", kind=world[things[0]].kind or "thing", count=len(left))
    return left


def chosen(things: Names, count: str | int, world: World, places: Names = ()) -> Names:
    """Where any will do, those that are not there yet and have the least on top of them."""
    if count in ("one", "all") or not things:
        return things
    wanted = count if isinstance(count, int) else {"any": 1, "both": 2}[count]
    if len(things) < wanted:
        raise RefusedError("only", things=things)
    if count == "both" and len(things) > wanted:
        raise RefusedError("more-than-two", things=things)

    def effort(thing: Expr) -> tuple[bool, bool, int]:
        packed = world[thing].is_numbered and world.floor(thing) in world.containers
        return (
            any(place in world.under(thing) for place in places),
            packed,
            len(world.upon([thing])),
        )

    return tuple(sorted(things, key=effort)[:wanted])


def which(
    things: Names, talk: Conversation, several: bool = False, doubt: Expr | None = None
) -> Script[Names]:
    """The one of these that is meant, or `several`. Raises Lapsed.

    A humanoid also points at the first of them, so that yes and no are answers too.
    """
    pointing, first = talk.bodies.humanoid, True
    expects: Expecting = "verdict" if pointing else "answer"
    things = singled_out(things, talk) or things
    while things[1:]:
        listed = Reply("which", things=things)
        question = Reply("which-is", name=doubt, things=things) if doubt else listed
        if pointing:
            yield from talk.gesture("point", things[0])
            shown = Reply("this-one", thing=things[0])
            question = Reply("sentences", replies=[question, shown]) if first else shown
        answer = yield Ask(question, lambda part, it=things: _picked(part, it, talk), expects)  # type: ignore[misc]
        if answer is None:
            raise Lapsed
        things, settled, first = answer
        if settled and several:
            break
        if settled is None and not things[1:]:
            return (yield from _last_one(things, talk))
    return things


def ordinal(part: Part, count: int) -> int | None:
    """The place, from 0, that "the second" or "2" picks among so many."""
    places = (index_of(reading.parts[0], count) for reading in part.of_kind("choice"))
    return next((at for at in places if at is not None), None)


def index_of(choice: Expr, count: int) -> int | None:
    """The same for what the frame `choice` holds."""
    word = spell(choice[-1] if isinstance(choice, tuple) else choice)
    number = int(word) if word.isdecimal() and int(word) else _ORDINALS.get(word, count + 1)
    return (number - 1) % count if count and number <= count else None


def identify(selectors: Iterable[Selector], talk: Conversation) -> Script[bool]:
    """If a selector uses a name that the senses cannot place, ask whose it is; say if it did.

    Raises Lapsed, or RefusedError if a study lets the robot learn no names.
    """
    world, selectors = talk.world, list(selectors)
    maybe = (
        (name, tuple(thing for thing in world.names if name in world[thing].maybe))
        for name in _doubtful(selectors, talk.scope)
    )
    name, twins = next(chain(maybe, guessed(selectors, talk.scope)), ("", ()))
    if not twins:
        return False
    if not talk.study.learning:
        raise RefusedError("twins", name=name, things=twins)
    if not twins[1:]:
        yield from talk.gesture("point", twins[0])
        answer = yield Ask(
            Reply("is-it", name=name, thing=twins[0]), partial(_is_it, twins[0], talk), "verdict"
        )
        if answer is None:
            raise Lapsed
        if not answer:
            yield from deny(twins[0], name, talk)
            raise RefusedError("unseen", what=name)
    [thing] = yield from which(twins, talk, doubt=name)
    yield from rename(world[thing].id, name)
    return True


def rename(thing: str, name: Expr) -> Script[None]:
    """Have the body call a thing so. Raises RefusedError."""
    named = yield Request(Naming(thing=thing, name=name), Named, Reply("name-unanswered"))
    if named.refusal:
        raise RefusedError("name-refused", why=named.refusal)


def _is_it(thing: Expr, talk: Conversation, part: Part) -> bool | None:
    """Only what is known by its looks can learn from a no."""
    return verdict(part) if talk.world[thing].words else verdict(part) or None


def _last_one(things: Names, talk: Conversation) -> Script[Names]:
    yield from talk.gesture("point", things[0])
    shown = Reply("this-one", thing=things[0])
    if (yield Ask(shown, lambda part: _picked(part, things, talk), "verdict")) is None:
        raise Lapsed
    return things


def _picked(
    part: Part, things: Names, talk: Conversation
) -> tuple[Names, bool | None, bool] | None:
    """Those that are left; whether all of them are meant, or None if one was only turned down; and
    whether they are to be listed again."""
    choices = [reading.parts[0] for reading in part.of_kind("choice")]
    if "shown" in choices and talk.now.pointed:
        shown = tuple(thing for thing in talk.now.pointed if thing in things)
        return shown or things, False, True
    if talk.bodies.humanoid:
        if part.of_kind("yes") or "shown" in choices:
            return things[:1], False, False
        if things[1:] and (part.of_kind("no") or "other" in choices):
            return things[1:], False if "other" in part.words else None, False
    if (at := ordinal(part, len(things))) is not None:
        return things[at : at + 1], False, False
    if "any" in choices or "all" in choices:
        return things if "all" in choices else things[:1], "all" in choices, True
    for selector in _selectors(part):
        if found := talk.scope.select(selector, among=things):
            return found, talk.scope.how_many(selector) == "all", True
    return (things, False, True) if part.of_kind("yes") else None


def _selectors(part: Part) -> Iterator[Selector]:
    for reading in part.readings:
        said = reading.meaning
        if reading.kind == "correct":
            said = reading.parts[-1]
        elif reading.kind == "naming" and reading.parts[0] == (
            "thing",
            "it",
        ):  # "It is the red one"
            said = ("things", reading.parts[1])
        if said[0] == "things" and len(said) == 2:
            yield said[1]
        elif said[0] == "place":
            yield that("one", said[1:])


def _doubtful(selectors: Iterable[Selector], scope: Scope) -> Iterator[Expr]:
    names = tuple(dict.fromkeys(it for thing in scope.world.things.values() for it in thing.maybe))
    possible = replace(scope, world=World(dict.fromkeys(names, "")))
    for selector in selectors if names else ():
        if not scope.select(head := head_of(selector)):
            yield from possible.select(head) if head not in PRONOUNS else ()
        yield from _doubtful(landmarks_of(selector), scope)
