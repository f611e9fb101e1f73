from statistics import fmean

import pytest

from sal_ros.benchmarks.rules.datasets import split
from sal_ros.rules import Model


@pytest.fixture
def learn():
    """Train one learning-rule on a part of the examples; give its model and its accuracy."""

    def learn(rule, examples, fraction=0.5, noise=0.0):
        training, validation = split(examples, fraction, seed=0, noise=noise)
        model = Model([rule])
        model.train(training)
        answers = ((model.answer(question), output) for question, output in validation)
        return model, fmean(bool(found) and found.output == output for found, output in answers)

    return learn
