"""What speaks for a rule, and the tests that it must pass (thesis, 4.6.1 and 7.5.2)."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

NOISE = 0.1
"""The share of wrong examples that the statistical test allows for."""
CONVINCING = math.log(100)
"""The weight of evidence, in nats, at which a rule passes: odds of 100 to 1 against chance."""


@dataclass(frozen=True)
class Evidence:
    """How many known examples bear a rule out, and how many go against it."""

    hits: int = 0
    misses: int = 0
    weight: float = 0.0
    """The log of how much likelier those examples are under the rule than by chance, in nats."""

    @classmethod
    def of(cls, trials: Iterable[tuple[bool, float]]) -> "Evidence":
        """From whether the rule was right on each example, and the chance of that example."""
        hits, misses, weight = 0, 0, 0.0
        for right, chance in trials:
            hits += right
            misses += not right
            weight += weigh(right, chance)
        return cls(hits, misses, weight)

    def __str__(self) -> str:
        return f"{self.hits} for, {self.misses} against"


NO_EVIDENCE = Evidence()


def weigh(right: bool, chance: float) -> float:
    """One example's log-likelihood ratio: "the rule holds, bar noise" against mere chance."""
    return math.log((1 - NOISE) / chance + NOISE) if right else math.log(NOISE)


def agreement(tally: Mapping[Any, int], chance: Mapping[Any, float]) -> float:
    """The weight of evidence that the outputs counted are all one, whichever it is, bar noise."""
    total = sum(tally.values())
    # Measured from the case that all are noise, whose weight is added back at the end.
    gains = {out: n * (weigh(True, chance[out]) - weigh(False, 1)) for out, n in tally.items()}
    top = max(gains.values(), default=0.0)
    absent = max(1 - sum(chance[output] for output in tally), 0) * math.exp(-top)
    present = sum(chance[output] * math.exp(gain - top) for output, gain in gains.items())
    return total * weigh(False, 1) + top + math.log(absent + present)


def chances(outputs: Iterable[Hashable]) -> Mapping[Any, float]:
    """Each output's share of the outputs."""
    counts = Counter(outputs)
    total = counts.total()
    return {output: count / total for output, count in counts.items()}


RuleTest: TypeAlias = Callable[[Evidence], bool]


def no_counterexample(evidence: Evidence) -> bool:
    """The thesis' test: never wrong, and borne out by more than three starting sequences."""
    # A rule goes both ways, so each hit is a pair of them.
    return evidence.misses == 0 and 2 * evidence.hits > 3


def statistical(evidence: Evidence, rests_on: int = 2) -> bool:
    """Right far more often than by chance, and wrong no more often than noise explains.

    Each trial `rests_on` that many examples, of which any may be the wrong one.
    """
    sound = (1 - NOISE) ** rests_on
    return evidence.weight >= CONVINCING and evidence.hits >= sound * (
        evidence.hits + evidence.misses
    )
