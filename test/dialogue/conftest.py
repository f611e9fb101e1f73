"""A dialogue wired to the symbolic body, the guard and a scripted stand-in for decision."""

import pytest

from sal_ros.dialogue import Dialogue
from sal_ros.faculty import Faculty
from sal_ros.guard.guard import Guard
from sal_ros.innerese import conjuncts, write
from sal_ros.loop import Loop
from sal_ros.messages.decision import Result, Step
from sal_ros.messages.dialogue import Goal, Said, Turn
from sal_ros.messages.executor import Outcome
from sal_ros.messages.guard import Halted
from sal_ros.messages.memory import Lesson, Lessons, Taught, Untaught
from sal_ros.messages.perception import Percept
from sal_ros.simulation.scene import Scene
from sal_ros.symbolic_body import SymbolicBody

OBJECTS = [
    {"name": "oil jug", "model": "jug", "rests_on": "workbench"},
    {"name": "tire", "model": "tire", "rests_on": "stool"},
    {"name": "red block", "model": "box", "colour": "red", "rests_on": "workbench"},
    {"name": "blue block", "model": "box", "colour": "blue", "rests_on": "stool"},
    {"name": "grease", "model": "cylinder", "colour": "green", "rests_on": "stool", "known": False},
    {"name": "bin", "model": "bin", "rests_on": "workbench"},
]


class Obedient(Faculty):
    """Picks and places each fact of a goal in turn, and declines at the first refusal."""

    def __init__(self, body):
        self.body, self.goals, self.done, self.paused = body, [], [], False
        self.refusal, self.stepping = "", False

    def receive(self, message):
        match message:
            case Goal():
                yield from self.end_all("replaced")
                self.goals.append(message)
            case Halted():
                yield from self.end_all("stopped")
            case Outcome():
                self.done += [message.operator] * message.done
                self.refusal = message.reason
            case Percept():
                self.stepping = False

    def end_all(self, status):
        while self.goals:
            yield self.end(status)

    def end(self, status):
        goal, operators, reason = self.goals.pop(0), tuple(self.done), self.refusal
        self.done, self.refusal = [], ""
        return Result(
            goal=goal.goal, want=goal.want, status=status, reason=reason, operators=operators
        )

    def tick(self, now):
        if self.paused or self.stepping or not self.goals:
            return
        goal, world = self.goals[0], self.body.world
        fact = next((f for f in conjuncts(goal.want) if not world.satisfies(f)), None)
        if self.refusal or not fact:
            yield self.end("declined" if self.refusal else "done")
            return
        thing = fact[2] if fact[0] == "holding" else fact[1]
        operator = ("place", fact) if thing in world.held else ("pick", thing)
        self.stepping = True
        yield Step(goal=goal.goal, operator=operator, want=goal.want, facts=())


class Journal(Faculty):
    """Keeps lessons as memory does, and answers no questions."""

    def __init__(self):
        self.lessons = {}

    def receive(self, message):
        if isinstance(message, Taught | Untaught):
            self.lessons.pop(message.key, None)
            if isinstance(message, Taught):
                fields = message.model_dump(include={"key", "text", "body", "stamp"})
                self.lessons[message.key] = Lesson(**fields, teacher=message.speaker)
            yield Lessons(id=message.id, lessons=tuple(self.lessons.values()))


class Robot:
    def __init__(self, objects=OBJECTS):
        self.dialogue = Dialogue()
        self.body = SymbolicBody(Scene.model_validate({"objects": objects}))
        self.decision = Obedient(self.body)
        self.loop = Loop([self.dialogue, self.body, self.decision, Guard(), Journal()])
        self.log = self.loop.settle()
        self.recent = []

    def post(self, messages, sender=None):
        """Deliver them, and return all that the robot then says."""
        self.loop.post(messages, sender)
        self.recent = self.loop.settle()
        self.log += self.recent
        return " ".join(message.text for message in self.sent(Said))

    def say(self, text):
        return self.post(self.dialogue.hear(text), self.dialogue)

    def sent(self, kind):
        """The messages of this kind since the latest `say` or `post`."""
        return [message for message in self.recent if isinstance(message, kind)]

    @property
    def wants(self):
        return [write(goal.want) for goal in self.sent(Goal)]

    @property
    def operators(self):
        return [write(operator) for turn in self.sent(Turn) for operator in turn.operators]


@pytest.fixture
def robot():
    return Robot()


@pytest.fixture(scope="session")
def make_robot():
    return Robot
