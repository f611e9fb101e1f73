"""The thesis' four data sets (section 3.1 and appendix A), generated, and their random splits."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from sal_ros.rules import Symbols

Example = tuple[Symbols, Symbols]


def expressions(operands: Sequence[str], operators: Sequence[str], most: int) -> Iterable[Symbols]:
    """Every infix expression of two to `most` operands."""
    for count in range(1, most):
        yield from product(operands, *[operators, operands] * count)


def from_the_left(expression: Symbols, operate: Callable[[str, str, str], str]) -> str:
    value = expression[0]
    for operator, operand in zip(expression[1::2], expression[2::2], strict=True):
        value = operate(value, operator, operand)
    return value


def labelled(right: Iterable[Symbols], wrong: Iterable[Symbols]) -> list[Example]:
    groups = {"True": right, "False": wrong}
    return [(sentence, (label,)) for label, group in groups.items() for sentence in group]


def phrases(*slots: str) -> list[Symbols]:
    """Every way to take one of each slot's choices, which are apart by commas."""
    return [tuple(" ".join(words).split()) for words in product(*(s.split(",") for s in slots))]


def arithmetic(operators: str) -> list[Example]:
    examples: list[Example] = [((*str(number), "="), tuple(str(number))) for number in range(300)]
    for expression in expressions("0123456789", operators, 3):
        terms = "".join(expression).split("+")
        value = sum(math.prod(map(int, term.split("*"))) for term in terms)
        examples.append(((*expression, "="), tuple(str(value))))
    return examples


def logic() -> list[Example]:
    """Evaluated from left to right, without precedence."""

    def operate(left: str, operator: str, right: str) -> str:
        return str((all if operator == "and" else any)([left == "True", right == "True"]))

    inputs = [("True",), ("False",), *expressions(["True", "False"], ["and", "or"], 4)]
    return [((*symbols, "="), (from_the_left(symbols, operate),)) for symbols in inputs]


def grammar() -> list[Example]:
    singular, plural = "he,she,it", "they,we,I,you"
    pronouns = f"{singular},{plural}"
    being = "he is,she is,it is,they are,we are,I am,you are,"
    being += "he's,she's,it's,they're,we're,I'm,you're"
    adjectives = "fun,unpleasant,delightful,free,old,young,active,correct,wrong"
    verbs = ["talk", "walk", "remember", "dream", "pay", "call", "play"]
    base, present, past, ongoing = (
        ",".join(verb + ending for verb in verbs) for ending in ("", "s", "ed", "ing")
    )
    right = [(pronouns, past), (singular, present), (plural, base)]
    right += [(being, adjectives), (being, ongoing)]
    wrong = [(pronouns, adjectives), (being, base), (being, past), (adjectives, being)]
    return labelled(
        (sentence for slots in right for sentence in phrases(*slots)),
        (sentence for slots in wrong for sentence in phrases(*slots)),
    )


THESIS_SETS: dict[str, Callable[[], list[Example]]] = {
    "Arithmetic1": lambda: arithmetic("*"),
    "Arithmetic2": lambda: arithmetic("*+"),
    "Logic1": logic,
    "Grammar1": grammar,
}


def split(
    examples: Sequence[Example], fraction: float, seed: int, noise: float = 0.0
) -> tuple[list[Example], list[Example]]:
    """A training set, and a validation set that is `fraction` of the examples.

    A share `noise` of the training labels, rounded up, is swapped for other outputs of the set.
    """
    rng = random.Random(seed)
    shuffled = rng.sample(examples, len(examples))
    cut = round(len(examples) * fraction)
    training = shuffled[cut:]
    outputs = list(dict.fromkeys(output for _, output in examples))
    for at in rng.sample(range(len(training)), math.ceil(noise * len(training))):
        question, output = training[at]
        training[at] = question, rng.choice([other for other in outputs if other != output])
    return training, shuffled[:cut]
