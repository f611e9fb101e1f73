"""What the robot knows of the talk so far."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from sal_ros.dialogue.agenda import Agenda
from sal_ros.dialogue.execution import Done
from sal_ros.dialogue.history import MAX_DEEDS, Deed
from sal_ros.dialogue.lesson import Lesson
from sal_ros.dialogue.line import Utterance
from sal_ros.dialogue.script import Request, Script, Stage
from sal_ros.innerese import Expr
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.steps import Steps
from sal_ros.messages.dialogue import Gesture, GestureVerb
from sal_ros.messages.memory import Lessons
from sal_ros.messages.people import Company
from sal_ros.reply import RefusedError, Reply
from sal_ros.robot.bodies import ARMS_ALONE, Bodies
from sal_ros.study import NO_STUDY, Study
from sal_ros.teaching.knowledge import Change, Knowledge
from sal_ros.world.rules import Rulebook
from sal_ros.world.selectors import Scope
from sal_ros.world.state import World


@dataclass
class Room:
    """What the humanoid last said of itself and of whom it sees."""

    places: tuple[Expr, ...] = ()
    """Where it can be sent."""
    company: Company = field(default_factory=Company)
    greeted: dict[str, float] = field(default_factory=dict)
    """When each person was last in sight or introduced; under empty text, any stranger."""
    doubted: dict[str, float] = field(default_factory=dict)
    """When someone who has been asked about it last looked like each person."""


@dataclass
class Conversation:
    bodies: Bodies = ARMS_ALONE
    study: Study = NO_STUDY
    has_language_model: bool = False
    knowledge: Knowledge = field(default_factory=Knowledge)
    agenda: Agenda = field(default_factory=Agenda)
    room: Room = field(default_factory=Room)
    scope: Scope = field(default_factory=lambda: Scope(World()))
    speaker: str = ""
    pointed: str = ""
    """The id of the thing that has been pointed at since the last line."""
    now: Utterance = field(default_factory=Utterance)
    previous: Utterance = field(default_factory=Utterance)
    model: Stage | None = None
    """The latest order for either body: what "the same" and "again" refer to."""
    steps: Steps = ()
    """The latest order or, in a lesson, all of them: what "repeat that until ..." refers to."""
    procedure: str = ""
    """The key of the one that was last taught, asked about or done."""
    prepared: set[Done] = field(default_factory=set)
    hand: Expr | None = None
    """The gripper that it has been told to use from now on."""
    lesson: Lesson | None = None
    start: World | None = None
    """As this run found it."""
    deeds: deque[Deed] = field(default_factory=lambda: deque(maxlen=MAX_DEEDS))
    unasked: set[str] = field(default_factory=set)
    """Ids of what was picked up only on the way to a goal, and so is not to stay in a gripper."""
    numbered: tuple[str, ...] = ()
    """The keys of the rules as they were last read out: what "rule 2" means."""
    laid: set[str] = field(default_factory=set)
    """The keys of the rules that this run has laid down."""
    latest: dict[str, str] = field(default_factory=dict)
    """The ids of the latest percept and report, which memory must have before it answers."""

    @property
    def world(self) -> World:
        return self.scope.world

    @property
    def lexicon(self) -> Lexicon:
        doubtful = (name for thing in self.world.things.values() for name in thing.maybe)
        return self.knowledge.lexicon((*self.world.names, *doubtful, *self.room.places))

    @property
    def rulebook(self) -> Rulebook:
        return self.knowledge.standing.rulebook

    @property
    def people(self) -> list[str]:
        """Those whose looks are known, and the speaker if they have given a name."""
        return sorted({self.speaker, *self.room.company.known} - {""})

    @property
    def is_watching(self) -> bool:
        """Whether any standing order is awake."""
        return not self.agenda.watch.awake.keys().isdisjoint(self.knowledge.orders)

    def see(self, world: World) -> None:
        self.knowledge.skills = world.skillset
        self.scope = replace(self.scope, world=self.knowledge.standing.named(world))

    def speak_of(self, things: Iterable[Expr], place: Expr | None = None) -> None:
        self.scope = self.scope.about(tuple(things), place)

    def allows(self, fact: Expr) -> bool:
        return self.rulebook.allows(fact, self.world)

    def check_learning(self) -> None:
        """Raises RefusedError if a study has frozen what the robot knows."""
        if not self.study.learning:
            raise RefusedError("frozen")

    def check_arms(self) -> None:
        """Raises RefusedError if the humanoid is the robot's only body."""
        if not self.bodies.arms:
            raise RefusedError("no-arms")

    def gesture(self, verb: GestureVerb, thing: Expr) -> Script[None]:
        """Go with what is said, if there is a humanoid to do so."""
        if self.bodies.humanoid:
            yield Gesture(verb=verb, thing=self.world[thing].id)

    def keep(self, changes: Sequence[Change]) -> Script[None]:
        """Have the journal keep lessons or drop them. Later lines are heard in their light."""
        yield from changes[:-1]
        if changes:
            lessons = yield Request(changes[-1], Lessons, Reply("may-not-last"))
            if not lessons.stored:
                yield Reply("not-stored")
