"""Mind wandering (Wang, Tan and Miao, 2016): each memory, a little changed, cues the next."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from sal_ros.art.fusion import FusionART, Pattern


def wander(
    network: FusionART,
    cue: Pattern,
    rng: np.random.Generator,
    inhibited: ArrayLike = (),
    noise: float = 0.1,
) -> Iterator[int]:
    """The nodes that come to mind one after another, each once, until none is left.

    `noise` is the standard deviation of what is added to each feature of a readout.
    """
    open_ = np.zeros(network.extent, bool)
    open_[network.nodes] = True
    open_[np.asarray(inhibited, np.intp)] = False
    while open_.any():
        # In a long life, all the oldest have faded.
        choice = network.choice(cue, first=int(open_.argmax()))[: len(open_)]
        node = int(np.where(open_, choice, -np.inf).argmax())
        open_[node] = False
        yield node
        cue = {
            name: np.clip(network.readout(node, name) + rng.normal(0, noise, channel.size), 0, 1)
            for name, channel in network.channels.items()
        }
