from sal_ros.benchmarks.rules.datasets import arithmetic, phrases
from sal_ros.rules import THESIS_RULES, Model
from sal_ros.rules.learning.equivalence import equivalence


def test_the_thesis_rule_solves_products_but_no_equalities(learn):
    model, accuracy = learn(THESIS_RULES[0], arithmetic("*"), 0.1)
    assert 0.7 < accuracy < 0.86
    assert "<X…> 3 * 4 <Y…> → <X…> 4 * 3 <Y…>" in str(model)


def test_a_rule_with_a_counterexample_is_extended_by_the_shared_ending():
    examples = [(f"{a} + {n}".split(), [n]) for a in ("x", "y") for n in "1234"]
    model = Model(THESIS_RULES)
    model.train([*examples, (["x", "-"], ["p"]), (["y", "-"], ["q"])])
    assert "<X…> x + <Y…> → <X…> y + <Y…>" in str(model)
    assert "<X…> x <Y…>" not in str(model)


def test_one_wrong_example_sinks_a_rule_in_the_thesis_but_not_in_the_statistical_test():
    examples = [(words, words[1:]) for words in phrases("hi,hello", ",".join("abcdefghijkl"))]
    examples += [(("hi", "m"), ("m",)), (("hello", "m"), ("wrong",)), (("hi", "z"), ("z",))]
    thesis, ours = Model(THESIS_RULES), Model([equivalence])
    thesis.train(examples)
    ours.train(examples)
    assert thesis.answer(["hello", "z"]) is None
    answer = ours.answer(["hello", "z"])
    assert answer.output == ("z",)
    assert "(12 for, 1 against)" in str(answer)
