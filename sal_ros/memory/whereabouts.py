"""Where things have been, and who was there to see it."""

from collections.abc import Collection

from sal_ros.innerese import Expr
from sal_ros.language.english import is_gripper
from sal_ros.memory.event import Event
from sal_ros.memory.life import END, Life, Recollection


def stays(life: Life, thing: Expr, before: int = END) -> Recollection:
    """Each sight of the thing at rest in another place than the last, oldest first."""
    sights = life.recall(["saw"], thing=thing, before=before)
    return sights.where("place", lambda place: not is_gripper(place)).changes("place")


def last_sights(life: Life, before: int = END) -> dict[Expr, Event]:
    """The latest `saw` of each thing that was in view just before this event's number."""
    latest = life.recall(["saw", "lost", "renamed"], before=before).latest("thing")
    sights: dict[Expr, Event] = {}
    for event in latest:
        if event.kind == "saw":
            sights[event.about[1]] = event
        elif event.kind == "renamed":
            sights.pop(event.about[1], None)
            if sight := life.recall(["saw"], thing=event.about[2], before=before).last:
                sights[event.about[2]] = sight
    return sights


def last_together(life: Life, people: Collection[str], before: int = END) -> int | None:
    """The number of the event that last parted these people and the robot.

    END if they are all here, and None if they never were. A person is here from giving their name
    until they say goodbye or the robot is restarted.
    """
    moment = before
    while True:
        partings = [_parting(life, person, moment) for person in people]
        if None in partings:
            return None
        earliest = min(filter(None, partings), default=moment)
        if earliest == moment:
            return moment
        moment = earliest


def _parting(life: Life, person: str, before: int) -> int | None:
    arrival = life.recall(["arrived"], person=person, before=before).last
    if arrival is None:
        return None
    goodbyes = life.recall(["left"], person=person, after=arrival.number, before=before)
    restarts = life.recall(["woke"], after=arrival.number, before=before)
    return int(min([*goodbyes.numbers[:1], *restarts.numbers[:1], before]))
