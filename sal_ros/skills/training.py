"""Trains the policy for a lab's skills, on problems that are drawn from its scene."""

from dataclasses import replace
from random import Random

import numpy as np

from sal_ros.errors import SalError
from sal_ros.innerese import Expr
from sal_ros.learner.strips.curriculum import Lesson
from sal_ros.learner.strips.policy import StripsPolicy
from sal_ros.learner.strips.training import StripsRecipe, imitate
from sal_ros.pddl.grounding import GroundProblem
from sal_ros.progress import Progress
from sal_ros.skills.chooser import CAUTION, Chooser, needs_skills
from sal_ros.skills.joined import PUT, joined
from sal_ros.skills.problems import ProblemSampler
from sal_ros.world.state import World

RECIPE = StripsRecipe(updates=3000, review=8)
LESSONS = 4
"""For each goal, from each of two ways of drawing states."""
EXAMINED = 50
MAX_STEPS = 60


def train(setting: World, recipe: StripsRecipe, seed: int, progress: Progress) -> StripsPolicy:
    """Of the setting, only its things, its furniture and its states count. Raises SalError."""
    rng, policy = Random(seed), StripsPolicy(joined(setting.skillset), seed)
    sampler, effort = ProblemSampler(setting, policy, rng), recipe.effort * recipe.updates
    lessons: list[Lesson] = []
    while sampler.work < effort:
        for _, _, tutorial, task in sampler.problems():
            lessons += (_tidy(it, task) for it in tutorial.lessons(task, LESSONS))
        progress("planning", min(sampler.work / effort, 1.0))
    if not lessons:
        raise SalError("No skill can ever be used in this scene; are its `facts` missing?")
    imitate(policy, lessons, recipe, rng, progress)
    return policy


def examine(policy: StripsPolicy, setting: World, seed: int, progress: Progress) -> tuple[int, int]:
    """How many it solves unaided, of how many new problems, with all the scene's things about."""
    sampler, results = ProblemSampler(setting, policy, Random(f"examination {seed}")), list[bool]()
    for _ in range(EXAMINED):
        fitting = [(world, want) for world, want, *_ in sampler.problems()]
        for world, want in [it for it in fitting if needs_skills(*it)][:5]:
            results.append(_solves(Chooser(policy), world, want))
        progress("checking", min(len(results) / EXAMINED, 1.0))
        if len(results) >= EXAMINED:
            break
    return sum(results[:EXAMINED]), len(results[:EXAMINED])


def _solves(chooser: Chooser, world: World, want: Expr) -> bool:
    for _ in range(MAX_STEPS):
        if world.satisfies(want):
            return True
        choice = chooser.choose(world, want, lambda _: "")
        if not choice or choice.confidence < CAUTION:
            return False
        world = world.apply(choice.operator)
    return False


def _tidy(lesson: Lesson, task: GroundProblem) -> Lesson:
    """A thing is not parked in a bin or on another where a surface would do as well."""
    steps = [task.step(operator) for operator in lesson.conditions.candidates]
    advice = lesson.advice
    parked = {
        it[1] for it, good in zip(steps, advice.shortest, strict=True) if good and it[0] == PUT
    }
    tidy = np.array([it[0] not in ("#drop", "#stack") or it[1] not in parked for it in steps])
    shortest, soonest = advice.shortest & tidy, advice.soonest & tidy
    advice = replace(advice, shortest=shortest, soonest=soonest if soonest.any() else shortest)
    return replace(lesson, advice=advice)
