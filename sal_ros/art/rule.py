"""A category node, read as a rule."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sal_ros.art.channel import Vector


@dataclass(frozen=True, eq=False)
class Rule:
    ranges: Mapping[str, tuple[Vector, Vector]]
    """The lowest and the highest value of each feature, by channel."""
    confidence: float

    def text(
        self, then: Collection[str] = (), names: Mapping[str, Sequence[str]] | None = None
    ) -> str:
        """Such as "IF size is 0.2 to 0.4 THEN jug is 1", less the features that may be anything.

        `then` lists the channels of the conclusion, and `names` names each channel's features.
        """
        conditions: list[str] = []
        conclusions: list[str] = []
        for channel, (lows, highs) in self.ranges.items():
            labels = (names or {}).get(channel) or [f"{channel}[{i}]" for i in range(len(lows))]
            for label, low, high in zip(labels, lows, highs, strict=True):
                if 0 < high - low < 1 or abs(high - low) < 0.005:
                    span = f"{low:.2g}" if high - low < 0.005 else f"{low:.2g} to {high:.2g}"
                    (conclusions if channel in then else conditions).append(f"{label} is {span}")
        premise = f"IF {' AND '.join(conditions) or 'anything'}"
        return f"{premise} THEN {' AND '.join(conclusions)}" if conclusions else premise

    def __str__(self) -> str:
        return self.text()
