"""Nouns and names that the camera only guesses at: ask before acting, and take a no to heart."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.script import Request, Script
from sal_ros.innerese import Expr
from sal_ros.language.intents import Part
from sal_ros.messages.dialogue import Denial
from sal_ros.messages.perception import Named
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.selectors import Scope, Selector, head_of, is_described, landmarks_of
from sal_ros.world.things import Names


def guessed(selectors: Iterable[Selector], scope: Scope) -> Iterator[tuple[Expr, Names]]:
    """Words that fit nothing for sure, each with the things that they may fit."""
    world = scope.world
    if not any(thing.guesses for thing in world.things.values()):
        return
    things = {
        name: thing.model_copy(update={"words": (*thing.words, *thing.guesses)})
        for name, thing in world.things.items()
    }
    possible = replace(scope, world=replace(world, things=things))
    for selector in selectors:
        head = head_of(selector)
        single = is_described(head) and scope.how_many(head) == "one"
        if single and not scope.select(head) and (found := possible.select(head)):
            yield head, found
        yield from guessed(landmarks_of(selector), scope)


def deny(thing: Expr, name: Expr, talk: Conversation) -> Script[None]:
    """Have the body learn that the thing is not so called. Raises RefusedError."""
    denial = Denial(thing=talk.world[thing].id, name=name)
    answer = yield Request(denial, Named, Reply("name-unanswered"))
    if answer.refusal:
        raise RefusedError("name-refused", why=answer.refusal)


def mistaken(part: Part, talk: Conversation) -> Names:
    """The thing of "that is not it" or "that is not the mug", if it was named by its looks."""
    scope, said = talk.scope, part.of_kind("not-it")[0].parts
    things = scope.world.with_ids(scope.focus)
    if said:
        things = scope.select(said[0][1], among=things) or scope.select(said[0][1])
    return things if len(things) == 1 and scope.world[things[0]].words else ()


def stand_corrected(part: Part, talk: Conversation) -> Script[None]:
    talk.check_learning()
    [thing] = mistaken(part, talk)
    talk.now.meaning, talk.now.stage = "no", talk.previous.stage
    yield from deny(thing, thing, talk)
    yield Reply("not-it", name=thing)
