"""EM-ART (Wang, Subagdja, Tan and Starzyk, 2012): events in one layer, episodes in the next."""

from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sal_ros.art.channel import Channel
from sal_ros.art.fusion import FIRST_CONFIDENCE, LEAST_CONFIDENCE, FusionART, Pattern

NO_EPISODE = -1

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Recall:
    episode: int
    match: float
    """The share of the cue's distinct events that the episode holds."""


class EMART:
    """F2, `events`, is a fusion ART. An F3 node, an episode, holds a gradient over F2's nodes.

    F3's weights are nearly all zero, and a gradient loses the earlier place of a repeated event.
    So each episode is kept as the sequence of its events' nodes, and its gradient, (1 − ν) to the
    power of an event's age, is worked out when it is needed. An *occurrence* is one place in those
    sequences; occurrences are numbered in the order in which they were learnt.
    """

    def __init__(
        self, channels: Iterable[Channel], decay: float = 0.1, cue_vigilance: float = 0.6
    ) -> None:
        """`decay` is ν. An event of a cue is noise if no node's mean match is `cue_vigilance`."""
        self.events = FusionART(channels)
        self._decay = decay
        self._cue_vigilance = cue_vigilance
        self._nodes, self._episodes, self._positions = array("q"), array("i"), array("i")
        self._lengths = array("i")
        self._confidence = array("f")

    def __len__(self) -> int:
        """The number of episodes, the faded among them."""
        return len(self._lengths)

    @property
    def vivid(self) -> NDArray[np.bool_]:
        """For each episode, whether it has not faded."""
        return np.asarray(self._confidence) >= LEAST_CONFIDENCE

    def learn(self, events: Iterable[Pattern]) -> int:
        """Store a whole episode, and return its number."""
        episode = self.begin()
        for event in events:
            self.extend(episode, self.events.learn(event))
        return episode

    def begin(self) -> int:
        """A new episode with no events yet. Several may be under way at once."""
        self._lengths.append(0)
        self._confidence.append(FIRST_CONFIDENCE)
        return len(self._lengths) - 1

    def extend(self, episode: int, node: int) -> None:
        """Add an occurrence of an F2 node to the episode, which may be NO_EPISODE."""
        self._nodes.append(node)
        self._episodes.append(episode)
        if episode == NO_EPISODE:
            self._positions.append(0)
        else:
            self._positions.append(self._lengths[episode])
            self._lengths[episode] += 1

    def occurrences(
        self,
        cue: Pattern,
        vigilance: Mapping[str, float] | None = None,
        start: int = 0,
        stop: int | None = None,
    ) -> Indices:
        """Every occurrence in that span of an event that resonates with the cue, oldest first."""
        resonates = self.events.resonates(cue, vigilance)
        return start + np.flatnonzero(resonates.take(np.asarray(self._nodes)[start:stop]))

    def nodes(self, occurrences: Indices) -> Indices:
        """The F2 node of each occurrence."""
        return np.asarray(self._nodes)[occurrences]

    def episodes(self, occurrences: Indices) -> Indices:
        """The episode of each occurrence."""
        return np.asarray(self._episodes)[occurrences]

    def replay(self, episodes: int | Indices) -> Indices:
        """The occurrences of an episode, or of several, in order."""
        return np.flatnonzero(np.isin(np.asarray(self._episodes), episodes))

    def recall(self, cue: Sequence[Pattern], inhibited: Collection[int] = ()) -> Recall | None:
        """The episode that best fits some events, which may be partial, noisy or out of order.

        Complement coding, as in the paper, would hold a cue's missing events against the very
        episode that they are missing from. So episodes are ranked by the events that they share
        with the cue, then by the match of their gradients, then by brevity and recency.
        """
        slots, gradient = self._present(cue)
        nodes, episodes = np.asarray(self._nodes), np.asarray(self._episodes)
        shared = np.flatnonzero((slots >= 0).take(nodes))
        # The added last place is where NO_EPISODE points.
        candidate = np.append(self.vivid, False)
        candidate[list(inhibited)] = False
        latest_first = shared[candidate[episodes[shared]]][::-1]
        if not len(latest_first):
            return None
        pairs = episodes[latest_first].astype(np.int64) * len(cue) + slots[nodes[latest_first]]
        shared = latest_first[np.unique(pairs, return_index=True)[1]]
        owners, positions = episodes[shared], np.asarray(self._positions)[shared]
        # A cue may stop anywhere, so each gradient is read as it stood at its last shared event.
        ends = np.zeros(len(self), np.int32)
        np.maximum.at(ends, owners, positions)
        weights = (1 - self._decay) ** (ends[owners] - positions)
        order = np.bincount(owners, -np.abs(weights - gradient[slots[nodes[shared]]]), len(self))
        counts = np.bincount(owners, minlength=len(self))
        tied = np.flatnonzero(counts == counts.max())
        best = tied[np.lexsort((-np.asarray(self._lengths)[tied], order[tied].round(9)))[-1]]
        return Recall(int(best), counts[best] / len(np.unique(slots[slots >= 0])))

    def reinforce(self, episode: int) -> None:
        """Use of an episode closes half of the gap between its confidence and 1."""
        self._confidence[episode] += (1 - self._confidence[episode]) / 2

    def fade(self, decay: float) -> None:
        """Multiply each episode's confidence by 1 − decay. Below 0.01 no cue recalls it."""
        np.asarray(self._confidence)[:] *= 1 - decay

    def _present(self, cue: Sequence[Pattern]) -> tuple[Indices, NDArray[np.floating]]:
        """For each F2 node its last place in the cue, or -1; and the cue's gradient."""
        slots = np.full(self.events.extent, -1)
        for place, event in enumerate(cue if len(slots) else ()):
            match = np.mean(list(self.events.match(event).values()), axis=0)
            slots[match >= max(match.max(), self._cue_vigilance)] = place
        return slots, (1 - self._decay) ** np.arange(len(cue))[::-1]
