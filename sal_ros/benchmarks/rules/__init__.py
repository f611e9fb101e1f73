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
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.trials import Trials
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

    splits = run.size(20, quick=2)
    network = partial(lstm.score, most_steps=run.size(lstm.MOST_STEPS, quick=100))
    rows, noisy_rows, matched, sizes = [], [], 0, set()
    for name, published in TABLE_6_13.items():
        for fraction, theirs in zip(FRACTIONS, published, strict=True):
            alone, full, noisy = _models(run, name, fraction, splits)
            baseline = _trials(run, name, fraction, "lstm", network, run.size(3, quick=1))
            sizes |= set(baseline.of("parameters"))
            matches = fmean(full.of("accuracy")) >= max(theirs) - MATCHING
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
    splits = run.size(3, quick=1)
    rows = []
    for name in OTHER_SETS:
        rows.append((name, len(_examples(name)), *map(_mean, _models(run, name, 0.5, splits))))
    run.table(
        f"Other operators and grammars, half for validation, {splits} splits",
        ["Data set", "Examples", "Equivalence alone", "Full", f"Full, {NOISE:.0%} wrong labels"],
        rows,
    )


def decisions(run: Run) -> None:
    rows = []
    for slip in (0.02, 0.3):
        trials = run.trials(f"crossing-{slip}", range(20), partial(crossing.trial, slip), quick=3)
        bridge = trials.proportion(lambda it: it["first"] == "bridge")
        rows.append((slip, bridge, _mean(trials, "worth"), f"{trials[0]['best']:.3f}"))
    run.table(
        "The icy bridge, after 300 random walks",
        ["Chance of slipping", "Takes the bridge", "Discounted reward", "The best possible"],
        rows,
    )


def speed(run: Run) -> None:
    def timed(fraction: float, seed: int) -> Record:
        training, validation = split(_examples("Arithmetic2"), fraction, seed)
        watch = Stopwatch(time.perf_counter)
        score(ALL_RULES, training, validation, seed)
        return {"seconds": watch.seconds}

    results = run.groups("speed", range(3), {it: partial(timed, it) for it in FRACTIONS}, quick=1)
    rows = [(fraction, trials.mean("seconds", 1)) for fraction, trials in results.items()]
    run.table("Training and scoring one split of Arithmetic2", ["Validation", "Seconds"], rows)


_CELL = ("Data set", "Validation")


@cache
def _examples(name: str) -> list[Example]:
    return (THESIS_SETS | OTHER_SETS)[name]()


def _trials(
    run: Run, name: str, fraction: float, label: str, scorer: Scorer, splits: int, noise: float = 0
) -> Trials:
    def trial(key: tuple[str, float, int]) -> Record:
        return scorer(*split(_examples(name), fraction, key[2], noise), key[2])

    return run.trials(label, product([name], [fraction], range(splits)), trial)


def _models(run: Run, name: str, fraction: float, splits: int) -> tuple[Trials, Trials, Trials]:
    """The equivalence rule alone, the full model, and that with wrong labels."""
    trials = partial(_trials, run, name, fraction)
    return (
        trials("equivalence", partial(score, THESIS_RULES), splits),
        trials("full", partial(score, ALL_RULES), splits),
        trials("noisy", partial(score, ALL_RULES), splits, NOISE),
    )


def _mean(trials: Trials, field: str = "accuracy") -> str:
    return trials.mean(field, 3)


def _random_outputs(outputs: Sequence[Symbols], rng: random.Random) -> Iterator[Symbols]:
    """Random actions, until the end is chosen or the longest output is reached (thesis, 6)."""
    actions = [END, *dict.fromkeys(symbol for output in outputs for symbol in output)]
    longest = max(map(len, outputs))
    while True:
        drawn = [*rng.choices(actions, k=longest), END]
        yield tuple(drawn[: drawn.index(END)])


PARTS = {"table": table, "others": others, "decisions": decisions, "speed": speed}
