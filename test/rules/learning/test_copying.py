import pytest

from sal_ros.benchmarks.rules.datasets import phrases
from sal_ros.benchmarks.rules.other_sets import strings
from sal_ros.rules import Model
from sal_ros.rules.learning.copying import copying


@pytest.mark.parametrize(
    "change",
    [
        reversed,
        lambda s: s + s,
        lambda s: s[1:] + s[:1],
        lambda s: s[-1:],
        lambda s: [symbol.upper() for symbol in s for _ in range(2)],
        lambda s: (*s, "e", "s") if s[-1] == "f" else (*s, "s"),
    ],
    ids=["reverse", "twice", "rotate", "last", "translate", "exception"],
)
def test_outputs_made_from_the_input(learn, change):
    assert learn(copying, strings("abcdef", 6, change), 0.7, noise=0.05)[1] > 0.95


def test_the_case_that_breaks_the_thesis_model():
    model = Model([copying])
    model.train(([digit, "="], [digit]) for digit in "012456789")
    assert model.answer(["3", "="]).output == ("3",)
    assert "<A…> = ⇒ <A…> (9 for, 0 against)" in str(model)


def test_words_are_translated_and_reordered(learn):
    clauses = phrases("the", "big,red,old,new", "dog,cat,cow,hen", "runs,eats,sits")
    examples = [(s, ("le", s[2].upper(), s[1].upper(), s[3].upper())) for s in clauses]
    assert learn(copying, examples)[1] == 1
