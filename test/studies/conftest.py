"""The whole robot on the symbolic body, under a study's switches."""

import csv
import io

import pytest

from sal_ros.cli import run
from sal_ros.decision.faculty import Decision
from sal_ros.dialogue import Dialogue
from sal_ros.guard.guard import Guard
from sal_ros.loop import Loop
from sal_ros.memory.faculty import Memory
from sal_ros.messages.decision import Proposal, Ruling
from sal_ros.messages.dialogue import Said
from sal_ros.study import Study
from sal_ros.symbolic_body import SymbolicBody


class Robot:
    def __init__(self, home, blank, study):
        self.body, self.dialogue = SymbolicBody(), Dialogue(remembers=True, study=study)
        decision = Decision(home, blank=blank, remembers=True, study=study)
        self.loop = Loop([self.dialogue, decision, Memory(home, study=study), Guard(), self.body])
        self.log = self.loop.settle()

    def say(self, *lines):
        """Its answer to the last."""
        return [self._after(self.dialogue.hear(line), self.dialogue) for line in lines][-1]

    def rule(self, operator=None):
        return self._after(
            [Ruling(id=self.proposal.id, goal=self.proposal.goal, operator=operator)]
        )

    @property
    def proposal(self):
        return [message for message in self.log if isinstance(message, Proposal)][-1]

    @property
    def places(self):
        return {name: place["on"] for name, place in self.body.actual().items()}

    def _after(self, messages, sender=None):
        self.loop.post(messages, sender)
        news = self.loop.settle()
        self.log += news
        return " ".join(message.text for message in news if isinstance(message, Said))


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def start(home, monkeypatch):
    """Ends the robot that is running, if one is, and starts another; `start.end()` only ends it."""
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_IN_A_TICK", 0.0)
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_BEFORE_A_CHOICE", 0.0)
    running = []

    def end():
        while running:
            running.pop().loop.close()

    def begin(at=home, blank=False, **switches):
        end()
        running.append(Robot(at, blank, Study(**switches)))
        return running[0]

    begin.end = end
    yield begin
    end()


@pytest.fixture
def table(home, capsys):
    """The rows of `sal memory export --csv`."""

    def export(*options):
        assert run(["memory", "export", "--csv", "--home", str(home), *options]) == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return export
