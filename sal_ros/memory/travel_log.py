"""The humanoid's messages as events: what it was asked, where it went and whom it saw."""

from collections.abc import Iterator
from dataclasses import replace

from sal_ros.innerese import Expr
from sal_ros.memory.event import Event
from sal_ros.messages.dialogue import Command
from sal_ros.messages.humanoid import Finished, Located
from sal_ros.messages.people import Company
from sal_ros.messages.perception import Percept

WALKS = ("go", "explore", "step")
_MOST_OPEN = 100


class TravelLog:
    """Keeps just enough of the present to tell what is news."""

    def __init__(self) -> None:
        self.located: Located | None = None
        """With the place that it was sent to and reached, even where another is as near."""
        self._reported: Located | None = None
        self._people: tuple[str, ...] = ()
        self._halves: dict[str, Event | Finished] = {}
        """A command or its end, whichever has come first: they have different senders."""

    def events(
        self, message: Command | Finished | Located | Company, percept: Percept | None
    ) -> Iterator[Event]:
        match message:
            case Command():
                yield (request := _request(message, percept))
                yield from self._pair(message.id, request)
            case Finished():
                yield from self._pair(message.id, message)
            case Located():
                last, self._reported = self._reported, message
                if not last or (last.place, last.position) != (message.place, message.position):
                    yield from self._come_to(message, message.stamp)
            case Company():
                earlier, self._people = self._people, message.people
                for person in (person for person in earlier if person not in message.people):
                    yield Event(message.stamp, "parted", self._near, person)
                for person in (person for person in message.people if person not in earlier):
                    yield Event(message.stamp, "met", self._near, person)

    @property
    def _near(self) -> Expr | None:
        return ("near", self.located.place) if self.located and self.located.place else None

    def _come_to(self, located: Located, stamp: float) -> Iterator[Event]:
        before, self.located = self.located, located
        if before and located.place and located.place != before.place:
            yield Event(stamp, "visited", self._near, detail={"position": list(located.position)})

    def _pair(self, key: str, half: Event | Finished) -> Iterator[Event]:
        match self._halves.pop(key, None), half:
            case (Event() as request, Finished() as end) | (Finished() as end, Event() as request):
                outcome = end.model_dump(include={"status", "reason", "distance"})
                kind = "walked" if request.detail["verb"] in WALKS else "gestured"
                place, here = request.what and request.what[1], self.located
                if kind == "walked" and end.status == "done" and here and place in here.places:
                    yield from self._come_to(here.model_copy(update={"place": place}), end.stamp)
                yield replace(
                    request, stamp=end.stamp, kind=kind, detail={**request.detail, **outcome}
                )
            case _:
                self._halves[key] = half
                if len(self._halves) > _MOST_OPEN:
                    del self._halves[next(iter(self._halves))]


def _request(command: Command, percept: Percept | None) -> Event:
    """A person who is its target is named in the detail, where erasure looks for names."""
    names = {thing.id: thing.name for thing in percept.things} if percept else {}
    target = command.place or names.get(command.thing)
    whom = None if command.person is None else command.person or command.speaker
    detail = {"verb": command.verb, "amount": command.amount, "whom": whom}
    what = target and ("toward", target)
    return Event(command.stamp, "bidden", what, command.speaker, command.goal, detail=detail)
