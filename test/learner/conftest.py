import pytest

from sal_ros.learner import word_vectors
from sal_ros.learner.checkpoint import load_policy


@pytest.fixture(autouse=True)
def no_model_hub(monkeypatch):
    monkeypatch.setattr(word_vectors, "load", lambda: word_vectors.hashed)


@pytest.fixture(scope="session")
def shipped():
    return load_policy()
