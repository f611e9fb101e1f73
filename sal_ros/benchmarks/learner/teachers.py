"""Learning from nothing, with teachers good and bad."""

import time
from dataclasses import replace
from functools import partial
from random import Random

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.learner.solving import new_names
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.thesis import AS_THE_ROBOT, train
from sal_ros.benchmarks.thesis.swaps import finds_best_plan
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
from sal_ros.learner.checkpoint import load_policy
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

    records = run.trials("blank", range(2 if run.quick else 20), trial)
    run.table(
        "From blank with the coin-flip teacher, after 10 episodes",
        ["Best plan, unaided", *(f"Requests in episode {number}" for number in (1, 2, 3, 10))],
        [
            [
                intervals.proportion(record["best"] for record in records),
                *(intervals.mean((r["requests"][i] for r in records), 1) for i in (0, 1, 2, 9)),
            ]
        ],
    )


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
    start = time.process_time()
    while not training.finished:
        training.run_episode()
    seconds = time.process_time() - start
    rng = Random("pupils")
    tasks = [
        problems.draw(problems.one_fact, new_names(rng.randint(3, 6), rng), rng) for _ in range(100)
    ]
    return {"solved": [attempt(training.policy, task).solved for task in tasks], "seconds": seconds}


def teachers(run: Run) -> None:
    steps = 100 if run.quick else STEPS
    choices = {
        "scripted": WORKBENCH.teacher,
        "scripted, wrong three times in ten": Teacher(_careless_advice, parse_help),
        "the shipped SAL, in English only": tutor(load_policy()),
    }
    rows = []
    for index, (name, teacher) in enumerate(choices.items()):
        (record,) = run.trials(f"teacher-{index}", [0], partial(_pupil, teacher, steps))
        rows.append([name, intervals.proportion(record["solved"])])
    run.table(f"A pupil after {steps:,} steps", ["Teacher", "Solved, unaided"], rows)


def alone(run: Run) -> None:
    seeds, steps = [0], 100 if run.quick else STEPS_ALONE
    records = run.trials("alone", seeds, partial(_pupil, None, steps))
    run.table(
        f"With no teacher, after {steps:,} steps",
        ["Seed", "Solved, unaided", "CPU s to train"],
        [[it["key"], intervals.proportion(it["solved"]), f"{it['seconds']:.0f}"] for it in records],
    )
