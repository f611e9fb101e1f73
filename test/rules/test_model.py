import doctest
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sal_ros.rules
from sal_ros.benchmarks.rules import score
from sal_ros.benchmarks.rules.datasets import THESIS_SETS, split
from sal_ros.benchmarks.rules.other_sets import OTHER_SETS
from sal_ros.rules import ALL_RULES, ExampleError, Model

SETS = THESIS_SETS | OTHER_SETS


def answers(training, questions):
    model = Model()
    model.train(training)
    return [answer and answer.output for answer in map(model.answer, questions)]


@pytest.mark.parametrize(
    ("name", "fraction"),
    [("Arithmetic2", 0.9), ("Logic1", 0.9), ("Grammar1", 0.9), ("Cipher", 0.9)],
)
def test_renaming_the_symbols_changes_no_answer(name, fraction):
    examples = SETS[name]()
    symbols = sorted({symbol for pair in examples for side in pair for symbol in side})
    # Shuffled among themselves, so that a digit may now be an operator.
    names = dict(zip(symbols, random.Random(0).sample(symbols, len(symbols)), strict=True))

    def renamed(sequence):
        return sequence and tuple(names[symbol] for symbol in sequence)

    training, validation = split(examples, fraction, seed=0, noise=0.05)
    questions = [question for question, _ in validation[:600]]
    plain = answers(training, questions)
    assert sum(map(bool, plain)) > len(questions) / 2
    disguised = [(renamed(question), renamed(output)) for question, output in training]
    assert answers(disguised, map(renamed, questions)) == list(map(renamed, plain))


@pytest.mark.parametrize("noise", [0, 0.05])
@pytest.mark.parametrize("name", ["Arithmetic1", "Logic1", "Grammar1"])
def test_half_of_a_data_set_teaches_the_rest(name, noise):
    assert score(ALL_RULES, *split(SETS[name](), 0.5, 0, noise), 0)["accuracy"] >= 0.95


@pytest.mark.parametrize("labels", [2, 5, 100])
def test_outputs_drawn_at_random_get_no_answers(labels):
    rng = random.Random(0)
    examples = [(q, (f"n{rng.randrange(labels)}",)) for q, _ in SETS["Arithmetic1"]()[300:]]
    assert score(ALL_RULES, *split(examples, 0.7, 0), 0)["unanswered"] >= 0.98


sequences = st.lists(st.sampled_from("01+(="), max_size=6).map(tuple)


@given(st.dictionaries(sequences, sequences.map(lambda s: s[:2]), max_size=12), sequences)
def test_any_examples_are_recalled_and_any_question_is_safe(examples, question):
    *recalled, _ = answers(examples.items(), [*examples, question])
    assert recalled == list(examples.values())


def test_later_examples_add_to_earlier_ones():
    model = Model()
    for word in "abcd":
        model.train([([word, "!"], [word])])
    assert model.answer(["z", "!"]).output == ("z",)


@pytest.mark.parametrize("question", [["two words"], [""], [7], ["a"] * 1001])
def test_a_malformed_example_is_refused_and_nothing_is_learned(question):
    model = Model()
    with pytest.raises(ExampleError):
        model.train([(["a"], ["b"]), (question, ["b"])])
    assert model.answer(["a"]) is None


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(sal_ros.rules) == (0, 3)


def test_it_needs_neither_torch_nor_ros():
    code = "import sys, sal_ros.rules; print({'torch', 'rclpy', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
