"""TD-FALCON with each of our departures from the papers undone."""

from dataclasses import dataclass, field

import numpy as np

from sal_ros.art import TDFALCON, FalconParameters
from sal_ros.art.falcon import State


class RangeOfValues(TDFALCON):
    """The reward field learns by fuzzy AND, like any other."""

    def _revalue(self, node: int, value: float) -> None:
        self.network.adapt(node, {"reward": [value]})


class OneCompetition(TDFALCON):
    """All nodes compete at once, by the sum of their choice in the state field and their Q."""

    def choose(self, state: State, rng: np.random.Generator, exploration: float = 0.0) -> int:
        choice, match, _ = self._respond(tuple(state))
        resonates = match >= self.parameters.vigilance
        if rng.random() < exploration or not resonates.any():
            return int(rng.integers(len(self.actions)))
        low, complement = self.network.weights("reward")
        node = np.where(resonates, choice + low / (0.001 + low + complement), -1).argmax()
        return int(self.network.weights("action")[:, node].argmax())


class AllUndone(RangeOfValues, OneCompetition):
    """Both of those."""


@dataclass(frozen=True)
class Variant:
    kind: type[TDFALCON] = TDFALCON
    parameters: FalconParameters = field(default_factory=FalconParameters)
    immediate: bool = False
    time_out_ends: bool = False
    """Whether running out of time is learnt as a failure."""


ABLATIONS = {
    "1. fast learning at vigilance 0.2": Variant(
        parameters=FalconParameters(vigilance=0.2, template_rate=1.0)
    ),
    "2. Q learnt by fuzzy AND": Variant(RangeOfValues),
    "3. no reset on a failure": Variant(parameters=FalconParameters(reward_vigilance=0.0)),
    "4. one competition for the action": Variant(OneCompetition),
    "5. Q at the rate 0.5": Variant(parameters=FalconParameters(value_rate=0.5)),
    "1 to 5 together": Variant(
        AllUndone,
        FalconParameters(vigilance=0.2, template_rate=1.0, reward_vigilance=0.0, value_rate=0.5),
    ),
    "a time-out is a failure": Variant(time_out_ends=True),
    "an uncommitted node predicts 0": Variant(parameters=FalconParameters(uncommitted=0.0)),
    "immediate reward at full weight": Variant(
        parameters=FalconParameters(step_weight=1.0), immediate=True
    ),
}
