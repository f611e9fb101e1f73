import pytest

from sal_ros.benchmarks import rules
from sal_ros.benchmarks.rules import lstm
from sal_ros.benchmarks.rules.datasets import THESIS_SETS, split
from sal_ros.benchmarks.run import Run


@pytest.mark.parametrize(
    ("name", "size", "question", "output"),
    [
        ("Arithmetic1", 1400, "4 * 5 =", "2 0"),
        ("Arithmetic2", 4500, "2 + 3 * 4 =", "1 4"),
        ("Logic1", 170, "True or True and False =", "False"),
        ("Grammar1", 707, "wrong we're", "False"),
    ],
)
def test_the_data_sets_are_those_of_the_thesis(name, size, question, output):
    examples = dict(THESIS_SETS[name]())
    assert len(examples) == size
    assert examples[tuple(question.split())] == tuple(output.split())


def test_noise_spoils_a_share_of_the_training_labels_and_nothing_else():
    examples = THESIS_SETS["Arithmetic1"]()
    (clean, validation), (noisy, same) = split(examples, 0.5, 3), split(examples, 0.5, 3, 0.05)
    assert validation == same
    assert not dict(clean).keys() & dict(validation).keys()
    assert sum(a != b for a, b in zip(clean, noisy, strict=True)) == 35


def test_the_lstm_learns():
    training, validation = split(THESIS_SETS["Grammar1"](), 0.2, 0)
    assert lstm.score(training, validation, seed=0, most_steps=150)["accuracy"] > 0.8


def test_a_part_reports_its_table(tmp_path, capsys):
    Run(tmp_path, quick=True, part="decisions").perform(rules.PARTS)
    assert "| 0.3 | 0 of 3" in capsys.readouterr().out
