"""One problem in a symbolic world, with the dual transitions of section 2.2.2."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from sal_ros.domains.domain import Task, Teacher
from sal_ros.innerese import Expr
from sal_ros.learner.conditions import MentalConditions, Situation
from sal_ros.learner.operators import Memory, is_self_referential
from sal_ros.learner.replay import Transition
from sal_ros.world.state import RefusalError

Generate = Callable[[Situation, Memory], MentalConditions]


class Episode:
    def __init__(
        self, task: Task, generate: Generate, teacher: Teacher | None, rng: Random
    ) -> None:
        self.world = task.world
        self.goal = task.goal
        self.memory = Memory(task.memories)
        self.solved = task.world.satisfies(task.goal)
        self.steps: list[Expr] = []
        """The domain's operators that were tried, whether or not they worked."""
        self.requests = 0
        """How often it has listened for help."""
        self.refusal = ""
        """Why the world refused the latest of those steps, if it did."""
        self._generate = generate
        self._teacher = teacher
        self._rng = rng
        self._explained = False
        self.conditions = self._reflect()

    def perform(self, operator: Expr) -> list[Transition]:
        """Carry out any operator. Its own transition comes last, after those that it provoked."""
        *provoked, own = self._perform(operator, told=False)
        if own.after is own.before:
            # Nothing has changed, but there is something new to remember.
            self.conditions = self._reflect()
            own = replace(own, after=self.conditions)
        return [*provoked, own]

    def _perform(self, operator: Expr, told: bool) -> list[Transition]:
        before = self.conditions
        provoked: list[Transition] = []
        worked, length = False, 1
        match operator:
            case ("then", *parts):
                length = 0
                for part in parts:
                    if not self.solved:
                        provoked += self._perform(part, told)
                        length += provoked[-1].length
            case "externalize":
                self._explained = True
            case "internalize" if not told:  # A teacher who answered "ask me" would do so for ever.
                if (advice := self._listen()) is not None:
                    provoked = self._perform(advice, told=True)
                    length += provoked[-1].length
                elif self._teacher:
                    length = self._teacher.wait
            case _ if not is_self_referential(operator):
                worked = self._act(operator)
        remembered = self.memory.remembered
        self.memory = self.memory.after(operator)
        if worked or remembered != self.memory.remembered:
            self.conditions = self._reflect()
        helped = worked and told
        own = Transition(before, operator, self.conditions, self.solved, worked, helped, length)
        return [*provoked, own]

    def _reflect(self) -> MentalConditions:
        return self._generate(Situation.of(self.world, self.goal, self.memory), self.memory)

    def _listen(self) -> Expr | None:
        self.requests += 1
        if not (self._teacher and self._explained):
            return None
        self._explained = not self._teacher.forgetful
        english = self._teacher.advise(self.world, self.goal, self._rng)
        return self._teacher.parse(english) if english else None

    def _act(self, operator: Expr) -> bool:
        self.steps.append(operator)
        if self._teacher and self._teacher.forgetful:
            self._explained = False
        try:
            self.world = self.world.apply(operator)
        except RefusalError as error:
            self.refusal = str(error)
            return False
        self.refusal = ""
        self.solved = self.world.satisfies(self.goal)
        return True
