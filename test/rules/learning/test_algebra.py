from itertools import product

import pytest

from sal_ros.benchmarks.rules.datasets import arithmetic
from sal_ros.benchmarks.rules.other_sets import OTHER_SETS, calculations, nested
from sal_ros.rules import Model
from sal_ros.rules.learning.algebra import algebra


def table(template, size, operate):
    cases = product(range(size), repeat=template.count("{}"))
    return [(tuple(template.format(*case).split()), (str(operate(*case)),)) for case in cases]


def test_it_finds_precedence_and_the_laws_of_arithmetic(learn):
    model, accuracy = learn(algebra, arithmetic("*+"), 0.85)
    assert accuracy > 0.9
    for line in (
        "infix operators * before +",
        "commutativity: <A> * <B> → <B> * <A>",
        "associativity: ( <A> + <B> ) + <C> → <A> + ( <B> + <C> )",
        "distributivity: ( <A> + <B> ) * <C>",
        "identity: <A> + 0 → <A>",
        "absorbing element: <A> * 0 → 0",
    ):
        assert line in str(model)
    answer = model.answer(list("2*3+4*1="))
    assert ["".join(step.result) for step in answer.chain] == ["6+(4*1)=", "6+4=", "10="]
    for nonsense in ("2*=", "x*0=", "2*3", "2-3=", "="):
        assert model.answer(list(nonsense)) is None


@pytest.mark.parametrize(
    "name", ["Subtraction and maximum", "Subtraction modulo 23, pairs", "Permutations, pairs"]
)
def test_operators_that_do_not_commute(learn, name):
    model, accuracy = learn(algebra, OTHER_SETS[name]()[:900])
    assert accuracy > 0.9
    assert "commutativity: <A> minus" not in str(model)
    assert "commutativity: <A> then" not in str(model)


@pytest.mark.parametrize("template", ["( {a} {sign} {b} )", "{a} {b} {sign}", "( {sign} {a} {b} )"])
def test_nested_terms_in_any_notation(learn, template):
    examples = [example for example in nested(template) if len(example[0]) < 14][:400]
    assert learn(algebra, examples, 0.3)[1] > 0.9


@pytest.mark.parametrize(
    "examples",
    [
        table("add ( {} , {} )", 11, lambda a, b: (a + b) % 11),
        table("{} {}", 11, lambda a, b: (a + b) % 11),
        table("( {} + {} ) * {} =", 5, lambda a, b, c: (a + b) * c % 5),
        table("{} + {} + {}", 7, lambda a, b, c: (a + b + c) % 7),
        table("{} < {}", 16, lambda a, b: a < b),
    ],
    ids=["call", "no operator", "fixed brackets", "no pairs shown", "transitive"],
)
def test_other_forms(learn, examples):
    assert learn(algebra, examples, 0.3)[1] > 0.9


def test_a_wrong_example_does_not_spoil_the_terms_that_contain_it():
    examples = dict(calculations(6, 3, plus=lambda a, b: a + b))
    examples["2", "plus", "3", "="] = ("9",)
    del examples["2", "plus", "3", "plus", "1", "="]
    model = Model([algebra])
    model.train(examples.items())
    assert model.answer(["2", "plus", "3", "plus", "1", "="]).output == ("6",)
