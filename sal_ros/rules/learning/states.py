"""The learning-rule for equivalent starts: two that fare alike whatever follows are one state.

This is the thesis' definition of equivalence (2.1.4), searched by evidence-driven state merging
(Lang, Pearlmutter and Price, 1998). Its rules shorten an input of any length from the left.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.evidence import CONVINCING, Evidence, agreement, chances
from sal_ros.rules.goals import AbstractGoal
from sal_ros.rules.learning.sampling import labelled
from sal_ros.rules.sequences import MAX_SYMBOLS, AbstractSequence, Symbols
from sal_ros.rules.solver import Solver
from sal_ros.rules.transformations import AFTER, TransformationRule

SAMPLE_SYMBOLS = 12_000
MOST_STATES = 30


@dataclass(eq=False)
class _State:
    tally: Counter[Symbols] = field(default_factory=Counter)
    """The outputs of the inputs that end here."""
    visits: int = 0
    next: dict[str, "_State"] = field(default_factory=dict)


def states(solver: Solver) -> Theory | None:
    examples = labelled(solver.starting_sequences, SAMPLE_SYMBOLS)
    chance = chances(examples.values())
    starts = _merge(_prefix_tree(examples), chance)
    if not examples or starts is None:
        return None
    hits: Counter[tuple[_State, str]] = Counter()
    misses: Counter[tuple[_State, str]] = Counter()
    for question, output in examples.items():
        state, steps = next(iter(starts)), set()
        for symbol in question:
            steps.add((state, symbol))
            state = state.next[symbol]
        (hits if state.tally.most_common(1)[0][0] == output else misses).update(steps)
    rules = tuple(
        TransformationRule(
            AbstractSequence((*start, symbol, AFTER)),
            AbstractSequence((*starts[after], AFTER)),
            Evidence(hits[state, symbol], misses[state, symbol]),
        )
        for state, start in starts.items()
        for symbol, after in state.next.items()
        if starts[after] != (*start, symbol)
    )
    goals = tuple(
        AbstractGoal.giving(start, output, Evidence(count, state.tally.total() - count))
        for state, start in starts.items()
        for output, count in state.tally.most_common(1)
    )
    weight = sum(agreement(state.tally, chance) for state in starts)
    weight -= len(rules) * math.log(len(starts))
    if weight < CONVINCING:
        return None
    return Theory("Equivalent starts", rules, goals, weight, depth=MAX_SYMBOLS)


def _prefix_tree(examples: Mapping[Symbols, Symbols]) -> _State:
    root = _State()
    for question, output in examples.items():
        state = root
        for symbol in question:
            state = state.next.setdefault(symbol, _State())
            state.visits += 1
        state.tally[output] += 1
    return root


def _merge(root: _State, chance: Mapping[Symbols, float]) -> dict[_State, Symbols] | None:
    """The states that remain, each with a start that leads to it; None if they are too many."""
    starts: dict[_State, Symbols] = {root: ()}
    while len(starts) <= MOST_STATES:
        fringe = [(s, symbol) for s in starts for symbol, to in s.next.items() if to not in starts]
        if not fringe:
            return starts
        parent, symbol = max(fringe, key=lambda edge: edge[0].next[edge[1]].visits)
        branch = parent.next[symbol]
        gains = {}
        for state in starts:
            parent.next[symbol] = state
            gains[state] = _gain(state, branch, chance)
        best = max(gains, key=gains.__getitem__)
        # A new state has to be paid for, so a merge may lose a little.
        if gains[best] > -1:
            parent.next[symbol] = best
            _fold(best, branch)
        else:
            parent.next[symbol] = branch
            starts[branch] = (*starts[parent], symbol)
    return None


def _gain(state: _State, branch: _State, chance: Mapping[Symbols, float]) -> float:
    """The weight of evidence that the outputs in the branch are those that follow the state."""
    met: dict[_State, list[Counter[Symbols]]] = defaultdict(list)
    pending = [(state, branch)]
    while pending:
        kept, other = pending.pop()
        if other.tally:
            met[kept].append(other.tally)
        pending += [(kept.next[s], after) for s, after in other.next.items() if s in kept.next]
    gain = 0.0
    for kept, tallies in met.items():
        if kept.tally or len(tallies) > 1:
            pooled = dict(kept.tally)
            for tally in tallies:
                for output, count in tally.items():
                    pooled[output] = pooled.get(output, 0) + count
            # A single output has no weight.
            apart = (agreement(t, chance) for t in (kept.tally, *tallies) if t.total() > 1)
            gain += agreement(pooled, chance) - sum(apart)
    return gain


def _fold(state: _State, branch: _State) -> None:
    pending = [(state, branch)]
    while pending:
        kept, other = pending.pop()
        kept.tally += other.tally
        kept.visits += other.visits
        for symbol, after in other.next.items():
            if kept.next.setdefault(symbol, after) is not after:
                pending.append((kept.next[symbol], after))
