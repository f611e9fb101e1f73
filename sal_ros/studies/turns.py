"""The journal as a table, with a row for each turn: a person's line, and all that came of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from sal_ros.memory.event import DEEDS, ENDINGS, MISHAPS, TRIPS, Event

FORMAT = 1
COLUMNS = (
    *("participant", "condition", "run", "turn", "time", "speaker", "heard", "meaning", "said"),
    *("pause_s", "reply_s", "first_step_s", "duration_s", "approval_s", "misreading", "corrected"),
    *("help_requests", "help_given", "steps", "operators", "mishaps", "approved", "replaced"),
    *("outcome", "reason", "learning", "explaining", "asking", "approval"),
    *("policy", "policy_lessons", "configuration", "software", "format"),
)
SWITCHES = {"learning": True, "explaining": True, "asking": True, "approval": False}

Row = dict[str, str | int | float | None]

_SETTING_OUT = ("asked", "helped", "bidden")
_ENDS = (*ENDINGS, "stuck", *TRIPS)
_WAITS = ("proposal", "held")
"""For approval: of a step, and of the humanoid's command."""
_PROGRESS = (*_WAITS, "approved", "chose", *DEEDS, *MISHAPS, *_ENDS)
_WITHOUT_A_GOAL = {"unknown": "not understood", "refused": "refused", "unclear": "asked back"}


@dataclass
class _Turn:
    heard: Event
    deciding: Mapping[str, Any]
    """What decision chose with when it began."""
    events: list[Event] = field(default_factory=list)

    def of(self, *kinds: str) -> list[Event]:
        return [event for event in self.events if event.kind in kinds]

    @property
    def start(self) -> float:
        return self.heard.stamp - float(self.heard.detail.get("waited", 0.0))

    @property
    def end(self) -> float:
        """What the robot says later, unasked, does not draw a turn out."""
        ends = (self.heard, *self.of("said")[:1], *self.of(*_PROGRESS))
        return max(event.stamp for event in ends)

    @property
    def typed(self) -> str:
        first, *later = self.of("heard")
        return first.text + "".join(part.detail.get("joint", " ") + part.text for part in later)

    @property
    def mishaps(self) -> int:
        """A drop is also recorded as the failure of its step."""
        kinds = [event.kind for event in self.of("chose", *MISHAPS)]
        return len(self.of(*MISHAPS)) - list(pairwise(kinds)).count(("dropped", "failed"))

    @property
    def misreading(self) -> str:
        troubles = (part.detail.get("trouble", "") for part in self.of("heard"))
        return next(filter(None, troubles), "")

    def until(self, *kinds: str) -> float | None:
        return next((_seconds(self.start, event.stamp) for event in self.of(*kinds)), None)


def rows(events: Iterable[Event]) -> Iterator[Row]:
    """From all of a journal's events, oldest first."""
    for run, (study, happenings) in enumerate(_runs(events), 1):
        labels: Row = {key: study.get(key, "") for key in ("participant", "condition")}
        labels |= {key: int(study.get(key, usual)) for key, usual in SWITCHES.items()}
        labels |= {"run": run, "configuration": study.get("configuration", ""), "format": FORMAT}
        labels["software"] = f"sal_ros {study.get('version', '')}".strip()
        turns, busy_until = _turns(happenings), 0.0
        for at, turn in enumerate(turns):
            corrected = any(later.misreading == "correction" for later in turns[at + 1 : at + 2])
            pause = _seconds(busy_until, turn.start) if at else None
            busy_until = max(busy_until, turn.end)
            yield labels | _row(turn) | {"turn": at + 1, "pause_s": pause, "corrected": +corrected}


def _runs(events: Iterable[Event]) -> Iterator[tuple[Mapping[str, Any], list[Event]]]:
    """The study that each start was made under, and what happened until the next."""
    run: list[Event] = []
    for event in events:
        if event.kind == "woke" and run:
            yield run[0].detail, run
            run = []
        if event.kind in ("woke", "deciding", "heard", "said", *_SETTING_OUT, *_PROGRESS):
            run.append(event)
    if run:
        yield run[0].detail, run


def _turns(events: list[Event]) -> list[_Turn]:
    """A goal's news goes to the turn that set it, or last helped with it; the rest, to the latest.

    Dialogue's events are in order. The others may have overtaken them, so they go by their stamps.
    """
    turns: list[_Turn] = []
    owners: dict[str, list[tuple[float, _Turn]]] = defaultdict(list)
    deciding = next((event.detail for event in events if event.kind == "deciding"), {})
    for event in events:
        if event.kind == "deciding":
            deciding = event.detail
        elif event.kind == "heard" and not (turns and event.detail.get("continues")):
            turns.append(_Turn(event, deciding, [event]))
        elif event.kind == "said" and owners.get(event.goal):
            owners[event.goal][-1][1].events.append(event)
        elif turns and event.kind in ("heard", "said", *_SETTING_OUT):
            turns[-1].events.append(event)
            if event.kind in _SETTING_OUT:
                owners[event.goal].append((event.stamp, turns[-1]))
    for event in sorted(events, key=lambda event: event.stamp):
        if event.kind in _PROGRESS and (claims := owners.get(event.goal)):
            begun = [turn for since, turn in claims if since <= event.stamp]
            (begun[-1] if begun else claims[0][1]).events.append(event)
    return turns


def _row(turn: _Turn) -> Row:
    reviews = [step.detail.get("review") for step in turn.of("chose")]
    deliberation = pairwise(turn.of(*_WAITS, "chose", "approved", *_ENDS))
    waits = [then.stamp - first.stamp for first, then in deliberation if first.kind in _WAITS]
    outcome, reason = _outcome(turn)
    return {
        "time": datetime.fromtimestamp(turn.start, UTC).isoformat(timespec="milliseconds"),
        "speaker": next((event.person for event in turn.of("said")[::-1]), turn.heard.person),
        "heard": turn.typed,
        "meaning": " ".join(filter(None, (it.detail.get("meaning") for it in turn.of("heard")))),
        "said": " ".join(event.text for event in turn.of("said")),
        "reply_s": turn.until("said"),
        "first_step_s": turn.until("chose", "approved" if turn.of("held") else "bidden"),
        "duration_s": _seconds(turn.start, turn.end),
        "approval_s": round(sum(waits), 3) if waits else None,
        "misreading": turn.misreading,
        "help_requests": len(turn.of("stuck")),
        "help_given": sum(event.what is not None for event in turn.of("helped")),
        "steps": len(turn.of(*DEEDS)),
        "operators": " ".join(deed.detail["operator"] for deed in turn.of(*DEEDS)),
        "mishaps": turn.mishaps,
        "approved": reviews.count("approved") + len(turn.of("approved")),
        "replaced": reviews.count("replaced"),
        "outcome": outcome,
        "reason": reason,
        "policy": turn.deciding.get("policy", ""),
        "policy_lessons": turn.deciding.get("lessons"),
    }


def _outcome(turn: _Turn) -> tuple[str, str]:
    """That of its first goal that was not done, with the reason."""
    ends = {event.goal: event for event in turn.of(*_ENDS)}
    goals = [event.goal for event in turn.of(*_SETTING_OUT)]
    for goal in goals:
        if goal not in ends:
            return "unfinished", ""
        if (status := ends[goal].detail.get("status", ends[goal].kind)) != "done":
            return status, ends[goal].reason
    return "done" if goals else _WITHOUT_A_GOAL.get(turn.misreading, "answered"), ""


def _seconds(start: float, end: float) -> float:
    return round(max(0.0, end - start), 3)
