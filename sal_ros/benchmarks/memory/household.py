"""The real dialogue, decision and memory, with a fallible symbolic body and a made-up clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from random import Random

from sal_ros.client import SymbolicRobot
from sal_ros.innerese import Expr, name_of
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import said_in
from sal_ros.messages.executor import Grip, Outcome, Reachable
from sal_ros.messages.memory import Reach
from sal_ros.messages.perception import Percept
from sal_ros.simulation.arrangement import set_down
from sal_ros.simulation.scene import Scene
from sal_ros.symbolic_body import SymbolicBody
from sal_ros.world.state import GRIPPERS

SURFACES = ("workbench", "stool", "shelf")
FAR = "anvil"
"""A thing that the body cannot reach."""
TOO_FAR = f"the {FAR} is out of my reach"
BIRTH = datetime(2026, 3, 2, 9).timestamp()


@dataclass(frozen=True)
class Happening:
    """An entry in the world's own log."""

    stamp: float
    kind: str
    """`pick`, `place` or `drop`."""
    thing: Expr
    place: Expr
    step: Step


class FallibleBody(SymbolicBody):
    """It drops a share of the things that it is to place, and keeps a log of all that it does."""

    def __init__(self, scene: Scene, log: list[Happening], rng: Random, drops: float) -> None:
        super().__init__(scene)
        self._log, self._rng, self._drops = log, rng, drops
        self.frozen = False
        """Steps wait in `held_up` rather than being done."""
        self.held_up: list[Step] = []

    def receive(self, message: Message) -> Iterator[Message]:
        match message:
            case Reach(thing=thing) if thing == FAR:
                yield Reachable(id=message.id, thing=thing, grippers=(), reason=TOO_FAR)
            case Step() if self.frozen:
                self.held_up.append(message)
            case Step(operator=("pick", thing)) if thing == FAR:
                yield from self._fail(message, TOO_FAR, moved=False)
            case Step(operator=("place", (_, thing, _))) if self._rng.random() < self._drops:
                gripper, floor = self.world.supports[thing], self._rng.choice(SURFACES)
                self._shift(thing, floor)
                self._log.append(Happening(message.stamp, "drop", thing, floor, message))
                [key] = (t.id for t in self._percept().things if t.name == thing)
                yield Grip(goal=message.goal, gripper=gripper, thing=key, held=False)
                yield from self._fail(message, "it slipped from my fingers", moved=True)
            case _:
                for reply in super().receive(message):
                    if isinstance(reply, Outcome) and reply.done and isinstance(message, Step):
                        verb, target = message.operator[0], message.operator[1]
                        thing = target if verb == "pick" else target[1]
                        place = self.world.supports[thing]
                        self._log.append(Happening(message.stamp, str(verb), thing, place, message))
                    yield reply

    def meddle(self, thing: Expr, surface: str) -> Percept:
        """Someone moves a thing while the robot only watches."""
        self._shift(thing, surface)
        return self._percept()

    def _shift(self, thing: Expr, surface: str) -> None:
        fact = ("on", thing, surface)
        moved = set_down(self.world.after(fact), fact)
        assert moved, f"There is no room on the {surface}."
        self.world = moved

    def _percept(self) -> Percept:
        return next(iter(self.status()))

    def _fail(self, step: Step, reason: str, moved: bool) -> Iterator[Message]:
        yield Outcome.of(step, reason, moved)
        yield self._percept().model_copy(update={"after": step.id})


class Household:
    def __init__(
        self, home: Path | None, things: Sequence[str], rng: Random, drops: float = 0.0
    ) -> None:
        self.now = BIRTH
        self.log: list[Happening] = []
        self.things = [name_of(thing) for thing in things]
        objects = [{"name": t, "model": "box", "rests_on": rng.choice(SURFACES)} for t in things]
        self._scene = Scene.model_validate({"objects": objects, "furniture": SURFACES})
        self._home, self._rng, self._drops = home, rng, drops
        self.start()

    def start(self) -> None:
        """As in a simulation, each run begins from the scene."""
        self.body = FallibleBody(self._scene, self.log, self._rng, self._drops)
        self._robot = SymbolicRobot(self._scene, self._home, clock=self._clock, body=self.body)
        self.dialogue, self.memory = self._robot.dialogue, self._robot.memory
        self.loop = self._robot.loop

    def say(self, line: str) -> str:
        """All that the robot says in reply."""
        self.now += 5
        return " ".join(said_in(self._robot.hear(line)))

    def thaw(self) -> None:
        """Let the body go on with the steps that it held up."""
        self.body.frozen = False
        while self.body.held_up:
            self.loop.post(self.body.receive(self.body.held_up.pop()), self.body)
        self.loop.settle()

    def resting(self) -> dict[Expr, Expr]:
        return {t: place for t, place in self.body.world.supports.items() if place not in GRIPPERS}

    def _clock(self) -> float:
        self.now += 0.01
        return self.now
