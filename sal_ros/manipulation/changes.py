"""Whether things still stand as a plan took them to."""

import math

from sal_ros.messages.perception import Percept
from sal_ros.world.things import Thing

SHIFTED = 0.02
"""A thing seen this many metres from where it was has been moved."""


def has_moved(before: Thing, seen: Percept, tolerance: float = SHIFTED) -> bool:
    now = seen.thing(before.id)
    if now and now.position and before.position:
        return math.dist(before.position, now.position) > tolerance
    return True


def is_rearranged(before: Percept, seen: Percept, tolerance: float = SHIFTED) -> bool:
    held = seen.world().carried
    standing = [thing for thing in seen.things if thing.name not in held]
    gone = any(seen.thing(thing.id) is None for thing in before.things)
    return gone or any(has_moved(thing, before, tolerance) for thing in standing if thing.position)
