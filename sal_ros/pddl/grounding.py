"""A problem's operators and atoms as arrays, so that a step costs a few vector operations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sal_ros.pddl.model import ANYTHING, EQUAL, Action, Atom, Literal, PddlError, Problem

MAX_OPERATORS = 3_000_000
ALWAYS, NEVER = 0, 1
"""Two atoms that pad the operators' lists, and are true and false in every state."""
ABSENT = -1
"""Pads a list of arguments."""

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Operators(NamedTuple):
    """Each array has a column for each operator."""

    actions: Indices
    arguments: Indices
    needs: Indices
    bars: Indices
    adds: Indices
    deletes: Indices

    def select(self, which: Indices | Mask) -> "Operators":
        return Operators(*(np.ascontiguousarray(part[..., which]) for part in self))

    def lacks(self, state: Mask) -> NDArray[np.uint8]:
        """How many of each one's preconditions do not hold."""
        missing = (~state)[self.needs].sum(0, dtype=np.uint8)
        return missing + state[self.bars].sum(0, dtype=np.uint8)

    def bearing_on(self, atoms: Mask) -> Mask:
        """Those that change one of these atoms, or a precondition of another that does."""
        atoms, count = atoms.copy(), -1
        while count != (count := int(atoms.sum())):
            atoms[[ALWAYS, NEVER]] = False
            bearing = np.logical_or(atoms[self.adds].any(0), atoms[self.deletes].any(0))
            atoms[self.needs[:, bearing]] = atoms[self.bars[:, bearing]] = True
        return bearing

    def reach(self, state: Mask) -> Mask:
        """The atoms that could come true if nothing were ever deleted or barred."""
        reached, needs, adds = state.copy(), self.needs, self.adds
        while (ready := reached[needs].all(0)).any():
            reached[adds[:, ready]] = True
            needs, adds = needs[:, ~ready], adds[:, ~ready]
        return reached


@dataclass(frozen=True, eq=False)
class GroundProblem:
    """A state is a mask over the atoms. Objects, predicates and actions go by their place."""

    problem: Problem
    predicates: Indices
    """Of each atom; ABSENT for the two that pad."""
    arguments: Indices
    """A row for each atom."""
    operators: Operators
    start: Mask
    wanted: Mask
    unwanted: Mask

    def unmet(self, state: Mask) -> int:
        """How many parts of the goal do not hold."""
        return int(np.where(state, self.unwanted, self.wanted).sum())

    def after(self, state: Mask, operator: int) -> Mask:
        following = state.copy()
        following[self.operators.deletes[:, operator]] = False
        following[self.operators.adds[:, operator]] = True
        return following

    def aiming_at(self, wanted: Mask, unwanted: Mask) -> "GroundProblem":
        return replace(self, wanted=wanted, unwanted=unwanted)

    def wishing(self, goal: Iterable[Literal]) -> "GroundProblem | None":
        """With another goal; None if that wants an atom that nothing here mentions."""
        wanted, unwanted = np.zeros((2, len(self.start)), bool)
        for atom, positive in goal:
            predicate = list(self.problem.domain.predicates).index(atom[0])
            found = self._match(self.predicates == predicate, self.arguments.T, atom)
            if positive and not len(found):
                return None
            (wanted if positive else unwanted)[found] = True
        return self.aiming_at(wanted, unwanted)

    def is_attainable(self, allowed: Mask | None = None) -> bool:
        """False if those operators cannot reach the goal even where none undoes another's work."""
        waiting = self.operators if allowed is None else self.operators.select(allowed)
        true, false = self.start.copy(), ~self.start
        while not (true[self.wanted].all() and false[self.unwanted].all()):
            ready = np.logical_and(true[waiting.needs].all(0), false[waiting.bars].all(0))
            if not ready.any():
                return False
            true[waiting.adds[:, ready]] = false[waiting.deletes[:, ready]] = True
            waiting = waiting.select(~ready)
        return True

    def find(self, step: Atom) -> int | None:
        """The inverse of `step`, if there is such an operator."""
        actions = [action.name for action in self.problem.domain.actions]
        if not step or not set(step[1:]) <= self.problem.objects.keys():
            return None
        fitting = self.operators.actions == actions.index(step[0])
        return next(map(int, self._match(fitting, self.operators.arguments, step)), None)

    def step(self, operator: int) -> Atom:
        """An operator in words: its action's name, then its arguments."""
        names = self._names
        arguments = (names[at] for at in self.operators.arguments[:, operator] if at != ABSENT)
        return (self.problem.domain.actions[self.operators.actions[operator]].name, *arguments)

    @cached_property
    def _names(self) -> list[str]:
        return list(self.problem.objects)

    def _match(self, fitting: Mask, arguments: Indices, atom: Atom) -> Indices:
        for row, name in zip(arguments, atom[1:], strict=False):
            fitting = fitting & (row == self._names.index(name))
        return np.flatnonzero(fitting)


def ground(problem: Problem, limit: int = MAX_OPERATORS) -> GroundProblem:
    """Leaves out the operators that can never apply. Raises PddlError if there are too many."""
    grounder = _Grounder(problem, limit)
    parts: list[Operators] = []
    for number, action in enumerate(problem.domain.actions):
        parts.append(grounder.operators(number, action))
        _check_count(sum(len(part.actions) for part in parts), limit)
    pads = (ABSENT, ALWAYS, NEVER, ALWAYS, NEVER)
    actions = np.concatenate([part.actions for part in parts])
    arguments, *lists = (
        _side_by_side([part[field] for part in parts], pad) for field, pad in enumerate(pads, 1)
    )
    facts = grounder.codes([*problem.facts]), np.array([ALWAYS])
    goals = [
        grounder.codes([wish.atom for wish in problem.goal if wish.positive == positive])
        for positive in (True, False)
    ]
    mentioned = [np.unique(part) for part in (*lists, *facts, *goals)]
    codes = np.unique(np.concatenate([[NEVER], *mentioned]))
    operators = Operators(actions, arguments, *(codes.searchsorted(part) for part in lists))
    start = np.isin(codes, np.concatenate(facts))
    possible = np.flatnonzero(operators.reach(start)[operators.needs].all(0))
    wanted, unwanted = (np.isin(codes, part) for part in goals)
    predicates, terms = grounder.decode(codes)
    return GroundProblem(
        problem, predicates, terms, operators.select(possible), start, wanted, unwanted
    )


def _check_count(count: int, limit: int) -> None:
    if count > limit:
        raise PddlError(f"The problem has more than {limit:,} ground operators.")


def _side_by_side(blocks: Sequence[Indices], pad: int) -> Indices:
    height = max(len(block) for block in blocks)
    padded = [np.pad(it, ((0, height - len(it)), (0, 0)), constant_values=pad) for it in blocks]
    return np.concatenate(padded, 1)


class _Bindings:
    """A table with a column of objects for each variable that is bound so far."""

    def __init__(self, numbers: dict[str, int], limit: int) -> None:
        self._limit = limit
        self._numbers = numbers
        self.columns: dict[str, Indices] = {}
        self.count = 1

    def __getitem__(self, term: str) -> Indices:
        if term in self.columns:
            return self.columns[term]
        return np.full(self.count, self._numbers[term])

    def is_free(self, term: str) -> bool:
        return term.startswith("?") and term not in self.columns

    def keep(self, rows: Indices) -> None:
        self.columns = {name: column[rows] for name, column in self.columns.items()}
        self.count = len(rows)

    def key(self, columns: Iterable[Indices], count: int) -> Indices:
        key = np.zeros(count, np.int64)
        for column in columns:
            key = key * len(self._numbers) + column
        return key

    def join(self, terms: Sequence[str], table: Indices) -> None:
        """Pair each row with each row of the table that agrees with it about these terms."""
        for place, term in enumerate(terms):
            table = table[table[:, place] == table[:, terms.index(term)]]
        shared = [place for place, term in enumerate(terms) if not self.is_free(term)]
        theirs = self.key(table.T[shared], len(table))
        ours = self.key((self[terms[place]] for place in shared), self.count)
        order = theirs.argsort(kind="stable")
        first, last = theirs[order].searchsorted(ours), theirs[order].searchsorted(ours, "right")
        _check_count(int((last - first).sum()), self._limit)
        self.keep(np.repeat(np.arange(self.count), last - first))
        matches = table[order[_spans(first, last)]]
        for place, term in enumerate(terms):
            if self.is_free(term):
                self.columns[term] = matches[:, place]


def _spans(first: Indices, last: Indices) -> Indices:
    """Each `range(first, last)` in turn."""
    counts = last - first
    return np.arange(counts.sum()) + np.repeat(last - counts.cumsum(), counts)


class _Grounder:
    """An atom's code is its arguments as digits, then its predicate as the last digit."""

    def __init__(self, problem: Problem, limit: int) -> None:
        self._limit = limit
        self._domain = domain = problem.domain
        self._numbers = {name: number for number, name in enumerate(problem.objects)}
        self._places = {name: place for place, name in enumerate(domain.predicates, NEVER + 1)}
        self._radix = len(self._places) + NEVER + 1
        self._members: dict[str, list[int]] = {}
        for name, kind in problem.objects.items():
            for above in domain.lineage(kind):
                self._members.setdefault(above, []).append(self._numbers[name])
        rows: dict[str, list[list[int]]] = {name: [] for name in domain.predicates}
        for fact in problem.facts:
            rows[fact[0]].append([self._numbers[name] for name in fact[1:]])
        self._tables = {
            name: np.array(rows[name], np.int64).reshape(len(rows[name]), len(kinds))
            for name, kinds in domain.predicates.items()
        }
        self._tables[EQUAL] = np.arange(len(self._numbers)).repeat(2).reshape(-1, 2)
        self._added = {it.atom[0] for one in domain.actions for it in one.effect if it.positive}
        self._arity = max(map(len, domain.predicates.values()), default=0)
        self._base = len(self._numbers) + 1
        if self._base**self._arity * self._radix >= 2**63:
            raise PddlError("The problem has too many objects for predicates of so many arguments.")

    def codes(self, atoms: Sequence[Atom]) -> Indices:
        numbers = self._numbers
        codes = [self._code(atom[0], [numbers[name] for name in atom[1:]]) for atom in atoms]
        return np.array(codes, np.int64)

    def decode(self, codes: Indices) -> tuple[Indices, Indices]:
        digits = codes[:, None] // self._radix // self._base ** np.arange(self._arity) % self._base
        return np.maximum(codes % self._radix - NEVER - 1, ABSENT), digits - 1

    def operators(self, number: int, action: Action) -> Operators:
        """Their atoms are codes as yet."""
        bindings = self._bindings(action)

        def rows(columns: Sequence[Indices]) -> Indices:
            return np.array(columns, np.int64).reshape(len(columns), bindings.count)

        def coded(literals: Sequence[Literal], positive: bool) -> Indices:
            atoms = [it.atom for it in literals if it.positive == positive]
            atoms = [atom for atom in atoms if atom[0] in self._domain.fluents]
            codes = [
                self._code(atom[0], [one if it == ANYTHING else bindings[it] for it in atom[1:]])
                for atom in atoms
                for one in range(len(self._numbers) if ANYTHING in atom else 1)
            ]
            return rows([np.broadcast_to(code, bindings.count) for code in codes])

        return Operators(
            np.full(bindings.count, number),
            rows([bindings[variable] for variable in action.parameters]),
            coded(action.precondition, True),
            coded(action.precondition, False),
            coded(action.effect, True),
            coded(action.effect, False),
        )

    def _code(self, predicate: str, arguments: Sequence[int | Indices]) -> int | Indices:
        digits = sum((one + 1) * self._base**place for place, one in enumerate(arguments))
        return digits * self._radix + self._places[predicate]

    def _bindings(self, action: Action) -> _Bindings:
        bindings = _Bindings(self._numbers, self._limit)
        # What no action adds must have been true from the start.
        joins = [
            (atom[1:], self._tables[atom[0]])
            for atom, positive in action.precondition
            if positive and atom[0] not in self._added
        ]
        for variable, kind in action.parameters.items():
            joins.append(((variable,), np.array(self._members.get(kind, []), np.int64)[:, None]))

        def growth(join: tuple[Sequence[str], Indices]) -> float:
            terms, table = join
            shared = [place for place, term in enumerate(terms) if not bindings.is_free(term)]
            return len(table) / max(len(np.unique(bindings.key(table.T[shared], len(table)))), 1)

        while joins:
            bindings.join(*joins.pop(int(np.argmin([growth(join) for join in joins]))))
        for atom, positive in action.precondition:
            if not positive and atom[0] not in self._domain.fluents:
                table = self._tables[atom[0]]
                ours = bindings.key((bindings[term] for term in atom[1:]), bindings.count)
                bindings.keep(np.flatnonzero(~np.isin(ours, bindings.key(table.T, len(table)))))
        return bindings
