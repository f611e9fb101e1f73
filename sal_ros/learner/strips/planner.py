"""The teacher: a breadth-first planner that knows the cost of every step. For training only."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from sal_ros.pddl.grounding import ALWAYS, NEVER, GroundProblem, Indices, Mask

UNMET_COST = 1e-5
"""What a step costs, besides 1, for each part of the goal that it leaves unmet."""
_CELLS = 4_000_000
"""States times operators that are matched at once."""

Words = NDArray[np.uint64]
Costs = NDArray[np.float64]


@dataclass(frozen=True)
class Advice:
    """For each operator that applies in a state, in order."""

    shortest: Mask
    """It begins a shortest plan."""
    soonest: Mask
    """Of those plans, it begins one that meets the parts of the goal earliest."""
    fatal: Mask
    """No plan is left after it."""


class StateSpace:
    """The states nearest to a problem's start, up to a number of transitions among them."""

    def __init__(self, task: GroundProblem, limit: int) -> None:
        self.task = task
        operators = task.operators
        lists = (operators.needs, operators.bars, operators.adds, operators.deletes)
        self._atoms = np.unique(np.concatenate([[ALWAYS, NEVER], *map(np.ravel, lists)]))
        self._needs, self._bars, adds, deletes = map(self._atoms.searchsorted, lists)
        self._adds, self._keeps = self._sets(adds), ~self._sets(deletes)
        self._states = _pack(task.start[None, self._atoms])
        self.depths = np.zeros(1, np.int64)
        self.work = 0
        """Roughly the transitions that it could have generated in the time that it has taken."""
        self._explore(limit)

    def __len__(self) -> int:
        return len(self._states)

    def state(self, number: int) -> Mask:
        state = self.task.start.copy()
        state[self._atoms] = self._unpack(self._states[number : number + 1])[0]
        return state

    def unmet(self, task: GroundProblem) -> Indices:
        """For each state, how many parts of this goal do not hold."""
        fixed = np.where(task.start, task.unwanted, task.wanted)
        fixed[self._atoms] = False
        wanted, unwanted = _pack(np.stack([task.wanted, task.unwanted])[:, self._atoms])
        wrong = (wanted & ~self._states) | (unwanted & self._states)
        return np.unpackbits(wrong.view(np.uint8), 1).sum(1, dtype=np.int64) + fixed.sum()

    def costs(self, task: GroundProblem) -> Costs:
        """What it costs to enter each state and go on to this goal; infinite if it cannot."""
        unmet = self.unmet(task)
        entering = 1 + UNMET_COST * unmet
        if unmet.all():
            return np.full(len(self), np.inf)
        backwards = self._backwards
        backwards.data = entering.repeat(np.diff(backwards.indptr))
        self.work += len(self._targets) // 4
        return entering + dijkstra(backwards, indices=np.flatnonzero(unmet == 0), min_only=True)

    def transitions(self, number: int) -> tuple[Indices, Indices]:
        """The operators that apply in a state, and the state that each leads to."""
        span = slice(self._firsts[number], self._firsts[number + 1])
        return self._operators[span], self._targets[span]

    def advice(self, number: int, costs: Costs) -> Advice:
        """Exact in a complete space, and otherwise on the shortest paths from the start."""
        after = costs[self.transitions(number)[1]]
        least = after.min()
        fatal = np.isinf(after) & self.complete
        return Advice(after < least + 0.5, after < least + UNMET_COST / 2, fatal)

    def _explore(self, limit: int) -> None:
        known, numbers = _hashes(self._states), np.zeros(1, np.int64)
        taken, targets, counts = [], [], []
        done = 0
        while done < len(self) and self.work < limit:
            batch = self._states[done : done + min(_CELLS // (len(self._adds) + 1) + 1, 2048)]
            sources, operators = self._applicable(batch)
            reached = batch[sources] & self._keeps[operators] | self._adds[operators]
            hashes, first, inverse = np.unique(_hashes(reached), True, True)
            places = known.searchsorted(hashes)
            found = numbers[places % len(known)]
            new = np.flatnonzero(known[places % len(known)] != hashes)
            in_order = new[first[new].argsort()]
            found[in_order] = len(self) + np.arange(len(new))
            known = np.insert(known, places[new], hashes[new])
            numbers = np.insert(numbers, places[new], found[new])
            depths = self.depths[done + sources[first[in_order]]] + 1
            self.depths = np.concatenate([self.depths, depths])
            self._states = np.concatenate([self._states, reached[first[in_order]]])
            taken.append(operators)
            targets.append(found[inverse])
            counts.append(np.bincount(sources, minlength=len(batch)))
            done += len(batch)
            self.work += 1000 + len(sources) + len(batch) * len(self._adds) // 100
        self.complete = done == len(self)
        self.horizon = int(self.depths[min(done, len(self) - 1)])
        """Every state that is this many steps from the start, or fewer, is here."""
        self._operators, self._targets = np.concatenate(taken), np.concatenate(targets)
        self._firsts = np.concatenate([[0], *counts, np.zeros(len(self) - done, int)]).cumsum()
        forwards = (np.ones(len(self._targets)), self._targets, self._firsts)
        self._backwards = csr_matrix(forwards, shape=(len(self), len(self))).T.tocsr()

    def _applicable(self, states: Words) -> tuple[Indices, Indices]:
        holding = np.packbits(self._unpack(states).T, 1)
        allowed = np.bitwise_and.reduce(holding[self._needs])
        allowed &= ~np.bitwise_or.reduce(holding[self._bars])
        operators, blocks = allowed.nonzero()
        rows, bits = np.unpackbits(allowed[operators, blocks][:, None], 1).nonzero()
        sources = 8 * blocks[rows] + bits
        order = sources.astype(np.uint16).argsort(kind="stable")
        order = order[sources[order] < len(states)]
        return sources[order], operators[rows[order]]

    def _sets(self, atoms: Indices) -> Words:
        sets = np.zeros((atoms.shape[1], len(self._atoms)), bool)
        sets[np.arange(len(sets)), atoms] = True
        return _pack(sets)

    def _unpack(self, states: Words) -> Mask:
        return np.unpackbits(states.view(np.uint8), 1, len(self._atoms)).view(bool)


def _pack(masks: Mask) -> Words:
    padded = np.pad(masks, ((0, 0), (0, -masks.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(padded, 1)).view(np.uint64)


def _hashes(states: Words) -> Words:
    """64 well-mixed bits for each, so two states of a million are as good as never confused."""
    hashes = np.zeros(len(states), np.uint64)
    for word in states.T:
        hashes ^= word
        for _ in range(2):
            hashes *= np.uint64(0x9E3779B97F4A7C15)
            hashes ^= hashes >> np.uint64(32)
    return hashes
