"""What the humanoid has been told of its room: named places, and the ways round them."""

import math
from collections.abc import Iterable

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from sal_ros.humanoid.footprints import Footprint, Point
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming.echoes import as_read, nearest_echoes
from sal_ros.innerese import Expr, name_of
from sal_ros.robot.profile import Surface
from sal_ros.robot.setting import START, Setting

NEAR = 0.8
"""It is at a place when it stands within this many metres of its edge."""
BERTH = 0.42
"""What a route leaves between the body's middle and the furniture."""
CELL = 0.1
MOST_CELLS = 120
"""Along either side of the grid on which routes are found; a larger room has larger cells."""


class RoomMap:
    def __init__(self, setting: Setting, surfaces: Iterable[Surface] = ()) -> None:
        x, y, heading = setting.start
        self.places: dict[Expr, Footprint] = {START: Footprint((x, y), yaw=heading)}
        self.heights: dict[Expr, float] = {}
        """Of the surfaces' tops."""
        for place in setting.places:
            self.places[name_of(place.name)] = Footprint(place.at, place.size, place.yaw)
        for surface in surfaces:
            name, disc = name_of(surface.name), surface.shape == "disc"
            self.places[name] = Footprint(surface.centre[:2], surface.size, round=disc)
            self.heights[name] = surface.centre[2]
        self._solids = [footprint for footprint in self.places.values() if any(footprint.size)]
        self._edges = [solid.outline(count=128) @ [1, 1j] for solid in self._solids]

    def place_at(self, point: Point) -> Expr | None:
        """The nearest, if it is near. The start counts only where nothing else does."""
        gaps = {name: float(footprint.gap(point)) for name, footprint in self.places.items()}
        start = START if gaps.pop(START) < NEAR / 2 else None
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        return nearest if nearest and gaps[nearest] < NEAR and not start else start

    def echoes(self, pose: Pose) -> tuple[float, float]:
        """What the sonars would hear if the furniture were solid. They miss a table's top."""
        pairs = zip(self._edges, self._solids, strict=True)
        edges = np.concatenate([[], *(edge for edge, it in pairs if it.gap(pose.point) > 0)])
        left, right = map(as_read, nearest_echoes(pose, edges))
        return left, right

    def route(self, start: Point, target: Footprint, standoff: float) -> list[Point]:
        """Waypoints round the furniture to the nearest spot that is `standoff` from the target.

        Where the furniture leaves no such spot, it is the closest that there is.
        """
        corners = np.vstack([[start], *(f.outline(count=8) for f in (target, *self._solids))])
        low, high = corners.min(axis=0) - 1.0, corners.max(axis=0) + 1.0
        cell = max(CELL, float((high - low).max()) / MOST_CELLS)
        grid = np.dstack(np.meshgrid(*map(np.arange, low, high, (cell, cell)), indexing="ij"))
        points = grid.reshape(-1, 2)
        free = self._room_at(points) >= BERTH
        first = int(np.linalg.norm(points - start, axis=1).argmin())
        # It may start too near the furniture, so that is dear rather than barred.
        links = _links(np.where(free, 1.0, 30.0).reshape(grid.shape[:2]))
        costs, before = dijkstra(links, directed=False, indices=first, return_predecessors=True)
        miss = np.where(free, abs(target.gap(points) - standoff), np.inf)
        path = [int(np.where(miss < miss.min() + cell / 2, costs, np.inf).argmin())]
        while path[-1] != first:
            path.append(before[path[-1]])
        return self._corners_of(points[path[::-1]])

    def _corners_of(self, path: np.ndarray) -> list[Point]:
        """Only those points at which the way must turn."""
        kept = [0]
        for index in range(2, len(path)):
            line = np.linspace(path[kept[-1]], path[index], 30)
            least = min(BERTH, float(self._room_at(path[[kept[-1], index]]).min())) - CELL / 2
            if self._room_at(line).min() < least:
                kept.append(index - 1)
        return [(float(x), float(y)) for x, y in path[[*kept[1:], -1]]]

    def _room_at(self, points: np.ndarray) -> np.ndarray:
        far = np.full(len(points), np.inf)
        return np.asarray(np.min([far, *(solid.gap(points) for solid in self._solids)], axis=0))


def _links(tolls: np.ndarray) -> coo_array:
    """The cost of each step between neighbouring cells, straight or aslant."""
    index = np.arange(tolls.size).reshape(tolls.shape)
    pairs = (
        (index[:-1], index[1:], 1.0),
        (index[:, :-1], index[:, 1:], 1.0),
        (index[:-1, :-1], index[1:, 1:], math.sqrt(2)),
        (index[:-1, 1:], index[1:, :-1], math.sqrt(2)),
    )
    one, other, lengths = np.hstack(
        [(a.ravel(), b.ravel(), np.full(a.size, length)) for a, b, length in pairs]
    )
    ends = one.astype(np.int32), other.astype(np.int32)
    costs = lengths * (tolls.flat[ends[0]] + tolls.flat[ends[1]])
    return coo_array((costs, ends), shape=(tolls.size, tolls.size))
