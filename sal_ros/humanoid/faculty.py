"""The humanoid as a faculty: commands, talk and its body's readings in; motion and reports out."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from sal_ros.faculty import Condition, Faculty
from sal_ros.humanoid.attention import Attention
from sal_ros.humanoid.body import Behaviour, BehaviourError, Body, Motors
from sal_ros.humanoid.clock import SILENCE, LivedClock
from sal_ros.humanoid.commands import accompany, obey
from sal_ros.humanoid.people import People, View
from sal_ros.humanoid.room_map import RoomMap
from sal_ros.humanoid.senses import Echo, Joints, Odometry, Reading, Sight
from sal_ros.innerese import spell
from sal_ros.messages import Message
from sal_ros.messages.decision import Ruling, Step
from sal_ros.messages.dialogue import Command, Gesture, Heard, Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.guard import Halted
from sal_ros.messages.humanoid import Approved, Finished, Held, Located, Permit
from sal_ros.messages.perception import Percept
from sal_ros.robot.profile import Surface
from sal_ros.robot.setting import Setting
from sal_ros.world.things import Thing

PERIOD = 0.08
"""The least time between two steps of a behaviour, however often odometry comes."""
EYE_CONTACT = 25.0
POINTING = 3.0
"""Seconds for which it holds a look or a point before it goes on."""
GAP = 3.0
"""A hole this long in the body's own clock ends what it was doing, lest that resume unasked."""
NUMB = 45.0
"""The same for a silence on the wall's clock, which is long since a simulator may stall."""
MOST_GESTURES = 3
CROSSING = 5.0
"""Seconds within which two senders' messages may overtake each other."""

Status = Literal["done", "failed", "stopped", "replaced"]


@dataclass(frozen=True, eq=False)
class _Activity:
    cause: Message
    behaviour: Behaviour
    rank: Literal["command", "gesture", "idle"]


class Humanoid(Faculty):
    """Does one thing at a time. A Command outranks gestures, and those outrank eye contact."""

    def __init__(
        self,
        setting: Setting,
        surfaces: Iterable[Surface],
        motors: Motors,
        people: People,
        rng: np.random.Generator,
        alone: bool = False,
        approval: bool = False,
    ) -> None:
        """`alone` is without the arms and their camera, so that it must speak for perception.

        With `approval` each Command waits for a person's Ruling, and it does nothing unasked.
        """
        self.body = Body(setting, RoomMap(setting, surfaces), motors, rng)
        self._people = people
        self._attention = Attention(self.body, people)
        self._percepts = [_bare_room(self.body.room_map)] if alone else []
        self._things = {thing.id: thing for each in self._percepts for thing in each.things}
        self._agenda: list[_Activity] = []
        self._approval = approval
        self._held: Held | None = None
        self._obeyed: deque[str] = deque(maxlen=1000)
        self._halted_at = self._stepped_at = -math.inf
        self._clock = LivedClock()
        self._set_out_at = 0.0
        self._place = self.body.room_map.place_at(self.body.pose.point)

    def status(self) -> list[Message]:
        held = [self._held] if self._held else []
        return [*held, *self._percepts, self._located(), *self._people.status()]

    def condition(self) -> Condition:
        body = self.body
        values = {"doubt": round(body.localiser.doubt, 2), "walked": round(body.walked, 1)}
        if self._clock.silence > SILENCE:
            return Condition("warn", "no odometry", values)
        return Condition(values=values)

    def receive(self, message: Message) -> Iterator[Message]:
        yield from self._people.receive(message.model_copy(update={"stamp": self._clock.now}))
        match message:
            case Percept():
                self._things = {thing.id: thing for thing in message.things}
            case Permit() if message.key != self.body.key:
                self.body.key = message.key
                yield from self._halt(message.since)
            case Halted():
                yield from self._halt(message.stamp)
            case Stop() | Restarted(node="guard" | "dialogue"):
                yield from self._end("stopped")
            case Command() if message.id not in self._obeyed:
                self._obeyed.append(message.id)
                yield from self._take(message)
            case Ruling(rejected=True) if self._held and self._held.id == message.id:
                yield from self._conclude("failed", "my move was rejected")
            case Ruling(operator=None) if self._held and self._held.id == message.id:
                yield Approved(**_envelope(self._held))
                self._held = None
            case Heard(meaning="stop"):
                pass
            case Heard() | Gesture() | Step() if not self._approval:
                self._join_in(message)

    def sense(self, reading: Reading) -> Iterator[Message]:
        match reading:
            case Joints():
                self.body.feel(reading)
            case Echo():
                self.body.hear(reading)
            case Sight() if (pose := self.body.see(reading)) is not None:
                yield from self._people.see(reading.rgb, View(reading.lens, pose), self._clock.now)
            case Odometry() if np.isfinite(reading.pose).all():
                if self._clock.feel(reading.stamp) > GAP:
                    yield from self._end("failed", "I lost touch with my body")
                self.body.count(reading)
                if abs(reading.stamp - self._stepped_at) >= PERIOD:
                    self._stepped_at = reading.stamp
                    yield from self._act()

    def tick(self, now: float) -> Iterator[Message]:
        self._clock.tick(now)
        if self._clock.silence > NUMB:
            yield from self._end("failed", "I cannot feel my body")
        yield from self._people.tick(self._clock.now)

    def close(self) -> None:
        self.body.stand()

    def _take(self, command: Command) -> Iterator[Message]:
        yield from self._end("replaced")
        self._attention.speaker, self._set_out_at = command.speaker, self.body.walked
        self._agenda = [_Activity(command, self._obey(command), "command")]
        if not self.body.key:
            yield from self._end("failed", "my motors are disabled")
        elif self._overtaken(command):
            yield from self._end("stopped")
        elif self._approval:
            self._held = Held(**_envelope(command), command=command)
            yield self._held

    def _join_in(self, cause: Heard | Gesture | Step) -> None:
        """What it does unasked, unless it has a Command or has just been stopped."""
        ranks = [each.rank for each in self._agenda]
        if "command" in ranks or not self.body.key or self._overtaken(cause):
            return
        self.body.stand()
        gestures = [each for each in self._agenda if each.rank == "gesture"][1 - MOST_GESTURES :]
        eye_contact = _Activity(cause, self._attention.attend(EYE_CONTACT), "idle")
        match cause:
            case Heard():
                self._attention.speaker = cause.speaker
                self._agenda = [eye_contact]
            case Gesture():
                shown = _Activity(cause, self._show(cause), "gesture")
                self._agenda = [*gestures, shown, eye_contact]
            case Step(operator=("pick", name) | ("place", (_, _, name))):
                ids = {thing.name: thing.id for thing in self._things.values()}
                look = self._show(Gesture(verb="look", thing=ids.get(name, "")))
                self._agenda = [*gestures, _Activity(cause, look, "idle")]

    def _obey(self, command: Command) -> Behaviour:
        """By the things as they are when it begins, which may be long after it was given."""
        yield from obey(command, self.body, self._attention, self._things)

    def _show(self, gesture: Gesture) -> Behaviour:
        yield from accompany(gesture, self.body, self._things)
        yield from self._hold(gesture.verb)

    def _hold(self, verb: str) -> Behaviour:
        if verb in ("look", "point"):
            yield from self.body.wait(POINTING)
            yield from self.body.assume({})

    def _act(self) -> Iterator[Message]:
        if self._agenda and not self._held:
            activity = self._agenda[0]
            try:
                next(activity.behaviour)
            except StopIteration:
                yield from self._conclude("done")
                if activity.rank == "command" and isinstance(command := activity.cause, Command):
                    self._agenda.append(_Activity(command, self._hold(command.verb), "idle"))
            except BehaviourError as error:
                yield from self._conclude("failed", str(error))
        if self.body.room_map.place_at(self.body.pose.point) != self._place:
            yield self._located()

    def _overtaken(self, cause: Message) -> bool:
        """Whether a stop that was made after it has arrived before it."""
        return 0 < self._halted_at - cause.stamp < CROSSING

    def _halt(self, moment: float) -> Iterator[Message]:
        """End all but what was plainly asked for after that moment."""
        self._halted_at = moment
        if self._agenda and not 0 < self._agenda[0].cause.stamp - moment < CROSSING:
            yield from self._end("stopped")

    def _end(self, status: Status, reason: str = "") -> Iterator[Message]:
        while self._agenda:
            yield from self._conclude(status, reason)

    def _conclude(self, status: Status, reason: str = "") -> Iterator[Message]:
        self.body.stand()
        activity, self._held = self._agenda.pop(0), None
        if activity.rank == "command":
            distance = round(self.body.walked - self._set_out_at, 2)
            if distance:
                yield self._located()
            envelope = _envelope(activity.cause)
            yield Finished(**envelope, status=status, reason=reason, distance=distance)

    def _located(self) -> Located:
        pose, room_map = self.body.pose, self.body.room_map
        self._place = room_map.place_at(pose.point)
        return Located(
            place=self._place,
            position=(round(pose.x, 2), round(pose.y, 2)),
            places=tuple(room_map.places),
            spots=tuple((*each.centre, max(each.size) / 2) for each in room_map.places.values()),
        )


def _envelope(request: Message) -> dict[str, Any]:
    """What an answer repeats of it."""
    return request.model_dump(include={"id", "goal", "speaker"})


def _bare_room(room_map: RoomMap) -> Percept:
    """The furniture, with no word of what is on it."""
    things = (
        Thing(
            id=spell(name),
            name=name,
            fixed=True,
            position=(*room_map.places[name].centre, height),
            size=(*room_map.places[name].size, 0.0),
            round=room_map.places[name].round,
        )
        for name, height in room_map.heights.items()
    )
    return Percept(facts=(), things=tuple(things))
