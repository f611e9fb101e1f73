"""What people have taught the robot, and not taken back."""

from sal_ros.memory.event import Event
from sal_ros.memory.life import Life
from sal_ros.messages.memory import Lesson, Lessons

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

    def message(self, name: str) -> Lessons:
        lessons = (
            Lesson(key=key, text=e.text, body=e.detail["body"], teacher=e.person, stamp=e.stamp)
            for key, e in self._standing.items()
        )
        return Lessons(lessons=tuple(lessons), name=name)
