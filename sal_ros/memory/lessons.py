"""What people have taught the robot, and not taken back."""

from sal_ros.memory.event import Event
from sal_ros.memory.life import Life
from sal_ros.messages.memory import Lesson, Lessons


def standing(life: Life) -> list[Event]:
    """The `taught` events that still hold, oldest first."""
    by_key: dict[str, Event] = {}
    for event in life.recall(["taught", "untaught"])[:]:
        by_key.pop(event.detail["key"], None)
        if event.kind == "taught":
            by_key[event.detail["key"]] = event
    return list(by_key.values())


def lessons_in(life: Life) -> Lessons:
    return Lessons(
        lessons=tuple(
            Lesson(
                key=event.detail["key"],
                text=event.text,
                body=event.detail["body"],
                teacher=event.person,
                stamp=event.stamp,
            )
            for event in standing(life)
        )
    )
