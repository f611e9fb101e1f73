"""From what dialogue asks for to the behaviour that does it."""

import math
from collections.abc import Mapping

from sal_ros.humanoid import gestures, walks
from sal_ros.humanoid.attention import Attention
from sal_ros.humanoid.body import Behaviour, BehaviourError, Body
from sal_ros.humanoid.footprints import Footprint
from sal_ros.humanoid.poses import wrapped
from sal_ros.messages.dialogue import Command, Gesture
from sal_ros.robot.setting import START
from sal_ros.world.things import Thing, Vector

BESIDE = 0.55
"""Metres from the edge of what it is sent to: out of the arms' way, and able to see a marker."""
EXPLORING = 60.0
LONGEST_EXPLORING = 3600.0
LONGEST_STEP = 10.0
LONGEST_TURN = 4 * math.pi
MIDDLE_HEIGHT = 0.4
"""Of a place whose height is not known."""
NECK_JOINTS = {"nod": "HeadPitch", "shake": "HeadYaw"}


def obey(
    command: Command, body: Body, attention: Attention, things: Mapping[str, Thing]
) -> Behaviour:
    """Raises BehaviourError."""
    match command.verb:
        case "nod" | "shake":
            yield from gestures.wag(body, NECK_JOINTS[command.verb])
        case "explore":
            seconds = command.amount if command.amount > 0 else EXPLORING
            yield from walks.explore(body, min(seconds, LONGEST_EXPLORING))
            yield from body.assume(walks.AHEAD)
        case "turn" if abs(command.amount) <= LONGEST_TURN:
            yield from gestures.turn(body, command.amount)
        case "step" if abs(command.amount) <= LONGEST_STEP:
            yield from walks.step(body, command.amount)
        case "turn" | "step":
            raise BehaviourError("that is too far")
        case "go" if command.person is not None:
            yield from attention.come(command.person)
        case _ if command.person is not None:
            where = yield from attention.find(command.person)
            if command.verb == "point":
                yield from gestures.point_at(body, where)
        case "go":
            footprint, point = _target(command, body, things)
            yield from walks.go(body, footprint, BESIDE if any(footprint.size) else 0.0)
            if any(footprint.size):
                yield from gestures.face(body, point, unless_within=0.2)
                yield from gestures.look(body, point)
            elif command.place == START:
                yield from gestures.turn(body, wrapped(footprint.yaw - body.pose.yaw))
        case "look":
            yield from gestures.look_closely(body, _target(command, body, things)[1])
        case "point":
            yield from gestures.point_at(body, _target(command, body, things)[1])


def accompany(gesture: Gesture, body: Body, things: Mapping[str, Thing]) -> Behaviour:
    """It may turn on the spot, but never walks. Raises BehaviourError."""
    if gesture.verb in NECK_JOINTS:
        yield from gestures.wag(body, NECK_JOINTS[gesture.verb])
    else:
        show = gestures.point_at if gesture.verb == "point" else gestures.look_closely
        yield from show(body, _where(things.get(gesture.thing))[1])


def _target(command: Command, body: Body, things: Mapping[str, Thing]) -> tuple[Footprint, Vector]:
    """Its floor, and the point to look at."""
    if command.place not in body.room_map.places:
        return _where(things.get(command.thing))
    footprint = body.room_map.places[command.place]
    height = body.room_map.heights.get(command.place, MIDDLE_HEIGHT if any(footprint.size) else 0.0)
    return footprint, (*footprint.centre, height)


def _where(thing: Thing | None) -> tuple[Footprint, Vector]:
    if not (thing and thing.position and thing.size):
        raise BehaviourError("I do not know where that is")
    return Footprint(thing.position[:2], thing.size[:2], thing.yaw, thing.round), thing.position
