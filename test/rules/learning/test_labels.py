"""The learning-rules for outputs that are labels: classes, patterns and states."""

from sal_ros.benchmarks.rules.datasets import grammar
from sal_ros.benchmarks.rules.other_sets import OTHER_SETS, strings
from sal_ros.rules.learning.classes import classes
from sal_ros.rules.learning.patterns import patterns
from sal_ros.rules.learning.states import states


def test_classes_are_parts_of_speech_and_a_new_word_is_placed_by_its_company(learn):
    model, accuracy = learn(classes, grammar(), 0.6)
    assert accuracy > 0.97
    assert "{I'm he's it's she's they're we're you're}" in str(model)
    assert model.answer(["he", "sings"]).output == ("True",)
    assert model.answer(["colourless", "green", "ideas"]) is None


def test_classes_capture_agreement_in_another_grammar(learn):
    assert learn(classes, OTHER_SETS["Spanish agreement"]())[1] > 0.94


def test_a_pattern_anywhere_in_the_input(learn):
    examples = strings("abc", 10, lambda s: [str("ab" in "".join(s))])
    assert learn(patterns, examples, noise=0.05)[1] > 0.95


def test_a_pattern_of_one_symbol_twice(learn):
    examples = strings("abcdef", 3, lambda s: [str(s[0] == s[-1])])
    assert learn(patterns, examples)[1] > 0.9


def test_states_answer_inputs_far_longer_than_any_example(learn):
    model, accuracy = learn(states, OTHER_SETS["Binary multiples of 3"](), noise=0.05)
    assert accuracy == 1
    assert model.answer(f"{3 * 7**100:b}").output == ("True",)
    assert model.answer(f"{7**100:b}").output == ("False",)
