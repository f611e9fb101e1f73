"""`sal bench thesis`: chapter 3 of Thrush (2019), in its configuration and in ours."""

from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.thesis.swaps import is_best_plan, swap_words
from sal_ros.domains.catalogue import OIL_JUG, oil_jug_problem
from sal_ros.innerese import write
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import load_policy
from sal_ros.learner.recipe import DEFAULT, THESIS, Recipe
from sal_ros.learner.training import Training

EPISODES = 40
CAP = 2000
"""Steps for a seed."""
TRIALS = 10

AS_THE_ROBOT = replace(DEFAULT, curiosity=0.0, exploration=0.0, anneal=False)
"""Like the running robot, it asks only when it is stuck or unsure, and tries nothing at random."""
CONFIGURATIONS = {"thesis": THESIS, "default": AS_THE_ROBOT}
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


def _trial(recipe: Recipe, seed: int, episodes: int) -> Record:
    training = train(recipe, seed, episodes)
    policy, records = training.policy, training.records
    attempts = [attempt(policy, oil_jug_problem(), cap=2, seed=trial) for trial in range(TRIALS)]
    return {
        "steps": training.step,
        "solved": sum(record.solved for record in records),
        "moves": [record.moves for record in records],
        "requests": [record.requests for record in records],
        "best": list(map(is_best_plan, attempts)),
        "choices": [list(map(write, each.choices)) for each in attempts],
        "swaps": swap_words(policy) if recipe.self_referential else {},
    }


def _trials(run: Run, title: str, recipes: dict[str, Recipe]) -> dict[str, list[Record]]:
    seeds, episodes = (range(1), 2) if run.quick else (range(5), EPISODES)
    results = {
        name: run.trials(f"{title[:3]}-{name}", seeds, partial(_trial, recipe, episodes=episodes))
        for name, recipe in recipes.items()
    }
    run.table(
        title,
        [
            "Configuration",
            "Episodes solved",
            "Steps",
            "Picks and places",
            "Best plan, unaided",
            "By seed",
        ],
        [
            [
                name,
                intervals.mean((record["solved"] for record in records), 1),
                intervals.mean((record["steps"] for record in records), 0),
                intervals.mean((sum(record["moves"]) for record in records), 0),
                intervals.proportion(hit for record in records for hit in record["best"]),
                ", ".join(str(sum(record["best"])) for record in records),
            ]
            for name, records in results.items()
        ],
    )
    return results


def learning(run: Run) -> None:
    results = _trials(run, "3.2 Learning with help", CONFIGURATIONS)
    _draw(results, run.folder / "curves.png")
    swaps = {name: [record["swaps"] for record in records] for name, records in results.items()}
    swaps["shipped policy"] = run.trials("shipped", [0], lambda _: swap_words(load_policy()))
    kinds = list(swaps["thesis"][0])
    run.table(
        "Tables 3.1 and 3.2: the best plan with other words",
        ["Configuration", *kinds],
        [
            [name, *(intervals.proportion(hit for r in rows for hit in r[kind]) for kind in kinds)]
            for name, rows in swaps.items()
        ],
    )


def without_self_reference(run: Run) -> None:
    _trials(run, "3.3 Without self-referential operators", UNREFLECTIVE)


def _draw(results: dict[str, list[Record]], path: Path) -> None:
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
