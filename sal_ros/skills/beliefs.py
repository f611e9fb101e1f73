"""What the robot believes of a lab's own predicates. It adds that to each Percept."""

from collections.abc import Iterable, Iterator, Sequence

from sal_ros.faculty import Condition, Faculty
from sal_ros.innerese import Expr, read, spell, write
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.executor import Observe, Outcome
from sal_ros.messages.perception import Percept, Reminder
from sal_ros.pddl.model import PddlError
from sal_ros.world.actions import (
    IS,
    NOT,
    SENSED,
    SHUT,
    Skillset,
    is_state,
    named_in,
    states_after,
    with_things,
)
from sal_ros.world.state import World

MAX_STATES = 2000


def state_in(text: str, world: World) -> Expr:
    """The state that `(clean oil-jug)` or `(not (shut drawer))` says. Raises SalError."""
    (sign, atom), predicates = _signed(text), world.skillset.predicates
    shown = write(read(text))[:80]
    if atom[:1] and atom[0] in SENSED:
        raise PddlError(f"{shown} is for the robot's own senses to tell.")
    if not is_state((sign, atom)) or atom[0] not in predicates:
        known = ", ".join(map(spell, predicates))
        raise PddlError(f"{shown} is no fact of a known predicate; those are {known}.")
    if not world.skillset.speaks_of(atom):
        count = len(predicates[atom[0]])
        raise PddlError(f"{shown} must name {count}, with hyphens for the spaces in a name.")
    return with_things((sign, atom), lambda name: named_in(world, spell(name)))


def _signed(text: str) -> tuple[str, Expr]:
    fact = read(text)
    return (NOT, fact[1]) if len(fact) == 2 and fact[0] == NOT else (IS, fact)


class Believing(Faculty):
    """Stands round perception or the symbolic body, neither of which knows of a lab's skills."""

    def __init__(self, senses: Faculty, skillset: Skillset, facts: Sequence[str]) -> None:
        """Of the starting `facts`, those that the skillset does not speak of are passed over."""
        self._senses = senses
        self._skillset = skillset
        self._world = World(skillset=skillset)
        self._starting = [text for text in facts if skillset.speaks_of(_signed(text)[1])]
        self._states: tuple[Expr, ...] = ()
        self._shutting: list[Expr] = []
        """The surfaces that the skill under way is to shut."""
        self._latest: Percept | None = None
        self._reminded = False

    def receive(self, message: Message) -> Iterable[Message]:
        match message:
            case Step() if self._skillset.offers(message.operator):
                effects = self._skillset.effects(self._world, message.operator)
                self._shutting = [it[1][1] for it in effects if (it[0], it[1][0]) == (IS, SHUT)]
                return ()
            case Outcome() if self._skillset.offers(message.operator):
                self._shutting = []
                if message.done:
                    self._believe(self._skillset.effects(self._world, message.operator))
                message = Observe(id=message.id, goal=message.goal)
            case Reminder() if not self._reminded:
                self._reminded, self._starting, self._states = True, [], message.states
        return self.told(self._senses.receive(message))

    def correct(self, text: str) -> Iterable[Message]:
        """Take a sensor's word for a fact. Raises SalError."""
        fact = state_in(text, self._world)
        if not self._latest:
            self._starting = [*self._starting[-MAX_STATES:], text]
            return ()
        before = self._states
        self._believe([fact])
        return self.status() if self._states != before else ()

    def status(self) -> Iterable[Message]:
        return self.told(self._senses.status())

    def tick(self, now: float) -> Iterable[Message]:
        return self.told(self._senses.tick(now))

    def condition(self) -> Condition:
        return self._senses.condition()

    def close(self) -> None:
        self._senses.close()

    def told(self, messages: Iterable[Message]) -> Iterator[Message]:
        """What the senses say, with each Percept completed."""
        for message in messages:
            yield self._complete(message) if isinstance(message, Percept) else message

    def _believe(self, changes: Sequence[Expr]) -> None:
        self._states = states_after(self._states, changes)[-MAX_STATES:]

    def _complete(self, percept: Percept) -> Percept:
        if not (self._skillset or self._starting or self._states):
            self._latest = percept
            return percept
        names = {old.name: new.name for old, new in percept.renamed(self._world.things.values())}
        self._states = tuple((it[0], *(names.get(n, n) for n in it[1:])) for it in self._states)
        percept = percept.model_copy(update={"skills": self._skillset.text})
        for text in self._starting:
            self._believe([state_in(text, percept.world())])
        self._starting = []
        percept = self._with_hidden(percept.model_copy(update={"states": self._states}))
        self._latest, self._world = percept, percept.world(self._world)
        return percept

    def _with_hidden(self, percept: Percept) -> Percept:
        """What is shut in stays as it was last seen, whatever the camera makes of that place."""
        if not self._latest:
            return percept
        before, now = self._latest.world(), percept.world()
        shut = [*now.shut, *self._shutting]
        inside = {before[name].id: before[name] for name in before.upon(shut)}
        phantoms = {name for name in now.upon(shut) if now[name].id not in inside}
        things = [thing for thing in percept.things if thing.name not in phantoms]
        seen = {key for thing in things for key in (thing.id, thing.name)}
        lost = [thing for thing in inside.values() if seen.isdisjoint((thing.id, thing.name))]
        things += (thing.model_copy(update={"visible": False}) for thing in lost)
        facts = [before.resting(thing.name, before.supports[thing.name]) for thing in lost]
        stale = [("on", "nothing", fact[2]) for fact in facts]
        facts += (it for it in percept.facts if phantoms.isdisjoint(it[1:]) and it not in stale)
        return percept.model_copy(update={"things": tuple(things), "facts": tuple(facts)})
