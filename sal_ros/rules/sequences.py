"""Abstract sequences, their symbol-variables, and matching (thesis, 4.3.1 and 4.3.2)."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, TypeAlias

Symbols: TypeAlias = tuple[str, ...]
"""A sequence. A symbol is any text without white space."""

MAX_SYMBOLS = 1_000
"""The longest input or output."""

# The model's own two symbols hold a space, so that they can never be a user's.
GIVES = " ⇒"
"""Stands between an input and its output."""
END = " ε"
"""The action that ends a sequence."""


def show(symbols: Symbols) -> str:
    return " ".join(symbol.strip() for symbol in symbols)


def shared_ends(sequences: Collection[Symbols]) -> tuple[Symbols, Symbols]:
    """What all the sequences start with, and what they all end with."""
    start, end = (
        tuple(
            column[0] for column in takewhile(lambda c: len(set(c)) == 1, zip(*rows, strict=False))
        )
        for rows in (sequences, [sequence[::-1] for sequence in sequences])
    )
    return start, end[::-1]


@dataclass(frozen=True)
class Variable:
    """A symbol-variable: the same run of allowed symbols wherever it stands."""

    name: str
    allowed: frozenset[str] | None = None
    """None allows any symbol."""
    shortest: int = 0
    longest: int | None = None

    def __str__(self) -> str:
        return f"<{self.name}>" if self.longest == 1 else f"<{self.name}…>"


@dataclass(frozen=True)
class Image:
    """What an earlier variable matched, perhaps backwards, perhaps put through a dictionary."""

    variable: Variable
    backwards: bool = False
    dictionary: tuple[tuple[str, Symbols], ...] = ()
    """Empty to keep the symbols. Otherwise it covers all that the variable allows."""

    @cached_property
    def _entries(self) -> dict[str, Symbols]:
        return dict(self.dictionary)

    def of(self, run: Symbols) -> Symbols:
        run = run[::-1] if self.backwards else run
        if not self.dictionary:
            return run
        return tuple(symbol for entry in run for symbol in self._entries[entry])

    def __str__(self) -> str:
        entries = ", ".join(f"{entry}: {show(image)}" for entry, image in self.dictionary)
        text = f"{self.variable} backwards" if self.backwards else str(self.variable)
        return f"[{text} with {entries}]" if entries else f"[{text}]"


Element: TypeAlias = str | Variable | Image
Bindings: TypeAlias = Mapping[str, Symbols]
"""The run that each variable matched, by the variable's name."""


class Match(NamedTuple):
    bindings: Bindings
    partial: bool
    """The sequence ran out before the abstract sequence did."""


@dataclass(frozen=True)
class AbstractSequence:
    """A template of symbols and symbol-variables."""

    elements: tuple[Element, ...]

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(e for e in self.elements if isinstance(e, Variable)))

    def matches(self, sequence: Symbols, *, partial: bool = False) -> Iterator[Match]:
        """Every way to match, with short runs first; with `partial`, partial matches too."""
        return self._match(sequence, 0, 0, {}, partial)

    def match(self, sequence: Symbols) -> Bindings | None:
        """The first full match."""
        return next((match.bindings for match in self.matches(sequence)), None)

    def fill(self, bindings: Bindings) -> Symbols | None:
        """The sequence that the bindings make, or None if they leave a variable open."""
        filled: Symbols = ()
        for element in self.elements:
            run = _run(element, bindings)
            if run is None:
                return None
            filled += run
        return filled

    def legend(self) -> str:
        """What the restricted variables allow, such as "<D> of {0 1}"."""
        classes: dict[frozenset[str], list[str]] = {}
        for variable in self.variables:
            if variable.allowed is not None:
                classes.setdefault(variable.allowed, []).append(str(variable))
        return ", ".join(f"{' '.join(names)} of {_listed(of)}" for of, names in classes.items())

    def __str__(self) -> str:
        return " ".join(str(element).strip() for element in self.elements)

    def _match(
        self, sequence: Symbols, first: int, at: int, bindings: Bindings, partial: bool
    ) -> Iterator[Match]:
        for index in range(first, len(self.elements)):
            element = self.elements[index]
            run = _run(element, bindings)
            if run is None:
                assert isinstance(element, Variable), "An image must follow its variable."
                for end in self._ends(element, index, sequence, at):
                    bound = {**bindings, element.name: sequence[at:end]}
                    yield from self._match(sequence, index + 1, end, bound, partial)
                if partial and _could_go_on(element, sequence[at:]):
                    yield Match(bindings, partial=True)
                return
            found = sequence[at : at + len(run)]
            if found != run:
                if partial and found == run[: len(found)]:
                    yield Match(bindings, partial=True)
                return
            at += len(run)
        if at == len(sequence):
            yield Match(bindings, partial=False)

    def _ends(self, variable: Variable, index: int, sequence: Symbols, at: int) -> Iterator[int]:
        """Where the variable's run may end, less the places that the next element rules out."""
        following = self.elements[index + 1] if index + 1 < len(self.elements) else END
        last = len(sequence) if variable.longest is None else at + variable.longest
        for end in range(at, min(last, len(sequence)) + 1):
            if end > at and not _allows(variable, sequence[end - 1]):
                return
            if end - at >= variable.shortest and (
                end == len(sequence) or not isinstance(following, str) or sequence[end] == following
            ):
                yield end


def _run(element: Element, bindings: Bindings) -> Symbols | None:
    if isinstance(element, str):
        return (element,)
    if isinstance(element, Variable):
        return bindings.get(element.name)
    run = bindings.get(element.variable.name)
    return None if run is None else element.of(run)


def _listed(symbols: frozenset[str]) -> str:
    listed = sorted(symbols)
    shown = listed if len(listed) <= 24 else [*listed[:4], f"and {len(listed) - 4} more"]
    return f"{{{' '.join(shown)}}}"


def _allows(variable: Variable, symbol: str) -> bool:
    return symbol != GIVES if variable.allowed is None else symbol in variable.allowed


def _could_go_on(variable: Variable, rest: Symbols) -> bool:
    """Whether the rest is the start of a run that is still too short."""
    return len(rest) < variable.shortest and all(_allows(variable, symbol) for symbol in rest)
