"""A few boxes in place of a mesh, which would sink into round furniture and creep over the rest."""

from typing import NamedTuple

import numpy as np

MOST, SAMPLES = 8, 4000
THINNEST = 0.003
# A cut must save this share of the whole mesh's box.
WORTHWHILE = 0.02


class _Cut(NamedTuple):
    saving: float
    halves: list[np.ndarray]


def boxes_around(triangles: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """The centres and sizes of boxes, square to the axes, that cover triangles (n, 3, 3) closely.

    The one box around them all is cut again and again, wherever that saves the most volume.
    """
    points = _surface(triangles)
    least = WORTHWHILE * _volumes(points)[-1]
    pieces = [(points, _best_cut(points))]
    while len(pieces) < MOST:
        pieces.sort(key=lambda piece: piece[1].saving)
        if pieces[-1][1].saving < least:
            break
        pieces += [(half, _best_cut(half)) for half in pieces.pop()[1].halves]
    return [
        ((own.min(axis=0) + own.max(axis=0)) / 2, np.ptp(own, axis=0).clip(THINNEST))
        for own, _ in pieces
    ]


def _surface(triangles: np.ndarray) -> np.ndarray:
    """The outermost corners, and points spread evenly over the faces."""
    rng, corners = np.random.default_rng(0), triangles.reshape(-1, 3)
    sides = triangles[:, 1:] - triangles[:, :1]
    areas = np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1) + 1e-18
    faces = triangles[rng.choice(len(areas), SAMPLES, p=areas / areas.sum())]
    spread = np.einsum("nc,ncx->nx", rng.dirichlet(np.ones(3), SAMPLES), faces)
    return np.vstack([corners[corners.argmin(axis=0)], corners[corners.argmax(axis=0)], spread])


def _best_cut(points: np.ndarray) -> _Cut:
    cuts = [_Cut(0.0, [])]
    for axis in range(3) if len(points) > 1 else ():
        ordered = points[points[:, axis].argsort()]
        before, after = _volumes(ordered), _volumes(ordered[::-1])[::-1]
        savings = before[-1] - before[:-1] - after[1:]
        cuts.append(_Cut(float(savings.max()), np.split(ordered, [savings.argmax() + 1])))
    return max(cuts, key=lambda cut: cut.saving)


def _volumes(points: np.ndarray) -> np.ndarray:
    """Of the boxes around the first point, the first two, and so on."""
    extents = np.maximum.accumulate(points) - np.minimum.accumulate(points)
    return np.asarray(extents.clip(THINNEST).prod(axis=1))
