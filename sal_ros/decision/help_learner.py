"""What the robot learns from help while it runs.

This is a policy of its own, begun as a copy, so no help can spoil the trained policy's skills.
Where help was for a goal that is beyond the trained policy, it practises that goal in other scenes.
"""

import copy
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from sal_ros.decision.lessons import MAX_LESSONS, Lesson, Notebook, forget, without
from sal_ros.decision.view import View, is_prop, moves_a_real_thing
from sal_ros.domains.domain import Task, Teacher
from sal_ros.domains.problems import arranged
from sal_ros.domains.workbench import NAME, PREDICATES, Workbench
from sal_ros.errors import SalError
from sal_ros.innerese import Expr, constituents, read, write
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import load_policy, save_policy
from sal_ros.learner.conditions import TooLargeError
from sal_ros.learner.episode import Episode
from sal_ros.learner.learner import Learner
from sal_ros.learner.operators import ASK
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import Recipe
from sal_ros.learner.self_imitation import demonstration, explore
from sal_ros.messages.dialogue import Shown
from sal_ros.messages.memory import TASK_KEY
from sal_ros.world.state import RefusalError, World, WorldError

RECIPE = Recipe(replay=MAX_LESSONS)
REVISION_RATE = 0.001
"""The learning rate of a copy of the trained policy."""
UPDATES_A_LESSON = 30
UPDATES_A_NEW_GOAL = 100
MOST_OWED = 900
PRACTISED_THINGS = 12
"""A scene to practise in has at most this many: those that the goal names, and a few more."""
PRACTISED_STEPS = 24

_log = logging.getLogger(__name__)


class HelpLearner:
    def __init__(
        self,
        notebook: Notebook | None,
        seed: int,
        frozen: bool = False,
        trained: Policy | None = None,
    ) -> None:
        """Without a notebook nothing is kept. Raises SalError if its files are damaged.

        If `frozen`, it takes no lesson and writes nothing, but can still be made to forget.
        """
        self._frozen = frozen
        self._trained = trained if trained and not trained.recipe.sampled else None
        self._beyond: set[Expr] = set()
        """The lessons' goals at which the trained policy has been seen to fail."""
        self._notebook = notebook
        self._seed = seed
        self._rng = Random(seed)
        self.lessons = notebook.read() if notebook else []
        if notebook and self.lessons and notebook.weights.exists():
            self._begin(load_policy(notebook.weights, NAME))
            behind = notebook.weights.stat().st_mtime < notebook.path.stat().st_mtime
            self.owed = UPDATES_A_LESSON if behind else 0
        else:
            self._begin_afresh()

    @property
    def policy(self) -> Policy:
        return self._learner.policy

    def note(self, lesson: Lesson) -> None:
        """Keep the lesson. It is learned by later calls of `study`."""
        if self._frozen:
            return
        try:
            self._relive(lesson)
        except TooLargeError as error:
            # Were it kept, reliving it would fail again at every start.
            _log.warning("I will not learn from that step: %s.", error)
            return
        self.lessons = [*self.lessons, lesson][-MAX_LESSONS:]
        self.owed += UPDATES_A_LESSON
        self._keep(lambda notebook: notebook.write(self.lessons))

    def watch(self, shown: Shown, now: World) -> None:
        """Keep each step of a task that was shown, as far as they are possible."""
        with suppress(WorldError, RefusalError):
            world = now.seeing((now[name] for name in now.fixed), shown.facts, now.grippers)
            world.check(shown.facts)
            for step in shown.operators:
                view, world = View(world, shown.want, {}), world.apply(step)
                self.note(Lesson.of(view.world, view.want, (), view.operator(step), shown.task))

    def keep_tasks(self, keys: Collection[str]) -> None:
        """Unlearn the shown tasks that the journal no longer has."""
        shown = {lesson.goal for lesson in self.lessons if lesson.goal.startswith(TASK_KEY)}
        if not self._frozen and (forgotten := shown.difference(keys)):
            self.forget(forgotten)

    def study(self, seconds: float) -> None:
        """Make the updates that are owed, for about this long at most, and save after the last."""
        deadline = time.monotonic() + seconds
        while self.owed and time.monotonic() < deadline:
            self.owed -= 1
            self._practise()
            self._learner.update(self._rng)
            if not self.owed:
                self._learner.fit_familiarity(self._rng)
                if not self._frozen:
                    self._keep(lambda notebook: save_policy(self.policy, notebook.weights))

    def forget(self, goals: Collection[str]) -> None:
        """Unlearn the help given with these goals, by learning the rest again from nothing."""
        if (kept := without(goals, self.lessons)) != self.lessons:
            self.lessons = kept
            self._begin_afresh()
        self._keep(lambda notebook: forget(notebook.home, goals))

    def _begin_afresh(self) -> None:
        if policy := copy.deepcopy(self._trained):
            policy.recipe = replace(policy.recipe, replay=MAX_LESSONS, learning_rate=REVISION_RATE)
        self._begin(policy or Policy(NAME, PREDICATES, RECIPE, self._seed))
        self._beyond.clear()
        self.owed = min(UPDATES_A_LESSON * len(self.lessons), MOST_OWED)

    def _begin(self, policy: Policy) -> None:
        self._learner = Learner(policy)
        for lesson in self.lessons:
            self._relive(lesson)

    def _relive(self, lesson: Lesson) -> None:
        """Replay the request and its answer, which gives the dual transitions."""
        helper = Teacher(lambda *_: write(lesson.operator), read)
        generate = partial(self.policy.generate, rng=self._rng)
        self._learner.add(Episode(lesson.task, generate, helper, self._rng).perform(ASK))

    def _practise(self) -> None:
        """Try the goal of a lesson in a made-up scene, and keep the solution if it finds one."""
        rng = self._rng
        lesson = rng.choice(rng.choice((self.lessons, self.lessons[-UPDATES_A_LESSON:])))
        if not self._trained or not (task := _elsewhere(lesson.task, rng)):
            return
        if task.goal not in self._beyond:
            if attempt(self._trained, task, PRACTISED_STEPS).solved:
                return
            self._beyond.add(task.goal)
            self.owed = max(self.owed, min(self.owed + UPDATES_A_NEW_GOAL, MOST_OWED))
        trial = explore(self.policy, task, PRACTISED_STEPS, rng, moves_a_real_thing)
        steps = demonstration(self.policy, task, trial.steps, rng)
        self._learner.practice.extend((step,) for step in steps)

    def _keep(self, save: Callable[[Notebook], None]) -> None:
        """A full disk must not stop a robot in the middle of a task."""
        if self._notebook:
            try:
                save(self._notebook)
            except SalError as error:
                _log.warning("%s What I learn may be lost when I end.", error)


def _elsewhere(task: Task, rng: Random) -> Task | None:
    """The same goal among the same furniture, with its things and some others placed anew."""
    world = task.world
    assert isinstance(world, Workbench)
    props = {it: on for it, on in world.supports.items() if is_prop(it)}
    named = [it for it in constituents(task.goal) if it in world.supports and it not in props]
    names = [*named, *((f"#{number}", "other") for number in range(rng.randint(0, 4)))]
    if len(names) > PRACTISED_THINGS or not world.fixed:
        return None
    scene = arranged(world, names, rng)
    scene = replace(scene, supports={**scene.supports, **props})
    return None if scene.satisfies(task.goal) else Task(scene, task.goal)
