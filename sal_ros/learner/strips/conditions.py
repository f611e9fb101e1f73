"""The mental conditions of a STRIPS state, as a graph of its objects. Names play no part.

A fact about one object is a mark on it, and a fact about several is an edge between each two.
An operator has its arguments, and a mark for how each of its effects stands to the goal.
"""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from sal_ros.pddl.grounding import ABSENT, NEVER, GroundProblem, Indices, Mask, Operators
from sal_ros.pddl.model import OBJECT, Domain

STANDINGS = 6
"""An atom is true or false, and wanted, unwanted or neither."""


@dataclass(frozen=True)
class Conditions:
    """Each array of pairs has two rows: an object or a candidate, and a feature of it."""

    objects: int
    candidates: Indices
    """The operators that apply."""
    marks: Indices
    senders: Indices
    """Each object with each kind of edge that leaves it."""
    edges: Indices
    """The object that each edge reaches, in order, and its place among the senders."""
    roles: Indices
    """Each candidate's role for each of its arguments, and in a third row that argument."""
    traits: Indices

    @property
    def size(self) -> int:
        """What the network's time grows with."""
        return (
            self.objects + len(self.candidates) + self.senders.shape[1] + self.edges.shape[1] // 8
        )


class Features:
    """Numbers all that can be said of an object, an edge or an operator in one domain."""

    def __init__(self, domain: Domain) -> None:
        self._kinds = {name: at for at, name in enumerate([OBJECT, *domain.types])}
        self._constants = {name: at for at, name in enumerate(domain.constants, len(self._kinds))}
        self._arity = np.array([len(kinds) for kinds in domain.predicates.values()], np.int64)
        self._widest = int(self._arity.max(initial=0))
        self._first_edge = _starts(self._arity * (self._arity - 1))
        self._first_role = _starts(np.array([len(it.parameters) for it in domain.actions]))
        self._first_effect = _starts(np.array([len(it.effect) for it in domain.actions]))
        self._additions = np.array([sum(e.positive for e in it.effect) for it in domain.actions])
        self._actions = len(domain.actions)
        self._first_fact = len(self._kinds) + len(self._constants)
        self._first_part = self._first_fact + STANDINGS * len(self._arity)
        self._effect_traits = STANDINGS + 2 * self._actions
        self.roles = int(self._first_role[-1])
        self._first_memory = self._first_part + 2 * self.roles
        self.marks = self._first_memory + self.roles
        self.edges = STANDINGS * int(self._first_edge[-1])
        self.traits = self._actions + self._effect_traits * int(self._first_effect[-1])

    def conditions(self, task: GroundProblem, state: Mask, last: int | None) -> Conditions:
        """`last` is the operator that it has just carried out."""
        lacks = task.operators.lacks(state)
        candidates = np.flatnonzero(lacks == 0)
        ready, nearly = (
            task.operators.select(it) for it in (candidates, np.flatnonzero(lacks == 1))
        )
        unmet = np.where(state, task.unwanted, task.wanted)
        keys = self._keys(nearly, state, unmet)
        standing = state + 2 * task.wanted + 4 * (task.unwanted & ~task.wanted)
        # A false atom is worth mentioning if it alone keeps an operator from meeting a goal.
        told = np.flatnonzero((standing > 0) | keys[:, self._actions :].any(1))
        told = told[told > NEVER]
        places, owners = np.nonzero(ready.arguments != ABSENT)
        roles = self._first_role[ready.actions[owners]] + places
        arguments = ready.arguments[places, owners]
        parts = self._first_part + 2 * roles + _meets(ready, state, unmet)[owners]
        marks = np.concatenate(
            [self._marks(task, told, standing), [arguments, parts], self._memory(task, last)], 1
        )
        return Conditions(
            len(task.problem.objects),
            candidates,
            np.stack(np.divmod(np.unique(marks[0] * self.marks + marks[1]), self.marks)),
            *self._edges(task, told, standing),
            np.stack([owners, roles, arguments]),
            self._traits(ready, standing, keys),
        )

    def _keys(self, nearly: Operators, state: Mask, unmet: Mask) -> Mask:
        """For each atom, the actions for which it is the one thing in the way.

        A second set of columns has those of them that would then meet a part of the goal.
        """
        keys = np.zeros((len(state), 2 * self._actions), bool)
        columns = nearly.actions + self._actions * _meets(nearly, state, unmet)
        for atoms, failing in ((nearly.needs, ~state), (nearly.bars, state)):
            places, owners = np.nonzero(failing[atoms])
            keys[atoms[places, owners], columns[owners]] = True
        return keys

    def _marks(self, task: GroundProblem, told: Indices, standing: Indices) -> Indices:
        objects = task.problem.objects
        own = [self._constants.get(name, self._kinds[kind]) for name, kind in objects.items()]
        everyone = np.arange(len(objects))
        features = self._first_fact + STANDINGS * task.predicates[told] + standing[told]
        arity = self._arity[task.predicates[told]]
        general = features[arity == 0]
        marks = [
            [everyone, np.array(own, np.int64)],
            [task.arguments[told[arity == 1], :1].ravel(), features[arity == 1]],
            [everyone.repeat(len(general)), np.tile(general, len(objects))],
        ]
        return np.concatenate(marks, 1)

    def _memory(self, task: GroundProblem, last: int | None) -> Indices:
        """Marks on what it has just acted on. They tell one busy truck from another."""
        if last is None:
            return np.zeros((2, 0), np.int64)
        arguments = task.operators.arguments[:, last]
        places = np.flatnonzero(arguments != ABSENT)
        first = self._first_memory + self._first_role[task.operators.actions[last]]
        return np.stack([arguments[places], first + places])

    def _edges(
        self, task: GroundProblem, told: Indices, standing: Indices
    ) -> tuple[Indices, Indices]:
        found = [np.zeros((2, 0), np.int64)]
        for arity in range(2, self._widest + 1):
            atoms = told[self._arity[task.predicates[told]] == arity]
            first, terms = self._first_edge[task.predicates[atoms]], task.arguments[atoms]
            for pair, (source, target) in enumerate(permutations(range(arity), 2)):
                kinds = STANDINGS * (first + pair) + standing[atoms]
                found.append(np.stack([terms[:, target], terms[:, source] * self.edges + kinds]))
        targets, sources = np.concatenate(found, 1)
        senders, places = np.unique(sources, return_inverse=True)
        order = targets.argsort(kind="stable")
        return np.stack(np.divmod(senders, self.edges or 1)), np.stack([targets, places])[:, order]

    def _traits(self, ready: Operators, standing: Indices, keys: Mask) -> Indices:
        traits = [np.stack([np.arange(len(ready.actions)), ready.actions])]
        first = self._first_effect[ready.actions]
        after_additions = first + self._additions[ready.actions]
        for atoms, slots in ((ready.adds, first), (ready.deletes, after_additions)):
            places, owners = np.nonzero(atoms > NEVER)
            changed = atoms[places, owners]
            base = self._actions + self._effect_traits * (slots[owners] + places)
            rows, columns = np.nonzero(keys[changed])
            traits.append(np.stack([owners, base + standing[changed]]))
            traits.append(np.stack([owners[rows], base[rows] + STANDINGS + columns]))
        return np.concatenate(traits, 1)


def _starts(counts: Indices) -> Indices:
    return np.concatenate([[0], counts.cumsum()])


def _meets(operators: Operators, state: Mask, unmet: Mask) -> Mask:
    """Which of them would make a part of the goal hold that does not."""
    made, unmade = (unmet & ~state)[operators.adds], (unmet & state)[operators.deletes]
    return np.logical_or(made.any(0), unmade.any(0))
