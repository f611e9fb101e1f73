"""The physical self: what it holds, what it can do and how far it reaches."""

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.memory.answers.reply import Enquiry, Reply
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences
from sal_ros.memory.query import Query
from sal_ros.messages.executor import Reachable
from sal_ros.messages.memory import Reach

MOST_REACHES = 12

_ARMLESS = "I have no grippers, so I cannot pick things up"
_BUILT = "that is how I am built"
_SENSED = "that is what I sense now"
_REACHED = "I asked my body how far my arms go"
_SILENCE = "I do not know: my body does not say"


def holding(query: Query, mind: Mind) -> Reply:
    if not mind.bodies.arms:
        return Reply(_ARMLESS, grounds=_BUILT)
    asked = [it for it in mind.world.grippers if it[0] in query.flags]
    held = {
        thing: (f"{english.noun(thing)} in {english.noun(gripper)}", sight)
        for gripper in asked or mind.world.grippers
        for thing, sight in mind.artself.beliefs("physical", gripper).items()
    }
    text = f"I am holding {english.listing(words for words, _ in held.values())}"
    if not held and (asked or mind.world.grippers)[1:]:
        text += "; both my grippers are free"
    elif not held:
        text += f" in {english.names(asked or mind.world.grippers)}"
    whether = query.thing and not ("which" in query.flags and query.thing in held)
    reply = Reply(text, [sight for _, sight in held.values()], _SENSED)
    return reply.saying(query.thing in held if whether else None)


def body(_query: Query, mind: Mind) -> Reply:
    arms = "I have a left and a right gripper, and each holds one thing at a time"
    if not mind.world.grippers[1:]:
        arms = "I have one gripper, which holds one thing at a time"
    humanoid = (
        f"I {'also ' if mind.bodies.arms else ''}have a small humanoid body, with a head that "
        "looks, arms that point and two sonars"
    )
    if not mind.bodies.arms:
        return Reply(sentences(humanoid, _ARMLESS), grounds=_BUILT)
    return Reply(sentences(arms, humanoid if mind.bodies.humanoid else ""), grounds=_BUILT)


def abilities(query: Query, mind: Mind) -> Reply:
    world, bodies = mind.world, mind.bodies
    verdict = False if query.flags & {"human-skill", "walk"} else None
    if bodies.humanoid and "walk" in query.flags:
        return Reply('with my humanoid body: try "come here" or "explore"', grounds=_BUILT).saying(
            True
        )
    roaming = "walk, explore, look, point and know people by sight"
    if not bodies.arms:
        text = sentences(f"I can {roaming}", _ARMLESS)
        return Reply(text, grounds=_BUILT).saying(verdict, apart=True)
    free = [it for it in world.movable if it not in world.loads and it not in world.held]
    if len(world.held) == len(world.grippers):
        full = "Both my grippers are" if world.grippers[1:] else "My gripper is"
        present = f"{full} full, so I must put something down first"
    else:
        present = f"Nothing is on top of {english.names(free, 'or')} now" if free else ""
    taught = [lesson.text for lesson in mind.syllabus.taught[-3:]]
    return Reply(
        sentences(
            "I can pick things up, put them on, in or beside others, and tell you what I remember",
            f"I can also {roaming}" if bodies.humanoid else "",
            present,
            f"I have been taught that {english.listing(taught)}" if taught else "",
        ),
        grounds="those are my operators, and that is what I see",
    ).saying(verdict, apart=True)


def reach(query: Query, mind: Mind) -> Reply | Enquiry:
    """Only the body knows."""
    if not mind.bodies.arms:
        return Reply(_ARMLESS, grounds=_BUILT)
    if query.thing is None:
        return _reach_each(list(mind.world.movable[:MOST_REACHES]), {})
    thing = english.noun(query.thing)
    if query.thing not in mind.world:
        return Reply(f"I do not know, because I do not see {thing}", grounds=_SENSED)
    asked = [it for it in mind.world.grippers if it[0] in query.flags]

    def tell(found: Reachable) -> Reply:
        able = (
            "either gripper"
            if found.grippers[1:]
            else english.listing(map(english.noun, found.grippers))
        )
        can = bool(found.grippers) and set(asked) <= set(found.grippers)
        text = f"I can reach {thing} {'with' if can else 'only with'} {able}"
        if not found.grippers:
            text = found.reason or f"{thing} is out of my reach"
        # "Is it too far?" takes the opposite of yes or no, and "which arm?" takes neither.
        return Reply(text, grounds=_REACHED).saying(
            None if query.flags & {"which", "beyond"} else can
        )

    return Enquiry(Reach(thing=query.thing), Reachable, tell, _SILENCE)


def _reach_each(things: list[Expr], found: dict[Expr, bool]) -> Reply | Enquiry:
    if things:
        return Enquiry(
            Reach(thing=things[0]),
            Reachable,
            lambda one: _reach_each(things[1:], {**found, things[0]: bool(one.grippers)}),
            _SILENCE,
        )
    near, far = ([english.noun(t) for t in found if found[t] == able] for able in (True, False))
    text = f"I can reach {english.listing(near)}"
    text += f", but not {english.listing(far, 'or')}" if far else ""
    return Reply(text if near else "I see nothing loose that I can reach", grounds=_REACHED)
