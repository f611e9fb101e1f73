"""Episodes by when, where, who, what, feeling and picture: what comes to mind by association."""

import time
from collections.abc import Iterator

import numpy as np

from sal_ros.art import Channel, Codebook, FusionART, Pattern, wander
from sal_ros.innerese import Expr
from sal_ros.language.english import is_gripper
from sal_ros.memory import pictures
from sal_ros.memory.event import ENDINGS, Event
from sal_ros.memory.life import Life
from sal_ros.memory.periods import DAY

CUE_LENGTH = 40
"""Of a long episode, this many of the latest events make the cue."""

_FIELDS = {"where": "place", "who": "person", "what": "thing"}


class Autobiography:
    """A fusion ART with a node for each finished episode. It follows the Life as that grows."""

    def __init__(self, life: Life) -> None:
        self._life = life
        self.network = FusionART(
            [
                Channel("when", 3, contribution=0.5),
                *(Codebook.channel(name, vigilance=0.0) for name in _FIELDS),
                Channel("feeling", 1),
                Channel("picture", pictures.FEATURES, contribution=0.5),
            ]
        )
        self._endings = np.zeros(0, np.intp)
        """The number of the event that ended each node's episode."""
        self._episodes = np.zeros(0, np.intp)
        self._catch_up()

    def like(self, goal: str) -> Event | None:
        """The end of the other episode whose events are most like this one's, whoever asked."""
        self._catch_up()
        life = self._life
        traces = [t for t in life.episode(goal).traces if t.thing][-CUE_LENGTH:]
        if not traces:
            return None
        rows = {name: np.asarray(row) for name, row in life.patterns(traces).items()}
        cue = [{n: rows[n][i] for n in ("kind", "thing", "place")} for i in range(len(traces))]
        unfinished = np.delete(np.arange(len(life.network)), self._episodes)
        found = life.network.recall(cue, [life.episodes[goal], *unfinished.tolist()])
        if found is None:
            return None
        return self._ending(int(np.flatnonzero(self._episodes == found.episode)[-1]))

    def wander(self, start: Event, rng: np.random.Generator) -> Iterator[Event]:
        """The ends of the episodes that come to mind, one from another, after this event's."""
        self._catch_up()
        own = np.flatnonzero(self._episodes == self._life.episodes.get(start.goal, -1))
        faded = np.flatnonzero(~self._life.network.vivid[self._episodes])
        cue: Pattern = {"when": _when(np.array([start.stamp]))[0]}
        if len(own):
            cue = {name: self.network.readout(own[-1], name) for name in self.network.channels}
        return map(self._ending, wander(self.network, cue, rng, np.append(own, faded)))

    def most_felt(self, thing: Expr | None) -> Event | None:
        """The end of the vivid episode, with this thing if one is given, that was felt the most."""
        self._catch_up()
        life = self._life
        deeds = life.recall(("placed", "picked", *ENDINGS), thing=thing)
        fitting = np.isin(self._episodes, life.network.episodes(deeds.occurrences), kind="table")
        nodes = np.flatnonzero(fitting & life.network.vivid[self._episodes])[::-1]
        if not len(nodes):
            return None
        # The further from indifference, the worse a feeling matches it.
        indifference = self.network.match({"feeling": [0.5]})["feeling"]
        return self._ending(int(nodes[indifference[nodes].argmin()]))

    def _ending(self, node: int) -> Event:
        return self._life.journal.event(int(self._endings[node]))

    def _catch_up(self) -> None:
        """Commit a node for each episode that has ended since the last time."""
        life, network = self._life, self._life.network
        ended = life.recall(ENDINGS, after=int(self._endings.max(initial=0))).occurrences
        ended = ended[network.episodes(ended) >= 0]
        episodes, firsts = np.unique(network.episodes(ended), return_index=True)
        if not len(episodes):
            return
        occurrences = network.replay(episodes)
        rows = np.searchsorted(episodes, network.episodes(occurrences))
        nodes, inverse = np.unique(network.nodes(occurrences), return_inverse=True)
        traces = [life.traces[node] for node in nodes.tolist()]
        patterns = {"when": _when(life.stamps(ended[firsts]))}
        for name, field in _FIELDS.items():
            symbols = (getattr(trace, field) for trace in traces)
            codes = [life.codebook.code(s) if s and not is_gripper(s) else 0 for s in symbols]
            joined = np.zeros(len(episodes), np.uint32)
            np.bitwise_or.at(joined, rows, np.array(codes, np.uint32)[inverse])
            patterns[name] = Codebook.features(joined)
        feelings = np.array([trace.feeling for trace in traces])[inverse]
        patterns["feeling"] = (np.tanh(np.bincount(rows, feelings))[:, None] + 1) / 2
        patterns["picture"] = np.full((len(episodes), pictures.FEATURES), 0.5)
        shots = np.array([trace.kind == "pictured" for trace in traces])[inverse]
        for row, number in zip(rows[shots], life.numbers(occurrences[shots]), strict=True):
            patterns["picture"][row] = life.event(int(number)).detail["signature"] or 0.5
        self.network.commit_rows(patterns, len(episodes))
        self._episodes = np.append(self._episodes, episodes)
        self._endings = np.append(self._endings, life.numbers(ended[firsts]))


def _when(stamps: np.ndarray) -> np.ndarray:
    """The time of day as a point on a circle, and the day of the week."""
    days = (stamps - time.timezone) / DAY
    angle = 2 * np.pi * days
    return np.stack([(np.cos(angle) + 1) / 2, (np.sin(angle) + 1) / 2, (days + 3) % 7 / 7], axis=1)
