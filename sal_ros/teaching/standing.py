"""The lessons that stand, and those of them that bind every node: names and rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import ValidationError

from sal_ros.innerese import Expr, conjuncts, constituents, is_name
from sal_ros.innerese.fields import Innerese, Value
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Goal
from sal_ros.messages.memory import NAME_KEY, RULE_KEY, Lesson, Lessons, Renaming, Taught, Untaught
from sal_ros.world.actions import is_skill_clause
from sal_ros.world.relations import is_lateral
from sal_ros.world.rules import ANYTHING, Rule, Rulebook, limit_of
from sal_ros.world.state import World


class StoredRule(Value):
    version: Literal[2, 3] = 2
    never: Innerese
    doubted: str = ""
    first: str = ""
    """Only in version 3, which an earlier robot must not take for a plain prohibition."""

    @classmethod
    def of(cls, rule: Rule) -> "StoredRule":
        version: Literal[2, 3] = 3 if rule.first else 2
        return cls(version=version, never=rule.never, doubted=rule.doubted, first=rule.first)


class _FirstRule(Value):
    version: Literal[1] = 1
    things: Innerese
    relation: Literal["", "on", "in", "beside"] = ""
    places: Innerese = ANYTHING

    @property
    def migrated(self) -> StoredRule:
        if not self.relation:
            return StoredRule(never=("holding", self.things))
        head = "beside" if self.relation == "beside" else "at"
        return StoredRule(never=(head, self.things, self.places))


class Standing:
    """Followed from the messages. A lesson holds from when it is said, ahead of the journal."""

    def __init__(self) -> None:
        self.known = False
        """The journal has said which lessons stand."""
        self.lessons: dict[str, Lesson] = {}
        """By their keys, oldest first."""
        self.rulebook = Rulebook()
        self._renamings: list[Renaming] = []
        self._unacknowledged: dict[str, Lesson | None] = {}
        self._excused: tuple[tuple[str, str], ...] = ()

    def follow(self, message: Message) -> bool:
        """Whether the message changed them, or what they apply to."""
        match message:
            case Taught(key=key):
                fields = message.model_dump(include={"key", "text", "body", "stamp"})
                self.lessons.pop(key, None)
                lesson = Lesson(**fields, teacher=message.speaker)
                self.lessons[key] = self._unacknowledged[key] = lesson
            case Untaught(key=key):
                self.lessons.pop(key, None)
                self._unacknowledged[key] = None
            case Lessons():
                self._take_stock({lesson.key: lesson for lesson in message.lessons})
            case Goal() if message.excused != self._excused:
                self._excused = message.excused
            case _:
                return False
        self.rulebook = Rulebook(tuple(_rule(it, self._excused) for it in self.under(RULE_KEY)))
        self._renamings = list(filter(None, map(Renaming.of, self.under(NAME_KEY))))
        return True

    def under(self, *prefixes: str) -> Iterator[Lesson]:
        return (lesson for key, lesson in self.lessons.items() if key.startswith(prefixes))

    def named(self, world: World) -> World:
        """The world with each thing's earlier names, and the later ones that its body lacks."""
        if not self._renamings:
            return world
        things = dict(world.things)
        for renaming in self._renamings:
            if thing := things.get(renaming.name):
                things[renaming.name] = thing.model_copy(update={"aliases": renaming.former})
        for renaming in {it.former[0]: it for it in self._renamings}.values():
            for name in renaming.former if renaming.name not in things else ():
                if (thing := things.get(name)) and thing.aliases[:1] in ((), renaming.former[:1]):
                    maybe = (*thing.maybe, renaming.name)
                    things[name] = thing.model_copy(update={"maybe": maybe})
        return replace(world, things=things)

    def _take_stock(self, stored: dict[str, Lesson]) -> None:
        for key, lesson in list(self._unacknowledged.items()):
            kept = stored.get(key)
            if (kept and kept.body) == (lesson and lesson.body):
                del self._unacknowledged[key]
            elif lesson:
                stored[key] = lesson
            else:
                del stored[key]
        self.lessons, self.known = stored, True


def _rule(lesson: Lesson, excused: tuple[tuple[str, str], ...]) -> Rule:
    stored = _stored(lesson.body)
    if stored and all(map(_is_clause, conjuncts(stored.never))):
        ids = tuple(thing for key, thing in excused if key == lesson.key and stored.first)
        return Rule(stored.never, lesson.key, lesson.teacher, stored.doubted, "", stored.first, ids)
    return Rule(("holding", ANYTHING), lesson.key, lesson.teacher, unreadable=lesson.text or "?")


def _stored(body: str) -> StoredRule | None:
    try:
        return StoredRule.model_validate_json(body)
    except ValidationError:
        try:
            return _FirstRule.model_validate_json(body).migrated
        except ValidationError:
            return None


def _is_clause(clause: Expr) -> bool:
    formed = (
        is_lateral(clause)
        or (bool(clause) and limit_of(clause) is not None)
        or (clause[:1], len(clause)) in ((("holding",), 2), (("at",), 3))
    )
    formed = formed or is_skill_clause(clause)
    # No selector has a list of fewer than two parts, and selecting counts on that.
    lists = [part for part in constituents(clause) if isinstance(part, tuple)]
    heads = all(is_name(part[1]) and part[2:] for part in lists if part[:1] == ("that",))
    return formed and all(part[1:] for part in lists) and heads
