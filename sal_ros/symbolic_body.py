"""The thesis' simulator as a body: it sees without error, and each step takes no time."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count

from sal_ros.domains.workbench import GRIPPERS, RefusalError, Workbench
from sal_ros.faculty import Faculty
from sal_ros.innerese import Expr, is_name, name_of, spell
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Naming
from sal_ros.messages.executor import Observe, Outcome, Reachable
from sal_ros.messages.guard import Arming, Halted
from sal_ros.messages.memory import Reach
from sal_ros.messages.perception import Named, Percept, Thing
from sal_ros.simulation.colours import paint_of
from sal_ros.simulation.entries import RESERVED_NAMES
from sal_ros.simulation.models import shape_of
from sal_ros.simulation.scene import Scene, load_scene

REMEMBERED_IDS = 1000
HOLES = {"tire": 0.5, "cup": 0.85}
"""As a share of the width."""


class SymbolicBody(Faculty):
    def __init__(self, scene: Scene | None = None) -> None:
        scene = scene or load_scene()
        self._things = {thing.id: thing for thing in _things(scene)}
        self._true_names = {
            f"thing-{number}": piece.name
            for number, piece in enumerate((*scene.fixed, *scene.movable))
        }
        names = {self._true_names[key]: thing.name for key, thing in self._things.items()}
        bins = {piece.name for piece in scene.fixed if piece.model == "bin"}
        self.world = self._world(
            ("in" if item.rests_on in bins else "on", names[item.name], names[item.rests_on])
            for item in scene.movable
        )
        self._armed = True
        self._void: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._taken: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._after = ""

    def receive(self, message: Message) -> Iterator[Message]:
        match message:
            case Step() if message.id not in self._taken:
                self._taken.append(message.id)
                yield self._perform(message)
                yield from self.status()
            case Observe():
                self._after = message.id
                yield from self.status()
            case Naming():
                named = self._rename(message)
                yield from self.status()
                yield named
            case Reach():
                yield Reachable(id=message.id, thing=message.thing, grippers=GRIPPERS)
            case Halted():
                self._void += message.voided
            case Arming():
                self._armed = message.armed

    def status(self) -> Iterator[Percept]:
        things = tuple(self._things.values())
        yield Percept(facts=tuple(self.world.facts), things=things, after=self._after)

    def actual(self) -> dict[str, dict[str, str]]:
        """What each movable thing is on, under the scene file's names."""
        true = {thing.name: self._true_names[key] for key, thing in self._things.items()}
        return {
            true[name]: {"on": true.get(support, spell(support))}
            for name, support in self.world.supports.items()
        }

    def _perform(self, step: Step) -> Outcome:
        reason = ""
        if step.goal in self._void:
            reason = "I was stopped"
        elif not self._armed:
            reason = "my motors are disarmed"
        else:
            try:
                self.world = self.world.apply(step.operator)
            except RefusalError as refusal:
                reason = str(refusal)
        self._after = step.id
        return Outcome(
            id=step.id,
            goal=step.goal,
            speaker=step.speaker,
            operator=step.operator,
            done=not reason,
            moved=not reason,
            reason=reason,
        )

    def _rename(self, naming: Naming) -> Named:
        thing, refusal = self._things.get(naming.thing), ""
        if thing is None or thing.fixed:
            refusal = "I can only learn names for the loose things that I see"
        elif not is_name(naming.name):
            refusal = "that is no name"
        elif spell(naming.name) in RESERVED_NAMES or any(
            other.name == naming.name and other is not thing for other in self._things.values()
        ):
            refusal = f"something else is called {spell(naming.name)}"
        else:
            self._things[thing.id] = thing.model_copy(update={"name": naming.name, "known": True})
            self.world = self._world(
                (fact[0], *(naming.name if part == thing.name else part for part in fact[1:]))
                for fact in self.world.facts
            )
        return Named(id=naming.id, speaker=naming.speaker, name=naming.name, refusal=refusal)

    def _world(self, facts: Iterable[Expr]) -> Workbench:
        fixed = [thing for thing in self._things.values() if thing.fixed]
        containers = [thing.name for thing in fixed if thing.container]
        return Workbench.from_facts(list(facts), [thing.name for thing in fixed], containers)


def _things(scene: Scene) -> Iterator[Thing]:
    taken = {name_of(piece.name) for piece in (*scene.furniture, *scene.objects)}
    for number, piece in enumerate((*scene.fixed, *scene.movable)):
        shape = shape_of(piece)
        fixed = piece in scene.fixed
        known = fixed or getattr(piece, "known", True)
        colour = paint_of(shape.rgb) if shape.rgb else ""
        name = name_of(piece.name)
        if not known:
            descriptions = (name_of(f"{'other ' * n}{colour} thing") for n in count())
            name = next(description for description in descriptions if description not in taken)
            taken.add(name)
        yield Thing(
            id=f"thing-{number}",
            name=name,
            fixed=fixed,
            container=piece.model == "bin",
            known=known,
            colour=colour,
            size=shape.size,
            round=shape.round,
            flat=piece.model != "jug",
            hole=shape.size[0] * HOLES.get(piece.model, 0.0),
        )
