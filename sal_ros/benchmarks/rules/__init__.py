"""Table 6.13 of Pihlgren and Lallo, and beyond."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from statistics import fmean

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.rules import crossing
from sal_ros.benchmarks.rules.datasets import THESIS_SETS, Example, split
from sal_ros.benchmarks.rules.other_sets import OTHER_SETS
from sal_ros.benchmarks.run import Record, Run
from sal_ros.rules import ALL_RULES, END, THESIS_RULES, LearningRule, Model, Symbols

FRACTIONS = (0.1, 0.5, 0.9)
NOISE = 0.05
MATCHING = 0.01
"""A score this close below the thesis' counts as matching it."""
TABLE_6_13 = {
    "Arithmetic1": ((0.761, 0.578), (0.685, 0.293), (0.060, 0.125)),
    "Arithmetic2": ((0.593, 0.618), (0.507, 0.366), (0.141, 0.087)),
    "Logic1": ((0.688, 1.000), (0.758, 0.905), (0.535, 0.710)),
    "Grammar1": ((0.992, 1.000), (0.953, 1.000), (0.401, 1.000)),
}
"""At each fraction, the accuracy of the thesis' model and of its network."""

Scorer = Callable[[Sequence[Example], Sequence[Example], int], Record]


def score(
    rules: Sequence[LearningRule],
    training: Sequence[Example],
    validation: Sequence[Example],
    seed: int,
) -> Record:
    """The shares that are right and unanswered, and right if it then guesses as in the thesis."""
    model = Model(rules)
    model.train(training)
    guess = _random_outputs([output for _, output in training], random.Random(seed))
    answers = [(model.answer(question), output) for question, output in validation]
    return {
        "accuracy": fmean(found is not None and found.output == out for found, out in answers),
        "unanswered": fmean(found is None for found, _ in answers),
        "guessing": fmean(
            (found.output if found else next(guess)) == out for found, out in answers
        ),
    }


def table(run: Run) -> None:
    # Only this part needs torch.
    from sal_ros.benchmarks.rules import lstm

    splits = 2 if run.quick else 20
    network = partial(lstm.score, most_steps=100) if run.quick else lstm.score
    rows, noisy_rows, matched, sizes = [], [], 0, set()
    for name, published in TABLE_6_13.items():
        for fraction, theirs in zip(FRACTIONS, published, strict=True):
            cell = partial(_trials, run, name, fraction)
            alone = cell("equivalence", partial(score, THESIS_RULES), splits)
            full = cell("full", partial(score, ALL_RULES), splits)
            noisy = cell("noisy", partial(score, ALL_RULES), splits, NOISE)
            baseline = cell("lstm", network, 1 if run.quick else 3)
            sizes |= {trial["parameters"] for trial in baseline}
            matches = fmean(trial["accuracy"] for trial in full) >= max(theirs) - MATCHING
            matched += matches
            ours = (_mean(alone, "guessing"), _mean(full), _mean(baseline))
            printed = (f"{accuracy:.3f}" for accuracy in theirs)
            rows.append((name, fraction, *printed, *ours, "yes" if matches else "no"))
            lost = (100 * (a["accuracy"] - b["accuracy"]) for a, b in zip(full, noisy, strict=True))
            unanswered = (_mean(full, "unanswered"), _mean(noisy, "unanswered"))
            noisy_rows.append((name, fraction, _mean(noisy), intervals.mean(lost, 1), *unanswered))
    run.table(
        f"Accuracy over {splits} splits: the full model matches the thesis in {matched} of 12 "
        f"(our LSTM: {len(baseline)} splits, one layer of {lstm.WIDTH}, "
        f"{min(sizes):,} to {max(sizes):,} parameters)",
        [*_CELL, "Thesis' model", "Thesis' LSTM", "Equivalence alone", "Full", "LSTM", "Matches"],
        rows,
    )
    run.table(
        f"The full model with {NOISE:.0%} of the training labels wrong",
        [*_CELL, "Accuracy", "Points lost", "Unanswered, clean", "Unanswered, noisy"],
        noisy_rows,
    )


def others(run: Run) -> None:
    splits = 1 if run.quick else 3
    rows = []
    for name in OTHER_SETS:
        cell = partial(_trials, run, name, 0.5)
        alone = cell("equivalence", partial(score, THESIS_RULES), splits)
        full = cell("full", partial(score, ALL_RULES), splits)
        noisy = cell("noisy", partial(score, ALL_RULES), splits, NOISE)
        rows.append((name, len(_examples(name)), _mean(alone), _mean(full), _mean(noisy)))
    run.table(
        f"Other operators and grammars, half for validation, {splits} splits",
        ["Data set", "Examples", "Equivalence alone", "Full", f"Full, {NOISE:.0%} wrong labels"],
        rows,
    )


def decisions(run: Run) -> None:
    rows = []
    for slip in (0.02, 0.3):
        seeds = range(3 if run.quick else 20)
        trials = run.trials(f"crossing-{slip}", seeds, partial(crossing.trial, slip))
        bridge = intervals.proportion(trial["first"] == "bridge" for trial in trials)
        rows.append((slip, bridge, _mean(trials, "worth"), f"{trials[0]['best']:.3f}"))
    run.table(
        "The icy bridge, after 300 random walks",
        ["Chance of slipping", "Takes the bridge", "Discounted reward", "The best possible"],
        rows,
    )


def speed(run: Run) -> None:
    def timed(fraction: float, seed: int) -> Record:
        training, validation = split(_examples("Arithmetic2"), fraction, seed)
        start = time.perf_counter()
        score(ALL_RULES, training, validation, seed)
        return {"seconds": time.perf_counter() - start}

    rows = []
    for fraction in FRACTIONS:
        trials = run.trials(
            f"speed-{fraction}", range(1 if run.quick else 3), partial(timed, fraction)
        )
        rows.append((fraction, intervals.mean((trial["seconds"] for trial in trials), 1)))
    run.table("Training and scoring one split of Arithmetic2", ["Validation", "Seconds"], rows)


_CELL = ("Data set", "Validation")


@cache
def _examples(name: str) -> list[Example]:
    return (THESIS_SETS | OTHER_SETS)[name]()


def _trials(
    run: Run, name: str, fraction: float, label: str, scorer: Scorer, splits: int, noise: float = 0
) -> list[Record]:
    def trial(key: tuple[str, float, int]) -> Record:
        return scorer(*split(_examples(name), fraction, key[2], noise), key[2])

    return run.trials(label, product([name], [fraction], range(splits)), trial)


def _mean(trials: Sequence[Record], field: str = "accuracy") -> str:
    return intervals.mean((trial[field] for trial in trials), 3)


def _random_outputs(outputs: Sequence[Symbols], rng: random.Random) -> Iterator[Symbols]:
    """Random actions, until the end is chosen or the longest output is reached (thesis, 6)."""
    actions = [END, *dict.fromkeys(symbol for output in outputs for symbol in output)]
    longest = max(map(len, outputs))
    while True:
        drawn = [*rng.choices(actions, k=longest), END]
        yield tuple(drawn[: drawn.index(END)])


PARTS = {"table": table, "others": others, "decisions": decisions, "speed": speed}
