"""The learner's hyperparameters: ours, and the thesis'."""

from dataclasses import dataclass, replace
from typing import Literal

from sal_ros.learner.operators import SELF_REFERENTIAL


@dataclass(frozen=True)
class Recipe:
    network: Literal["graph", "merge"] = "graph"
    width: int = 32
    """The size of a node's state, or of the LSTM's."""
    rounds: int = 6
    """Of the graph network's messages. With 0, one for each thing, so that news crosses any map."""
    gap_scale: float = 0.02
    """Turns the graph network's scores into gaps in value. Small suits learning from help."""

    self_referential: tuple[str, ...] = SELF_REFERENTIAL
    """The predicates that SAL has besides the domain's."""
    compounds: tuple[str, ...] = ("(then externalize internalize)",)
    """The uses of `then` that are listed among the candidates, where those are not sampled."""
    sampled: int = 0
    """|G|: draw this many operators at random, or with 0 list them by the domain's sorts."""
    sampled_after_training: int = 0
    learned_generator: bool = False
    """The draws, or in training half of them, come from a generator that learns what is useful."""

    exploration: float = 0.08
    """e: the share of training steps chosen among a few random candidates."""
    explored: int = 2
    """|G|e: how few."""
    patience: int = 0
    """After this many moves in an episode it explores without the network, which never takes the
    candidate that it ranks last, though that may be the only way on. With 0 it never does."""
    curiosity: float = 0.8
    """The share of training steps on which it asks its teacher although it may be sure."""
    caution: float = 0.3
    """Below this confidence it asks. With 0 it asks only when asking has the highest value."""
    self_imitation: bool = False
    """It learns from its own attempts, shortened, rather than from its every step."""

    terminal: bool = True
    """Nothing follows a solved problem. Else its value is that of going on (equation 2.1)."""
    itemised: bool = True
    """A compound operator pays for each of its parts, so asking costs more than knowing. Else it
    has only the reward of the last (equation 2.7)."""
    discount: float = 0.99
    learning_rate: float = 0.002
    anneal: bool = True
    """The learning rate falls to nothing over the training."""
    max_gradient: float = 1.0
    batch: int = 32
    replay: int = 6000
    grouped: bool = True
    """The dual transitions of one choice are kept and drawn as one, to share a forward pass. Else
    each is kept alone, and has an update of its own."""
    target_period: int = 300
    """The most updates between copies to the target network."""
    update_period: int = 8
    """The most steps between updates. While experience is scarce, each step has one."""
    imitation: float = 1.0
    """The weight of the soft margin that lifts a helped step above the other candidates."""


DEFAULT = Recipe()
REWARDS_ALONE = Recipe(self_imitation=True)
"""The default where there is no help to imitate."""
THESIS = Recipe(
    network="merge",
    width=100,
    sampled=500,
    sampled_after_training=1000,
    exploration=2 / 3,
    curiosity=0.0,
    caution=0.0,
    terminal=False,
    itemised=False,
    learning_rate=0.0003,
    anneal=False,
    max_gradient=1e9,
    batch=20,
    replay=200,
    grouped=False,
    target_period=10,
    update_period=1,
    imitation=0.0,
)
LEARNED_GENERATOR = replace(
    THESIS,
    learned_generator=True,
    sampled=50,
    sampled_after_training=50,
    patience=30,
    learning_rate=0.001,
    imitation=1.0,
)
RECIPES = {"default": DEFAULT, "thesis": THESIS, "learned-generator": LEARNED_GENERATOR}
