"""Data sets that are not in the thesis: other operators, notations and grammars."""

import math
import random
from collections.abc import Callable, Iterable
from functools import partial
from itertools import permutations, product

from sal_ros.benchmarks.rules.datasets import Example, expressions, from_the_left, labelled, phrases
from sal_ros.rules import Symbols


def calculations(size: int, most: int, **operators: Callable[[int, int], int]) -> list[Example]:
    """All expressions of up to `most` numbers below `size`, evaluated from the left."""

    def operate(left: str, operator: str, right: str) -> str:
        return str(operators[operator](int(left), int(right)))

    inputs = expressions([str(number) for number in range(size)], list(operators), most)
    return [((*symbols, "="), (from_the_left(symbols, operate),)) for symbols in inputs]


def shuffles() -> list[Example]:
    """The symmetric group on four things, whose product does not commute."""
    group = ["".join(order) for order in permutations("0123")]
    return [
        ((first, "then", second), ("".join(first[int(at)] for at in second),))
        for first, second in product(group, repeat=2)
    ]


def nested(template: str) -> list[Example]:
    """Random terms modulo 5, up to three deep, written by the template."""
    rng = random.Random(0)

    def term(depth: int) -> tuple[str, int]:
        if depth == 0 or rng.random() < 0.3:
            value = rng.randrange(5)
            return str(value), value
        (a, left), (b, right), sign = term(depth - 1), term(depth - 1), rng.choice("-*")
        value = left - right if sign == "-" else left * right
        return template.format(a=a, b=b, sign=sign), value % 5

    terms = dict(term(3) for _ in range(1500))
    return [(tuple(text.split()), (str(value),)) for text, value in terms.items()]


def agreeing() -> list[Example]:
    """Spanish clauses, right if article, noun and adjective agree in gender and number."""
    forms = [
        ("el,un", "gato,perro,niño,lobo", "es", "alto,rojo,viejo"),
        ("la,una", "gata,casa,niña,mesa", "es", "alta,roja,vieja"),
        ("los,unos", "gatos,perros,niños,lobos", "son", "altos,rojos,viejos"),
        ("las,unas", "gatas,casas,niñas,mesas", "son", "altas,rojas,viejas"),
    ]
    right = [clause for form in forms for clause in phrases(*form)]
    wrong = [
        clause
        for form, other in permutations(forms, 2)
        for at in range(4)
        if form[at] != other[at]
        for clause in phrases(*form[:at], other[at], *form[at + 1 :])
    ]
    distinct = list(dict.fromkeys(wrong))
    return labelled(right, random.Random(0).sample(distinct, 3 * len(right)))


def strings(
    alphabet: str, longest: int, output: Callable[[Symbols], Iterable[str]]
) -> list[Example]:
    """Up to 600 random strings, each with its output."""
    rng = random.Random(0)
    drawn = (tuple(rng.choices(alphabet, k=rng.randint(1, longest))) for _ in range(2000))
    return [(symbols, tuple(output(symbols))) for symbols in list(dict.fromkeys(drawn))[:600]]


OTHER_SETS: dict[str, Callable[[], list[Example]]] = {
    "Subtraction and maximum": partial(calculations, 8, 3, minus=lambda a, b: a - b, max=max),
    "GCD and LCM": partial(calculations, 9, 3, gcd=math.gcd, lcm=math.lcm),
    "Subtraction modulo 23, pairs": partial(calculations, 23, 2, minus=lambda a, b: (a - b) % 23),
    "Permutations, pairs": shuffles,
    "Modulo 5, in brackets": partial(nested, "( {a} {sign} {b} )"),
    "Modulo 5, postfix": partial(nested, "{a} {b} {sign}"),
    "Spanish agreement": agreeing,
    "Binary multiples of 3": partial(
        strings, "01", 12, lambda s: [str(int("".join(s), 2) % 3 == 0)]
    ),
    "Reversal": partial(strings, "abcdefgh", 8, reversed),
    "Cipher": partial(strings, "abcdefgh", 8, lambda s: (chr(ord(c) + 3) for c in s)),
}
