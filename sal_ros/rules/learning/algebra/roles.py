"""Guess which symbols are operands, operators and brackets, from where they stand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, pairwise, permutations

from sal_ros.rules.learning.algebra.notation import UNWRITTEN, Notation
from sal_ros.rules.sequences import Symbols, shared_ends

MOST_OPERATORS = 8
MOST_BRACKETS = 4
"""How many rival pairs are tried: in "f ( a , b )" several are balanced."""
WELL_FORMED = 0.8
"""The share of the inputs that a notation must read."""


def notations(inputs: Sequence[Symbols]) -> list[Notation]:
    """The notations that read most of the inputs, and find an operation in some."""
    opening, closing = shared_ends(inputs)
    # What all inputs start or end with may be a frame, such as "=", or an operator or bracket.
    frames = [(opening, closing), (opening[:-1], closing), (opening, closing[1:])]
    found = []
    for start, end in dict.fromkeys([*frames, (opening[:-1], closing[1:])]):
        bodies = [sequence[len(start) : len(sequence) - len(end)] for sequence in inputs]
        released = {*opening[len(start) :], *closing[: len(closing) - len(end)]}
        proposals = (
            each for pair in _brackets(bodies) or [()] for each in _proposals(bodies, pair)
        )
        for unframed in proposals:
            if released & unframed.operands:
                continue
            notation = replace(unframed, opening=start, closing=end)
            terms = [notation.read(sequence) for sequence in inputs[:: 1 + len(inputs) // 100]]
            operations = any(isinstance(term, tuple) for term in terms)
            if operations and sum(map(bool, terms)) >= WELL_FORMED * len(terms):
                found.append(notation)
    return found


def _proposals(bodies: Sequence[Symbols], brackets: Symbols) -> Iterator[Notation]:
    bare = list(filter(None, (tuple(s for s in body if s not in brackets) for body in bodies)))
    symbols = _distinct(symbol for body in bare for symbol in body)
    first, last = {body[0] for body in bare}, {body[-1] for body in bare}
    inside = set(symbols) - first - last
    before_inside = {one for body in bare for one, other in pairwise(body) if other in inside}
    # An infix operator ends no input. It may start one, as "not" does, if an operand follows.
    infix = tuple(s for s in symbols if s in inside or s not in last | before_inside)
    if 0 < len(infix) <= MOST_OPERATORS:
        operands = frozenset(symbols) - set(infix)
        yield Notation("infix", operands, infix, (0,) * len(infix), brackets=brackets)
    if not inside and not brackets:
        yield Notation("side by side", frozenset(symbols), (UNWRITTEN,), (0,))
    for form, outer, inner in (("prefix", first, last), ("postfix", last, first)):
        operators = tuple(s for s in symbols if s in outer and s not in inner)
        if not 0 < len(operators) <= MOST_OPERATORS:
            continue
        separators = tuple(s for s in symbols if s in inside)
        for unary in ((), *combinations(operators, 1)):
            arities = tuple(1 if operator in unary else 2 for operator in operators)
            yield Notation(
                "prefix" if form == "prefix" else "postfix",
                frozenset(inner),
                operators,
                arities,
                brackets=brackets,
                separators=separators,
            )


def _brackets(bodies: Sequence[Symbols]) -> list[Symbols]:
    """Pairs that are balanced in every input, never empty, and start or end one of them."""
    counts = Counter(symbol for body in bodies for symbol in body)
    common = [symbol for symbol, _ in counts.most_common(40)]
    pairs = (pair for pair in permutations(common, 2) if counts[pair[0]] == counts[pair[1]])
    balanced: list[Symbols] = [
        pair for pair in pairs if all(_balanced(body, *pair) for body in bodies)
    ]
    starts, ends = ({body[at] for body in bodies if body} for at in (0, -1))
    return [pair for pair in balanced if pair[0] in starts or pair[1] in ends][:MOST_BRACKETS]


def _balanced(body: Symbols, opening: str, closing: str) -> bool:
    depths = [0, *accumulate((symbol == opening) - (symbol == closing) for symbol in body)]
    return min(depths) == depths[-1] == 0 and (opening, closing) not in pairwise(body)


def _distinct(symbols: Iterable[str]) -> Symbols:
    """In order of appearance, since any other order would depend on their names."""
    return tuple(dict.fromkeys(symbols))
