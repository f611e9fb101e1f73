"""Figures with their 95% intervals, as text."""

from collections.abc import Iterable

import numpy as np
from scipy import stats


def proportion(outcomes: Iterable[object]) -> str:
    """How many are true, with Wilson's interval: "19 of 20 (95.0%; 76.4 to 99.1)"."""
    hits = [bool(outcome) for outcome in outcomes]
    if not hits:
        return "0 of 0"
    low, high = stats.binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    share = sum(hits) / len(hits)
    return f"{sum(hits):,} of {len(hits):,} ({share:.1%}; {100 * low:.1f} to {100 * high:.1f})"


def mean(values: Iterable[float], digits: int = 2) -> str:
    """The mean with Student's interval: "0.97 ± 0.01"."""
    sample = np.fromiter(values, float)
    if len(sample) < 2:
        return f"{sample[0]:.{digits}f}" if len(sample) else "none"
    margin = stats.t.ppf(0.975, len(sample) - 1) * stats.sem(sample)
    return f"{sample.mean():.{digits}f} ± {margin:.{digits}f}"


def percentile(values: Iterable[float], rank: float = 50, digits: int = 1) -> str:
    """A percentile, the median by default, with an interval from order statistics."""
    sample = np.sort(np.fromiter(values, float))
    if not len(sample):
        return "none"
    first, last = stats.binom.interval(0.95, len(sample), rank / 100)
    low, high = sample[max(int(first) - 1, 0)], sample[min(int(last), len(sample) - 1)]
    return f"{np.percentile(sample, rank):.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
