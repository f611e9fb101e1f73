"""FALCON (Tan, 2004) and TD-FALCON (Tan, Lu and Xiao, 2008): fusion ART that learns to act.

Each node holds a state, an action and the value Q of taking the one in the other. docs/art.md lists
where this departs from the papers, and docs/results/memory.md measures why.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sal_ros.art.channel import ArtError, Channel, Vector
from sal_ros.art.fusion import FusionART
from sal_ros.art.rule import Rule

State = Sequence[float]
"""Features from 0 to 1."""

_ROUNDING = 1e-5


@dataclass(frozen=True)
class FalconParameters:
    """Each is from 0 to 1."""

    vigilance: float = 0.85
    """Of the state field."""
    template_rate: float = 0.0
    """Beta of the state field. At 0 a node keeps the state that committed it."""
    reward_vigilance: float = 0.25
    """A node is reset if the outcome is worth less than this share of its Q."""
    value_rate: float = 0.1
    """Alpha of the bounded rule."""
    uncommitted: float = 0.5
    """The Q of an action for which no node answers."""
    discount: float = 0.9
    """Gamma, for TD-FALCON."""
    step_weight: float = 0.05
    """Of a reward that does not end the trial, for TD-FALCON.

    Above 1 - gamma, lingering can be worth more than 1, which is all that Q can hold.
    """

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 <= value <= 1:
                raise ArtError(f"FALCON's {name} must be from 0 to 1, not {value}.")


class Response(NamedTuple):
    """Of all nodes to a state."""

    choice: Vector
    match: Vector
    winners: list[int]
    """The node that answers for each action, or -1."""


class FALCON:
    """Learns what each action is worth in each state. What does not fit raises ArtError."""

    def __init__(
        self,
        features: Sequence[str],
        actions: Sequence[str],
        parameters: FalconParameters | None = None,
    ) -> None:
        """The names are for rules. Elsewhere an action is its index."""
        self.features, self.actions = tuple(features), tuple(actions)
        self.parameters = parameters or FalconParameters()
        vigilance, rate = self.parameters.vigilance, self.parameters.template_rate
        self.network = FusionART(
            [
                Channel("state", len(features), vigilance, learning_rate=rate),
                Channel("action", len(actions), vigilance=1.0, complement=False),
                Channel("reward", 1),
            ]
        )
        # A state is presented three times: as an outcome, to choose, and to learn.
        self._respond = lru_cache(maxsize=2)(self._present)

    def __len__(self) -> int:
        return len(self.network)

    def values(self, state: State) -> list[float]:
        """Q for each action."""
        return self._values(self._respond(tuple(state)).winners)

    def choose(self, state: State, rng: np.random.Generator, exploration: float = 0.0) -> int:
        """Direct code access: one presentation of the state finds the action of the highest Q.

        With the chance `exploration` any action is taken, and ties are broken at random.
        """
        if rng.random() < exploration:
            return int(rng.integers(len(self.actions)))
        values = self.values(state)
        highest = max(values)
        best = [action for action, value in enumerate(values) if value == highest]
        return best[rng.integers(len(best))] if len(best) > 1 else best[0]

    def learn(self, state: State, action: int, worth: float) -> int:
        """Move Q(state, action) towards `worth`, from 0 to 1. Returns the node that learnt."""
        if not (0 <= worth <= 1 and 0 <= action < len(self.actions)):
            raise ArtError(f"FALCON cannot learn that action {action} is worth {worth}.")
        response = self._respond(tuple(state))
        node = self._resonant(response, action, worth)
        if node is not None:
            self._revalue(node, self._bounded(self._value(node), worth))
            if self.parameters.template_rate:
                self.network.adapt(node, {"state": state})
                self._respond.cache_clear()
            return node
        # Bad news is believed at once. Good news is not: the bounded rule never lowers a Q of 1.
        value = min(worth, self._bounded(self._value(response.winners[action]), worth))
        self._respond.cache_clear()
        one_hot = np.arange(len(self.actions)) == action
        return self.network.commit({"state": state, "action": one_hot, "reward": [value]})

    def insert(
        self, conditions: Mapping[str, float | tuple[float, float]], action: str, value: float
    ) -> int:
        """Put in a rule: where each named feature has this value or range, the action is worth so.

        A rule that is too general to pass the vigilance answers until experience has a node there.
        """
        for names, known in ((conditions, self.features), ([action], self.actions)):
            if unknown := set(names) - set(known):
                raise ArtError(f"There is no '{min(unknown)}'; choose from {', '.join(known)}.")
        spans = [np.broadcast_to(conditions.get(name, (0, 1)), 2) for name in self.features]
        lows, highs = np.sort(np.array(spans, np.float32)).T
        one_hot = (np.array(self.actions) == action).astype(np.float32)
        q = np.array([value], np.float32)
        ranges = {"state": (lows, highs), "action": (one_hot, one_hot), "reward": (q, q)}
        self._respond.cache_clear()
        return self.network.insert(Rule(ranges, confidence=1.0))

    def rule(self, node: int) -> str:
        """Such as "IF ahead is 0.5 to 1 THEN left (Q 0.62)"."""
        state = Rule({"state": self.network.rule(node).ranges["state"]}, confidence=1.0)
        action = self.actions[self.network.readout(node, "action").argmax()]
        premise = state.text(names={"state": self.features})
        return f"{premise} THEN {action} (Q {self._value(node):.2f})"

    def rules(self) -> list[str]:
        """Every node as a rule, by falling Q."""
        nodes = sorted(self.network.nodes.tolist(), key=self._value, reverse=True)
        return [self.rule(node) for node in nodes]

    def arrays(self) -> dict[str, Vector]:
        """The weights as plain float32 arrays."""
        return self.network.arrays()

    def restore(self, arrays: Mapping[str, ArrayLike]) -> None:
        """The inverse of `arrays`."""
        self.network.restore(arrays)
        self._respond.cache_clear()

    def _present(self, state: tuple[float, ...]) -> Response:
        activation = self.network.activate({"state": state})
        choice, match = activation.choice, activation.match["state"]
        winners = self._winners((match >= self.parameters.vigilance - _ROUNDING) * (1 + choice))
        if -1 in winners:
            # Where no node resonates, the narrowest rule that covers the state answers.
            covers = match * len(state) >= self.network.weights("state").sum(axis=0) - _ROUNDING
            rules = self._winners(covers * (1 + match))
            winners = [rule if n < 0 else n for n, rule in zip(winners, rules, strict=True)]
        return Response(choice, match, winners)

    def _winners(self, rank: NDArray[np.floating]) -> list[int]:
        """For each action, its node of the highest rank, or -1 if none ranks above 0."""
        if not len(rank):
            return [-1] * len(self.actions)
        ranks = self.network.weights("action") * rank
        best = enumerate(ranks.argmax(axis=1).tolist())
        return [node if ranks.item(action, node) else -1 for action, node in best]

    def _resonant(self, response: Response, action: int, worth: float) -> int | None:
        """The search, with match tracking: a node that promised too much yields to a closer one."""
        choice, match, winners = response
        node = winners[action]
        if node < 0 or match[node] < self.parameters.vigilance - _ROUNDING:
            return None
        while worth < self.parameters.reward_vigilance * self._value(node):
            if match[node] > 1 - _ROUNDING:
                break  # No new node could tell this state from the one that it holds.
            closer = (self.network.weights("action")[action] > 0) & (match > match[node])
            if not closer.any():
                return None
            node = int(np.where(closer, choice, -1).argmax())
        return node

    def _value(self, node: int) -> float:
        return self._values([node])[0]

    def _values(self, nodes: list[int]) -> list[float]:
        weight, uncommitted = self.network.weights("reward").item, self.parameters.uncommitted
        return [uncommitted if n < 0 else (weight(0, n) + 1 - weight(1, n)) / 2 for n in nodes]

    def _bounded(self, value: float, worth: float) -> float:
        """Q ← Q + α (worth − Q)(1 − Q)."""
        return value + self.parameters.value_rate * (worth - value) * (1 - value)

    def _revalue(self, node: int, value: float) -> None:
        # Fuzzy AND would only widen the range of all the values that the node ever had.
        self.network.overwrite(node, {"reward": [value]})


class TDFALCON(FALCON):
    """FALCON for rewards that come late: an action is worth what it leads to."""

    def update(self, state: State, action: int, reward: float, outcome: State | None) -> int:
        """Learn from one step by bounded Q-learning. The reward is from 0 to 1.

        `outcome` is the next state, or None if the step ended the trial. Running out of time is
        not such an end, since no state shows the clock.
        """
        if not 0 <= reward <= 1:
            raise ArtError(f"A reward must be from 0 to 1, not {reward}.")
        if outcome is None:
            return self.learn(state, action, reward)
        future = self.parameters.discount * max(self.values(outcome))
        return self.learn(state, action, min(1.0, self.parameters.step_weight * reward + future))
