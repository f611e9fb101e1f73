"""`sal bench thesis`: chapter 3 of Thrush (2019), in its configuration and in ours."""

from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import torch
from matplotlib.figure import Figure

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.thesis.swaps import is_best_plan, swap_words
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.trials import Trials
from sal_ros.domains.catalogue import OIL_JUG, oil_jug_problem
from sal_ros.innerese import read, write
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import load_policy
from sal_ros.learner.episode import Episode
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import DEFAULT, LEARNED_GENERATOR, THESIS, Recipe
from sal_ros.learner.training import Training

EPISODES = 40
CAP = 2000
"""Steps for a seed."""
TRIALS = 10
DRAWS = 100
BEST_PLAN = read("((pick (oil jug)) (place (on (oil jug) stool)))")
SEEDS = {"thesis": 10, "learned generator": 10, "default": 3}

AS_THE_ROBOT = replace(DEFAULT, curiosity=0.0, exploration=0.0, anneal=False)
"""Like the running robot, it asks only when it is stuck or unsure, and tries nothing at random."""
CONFIGURATIONS = {"thesis": THESIS, "learned generator": LEARNED_GENERATOR, "default": AS_THE_ROBOT}
UNREFLECTIVE = {
    "thesis": replace(THESIS, self_referential=(), sampled=150, sampled_after_training=150),
    "default": replace(AS_THE_ROBOT, self_referential=()),
}


def train(recipe: Recipe, seed: int, episodes: int = EPISODES) -> Training:
    torch.set_num_threads(1)
    training = Training(replace(OIL_JUG, step_cap=CAP), recipe, seed, CAP)
    while len(training.records) < episodes and not training.finished:
        training.run_episode()
    return training


def _is_offered(policy: Policy, seed: int) -> bool:
    """Whether the generator offers each step of the best plan, in the attempt with this seed."""
    rng = Random(seed)
    episode = Episode(oil_jug_problem(), partial(policy.generate, rng=rng), None, rng)
    return all(it in episode.conditions.operators and episode.perform(it) for it in BEST_PLAN)


def _trial(recipe: Recipe, seed: int, episodes: int) -> Record:
    watch = Stopwatch()
    training = train(recipe, seed, episodes)
    seconds = watch.seconds
    policy, records = training.policy, training.records
    attempts = [attempt(policy, oil_jug_problem(), cap=2, seed=trial) for trial in range(TRIALS)]
    return {
        "seconds": seconds,
        "steps": training.step,
        "offered": [_is_offered(policy, draw) for draw in range(DRAWS)],
        "solved": sum(record.solved for record in records),
        "moves": [record.moves for record in records],
        "requests": [record.requests for record in records],
        "best": list(map(is_best_plan, attempts)),
        "choices": [list(map(write, each.choices)) for each in attempts],
        "swaps": swap_words(policy) if recipe.self_referential else {},
    }


def _trials(
    run: Run, title: str, recipes: dict[str, Recipe], seeds: dict[str, int]
) -> dict[str, Trials]:
    results = {
        name: run.trials(
            f"{title[:3]}-{name.replace(' ', '-')}",
            range(seeds[name]),
            partial(_trial, recipe, episodes=run.size(EPISODES, quick=2)),
            quick=1,
        )
        for name, recipe in recipes.items()
    }
    columns = [_column(records) for records in results.values()]
    run.table(title, ["", *results], [[row, *(it[row] for it in columns)] for row in columns[0]])
    return results


def _column(trials: Trials) -> dict[str, str]:
    def best_when_offered(record: Record) -> str:
        pairs = zip(record["best"], record["offered"], strict=False)
        hits = [best for best, offered in pairs if offered]
        return f"{sum(hits)}/{len(hits)}"

    half = EPISODES // 2
    return {
        "Episodes solved": trials.mean("solved", 0),
        "CPU s": trials.mean("seconds", 0),
        "Choices": trials.mean("steps", 0),
        "Picks and places": trials.mean(lambda it: sum(it["moves"]), 0),
        "Requests, first half": trials.mean(lambda it: sum(it["requests"][:half]), 0),
        "Requests, second half": trials.mean(lambda it: sum(it["requests"][half:]), 0),
        "Best plan offered": trials.proportion("offered"),
        "Best plan, unaided": trials.proportion("best"),
        "By seed, where offered": ", ".join(trials.of(best_when_offered)),
    }


def learning(run: Run) -> None:
    results = _trials(run, "3.2 Learning with help", CONFIGURATIONS, SEEDS)
    _draw(results, run.folder / "curves.png")
    swaps = {name: Trials(trials.of("swaps")) for name, trials in results.items()}
    swaps["shipped policy"] = run.trials("shipped", [0], lambda _: swap_words(load_policy()))
    kinds = list(swaps["thesis"][0])
    run.table(
        "Tables 3.1 and 3.2: the best plan with other words",
        ["Configuration", *kinds],
        [[name, *map(trials.proportion, kinds)] for name, trials in swaps.items()],
    )


def without_self_reference(run: Run) -> None:
    _trials(run, "3.3 Without self-referential operators", UNREFLECTIVE, dict.fromkeys(SEEDS, 1))


def _draw(results: dict[str, Trials], path: Path) -> None:
    figure = Figure(figsize=(9, 3), layout="constrained")
    panels = zip(figure.subplots(1, 2), ("moves", "requests"), strict=True)
    for (axes, measure), (index, name) in product(panels, enumerate(results)):
        curves = np.full((len(results[name]), EPISODES), np.nan)
        for curve, record in zip(curves, results[name], strict=True):
            curve[: len(record[measure])] = record[measure]
        episodes = np.arange(1, EPISODES + 1)
        axes.plot(episodes, curves.T, color=f"C{index}", alpha=0.2, linewidth=0.8)
        axes.plot(episodes, np.ma.median(np.ma.masked_invalid(curves), 0), f"C{index}", label=name)
        title = "Picks and places" if measure == "moves" else "Requests for help"
        axes.set(title=f"{title}: median and each seed", xlabel="episode")
        axes.set_yscale("symlog", linthresh=2)
        axes.yaxis.set_major_formatter("{x:.0f}")
        axes.legend()
    figure.savefig(path)


PARTS = {"learning": learning, "without-self-reference": without_self_reference}
