"""The whole robot on the symbolic body, in scenes written as "cup/stool, red block/cup"."""

import pytest
import torch

from sal_ros.benchmarks.teaching.classroom import Robot
from sal_ros.language.reader import read
from sal_ros.language.words import spoken, words_of
from sal_ros.language.writer import say
from sal_ros.reply import RefusedError
from sal_ros.simulation.scene import Scene
from sal_ros.teaching.knowledge import Knowledge


def scene_of(things):
    objects = []
    for thing in things.split(", "):
        name, support = thing.split("/")
        objects.append(
            {"name": name, "rests_on": support, "model": "bin" if "bin" in name else "box"}
        )
    return Scene.model_validate({"objects": objects})


class Pupil(Robot):
    def see(self, things):
        self.enter(scene_of(things))

    def hears(self, *lines):
        """Its answer to the last."""
        return [self.say(line) for line in lines][-1]

    @property
    def places(self):
        return {name: place["on"] for name, place in self.body.actual().items()}


@pytest.fixture(autouse=True)
def _no_practice_between_lines(monkeypatch):
    torch.set_num_threads(1)
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_IN_A_TICK", 0.0)
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_BEFORE_A_CHOICE", 0.0)


@pytest.fixture
def robot():
    """The oil jug is on the workbench, and the tire on the stool."""
    return Pupil()


@pytest.fixture
def restart(tmp_path):
    """Ends the robot that lives in one home, if there is one, and starts it again."""
    robots = []

    def start():
        if robots:
            robots.pop().loop.close()
        robots.append(Pupil(tmp_path))
        return robots[-1]

    yield start
    robots.pop().loop.close()


class Book:
    """A Phrasebook that takes and gives text."""

    def __init__(self):
        self.real = Knowledge().phrasebook

    def __getattr__(self, name):
        return getattr(self.real, name)

    def teach(self, line, teacher=""):
        return self.real.define(*read(line)[0].of_kind("define")[0].parts, teacher)

    def reword(self, line):
        return spoken(self.real.reword(words_of(line)))

    def forget(self, phrase):
        return self.real.forget(words_of(phrase))

    def confirm(self, line, *more, **how):
        return self.real.confirm(words_of(line), *more, **how)

    def propose(self, unknown, rephrasing, teacher=""):
        return self.real.propose(words_of(unknown), words_of(rephrasing), teacher)

    def refusal(self, definition):
        with pytest.raises(RefusedError) as refusal:
            self.teach(definition)
        return say(refusal.value.reply)


@pytest.fixture(scope="session")
def make_book():
    return Book


@pytest.fixture
def book():
    return Book()
