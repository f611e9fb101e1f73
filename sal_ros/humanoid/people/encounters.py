"""Following faces from picture to picture. What is seen of them stays in RAM, and not for long."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sal_ros.humanoid.people.acquaintance import Opinion
from sal_ros.humanoid.people.faces import Face
from sal_ros.world.things import Vector

LINGER = 10.0
"""Seconds for which someone who is out of the picture still counts as being there."""
VIEWS = 3
"""How many clear views make an opinion, or an introduction."""
SIDEWAYS, IN_DEPTH = 0.45, 0.3
"""How far a face may seem to move between pictures: in metres, and as a share of its distance."""


@dataclass(eq=False)
class Encounter:
    face: Face
    """As last seen."""
    seen: float
    sightings: int = 0
    views: deque[Face] = field(default_factory=lambda: deque(maxlen=VIEWS))
    """The latest clear views."""
    opinion: Opinion | None = None
    """None until there have been enough of those."""
    denied: set[str] = field(default_factory=set)
    """Who they have said that they are not."""
    asked: float = 0.0

    @property
    def place(self) -> Vector:
        x, y, z = self.face.position.tolist()
        return (x, y, z)

    @property
    def name(self) -> str:
        return self.opinion.person if self.opinion and self.opinion.sure else ""


def follow(
    encounters: Sequence[Encounter], faces: Sequence[Face], origin: np.ndarray, now: float
) -> list[Encounter]:
    """The encounter of each face, nearest first, whether it is one of these or a new one."""
    free, found = list(encounters), []
    for face in sorted(faces, key=lambda face: face.distance):
        shifts = {each: _shift(each.face, face, origin) for each in free}
        encounter = min(shifts, key=shifts.__getitem__, default=None)
        if encounter and shifts[encounter] <= 1:
            free.remove(encounter)
        else:
            encounter = Encounter(face, now)
        encounter.face, encounter.seen = face, now
        encounter.sightings += 1
        if face.clear:
            encounter.views.append(face)
        found.append(encounter)
    return found


def _shift(before: Face, face: Face, origin: np.ndarray) -> float:
    """As a share of what is allowed. A face's direction is known far better than its distance."""
    along = (face.position - origin) / face.distance
    step = face.position - before.position
    depth = step @ along
    sideways = np.linalg.norm(step - depth * along)
    return float(np.hypot(sideways / SIDEWAYS, depth / (IN_DEPTH * face.distance)))
