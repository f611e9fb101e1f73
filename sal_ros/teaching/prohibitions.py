"""Standing rules: what the robot must never do, and whether a step or a goal would do it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import ValidationError

from sal_ros.domains.workbench import Workbench, is_step
from sal_ros.innerese import Expr, conjuncts, constituents, spell, write
from sal_ros.language import Scene, english, matches
from sal_ros.language.scene import Things
from sal_ros.messages import Message
from sal_ros.messages.envelope import Innerese, Value
from sal_ros.messages.memory import Lesson, Lessons, Taught, Untaught
from sal_ros.messages.perception import Percept, Thing

RULE_KEY = "rule:"
ANYTHING = "something"
"""The description that every movable thing fits."""


class Prohibition(Value):
    """Never move such a thing; or, with a relation, never put it on, in or beside such a place."""

    version: Literal[1] = 1
    things: Innerese
    relation: Literal["", "on", "in", "beside"] = ""
    places: Innerese = ANYTHING

    @property
    def key(self) -> str:
        return f"{RULE_KEY}{write(self.things)} {self.relation or 'move'} {write(self.places)}"

    @property
    def deed(self) -> str:
        """What follows "never"."""
        things = _any(self.things)
        places = "another thing" if self.places == ANYTHING else _any(self.places)
        return f"put {things} {self.relation} {places}" if self.relation else f"move {things}"

    def forbids(self, operator: Expr, scene: Scene) -> bool:
        """A thing put on or beside another is also put on all that is under that one."""
        name = operator[1] if operator[0] == "pick" else operator[1][1]
        if not (thing := scene.named(name)):
            return False
        meant = thing in _fitting(self.things, thing, scene)
        if not self.relation or operator[0] == "pick":
            return meant and not self.relation
        relation, name = operator[1][0], operator[1][2]
        if not (target := scene.named(name)):
            return False
        places = _fitting(self.places, thing, scene)
        if self.relation == "beside":
            converse = thing in places and target in matches(self.things, scene)
            return relation != "in" and ((meant and target in places) or converse)
        under = (*[target] * (relation != "beside"), *scene.below(target))
        return meant and any(place in places for place in under[: 1 + _loose(under)])


class Rulebook:
    """The rules that stand, followed from the messages about them."""

    def __init__(self) -> None:
        self.known = False
        """The journal has said which rules stand."""
        self._scene = Scene()
        self._rules: dict[str, tuple[Lesson, Prohibition | None]] = {}
        self._unacknowledged: dict[str, Lesson] = {}

    def __iter__(self) -> Iterator[tuple[Lesson, Prohibition | None]]:
        """Oldest first, each with None if it cannot be read."""
        return iter(self._rules.values())

    def follow(self, message: Message) -> None:
        """A rule holds from when it is said, since the next goal can overtake the journal."""
        match message:
            case Percept():
                self._scene = self._scene.seeing(message.things, message.facts)
            case Taught(key=key) if key.startswith(RULE_KEY):
                fields = message.model_dump(include={"key", "text", "body", "stamp"})
                lesson = Lesson(**fields, teacher=message.speaker)
                if key not in self._rules:
                    self._unacknowledged[key] = lesson
                self._rules[key] = (lesson, _read(lesson))
            case Untaught(key=key):
                self._rules.pop(key, None)
                self._unacknowledged.pop(key, None)
            case Lessons():
                stored = {it.key: it for it in message.lessons if it.key.startswith(RULE_KEY)}
                for key in stored:
                    self._unacknowledged.pop(key, None)
                standing = stored | self._unacknowledged
                self._rules = {key: (lesson, _read(lesson)) for key, lesson in standing.items()}
                self.known = True

    def against(self, operator: Expr, facts: tuple[Expr, ...]) -> str:
        """The rule that forbids a pick or a place in this state, as a clause; else empty."""
        if not self._rules or not is_step(operator):
            return ""
        scene = Scene(self._scene.things, facts, origins=self._scene.origins)
        for lesson, rule in self:
            if rule is None:
                return f"I cannot read {whose(lesson)} ({lesson.text}), so I dare not move"
            if rule.forbids(operator, scene):
                told = f"{whose(lesson)} is that I must never"
                return f"{told if lesson.teacher else 'I was told never to'} {rule.deed}"
        return ""

    def against_goal(self, goal: Expr, facts: tuple[Expr, ...]) -> str:
        """The same for a step that there is no way round, so as to decline before any motion."""
        if not self._rules:
            return ""
        scene = Scene(self._scene.things, facts)
        steps = (step for fact in conjuncts(goal) for step in _unavoidable(fact, scene))
        return next(filter(None, (self.against(step, facts) for step in steps)), "")

    def barred(self, operator: Expr, world: Workbench) -> tuple[Expr, ...]:
        """Where the body must not set a thing down, or take it up, to pass it to its other hand."""
        if not self._rules or operator[0] != "place":
            return ()
        thing = operator[1][1]
        others = tuple(fact for fact in world.facts if fact[1] != thing)
        return tuple(
            surface
            for surface in world.surfaces
            if self.against(("place", ("on", thing, surface)), world.facts)
            or self.against(("pick", thing), (*others, ("on", thing, surface)))
        )


def whose(lesson: Lesson) -> str:
    return f"{lesson.teacher}'s rule" if lesson.teacher else "a rule from someone who gave no name"


def _unavoidable(fact: Expr, scene: Scene) -> Iterator[Expr]:
    moved, target = (fact[2], None) if fact[0] == "holding" else (fact[1], scene.named(fact[-1]))
    thing = scene.named(moved)
    if fact in scene.facts or (thing in scene.held and not target):
        return
    if thing and target:
        yield ("place", fact)
    covers = target and (moved == "nothing" or (fact[0] == "on" and not target.fixed))
    for other in scene.movable:
        below = scene.below(other)
        if other not in scene.held and (thing in (other, *below) or (covers and target in below)):
            yield ("pick", other.name)


def _fitting(description: Expr, carried: Thing, scene: Scene) -> Things:
    """A thing in a gripper is still one "from the stool", and a look-alike is all it may be."""
    origins = scene.with_ids([scene.origins.get(carried.id, "")]) * (carried in scene.held)
    earlier = (scene.after(("on", carried.name, origin.name)) for origin in origins)
    doubtful = (
        thing
        for thing in scene.things
        for name in thing.maybe
        if matches(description, Scene((Thing(id=thing.id, name=name),)))
    )
    return (*(it for each in (scene, *earlier) for it in matches(description, each)), *doubtful)


def _loose(things: Things) -> int:
    return sum(not thing.fixed for thing in things)


def _any(description: Expr) -> str:
    said = english.noun(description)
    for word in (ANYTHING, "everything", "the things"):
        if said == word or said.startswith(f"{word} "):
            return "anything" + said.removeprefix(word)
    return f"any of {said[4:]}" if spell(description).startswith("all ") else said


def _read(lesson: Lesson) -> Prohibition | None:
    try:
        rule = Prohibition.model_validate_json(lesson.body)
    except ValidationError:
        return None
    # No description has a list of fewer than two parts, and matching counts on that.
    lists = (part for part in constituents((rule.things, rule.places)) if isinstance(part, tuple))
    return rule if all(len(part) > 1 for part in lists) else None
