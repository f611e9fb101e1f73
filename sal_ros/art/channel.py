"""One input field of a fusion ART."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sal_ros.errors import SalError

Vector = NDArray[np.float32]


class ArtError(SalError, ValueError):
    """A pattern, a parameter or a saved network does not fit."""


@dataclass(frozen=True)
class Channel:
    """A field of `size` features, each from 0 to 1, with the parameters of Tan's equations."""

    name: str
    size: int
    vigilance: float = 0.0
    """Rho: the least match at which a node resonates."""
    contribution: float = 1.0
    """Gamma: this channel's weight in the choice function."""
    choice: float = 0.001
    """Alpha: the larger, the more the choice favours specific nodes over general ones."""
    learning_rate: float = 1.0
    """Beta."""
    complement: bool = True
    """Code v as (v, 1 - v), so that a node learns a range for each feature."""

    def __post_init__(self) -> None:
        if not (0 <= self.vigilance <= 1 and 0 <= self.learning_rate <= 1):
            raise ArtError(f"Vigilance and learning rate of '{self.name}' must be from 0 to 1.")
        if not (self.size > 0 and self.choice > 0 and self.contribution >= 0):
            raise ArtError(
                f"Size and choice of '{self.name}' must be positive, and contribution at least 0."
            )

    @property
    def width(self) -> int:
        """The number of weights that a node has in this channel."""
        return 2 * self.size if self.complement else self.size

    def code(self, values: ArrayLike, rows: int | None = None) -> Vector:
        """The activity vector x for these features, or so many rows of them. Raises ArtError."""
        features = np.asarray(values, np.float32)
        if features.shape != ((self.size,) if rows is None else (rows, self.size)):
            raise ArtError(f"'{self.name}' takes {self.size} features, not shape {features.shape}.")
        if not (features.min(initial=0) >= 0 and features.max(initial=0) <= 1):
            raise ArtError(f"The features of '{self.name}' must be from 0 to 1.")
        return np.concatenate([features, 1 - features], axis=-1) if self.complement else features

    def ranges(self, weights: Vector) -> tuple[Vector, Vector]:
        """The lowest and highest value of each feature that fits these weights in full."""
        if self.complement:
            return weights[: self.size], 1 - weights[self.size :]
        return weights, np.ones_like(weights)
