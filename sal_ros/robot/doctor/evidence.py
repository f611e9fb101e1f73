"""What was heard of a robot in a few seconds of listening."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Literal

import numpy as np

from sal_ros.robot.controllers import Settings
from sal_ros.robot.doctor.findings import Finding, fail

Role = Literal["publishers", "subscribers"]


@dataclass(frozen=True)
class End:
    """A publisher or a subscriber."""

    node: str
    type: str
    reliable: bool = True
    mismatch: str = ""
    """Why its QoS would keep it apart from ours, if it would."""


@dataclass(frozen=True)
class Topic:
    publishers: tuple[End, ...] = ()
    subscribers: tuple[End, ...] = ()


@dataclass(frozen=True)
class Arrival:
    time: float
    """Seconds on the listener's steady clock."""
    stamp: float
    message: Any = None
    """Kept for every joint state, and for each camera topic's last."""


@dataclass(frozen=True)
class Evidence:
    namespace: str
    topics: Mapping[str, Topic] = field(default_factory=dict)
    """All of the graph, less the listener, by full name."""
    arrivals: Mapping[str, Sequence[Arrival]] = field(default_factory=dict)
    """By the profile's name for the topic."""
    settings: Mapping[str, Settings] = field(default_factory=dict)
    """Of the controllers that answered, by the profile's name for their topics."""

    def full_name(self, topic: str) -> str:
        return topic if topic.startswith("/") else f"/{self.namespace}/{topic}"

    def ends(self, topic: str, role: Role) -> tuple[End, ...]:
        ends: tuple[End, ...] = getattr(self.topics.get(self.full_name(topic), Topic()), role)
        return ends

    def of(self, *topics: str) -> Sequence[Arrival]:
        """In the order of their coming."""
        arrivals = (each for topic in topics for each in self.arrivals.get(topic, ()))
        return sorted(arrivals, key=lambda each: each.time)

    def faults(
        self, subject: str, topic: str, role: Role, type: str, remedy: str
    ) -> Iterator[Finding]:
        """What keeps our nodes from the other end of a topic. `remedy` is for its absence."""
        name, ends = self.full_name(topic), self.ends(topic, role)
        fitting = [end for end in ends if end.type == type]
        if not ends:
            others = [
                other for other in self.topics if type in (e.type for e in self.ends(other, role))
            ]
            if nearest := get_close_matches(name, others, n=2, cutoff=0.0):
                remedy = (
                    f"Of that type there is {', '.join(nearest)}: is one meant? If not: {remedy}"
                )
            verb = "publishes" if role == "publishers" else "listens to"
            yield fail(subject, f"Nothing {verb} {name}.", remedy)
        elif not fitting:
            text = f"{name} carries {ends[0].type}, not {type}."
            yield fail(subject, text, "Name a topic of that type in the profile.")
        elif all(end.mismatch for end in fitting):
            text = f"The QoS of {fitting[0].node} on {name} does not fit: {fitting[0].mismatch}."
            yield fail(subject, text, "Give that node ROS's default QoS for the topic.")


def rate(arrivals: Sequence[Arrival]) -> float:
    """In hertz; zero for fewer than two."""
    span = arrivals[-1].time - arrivals[0].time if arrivals else 0.0
    return (len(arrivals) - 1) / span if span > 0 else 0.0


def longest_gap(arrivals: Sequence[Arrival]) -> float:
    return float(np.diff([each.time for each in arrivals]).max(initial=0.0))
