"""Orders that refer to the past: "undo that", "put it back", "do that again"."""

from collections.abc import Iterable, Sequence

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.history import Deed, Spots, states_back, way_back
from sal_ros.dialogue.orders import achieve, stage_to, steps_for
from sal_ros.dialogue.recalling import consult, resolved
from sal_ros.dialogue.script import Advise, Script, Stage
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.intents import Intent
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.state import World


def stage_for(intent: Intent, talk: Conversation) -> Stage:
    """What it comes to is worked out when its turn comes."""
    talk.check_arms()
    if intent.kind == "undo":
        return Stage(lambda stage: undo(stage, talk), Reply("undoing"), is_deed=False)
    if intent.meaning[:2] == ("back", "all"):
        return Stage(lambda stage: _reset(stage, talk), Reply("resetting"))
    title = Reply("putting-back" if intent.kind == "back" else "repeating")
    return Stage(lambda stage: _recall(intent, stage, talk), title)


def undo(stage: Stage, talk: Conversation, announcing: bool = False) -> Script[bool]:
    """All that the latest order which still stands has moved goes back to where that found it."""
    facts, deed = facts_of(talk), latest_deed(talk)
    assert deed
    if announcing:
        yield Reply("taking-back", want=conjoin(facts))
    talk.speak_of(talk.world.with_ids(deed.moved))
    if done := (
        yield from restore(deed.moved, deed.before, stage, talk, states_back(deed, talk.world))
    ):
        talk.deeds.remove(deed)
    return done


def facts_of(talk: Conversation) -> list[Expr]:
    """What "undo that" would bring about. Raises RefusedError."""
    if (deed := latest_deed(talk)) is None:
        raise RefusedError("nothing-to-undo")
    verbs = {operator[0] for operator in deed.operators}
    if "give" in verbs:
        raise RefusedError("undo-give")
    facts = way_back(deed.moved, deed.before, talk.world)[0] + states_back(deed, talk.world)
    skilled = verbs & {"receive", "stand-up"} or any(
        map(talk.world.skillset.offers, deed.operators)
    )
    if skilled and talk.world.satisfies(conjoin(facts)):
        raise RefusedError("cannot-undo")
    return facts


def latest_deed(talk: Conversation) -> Deed | None:
    return next((deed for deed in reversed(talk.deeds) if deed.moved), None)


def restore(
    ids: Iterable[str],
    before: World,
    stage: Stage,
    talk: Conversation,
    states: Sequence[Expr] = (),
    quiet: bool = False,
) -> Script[bool]:
    facts, spots = way_back(ids, before, talk.world)
    facts += states
    if not facts:
        return True
    memories = tuple(("remember", "i", fact) for fact in facts)
    return (yield from achieve(facts, stage, talk, spots=spots, memories=memories, quiet=quiet))


def stage_back(ids: Iterable[str], before: World, now: World, talk: Conversation) -> Stage | None:
    """Raises RefusedError."""
    facts, spots = way_back(ids, before, now)
    return stage_to(tuple(facts), talk, spots) if facts else None


def advise(intent: Intent, talk: Conversation) -> Script[None]:
    """When the robot has asked for help, "put it back" is a step."""
    answer = yield from consult((yield from resolved(_question(intent), talk)), talk)
    if answer.content is not None:
        yield Advise(steps_for(conjuncts(answer.content), talk.world))


def _reset(stage: Stage, talk: Conversation) -> Script[bool]:
    start, world = talk.start or talk.world, talk.world
    moved = {thing for deed in talk.deeds for thing in deed.moved}
    there = (it for it in start.movable if world.with_ids(start.ids([it])))
    strayed = [
        start[it].id for it in there if start[it].id in moved or not _rests(it, start, world)
    ]
    if not strayed:
        yield Reply("all-in-place")
    return (yield from restore(strayed, start, stage, talk))


def _recall(intent: Intent, stage: Stage, talk: Conversation) -> Script[bool]:
    """Memory knows what things were on. This run's deeds also know where on it they stood."""
    question = yield from resolved(_question(intent), talk)
    world = talk.world
    named = [part[1] for part in question[1:] if part[:1] == ("thing",) and part[1] in world]
    key = world[named[0]].id if named and intent.kind == "back" else ""
    deeds = [deed for deed in talk.deeds if key in deed.moved and deed.before.with_ids([key])]
    if deeds and "home" not in question:
        before = deeds[0 if "origin" in question else -1].before
        [was] = before.with_ids([key])
        # Otherwise someone else has brought it here since, and memory knows from where.
        left = world if "origin" in question else deeds[-1].after or world
        stayed = all(it.with_ids([key]) and _rests(was, before, it) for it in (left, world))
        if stayed and world.supports.get(named[0]) in world.surfaces:
            return (yield from restore([key], before, stage, talk))
    answer = yield from consult(question, talk, is_order=True)
    if answer.content is None:
        return False
    facts = conjuncts(answer.content)
    spots: Spots = ()
    if deeds and (earlier := way_back([key], deeds[-1].before, world))[0] == list(facts):
        spots = earlier[1]
    return (yield from achieve(facts, stage, talk, spots=spots, memories=answer.memories))


def _question(intent: Intent) -> tuple[Expr, ...]:
    return (intent.kind, *intent.parts)


def _rests(thing: Expr, before: World, now: World) -> bool:
    """Whether it is on what it was on."""
    [name] = now.with_ids(before.ids([thing]))
    return before.ids(before.under(thing)[:1]) == now.ids(now.under(name)[:1])
