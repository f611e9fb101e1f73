"""`sal bench minefield`: TD-FALCON on the task of Tan's talk, beside a hand-written rule."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from sal_ros.art import TDFALCON
from sal_ros.benchmarks.intervals import mean
from sal_ros.benchmarks.minefield.ablations import ABLATIONS, Variant
from sal_ros.benchmarks.minefield.field import ACTIONS, FEATURES, MAX_STEPS, Minefield, by_rule
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trials import Trials

TRIALS = 3000
SCORED = 500
"""The last trials of a run, which give its figures."""
STRETCH = 100
"""Trials to a point of a curve."""
SEEDS = range(100, 110)
HEADER = ("Agent", "Target (%)", "Worst seed (%)", "Mine (%)", "Out of time (%)", "Nodes")


def exploration(trial: int) -> float:
    """The papers' schedule."""
    return max(0.005, 0.5 - 0.0005 * trial)


def cross(falcon: TDFALCON, variant: Variant, trial: int, rng: np.random.Generator) -> str:
    """One trial, learning at each step. Returns how it ended."""
    field = Minefield(rng)
    state = field.sense()
    for step in range(1, MAX_STEPS + 1):
        action = falcon.choose(state, rng, exploration(trial))
        field.move(action)
        over = field.ending or (variant.time_out_ends and step == MAX_STEPS)
        outcome = None if over else field.sense()
        falcon.update(state, action, field.reward(variant.immediate), outcome)
        if outcome is None:
            break
        state = outcome
    return field.ending or "time"


def learn(variant: Variant, seed: int, trials: int = TRIALS) -> Record:
    rng = np.random.default_rng(seed)
    falcon = variant.kind(FEATURES, ACTIONS, variant.parameters)
    endings, nodes = [], []
    for trial in range(trials):
        endings.append(cross(falcon, variant, trial, rng))
        nodes.append(len(falcon))
    return {"endings": endings, "nodes": nodes}


def follow_rule(seed: int, trials: int = TRIALS) -> Record:
    rng = np.random.default_rng(seed)
    fields = [Minefield(rng) for _ in range(trials)]
    for field in fields:
        for _ in range(MAX_STEPS):
            if not field.ending:
                field.move(by_rule(field.sense()))
    return {"endings": [field.ending or "time" for field in fields], "nodes": [0] * trials}


def curves(run: Run) -> None:
    agents: dict[str, Callable[[int], Record]] = {
        "immediate reward": partial(learn, Variant(immediate=True)),
        "delayed reward": partial(learn, Variant()),
        "hand-written rule": follow_rule,
    }
    results = run.groups("curves", SEEDS, agents, quick=2)
    _report(run, f"The last {SCORED} of {TRIALS:,} trials", results)
    _draw(results, run.folder / "minefield.png")


def ablation(run: Run) -> None:
    agents = {name: partial(learn, variant) for name, variant in ABLATIONS.items()}
    _report(run, "One change at a time", run.groups("ablation", SEEDS[:3], agents, quick=1))


def _report(run: Run, title: str, results: Mapping[str, Trials]) -> None:
    rows = []
    for name, records in results.items():
        endings = np.array([record["endings"][-SCORED:] for record in records])
        won, mined, late = (100 * (endings == e).mean(axis=1) for e in ("target", "mine", "time"))
        nodes = mean((record["nodes"][-1] for record in records), 0)
        rows.append([name, mean(won, 1), f"{won.min():.1f}", mean(mined, 1), mean(late, 1), nodes])
    run.table(f"{title}, {len(records)} seeds", HEADER, rows)


def _draw(results: Mapping[str, Trials], path: Path) -> None:
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    success, size = figure.subplots(1, 2)
    trials = np.arange(STRETCH, TRIALS + 1, STRETCH)
    for name, records in results.items():
        won = np.array([record["endings"] for record in records]) == "target"
        shares = 100 * won.reshape(len(records), -1, STRETCH).mean(axis=2)
        nodes = np.array([record["nodes"] for record in records])[:, trials - 1]
        for axes, values in ((success, shares), (size, nodes)):
            if values.any():
                axes.plot(trials, values.mean(axis=0), label=name)
                axes.fill_between(trials, values.min(axis=0), values.max(axis=0), alpha=0.15)
    success.set(title="trials that reach the target (%)", xlabel="trial", ylim=(0, 101))
    size.set(title="nodes", xlabel="trial", ylim=(0, None))
    success.legend(loc="lower right")
    figure.savefig(path)


PARTS = {"curves": curves, "ablation": ablation}
