"""Toy physics: fingers stop at a thing and carry it, and a thing let go lands straight below."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pinocchio as pin

from sal_ros.simulation.layout import Placed, floor_of

OFF_CENTRE = 0.015
"""How far to one side of the fingers a thing's centre may be for them to catch it, in metres."""
LOOSE = 0.001
FALL = 0.06
"""A thing let go from higher than this has been dropped rather than put down or into a bin."""


@dataclass(frozen=True)
class _Held:
    placed: Placed
    width: float
    depth: float
    """Of its centre below the grasp frame."""
    turn: float
    """Its yaw less the hand's."""


class Things:
    def __init__(self, layout: Mapping[str, Placed]) -> None:
        self.standing = dict(layout)
        self.changes = 0
        """Counts the times that something has come or gone from `standing`."""
        self.dropped: list[str] = []
        self._held: dict[str, _Held] = {}

    @property
    def held(self) -> dict[str, Placed]:
        return {held.placed.piece.name: held.placed for held in self._held.values()}

    def squeeze(self, gripper: str, hand: pin.SE3, gap: float, asked: float) -> float:
        """The gap that fingers end up with when they are told to go from `gap` to `asked`."""
        x, y, z = hand.translation.tolist()
        yaw = math.atan2(hand.rotation[1, 0], hand.rotation[0, 0])
        if gripper not in self._held and asked < gap:
            self._catch(gripper, (x, y, z), yaw, gap, asked)
        if (held := self._held.get(gripper)) is None:
            return asked
        placed = replace(held.placed, position=(x, y, z - held.depth), yaw=yaw + held.turn)
        self._held[gripper] = replace(held, placed=placed)
        if asked > held.width + LOOSE:
            self._land(self._held.pop(gripper).placed)
        return max(asked, held.width)

    def report(self) -> dict[str, dict[str, Any]]:
        """As `actual` in `sal sim --json`."""
        where = [(p, self._under(p)[1]) for p in self.standing.values() if not p.fixed]
        where += [(held.placed, gripper) for gripper, held in self._held.items()]
        return {
            placed.piece.name: {"on": on, "position": [round(v, 4) for v in placed.position]}
            for placed, on in where
        }

    def _catch(
        self, gripper: str, at: tuple[float, ...], yaw: float, gap: float, asked: float
    ) -> None:
        for name, placed in self.standing.items():
            length, width, height = placed.shape.size
            turn, depth = placed.yaw - yaw, at[2] - placed.position[2]
            if not placed.shape.round and abs(math.sin(turn)) > math.sqrt(0.5):
                width = length
            between = math.dist(at[:2], placed.position[:2]) < OFF_CENTRE
            if between and abs(depth) < height / 2 and asked < width <= gap + LOOSE:
                self._held[gripper] = _Held(self.standing.pop(name), width, depth, turn)
                self.changes += 1
                return

    def _land(self, placed: Placed) -> None:
        x, y, z = placed.position
        rest = self._under(placed)[0] + placed.shape.size[2] / 2
        self.standing[placed.piece.name] = replace(placed, position=(x, y, rest))
        self.changes += 1
        if z - rest > FALL:
            self.dropped.append(placed.piece.name)

    def _under(self, placed: Placed) -> tuple[float, str]:
        """The height and name of the highest face below its centre."""
        centre = np.array(placed.position)
        faces = [
            (other.face[2], name)
            for name, other in self.standing.items()
            if other.face[2] < centre[2] and other.bears(centre[:2], margin=0.0)
        ]
        return max(faces, default=(floor_of(self.standing), "floor"))
