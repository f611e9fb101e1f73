"""Messages as the journal's events."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import Any

from sal_ros.innerese import Expr, write
from sal_ros.language.english import is_gripper
from sal_ros.memory.appraisal import FEELINGS
from sal_ros.memory.event import Event
from sal_ros.memory.pictures import signature
from sal_ros.memory.travel_log import TravelLog
from sal_ros.messages import Hello, Message
from sal_ros.messages.console import Pointing
from sal_ros.messages.decision import Problem, Result, Step
from sal_ros.messages.dialogue import (
    Command,
    Gesture,
    Goal,
    Heard,
    Help,
    Progress,
    Question,
    Said,
    Stop,
    Turn,
    Unnaming,
)
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Grasping, Grip, Offering, Outcome
from sal_ros.messages.humanoid import Finished, Located
from sal_ros.messages.memory import SENTENCE_KEY, Erased, Taught, Untaught
from sal_ros.messages.people import Company, Resemblance
from sal_ros.messages.perception import Intrusion, Percept, Picture, Reminder
from sal_ros.world.relations import is_placement

_ENVELOPE = {"stamp", "goal", "speaker"}
# Only memory may say Erased, and another's would pass for an erasure in the journal.
# The last three repeat things' names, and would bring back those that have been erased.
_UNRECORDED = (
    Hello
    | Turn
    | Progress
    | Pointing
    | Gesture
    | Resemblance
    | Intrusion
    | Offering
    | Erased
    | Grasping
    | Reminder
    | Unnaming
)
_NEVER_THE_SAME = Question | Stop | Restarted
_RECENT = 100


class Recorder:
    """Keeps just enough of the present to tell what is news."""

    def __init__(self, whereabouts: Mapping[Expr, Expr]) -> None:
        """`whereabouts` has the `on` or `in` fact last recorded of each thing that is in view."""
        self._whereabouts = dict(whereabouts)
        self._rests: dict[Expr, Expr] = {}
        self._percept: Percept | None = None
        self._recent: dict[type, deque[str]] = defaultdict(lambda: deque(maxlen=_RECENT))
        self._statuses: dict[str, Mapping[str, Any]] = {}
        self._askers: dict[str, str] = {}
        self._goal = ""
        self._speaker = ""
        self.travel_log = TravelLog()

    def has_had(self, message_id: str, *kinds: type) -> bool:
        """Whether a message with this id is among the latest of any of these kinds."""
        return any(message_id in self._recent[kind] for kind in kinds)

    def events(self, message: Message) -> list[Event]:
        """What to record of it: nothing if it repeats or sums up what is recorded already."""
        if isinstance(message, _UNRECORDED) or self.has_had(message.id, type(message)):
            return []
        self._recent[type(message)].append(message.id)
        if isinstance(message, Percept):
            return list(self._perceived(message))
        if isinstance(message, Command | Finished | Located | Company):
            return list(self.travel_log.events(message, self._percept))
        if isinstance(message, Step | Outcome):
            self._goal = message.goal
        detail = message.model_dump(mode="json", exclude=_ENVELOPE)
        kind, what = self._gist(message, detail)
        if not kind:
            kind, status = type(message).__name__.lower(), {**detail, "id": message.goal}
            if self._statuses.get(kind) == status and not isinstance(message, _NEVER_THE_SAME):
                return []
            self._statuses[kind] = status
        person = message.speaker or self._askers.get(message.goal, "")
        if isinstance(message, Said):
            person = person or self._speaker
        elif isinstance(message, Help):
            person = message.speaker
        elif isinstance(message, Result):
            self._askers.pop(message.goal, None)
        feeling = FEELINGS.get(kind, 0.0)
        return [Event(message.stamp, kind, what, person, message.goal, feeling, detail)]

    def _gist(self, message: Message, detail: dict[str, Any]) -> tuple[str, Expr | None]:
        """The kind of event and what it is about; no kind for a message that is only kept."""
        match message:
            case Heard():
                self._speaker = message.speaker
                return "heard", None
            case Said():
                return "said", None
            case Goal():
                self._askers[message.goal] = message.speaker
                return "asked", message.want
            case Step():
                return "chose", message.operator
            case Outcome(done=False):
                return "failed", message.operator
            case Outcome(operator=("pick", thing)):
                return "picked", self._rests.get(thing, ("holding", "i", thing))
            case Outcome(operator=("place", fact)):
                return "placed", fact
            case Outcome():
                return "used", message.operator
            case Grip(held=False, position=None, taken=False) if self._percept:
                for fallen in self._percept.things:
                    if fallen.id == message.thing:
                        return "dropped", ("holding", "i", fallen.name)
            case Problem():
                return "stuck", message.want
            case Help():
                return "helped", message.step
            case Result():
                return message.status, message.want
            case Picture():
                detail["signature"] = signature(message.jpeg)
                return "pictured", None
            case Taught():
                return "noted" if message.key.startswith(SENTENCE_KEY) else "taught", None
            case Untaught():
                return "untaught", None
        return "", None

    def _perceived(self, percept: Percept) -> Iterator[Event]:
        last, self._percept = self._percept, percept
        names = {thing.id: thing.name for thing in percept.things}
        earlier = {thing.id: thing.name for thing in last.things} if last else {}
        now = {*percept.facts, *percept.states}
        if last and {*last.facts, *last.states} == now and earlier == names:
            return
        detail = percept.model_dump(
            mode="json", exclude={*_ENVELOPE, "skills"}, exclude_defaults=True
        )
        yield Event(percept.stamp, "percept", detail=detail)
        renamed = {old: names[key] for key, old in earlier.items() if names.get(key, old) != old}
        for old, new in renamed.items():
            yield Event(percept.stamp, "renamed", ("called", old, new))
        for facts in (self._whereabouts, self._rests):
            moved = {
                renamed.get(thing, thing): tuple(renamed.get(part, part) for part in fact)
                for thing, fact in facts.items()
            }
            facts.clear()
            facts.update(moved)
        yield from self._moves(percept, waking=last is None)

    def _moves(self, percept: Percept, waking: bool) -> Iterator[Event]:
        movable = {thing.name: thing.id for thing in percept.things if not thing.fixed}
        facts = filter(is_placement, percept.facts)
        now = {f[1]: f for f in facts if f[0] in ("on", "in") and f[1] in movable}
        for thing, fact in now.items():
            before = self._whereabouts.get(thing)
            if fact != before:
                by_me = not waking and any(is_gripper(f[2]) for f in (fact, before or fact))
                cause = "restart" if waking else "me" if by_me else "other"
                detail = {"id": movable[thing], "cause": cause, "from": before and write(before)}
                goal = self._goal if by_me else ""
                yield Event(percept.stamp, "saw", fact, goal=goal, detail=detail)
            if not is_gripper(fact[2]):
                self._rests[thing] = fact
        for thing, fact in self._whereabouts.items():
            if thing not in now:
                yield Event(percept.stamp, "lost", fact)
        self._whereabouts = now
