"""An executor that has just started finds out what its hands hold, so as not to drop it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from sal_ros.innerese import Expr, spell, the
from sal_ros.manipulation.acts import Act
from sal_ros.manipulation.belongings import Held
from sal_ros.manipulation.body import EMPTY, Body
from sal_ros.manipulation.grasps import from_above
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.plans import Hold
from sal_ros.manipulation.solids import Load, Solid
from sal_ros.messages import Message, new_id
from sal_ros.messages.executor import Grip
from sal_ros.messages.memory import Notice
from sal_ros.world.things import Thing

STRANGER = 0.06
"""The length allowed for a thing in the hand that nobody knows, in metres."""
UNKNOWN = ("unknown", "thing")


def wake(body: Body, squeezing: Mapping[str, bool], kept: Mapping[str, Held]) -> Act[set[Limb]]:
    """Moves nothing, and returns the hands of which only a squeeze can tell.

    `squeezing` is what the guard last told each arm's fingers. Where it is as new as the
    executor, perception's word is taken. Perception is told whatever it has missed.
    `kept` is what each hand held when the robot was last ended.
    """
    yield from body.await_fingers()
    seen = yield from body.look()
    doubtful = set()
    for limb in body.robot.limbs:
        believed = next(
            (t for t in seen.things if ("on", t.name, limb.gripper) in seen.facts), None
        )
        if squeezing.get(limb.name, believed is not None) and not body.is_shut(limb):
            last = body.grasping.get(limb.name)
            if thing := believed or (last.thing if last else None):
                grip = _take(
                    body, limb, thing, last.depth if last else None, not last or last.plain
                )
                yield from () if believed else [grip]
            else:
                yield from _take_stranger(body, limb)
        elif believed:
            hand = limb.hand(body.posture[limb.indices]).translation.tolist()
            yield Grip(
                goal=body.goal, gripper=limb.gripper, thing=believed.id, held=False, position=hand
            )
        elif limb.name not in {*squeezing, *body.grasping} and _is_ajar(body, limb):
            doubtful.add(limb)
            held = kept.get(limb.name)
            if held and abs(held.gap - limb.gap(body.posture)) < EMPTY / 2:
                yield _take(body, limb, held.thing, held.depth, held.plain)
            else:
                yield Notice(text=f"If anything is in {limb.my('gripper')}, please pull it out.")
    return doubtful


def make_sure(body: Body, limb: Limb) -> Act[None]:
    """Close the fingers, which drops nothing, and count as held whatever stops them."""
    if _is_ajar(body, limb) and (yield from body.squeeze(limb)) and limb.name not in body.holds:
        if thing := _between_the_fingers(body, limb):
            yield _take(body, limb, thing, None)
        else:
            yield from _take_stranger(body, limb)


def _is_ajar(body: Body, limb: Limb) -> bool:
    """No grasp leaves the fingers shut, or wide open."""
    return not body.is_shut(limb) and limb.gap(body.posture) < limb.arm.gripper.opening - EMPTY


def _between_the_fingers(body: Body, limb: Limb) -> Thing | None:
    hand = limb.hand(body.posture[limb.indices]).translation
    layout = Layout(body.robot, body.percept, body.holds)
    for name, solid in layout.standing.items():
        if solid.distance(np.array(hand[:2])) < 0 and solid.bottom < hand[2] < solid.top:
            return layout.things[name]
    return None


def _take(body: Body, limb: Limb, thing: Thing, depth: float | None, plain: bool = True) -> Grip:
    """By the grasp from above that fits best. Any other hold is only guessed at, until seen."""
    gap, holds = limb.gap(body.posture), [_guess(body, limb, thing.id)]
    if plain and thing.size and thing.name[-2:] != UNKNOWN:
        shape = Solid(spell(thing.name), (0.0, 0.0, 0.0), thing.size, 0.0, thing.round)
        holds = [Hold(thing.id, it.load) for it in from_above(shape, limb.arm.gripper)] or holds

    def misfit(hold: Hold) -> tuple[float, float]:
        return abs(hold.load.gap - gap), 0.0 if depth is None else abs(hold.depth - depth)

    hold, seen = min(holds, key=misfit), body.percept
    if thing.container and seen.thing(thing.id) and seen.world().contents(thing.name):
        hold = replace(hold, load=replace(hold.load, heap=0.0))
    return body.take(limb, hold, thing.model_copy(update={"visible": not hold.guessed}))


def take_stranger(body: Body, limb: Limb, name: Expr, key: str) -> Grip:
    """Count as held a thing that has not been seen, with this name and id."""
    hold = _guess(body, limb, key)
    thing = Thing(
        id=key,
        name=name,
        known=False,
        rgb=(0.5, 0.5, 0.5),
        visible=False,
        position=limb.hand(body.posture[limb.indices]).translation.tolist(),
        size=hold.load.size,
    )
    return body.take(limb, replace(hold, load=replace(hold.load, name=spell(name))), thing)


def _take_stranger(body: Body, limb: Limb) -> Iterator[Message]:
    """Give it a name, by which it can be put down."""
    name = UNKNOWN if len(body.robot.limbs) == 1 else (limb.name, *UNKNOWN)
    yield take_stranger(body, limb, name, new_id())
    yield Notice(
        text=f"My {spell(limb.gripper)} holds something that I do not know. "
        f"Tell me where to put {the(name)}, or pull it out."
    )


def _guess(body: Body, limb: Limb, thing: str) -> Hold:
    """It may hang as far below the fingers as they open wide."""
    hang = limb.arm.gripper.opening
    size = (STRANGER, limb.gap(body.posture), hang)
    return Hold(thing, Load(spell(UNKNOWN), (0.0, 0.0, -hang / 2), size, gap=size[1]), guessed=True)
