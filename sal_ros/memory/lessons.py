"""What people have taught the robot, and not taken back."""

from collections.abc import Iterator

from sal_ros.innerese import Expr
from sal_ros.memory.event import Event
from sal_ros.memory.life import Life
from sal_ros.messages.memory import NAME_KEY, Lesson, Renaming
from sal_ros.world.things import Thing

_KINDS = ("taught", "noted", "untaught")


class Syllabus:
    def __init__(self, life: Life) -> None:
        self._standing: dict[str, Event] = {}
        for event in life.recall(_KINDS):
            self.observe(event)

    @property
    def taught(self) -> list[Event]:
        """The lessons that a person would call so, oldest first."""
        return [event for event in self._standing.values() if event.kind == "taught"]

    def observe(self, event: Event) -> None:
        if event.kind in _KINDS:
            self._standing.pop(event.detail["key"], None)
            if event.kind != "untaught":
                self._standing[event.detail["key"]] = event

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(
            Lesson(key=key, text=e.text, body=e.detail["body"], teacher=e.person, stamp=e.stamp)
            for key, e in self._standing.items()
        )


def unlisted_names(life: Life) -> list[Event]:
    """A lesson for each name that was given, if the journal is from before names were lessons."""
    namings = list(life.journal.of_kind("naming"))[::-1]
    if not namings or any(it.detail["key"].startswith(NAME_KEY) for it in life.recall(_KINDS)):
        return []
    taken = {it.detail["id"] for it in life.journal.of_kind("named") if not it.detail["refusal"]}
    earlier: dict[Expr, tuple[Expr, ...]] = {}
    lessons = []
    for naming in (naming for naming in namings if naming.detail["id"] in taken):
        name = naming.expression("name")
        for thing in _things_before(naming, life):
            # To say which of two look-alikes has a name is to teach none.
            if thing.id == naming.detail["thing"] and name not in (thing.name, *thing.maybe):
                earlier[name] = (*earlier.get(thing.name, ()), thing.name)
                taught = Renaming(name=name, former=earlier[name]).taught
                detail = taught.model_dump(include={"id", "key", "text", "body"})
                lessons.append(Event(naming.stamp, "taught", person=naming.person, detail=detail))
    return lessons


def _things_before(naming: Event, life: Life) -> Iterator[Thing]:
    """As they were last seen without its name. A percept may overtake the naming that caused it."""
    for percept in life.journal.of_kind("percept", before=naming.number):
        things = list(map(Thing.model_validate, percept.detail.get("things", ())))
        if naming.expression("name") not in (thing.name for thing in things):
            return iter(things)
    return iter(())
