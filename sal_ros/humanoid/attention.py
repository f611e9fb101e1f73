"""Behaviours towards people: finding them, meeting their eyes and coming to them."""

import math
from collections.abc import Generator

from sal_ros.humanoid.anatomy import JOINTS
from sal_ros.humanoid.body import Behaviour, BehaviourError, Body
from sal_ros.humanoid.footprints import Footprint
from sal_ros.humanoid.gestures import face, look, turn
from sal_ros.humanoid.kinematics import NECK, looking_at, within_limits
from sal_ros.humanoid.people import People
from sal_ros.humanoid.walks import go
from sal_ros.world.things import Vector

SEARCH = (0.0, 0.9, 1.8, -0.9, -1.8)
"""The head's yaws, a little less than a picture's width apart."""
UPWARD = -0.5
PICTURES = 3
"""Enough for a face to be noticed and recognised."""
STEADY = 0.03
"""Radians by which a face may move before the head follows."""
SAME_PLACE = 0.6
POLITE = (0.8, 1.5)
"""The least and the most distance from which it talks."""


class Attention:
    """A person is given by name, or as empty text for whoever speaks."""

    def __init__(self, body: Body, people: People) -> None:
        self._body, self._people = body, people
        self.speaker = ""

    def find(self, person: str) -> Generator[None, None, Vector]:
        """Look at them, turning right round if need be. Raises BehaviourError."""
        for turned in (False, True):
            if turned:
                yield from turn(self._body, math.pi)
            if found := (yield from self._search(person, recall=not turned)):
                return found
        # Someone speaks, so a face that it cannot place is better than none.
        if self.speaker and not person and (anyone := self._people.whereabouts("")):
            yield from look(self._body, anyone)
            return anyone
        raise BehaviourError(f"I cannot see {person or 'you'}")

    def attend(self, seconds: float) -> Behaviour:
        """Look for whoever speaks, with the head alone, and keep eye contact."""
        body, until = self._body, self._body.now + seconds
        if not (yield from self._search("")):
            anyone = self._people.whereabouts("")
            ahead = {"HeadYaw": 0.0, "HeadPitch": UPWARD}
            yield from body.assume(looking_at(body.local(anyone)) if anyone else ahead)
        while body.now < until:
            if where := self._seen(""):
                aim = within_limits(looking_at(body.local(where)))
                if math.dist(aim.values(), body.head) > STEADY:
                    yield from body.assume(aim)
            yield from body.watch(1)

    def come(self, person: str) -> Behaviour:
        """As near as it can stand and still meet their eyes. Raises BehaviourError."""
        body = self._body
        where = yield from self.find(person)
        rise = (where[2] - NECK[2] - 0.05) / math.tan(-JOINTS["HeadPitch"].lower)
        standoff = min(max(rise, POLITE[0]), POLITE[1])
        if body.pose.distance(where) > standoff:
            yield from go(body, Footprint(where[:2]), standoff)
        yield from face(body, where)
        yield from look(body, where)
        yield from self._centre_on(person)

    def _search(self, person: str, recall: bool = True) -> Generator[None, None, Vector | None]:
        """First where they were last seen, then all round with the head."""
        body, meant = self._body, self._meant(person)
        if recall and (where := self._people.whereabouts(meant)):
            yield from look(body, where)
            if found := (yield from self._centre_on(person)):
                return found
        for yaw in SEARCH:
            yield from body.assume({"HeadYaw": yaw, "HeadPitch": UPWARD})
            if found := (yield from self._centre_on(person)):
                return found
        return None

    def _centre_on(self, person: str) -> Generator[None, None, Vector | None]:
        yield from self._body.watch(PICTURES if self._meant(person) else PICTURES - 1)
        if where := self._seen(person):
            yield from look(self._body, where)
        return where

    def _seen(self, person: str) -> Vector | None:
        """Where they are, if they have been in the picture lately."""
        people, meant = self._people, self._meant(person)
        company, last, anyone = people.company, people.whereabouts(meant), people.whereabouts("")
        if meant in company.people:
            return last
        # A face that is too far off to recognise will do, if it is where theirs was.
        theirs = last and anyone and math.dist(last, anyone) < SAME_PLACE
        nameless = not (person or self.speaker)
        return anyone if theirs and (company.strangers or (company.people and nameless)) else None

    def _meant(self, person: str) -> str:
        """The name to look for. A speaker whose looks it does not know may be any stranger."""
        return person or (self.speaker if self.speaker in self._people.company.known else "")
