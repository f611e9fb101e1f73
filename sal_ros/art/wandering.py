"""Mind wandering (Wang, Tan and Miao, 2016): each memory, a little changed, cues the next."""

from collections.abc import Iterable, Iterator

import numpy as np

from sal_ros.art.fusion import FusionART, Pattern


def wander(
    network: FusionART,
    cue: Pattern,
    rng: np.random.Generator,
    inhibited: Iterable[int] = (),
    noise: float = 0.1,
) -> Iterator[int]:
    """The nodes that come to mind one after another, each once, until none is left.

    `noise` is the standard deviation of what is added to each feature of a readout.
    """
    visited = list(inhibited)
    while True:
        choice = network.activate(cue).choice
        choice[visited] = -np.inf
        if not np.isfinite(choice).any():
            return
        visited.append(node := int(choice.argmax()))
        yield node
        cue = {
            name: np.clip(network.readout(node, name) + rng.normal(0, noise, channel.size), 0, 1)
            for name, channel in network.channels.items()
        }
