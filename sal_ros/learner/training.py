"""The training routine: solve problems, explore, ask the teacher, and learn from it all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import fmean

from sal_ros.domains.domain import Domain, Task
from sal_ros.innerese import Expr
from sal_ros.learner import checkpoint
from sal_ros.learner.attempt import attempt
from sal_ros.learner.conditions import MentalConditions, Situation
from sal_ros.learner.episode import Episode
from sal_ros.learner.learner import FINAL_SAMPLE, Learner
from sal_ros.learner.operators import ASK, Memory
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import DEFAULT, Recipe
from sal_ros.learner.replay import Transition
from sal_ros.learner.self_imitation import demonstration, explore, in_hindsight

SCARCE = 200
"""For each this many steps so far, there is one more step between updates."""
HINDSIGHTS = 2
"""How many other goals a failed attempt is taken to have been for."""


@dataclass(frozen=True)
class EpisodeRecord:
    """A point of the learning curves."""

    step: int
    """Choices since training began."""
    choices: int
    moves: int
    """The domain's operators that were tried."""
    requests: int
    solved: bool
    loss: float
    unaided: float | None = None
    """The share of other problems that it then solved alone, if it was examined."""


class Training:
    """The same domain, recipe, seed and number of steps give the same policy."""

    def __init__(
        self,
        domain: Domain,
        recipe: Recipe = DEFAULT,
        seed: int = 0,
        steps: int = 0,
        label: str = "",
    ) -> None:
        """`label` stands for whatever else must be the same for a training to be resumed."""
        self.label = label
        self.domain = domain
        self.recipe = recipe
        self.seed = seed
        self.steps = steps or domain.steps
        self.step = 0
        self.records: list[EpisodeRecord] = []
        self.learner = Learner(Policy(domain.name, domain.predicates, recipe, seed))
        self._losses: list[float] = []
        self._can_ask = domain.teacher is not None and set(ASK) <= set(recipe.self_referential)

    @property
    def policy(self) -> Policy:
        return self.learner.policy

    @property
    def finished(self) -> bool:
        return self.step >= self.steps

    def run(self) -> Policy:
        """All the episodes that are left."""
        while not self.finished:
            self.run_episode()
        return self.policy

    def run_episode(self) -> EpisodeRecord:
        # A generator for each episode leaves no random state to be saved.
        rng = Random(f"{self.seed} {len(self.records)}")
        first, self._losses = self.step, []
        work = self._practise if self.recipe.self_imitation else self._work
        outcome = work(self.domain.problem(rng), rng)
        earlier = self.records[-1].loss if self.records else 0.0
        loss = fmean(self._losses) if self._losses else earlier
        self.records.append(EpisodeRecord(self.step, self.step - first, *outcome, loss))
        return self.records[-1]

    def _work(self, task: Task, rng: Random) -> tuple[int, int, bool]:
        """Learn from each step as it is taken. Gives the moves, the requests and the outcome."""

        def generate(situation: Situation, memory: Memory) -> MentalConditions:
            # Sampled candidates are drawn afresh whenever they are needed.
            if self.recipe.sampled:
                return MentalConditions(situation, ())
            return self.policy.generate(situation, memory, rng)

        episode = Episode(task, generate, self.domain.teacher, rng)
        visited: set[Situation] = set()
        last = min(self.step + self.domain.step_cap, self.steps)
        while not episode.solved and self.step < last:
            stuck = episode.conditions.situation in visited
            visited.add(episode.conditions.situation)
            transitions = episode.perform(self._choose(episode, stuck, rng))
            if self.recipe.grouped:
                self.learner.add(transitions)
            else:
                for transition in transitions[:-1]:
                    self.learner.add([transition])
                    self._update(rng)
                self.learner.add(transitions[-1:])
            self._teach_generator(transitions)
            self._count_step(rng)
        if episode.solved and self.policy.generator:
            solution = demonstration(self.policy, task, episode.steps, rng)
            self._teach_generator(solution)
            # These come with the generator's offers, from which the network learns to tell them.
            for transition in solution:
                self.learner.add([transition])
        return len(episode.steps), episode.requests, episode.solved

    def _teach_generator(self, transitions: Sequence[Transition]) -> None:
        if generator := self.policy.generator:
            for useful in (transition for transition in transitions if transition.helped):
                generator.learn(self.policy.predicates, useful.before.situation, useful.operator)

    def _practise(self, task: Task, rng: Random) -> tuple[int, int, bool]:
        """The same, but it learns afterwards, from what the attempt turned out to solve."""
        trial = explore(self.policy, task, min(self.domain.step_cap, self.steps - self.step), rng)
        solved = trial.end.satisfies(task.goal)
        tasks = [task] if solved else in_hindsight(task, trial)
        for met in rng.sample(tasks, min(len(tasks), HINDSIGHTS)):
            for transition in demonstration(self.policy, met, trial.steps, rng):
                self.learner.add([transition])
        for _ in range(len(trial.steps) or 1):
            self._count_step(rng)
        return len(trial.steps), 0, solved

    def _count_step(self, rng: Random) -> None:
        self.step += 1
        if self.step % min(1 + self.step // SCARCE, self.recipe.update_period) == 0:
            self._update(rng)
        if self.finished:
            self.learner.fit_familiarity(rng, FINAL_SAMPLE)
        elif self.recipe.caution and self._fit_is_due():
            self.learner.fit_familiarity(rng)

    def _update(self, rng: Random) -> None:
        if len(self.learner.replay):
            self._losses.append(self.learner.update(rng, self._pace()))

    def examine(self, count: int) -> int:
        """How many of that many problems it solves unaided. It learns nothing from them."""
        rng, cap = Random(f"examination {self.seed}"), self.domain.step_cap
        tasks = [self.domain.problem(rng) for _ in range(count)]
        solved = sum(attempt(self.policy, task, cap).solved for task in tasks)
        self.records[-1] = replace(self.records[-1], unaided=solved / count)
        return solved

    def _choose(self, episode: Episode, stuck: bool, rng: Random) -> Expr:
        recipe, conditions = self.recipe, episode.conditions
        cautious = recipe.caution > 0
        # With no teacher to get it out of a rut, it has to try something else.
        if rng.random() < recipe.exploration or (stuck and cautious and not self._can_ask):
            few = self._few(episode, rng)
            if 0 < recipe.patience <= len(episode.steps):
                return rng.choice(few.operators)
            return self.policy.choose(few).operator
        if self._can_ask and ((stuck and cautious) or rng.random() < recipe.curiosity):
            return ASK
        if recipe.sampled:
            conditions = self.policy.generate(
                conditions.situation, episode.memory, rng, recipe.sampled
            )
        choice = self.policy.choose(conditions)
        return ASK if self._can_ask and choice.confidence < recipe.caution else choice.operator

    def _few(self, episode: Episode, rng: Random) -> MentalConditions:
        """Ge, the small set of candidates from which it explores."""
        situation, operators = episode.conditions.situation, episode.conditions.operators
        if self.recipe.sampled:
            return self.policy.generate(situation, episode.memory, rng, self.recipe.explored)
        few = rng.sample(operators, min(self.recipe.explored, len(operators)))
        return MentalConditions(situation, tuple(few))

    def _fit_is_due(self) -> bool:
        """The weights change fastest at first."""
        return self.step % min(2 ** (self.step // SCARCE), 1000) == 0

    def _pace(self) -> float:
        return (1 + math.cos(math.pi * self.step / self.steps)) / 2 if self.recipe.anneal else 1.0

    def save(self, path: Path) -> None:
        """Write all that `resume` needs. Call it between episodes, at the same ones in each run."""
        # A resumed run starts without the cache, so this one must go on without it too.
        self.learner.clear_cache()
        records = [list(vars(record).values()) for record in self.records]
        notes = {"seed": self.seed, "steps": self.steps, "label": self.label, "records": records}
        checkpoint.save_learner(self.learner, path, notes)

    def resume(self, path: Path) -> None:
        """Raises CheckpointError if the file is from a training with other settings."""
        learner, notes = checkpoint.load_learner(path, self.domain.name)
        settings = (learner.recipe, *map(notes.get, ("seed", "steps", "label")))
        if settings != (self.recipe, self.seed, self.steps, self.label):
            raise checkpoint.CheckpointError(
                f"{path} is from an unfinished training with other options or files; "
                "give those again, or delete it."
            )
        self.learner = learner
        self.records = [EpisodeRecord(*record) for record in notes["records"]]
        self.step = self.records[-1].step
