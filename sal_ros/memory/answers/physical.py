"""The physical self: what it holds, what it can do and how far it reaches."""

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.memory.answers.reply import Enquiry, Reply
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences
from sal_ros.memory.query import Query
from sal_ros.messages.executor import Reachable
from sal_ros.messages.memory import Reach

SIDES = ("left", "right")
MOST_REACHES = 12

_ARMLESS = "I have no grippers, so I cannot pick things up"
_BUILT = "that is how I am built"
_SENSED = "that is what I sense now"
_REACHED = "I asked my body how far my arms go"
_SILENCE = "I do not know: my body does not say"


def holding(query: Query, mind: Mind) -> Reply:
    if not mind.bodies.arms:
        return Reply(_ARMLESS, grounds=_BUILT)
    sides = [side for side in SIDES if side in query.flags] or SIDES
    held = {
        thing: (f"{english.noun(thing)} in my {side} gripper", sight)
        for side in sides
        for thing, sight in mind.artself.beliefs("physical", (side, "gripper")).items()
    }
    text = f"I am holding {english.listing(words for words, _ in held.values())}"
    if not held:
        text += f" in my {sides[0]} gripper" if len(sides) == 1 else "; both my grippers are free"
    if query.thing and not ("which" in query.flags and query.thing in held):
        text = f"{'Yes' if query.thing in held else 'No'}, {text}"
    return Reply(text, [sight for _, sight in held.values()], _SENSED)


def body(_query: Query, mind: Mind) -> Reply:
    arms = "I have a left and a right gripper, and each holds one thing at a time"
    humanoid = (
        f"I {'also ' * mind.bodies.arms}have a small humanoid body, with a head that looks, "
        "arms that point and two sonars"
    )
    parts = (arms, humanoid * mind.bodies.humanoid) if mind.bodies.arms else (humanoid, _ARMLESS)
    return Reply(sentences(*parts), grounds=_BUILT)


def abilities(query: Query, mind: Mind) -> Reply:
    scene, bodies = mind.scene, mind.bodies
    verdict = "No" * bool(query.flags & {"human-skill", "walk"})
    if bodies.humanoid and "walk" in query.flags:
        return Reply('Yes, with my humanoid body: try "come here" or "explore"', grounds=_BUILT)
    roaming = f"I can {'also ' * bodies.arms}walk, explore, look, point and know people by sight"
    if not bodies.arms:
        return Reply(sentences(verdict, roaming, _ARMLESS), grounds=_BUILT)
    loaded = {support for thing in scene.movable for support in scene.below(thing)}
    free = [thing for thing in scene.movable if thing not in loaded and thing not in scene.held]
    if len(scene.held) == len(SIDES):
        present = "Both my grippers are full, so I must put something down first"
    else:
        names = english.listing((english.noun(thing.name) for thing in free), "or")
        present = f"Nothing is on top of {names} now" if free else ""
    taught = [lesson.text for lesson in mind.syllabus.taught[-3:]]
    return Reply(
        sentences(
            verdict,
            "I can pick things up, put them on, in or beside others, and tell you what I remember",
            roaming * bodies.humanoid,
            present,
            f"I have been taught that {english.listing(taught)}" if taught else "",
        ),
        grounds="those are my operators, and that is what I see",
    )


def reach(query: Query, mind: Mind) -> Reply | Enquiry:
    """Only the body knows."""
    if not mind.bodies.arms:
        return Reply(_ARMLESS, grounds=_BUILT)
    if query.thing is None:
        return _reach_each([thing.name for thing in mind.scene.movable][:MOST_REACHES], {})
    thing = english.noun(query.thing)
    if not mind.scene.named(query.thing):
        return Reply(f"I do not know, because I do not see {thing}", grounds=_SENSED)
    asked = [(side, "gripper") for side in SIDES if side in query.flags]

    def tell(found: Reachable) -> Reply:
        able = (
            "either gripper"
            if found.grippers[1:]
            else english.listing(map(english.noun, found.grippers))
        )
        if not found.grippers:
            text = f"No, {found.reason or f'{thing} is out of my reach'}"
        elif asked and asked[0] not in found.grippers:
            text = f"No, I can reach {thing} only with {able}"
        else:
            text = f"Yes, I can reach {thing} with {able}"
        if query.flags & {"which", "beyond"}:
            # "Is it too far?" takes the opposite of yes or no, and "which arm?" takes neither.
            text = text.partition(", ")[2]
        return Reply(text, grounds=_REACHED)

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
