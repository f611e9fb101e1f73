"""The Solver: the model's memory, and its two searches over actions (thesis, 4.5)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sal_ros.rules.goals import AbstractGoal
from sal_ros.rules.sequences import END, GIVES, Symbols
from sal_ros.rules.transitions import TransitionTable
from sal_ros.rules.trees import SequenceTree


class Plan(NamedTuple):
    actions: Symbols
    value: float
    """The goal's reward times the probability of getting there."""


class Solver:
    """A decision-maker by itself, for sequences that it has met. Sequences are never empty.

    With a `window`, only that many of the latest symbols count (thesis, 7.10).
    """

    def __init__(self, discount: float = 0.9, window: int | None = None) -> None:
        self.discount = discount
        self._first = -window if window else 0
        self.transitions = TransitionTable()
        self.q_table: dict[Symbols, dict[str, float]] = {}
        self.reward_table: dict[tuple[Symbols, str], float] = {}
        self.prefix_tree = SequenceTree()
        self.suffix_tree = SequenceTree()
        self.starting_sequences: dict[Symbols, Symbols] = {}
        """Each input that was shown, with the output most often rewarded after it."""
        self._visits: Counter[tuple[Symbols, str]] = Counter()
        self._endings: Counter[tuple[Symbols, str]] = Counter()

    def observe(self, sequence: Symbols, action: str, reward: float, symbol: str | None) -> None:
        """Learn from one step, whose outcome was the next `symbol`, or None if the task ended."""
        sequence = sequence[self._first :]
        step = (sequence, action)
        visits = self._visits[step] = self._visits[step] + 1
        mean = self.reward_table.get(step, 0.0)
        self.reward_table[step] = mean + (reward - mean) / visits
        target = reward
        if symbol is None:
            self._endings[step] += 1
        else:
            self.transitions.record(sequence[-1], action, symbol)
            target += self.discount * self._q_value((*sequence, symbol)[self._first :])
        values = self.q_table.setdefault(sequence, {})
        old = values.get(action, 0.0)
        # A rate that falls more slowly than 1/n averages chance out, yet outgrows early guesses.
        values[action] = old + (target - old) / visits**0.7
        if reward > 0:
            self.prefix_tree.insert(sequence, action, self.reward_table[step])
            self.suffix_tree.insert(sequence[::-1], action, self.reward_table[step])

    def demonstrate(self, question: Symbols, output: Symbols) -> None:
        """Learn from an input whose output is printed, ended and rewarded."""
        whole = (*question, GIVES, *output)
        self.observe(whole, END, 1.0, None)
        # Backwards, so that one showing carries the reward to the first step.
        for at in reversed(range(len(question) + 1, len(whole))):
            self.observe(whole[:at], whole[at], 0.0, whole[at])
        rival = (*question, GIVES, *self.starting_sequences.setdefault(question, output))
        if self._visits[whole, END] > self._visits[rival, END]:
            self.starting_sequences[question] = output

    def plan(
        self, sequence: Symbols, goals: Iterable[tuple[Symbols, str, float]] | None = None
    ) -> Plan | None:
        """The search for goal states (figure 4.6): the best way to one of them, if there is any.

        A goal is a whole sequence, its action and its reward. By default, they are the rewarded
        sequences that the Solver has met.
        """
        best = None
        for goal, last, value in (
            self.prefix_tree.starting_with(sequence) if goals is None else goals
        ):
            if goal[: len(sequence)] != sequence:
                continue
            actions = []
            for at in range(len(sequence), len(goal)):
                action, probability = self.transitions.surest(goal[at - 1], goal[at])
                actions.append(action)
                value *= probability
            if value > (best.value if best else 0):
                best = Plan((*actions, last), value)
        return best

    def decide(
        self, sequence: Symbols, actions: Sequence[str], goals: Sequence[AbstractGoal] = ()
    ) -> str:
        """The action with the highest value; of equals, the first."""
        values = self.values(sequence, actions, goals=goals)
        return max(values, key=values.__getitem__)

    def values(
        self,
        sequence: Symbols,
        actions: Sequence[str],
        depth: int = 3,
        goals: Sequence[AbstractGoal] = (),
    ) -> dict[str, float]:
        """The search without goal states (figure 4.7): each action's discounted reward.

        It looks `depth` steps ahead through the transition table, and takes the Q-table's word
        for the rest. Abstract goals stand in for the rewards of steps that were never taken.
        """

        @cache
        def worth(state: Symbols, action: str, left: int) -> float:
            step = (state, action)
            if step not in self.reward_table:
                for goal in goals:
                    if goal.action == action and goal.pattern.match(state) is not None:
                        return goal.reward
            future = 0.0
            for symbol, probability in self.transitions.outcomes(state[-1], action).items():
                after = (*state, symbol)[self._first :]
                if left > 1:
                    future += probability * max(worth(after, then, left - 1) for then in actions)
                else:
                    future += probability * self._q_value(after)
            goes_on = 1 - self._endings[step] / max(self._visits[step], 1)
            return self.reward_table.get(step, 0.0) + self.discount * goes_on * future

        return {action: worth(sequence[self._first :], action, depth) for action in actions}

    def _q_value(self, sequence: Symbols) -> float:
        return max(self.q_table[sequence].values()) if sequence in self.q_table else 0.0
