"""Learning from nothing, with teachers good and bad."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import Random

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.learner.solving import new_names, shipped
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.thesis import AS_THE_ROBOT, train
from sal_ros.benchmarks.thesis.swaps import finds_best_plan
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.domains import problems
from sal_ros.domains.catalogue import (
    TRAINING_NAMES,
    WORKBENCH,
    expert_advice,
    oil_jug_problem,
    parse_help,
)
from sal_ros.domains.domain import Task, Teacher
from sal_ros.domains.expert import good_steps
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.learner.attempt import attempt
from sal_ros.learner.recipe import DEFAULT, REWARDS_ALONE
from sal_ros.learner.training import Training
from sal_ros.learner.tutor import tutor

WRONG = 0.3
STEPS = 1000
STEPS_ALONE = 2000


def blank(run: Run) -> None:
    def trial(seed: int) -> Record:
        training = train(AS_THE_ROBOT, seed, episodes=10)
        return {
            "best": finds_best_plan(training.policy, oil_jug_problem()),
            "requests": [record.requests for record in training.records],
        }

    trials = run.trials("blank", range(20), trial, quick=2)
    row = {"Best plan, unaided": trials.proportion("best")} | {
        f"Requests in episode {n}": intervals.mean((it["requests"][n - 1] for it in trials), 1)
        for n in (1, 2, 3, 10)
    }
    run.tabulate("From blank with the coin-flip teacher, after 10 episodes", row)


def wrong_steps(world: Workbench, goal: Expr) -> list[Expr]:
    """Steps that would work, so that nothing gives them away, but are not good."""
    steps: list[Expr] = [("pick", thing) for thing in world.supports]
    steps += [("place", ("on", held, to)) for held in world.held for to in world.sorts["support"]]
    good = good_steps(world, goal)
    return [step for step in steps if step not in good and not world.refusal(step)]


def _careless_advice(world: Workbench, goal: Expr, rng: Random) -> str:
    if rng.random() < WRONG and (wrong := wrong_steps(world, goal)):
        return english.imperative(rng.choice(wrong))
    return expert_advice(world, goal, rng)


def _small_problem(rng: Random) -> Task:
    return problems.draw(problems.one_fact, rng.sample(TRAINING_NAMES, rng.randint(2, 5)), rng)


def _pupil(teacher: Teacher | None, steps: int, seed: int) -> Record:
    domain = replace(WORKBENCH, problem=_small_problem, teacher=teacher)
    training = Training(domain, DEFAULT if teacher else REWARDS_ALONE, seed, steps)
    watch = Stopwatch()
    policy, seconds, rng = training.run(), watch.seconds, Random("pupils")
    tasks = [
        problems.draw(problems.one_fact, new_names(rng.randint(3, 6), rng), rng) for _ in range(100)
    ]
    return {"solved": [attempt(policy, task).solved for task in tasks], "seconds": seconds}


def teachers(run: Run) -> None:
    choices = {
        "scripted": WORKBENCH.teacher,
        "scripted, wrong three times in ten": Teacher(_careless_advice, parse_help),
        "the shipped SAL, in English only": tutor(shipped()),
    }
    _compare(run, "teachers", choices, STEPS)


def alone(run: Run) -> None:
    _compare(run, "alone", {"none": None}, STEPS_ALONE)


def _compare(run: Run, name: str, teachers: Mapping[str, Teacher | None], steps: int) -> None:
    steps = run.size(steps, quick=100)
    pupils = {label: partial(_pupil, teacher, steps) for label, teacher in teachers.items()}
    rows = (
        {
            "Teacher": label,
            "Solved, unaided": trials.proportion("solved"),
            "CPU s to train": trials.mean("seconds", 0),
        }
        for label, trials in run.groups(name, [0], pupils).items()
    )
    run.tabulate(f"A pupil after {steps:,} steps", *rows)
