import pytest

from sal_ros.decision.faculty import Decision
from sal_ros.domains.workbench import Workbench
from sal_ros.faculty import Faculty
from sal_ros.innerese import read, substitute
from sal_ros.loop import Loop
from sal_ros.messages import new_id
from sal_ros.messages.decision import Deciding, Step
from sal_ros.messages.dialogue import Goal, Help
from sal_ros.messages.executor import Observe, Outcome
from sal_ros.messages.perception import Percept
from sal_ros.world.things import Thing


class Body(Faculty):
    """A symbolic body that can be made to fumble, refuse or fall silent."""

    def __init__(self, facts):
        self.reset(facts)
        self.after = ""
        self.faults = []
        """Fields of the next Outcomes, none of which is done."""
        self.silent = False

    def reset(self, facts):
        self.world = Workbench.from_facts(read(f"({facts})"), ["workbench", "stool"], ["bin"])
        self.ids = {name: str(name) for name in (*self.world.supports, *self.world.fixed)}

    def rename(self, old, new):
        facts = [substitute(fact, {old: new}) for fact in self.world.facts]
        self.world = Workbench.from_facts(facts, self.world.fixed, self.world.containers)
        self.ids[new] = self.ids.pop(old)

    def status(self):
        things = [
            Thing(id=key, name=name, fixed=name in self.world.fixed, container=name == "bin")
            for name, key in self.ids.items()
        ]
        yield Percept(facts=self.world.facts, things=things, after=self.after)

    def receive(self, message):
        if isinstance(message, Step) and not self.silent:
            yield from self.perform(message)
        elif isinstance(message, Observe) and not self.silent:
            self.after = message.id
            yield from self.status()

    def perform(self, step):
        if self.faults:
            fields = {"done": False, **self.faults.pop(0)}
        elif reason := self.world.refusal(step.operator):
            fields = {"done": False, "reason": reason}
        else:
            self.world, fields = self.world.apply(step.operator), {"done": True, "moved": True}
        self.after = step.id
        yield Outcome(id=step.id, goal=step.goal, operator=step.operator, **fields)
        yield from self.status()


class Robot:
    def __init__(self, facts="(on (oil jug) workbench) (on tire stool)", **options):
        self.body = Body(facts)
        self.decision = Decision(**options)
        self.loop = Loop([self.body, self.decision])
        self.loop.settle()

    def send(self, *messages):
        """What the decision faculty says in reply, until all is quiet."""
        self.loop.post(messages)
        said = [m for m in self.loop.settle() if type(m).__module__ == Step.__module__]
        return [message for message in said if not isinstance(message, Deciding)]

    def want(self, text, **fields):
        return self.send(Goal(want=read(text), **{"goal": new_id(), **fields}))

    def help(self, problem, step, speaker=""):
        return self.send(
            Help(id=problem.id, goal=problem.goal, step=step and read(step), speaker=speaker)
        )

    def reset(self, facts="(on (oil jug) workbench) (on tire stool)"):
        self.body.reset(facts)
        self.send(*self.body.status())


@pytest.fixture
def make_robot():
    return Robot


@pytest.fixture
def robot():
    return Robot()
