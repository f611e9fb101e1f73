"""The thesis' simulator as a body: it sees without error, and each step takes no time."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from sal_ros.domains.workbench import Workbench
from sal_ros.faculty import Faculty
from sal_ros.innerese import Expr, is_name, spell, the
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Cue, Goal, Naming, Unnaming
from sal_ros.messages.executor import OFFER, Observe, Offering, Outcome, Reachable
from sal_ros.messages.guard import Arming, Halted
from sal_ros.messages.memory import NAME_KEY, Erased, Lessons, Reach, Renaming
from sal_ros.messages.perception import Named, Percept
from sal_ros.simulation.arrangement import arrange, pushed, set_down, stood_up
from sal_ros.simulation.entries import RESERVED_NAMES
from sal_ros.simulation.scene import Scene, load_scene
from sal_ros.world.relations import relation_of
from sal_ros.world.state import RefusalError
from sal_ros.world.things import Thing

REMEMBERED_IDS = 1000
NOBODY = "nobody came to my hand"
GIFT = (0.04, 0.04, 0.04)
"""The size of whatever it is handed."""


class SymbolicBody(Faculty):
    def __init__(self, scene: Scene | None = None, seed: int = 0) -> None:
        scene = scene or load_scene()
        self.world: Workbench = arrange(scene, seed)
        self._first = {thing.id: thing for thing in self.world.things.values()}
        pieces = (*scene.fixed, *scene.movable)
        self._true_names = {key: piece.name for key, piece in zip(self._first, pieces, strict=True)}
        self._given: dict[str, list[Expr]] = {key: [] for key in self._first}
        """The names that people have given each thing, oldest first."""
        self._lessons: set[str] = set()
        self._armed = True
        self._void: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._taken: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._after = ""
        self._offer: Step | None = None
        """The step for which a hand is held out."""
        self._offered_at: float | None = None

    def receive(self, message: Message) -> Iterator[Message]:
        before = self.world
        match message:
            case Step() if message.id not in self._taken:
                self._taken.append(message.id)
                if message.operator[0] in ("give", "receive") and not self._objection(message):
                    self._offer, self._offered_at = message, None
                    yield Offering(goal=message.goal, operator=message.operator)
                else:
                    yield from self._perform(message)
            case Cue() if self._offer and self._offer.goal == message.goal:
                yield from self._perform(self._offer)
            case Goal() if self._offer and self._offer.goal != message.goal:
                yield from self._perform(self._offer, NOBODY)
            case Observe():
                self._after = message.id
                yield from self.status()
            case Naming():
                refusal = self._name(message.thing, message.name)
                yield from self.status()
                yield Named(
                    id=message.id, speaker=message.speaker, name=message.name, refusal=refusal
                )
            case Lessons():
                self._recall_names(message)
                yield from self.status() if self.world is not before else ()
            case Unnaming() | Erased():
                self._forget_names(message.names)
                yield from self.status() if self.world is not before else ()
            case Reach():
                yield Reachable(id=message.id, thing=message.thing, grippers=self.world.grippers)
            case Halted():
                self._void += message.voided
                if self._offer and self._offer.goal in message.voided:
                    yield from self._perform(self._offer)
            case Arming():
                self._armed = message.armed

    def tick(self, now: float) -> Iterator[Message]:
        if self._offer:
            self._offered_at = min(now, self._offered_at or now)
            if now > self._offered_at + OFFER:
                yield from self._perform(self._offer, NOBODY)

    def status(self) -> Iterator[Percept]:
        things = tuple(self.world.things.values())
        yield Percept(
            facts=self.world.facts, things=things, grippers=self.world.grippers, after=self._after
        )

    def actual(self) -> dict[str, dict[str, Any]]:
        """What each movable thing is on, and where unless it is held, under the scene's names."""
        world = self.world
        true = {name: self._true_names[thing.id] for name, thing in world.things.items()}
        report: dict[str, dict[str, Any]] = {}
        for name, support in world.supports.items():
            report[true[name]] = {"on": true.get(support, spell(support))}
            if position := world[name].position:
                report[true[name]]["position"] = [round(metres, 4) for metres in position]
        return report

    def _objection(self, step: Step) -> str:
        if step.goal in self._void:
            return "I was stopped"
        return self.world.refusal(step.operator) if self._armed else "my motors are disarmed"

    def _perform(self, step: Step, failure: str = "") -> Iterator[Message]:
        reason, self._offer = failure or self._objection(step), None
        try:
            self.world = self.world if reason else self._moved(step)
        except RefusalError as refusal:
            reason = str(refusal)
        self._after = step.id
        yield Outcome.of(step, reason)
        yield from self.status()

    def _moved(self, step: Step) -> Workbench:
        """Raises RefusalError."""
        world, verb, name = self.world.apply(step.operator), step.operator[0], step.operator[1]
        if verb == "receive":
            gift = Thing(id=spell(name), name=name, known=False, size=GIFT)
            self._first[gift.id], self._true_names[gift.id], self._given[gift.id] = (
                gift,
                gift.id,
                [],
            )
            world = replace(world, things={**world.things, name: gift})
        if verb in ("pick", "receive") and step.hand:
            if step.hand in self.world.loads or step.hand not in self.world.grippers:
                raise RefusalError(f"I have no free {spell(step.hand)}")
            return replace(world, supports={**world.supports, name: step.hand})
        if verb == "push":
            return pushed(self.world, step.operator, step.avoided)
        if verb == "stand-up":
            return stood_up(world, name)
        if verb != "place":
            return world
        fact, spot = step.operator[1], step.spot and complex(*step.spot)
        if placed := set_down(world, fact, step.avoided, spot, step.reserved):
            return placed
        where = f"{relation_of(fact).words} {' and '.join(map(the, fact[2:]))}"
        lack = "my rules leave no room" if set_down(world, fact) else "there is no room"
        raise RefusalError(f"{lack} for {the(fact[1])} {where}")

    def _name(self, key: str, name: Expr) -> str:
        """Gives why the name was not taken, if it was not."""
        if not self.world.with_ids([key]) or self._first[key].fixed:
            return "I can only learn names for the loose things that I see"
        if not is_name(name):
            return "that is no name"
        if spell(name) in RESERVED_NAMES or (name in self.world and self.world[name].id != key):
            return f"something else is called {spell(name)}"
        self._given[key].append(name)
        self._rename(key, name, known=True)
        return ""

    def _recall_names(self, message: Lessons) -> None:
        """It has no looks to know things by, so a lesson is for the thing that began so named."""
        lessons = {it.key: it for it in message.lessons if it.key.startswith(NAME_KEY)}
        new = (Renaming.of(lesson) for key, lesson in lessons.items() if key not in self._lessons)
        for renaming in filter(None, new):
            for key, thing in self._first.items():
                if thing.name == renaming.former[0] and renaming.name not in self._given[key][-1:]:
                    self._name(key, renaming.name)
        self._lessons = set(lessons)

    def _forget_names(self, names: Iterable[Expr]) -> None:
        for key, given in self._given.items():
            if not set(given).isdisjoint(names):
                given[:] = [name for name in given if name not in names]
                first = self._first[key]
                free = [name for name in (first.name, *given) if name not in self.world]
                if free and not set(self.world.with_ids([key])).isdisjoint(names):
                    self._rename(key, free[-1], known=first.known or bool(given))

    def _rename(self, key: str, name: Expr, known: bool) -> None:
        world = self.world.renamed({self.world.with_ids([key])[0]: name})
        thing = world[name].model_copy(update={"known": known})
        self.world = replace(world, things={**world.things, name: thing})
