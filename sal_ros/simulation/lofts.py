"""Smooth, textured surfaces stretched over level ellipses, as one Wavefront OBJ mesh."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike

SEGMENTS = 16
PATCH = (256, 128)
"""The width and height to which each surface's picture is scaled, in pixels."""


@dataclass(frozen=True, eq=False)
class Loft:
    rings: ArrayLike
    """Rows of x, y, z and the radii along x and y, from the bottom up."""
    paint: np.ndarray
    """One colour, or a picture that is wrapped round it with its middle on x; from 0 to 1."""


def ellipsoid(centre: ArrayLike, radii: ArrayLike, count: int = 7) -> np.ndarray:
    """Its rings."""
    latitude = np.linspace(-np.pi / 2, np.pi / 2, count)
    (x, y, z), (a, b, c) = np.asarray(centre), np.asarray(radii)
    level, width = np.ones(count), np.maximum(np.cos(latitude), 1e-3)
    return np.column_stack([x * level, y * level, z + c * np.sin(latitude), a * width, b * width])


def write_lofts(lofts: Iterable[Loft], path: Path) -> None:
    """The mesh at `path`, and its one texture beside it as a PNG."""
    listed = list(lofts)
    lines, first = ["o figure"], 1
    for number, loft in enumerate(listed):
        points, normals, (u, v) = _surface(np.asarray(loft.rings, float))
        # The margin keeps a neighbouring patch from bleeding in at a distance.
        v = 1 - (number + 0.97 - 0.94 * v) / len(listed)
        for tag, rows in (("v", points), ("vn", normals), ("vt", np.dstack([u, v]))):
            lines += (f"{tag} " + " ".join(f"{x:.4f}" for x in row) for row in np.vstack([*rows]))
        index = first + np.arange(u.size).reshape(u.shape)
        quads = np.dstack([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]])
        for triangle in quads[..., [0, 1, 2, 0, 2, 3]].reshape(-1, 3):
            lines.append("f " + " ".join(f"{i}/{i}/{i}" for i in triangle))
        first += u.size
    path.write_text("\n".join(lines))
    pictures = (
        np.reshape(loft.paint, (1, 1, 3)) if loft.paint.ndim == 1 else loft.paint for loft in listed
    )
    atlas = np.vstack([cv2.resize(p, PATCH, interpolation=cv2.INTER_AREA) for p in pictures])
    cv2.imwrite(str(path.with_suffix(".png")), (255 * atlas[..., ::-1].clip(0, 1)).astype(np.uint8))


def _surface(rings: np.ndarray) -> tuple[np.ndarray, np.ndarray, tuple[np.ndarray, ...]]:
    """Points, normals and texture coordinates, by ring and by segment."""
    x, y, z, a, b = rings.T[..., None]
    turn = np.linspace(-np.pi, np.pi, SEGMENTS + 1)
    points = np.dstack([x + a * np.cos(turn), y + b * np.sin(turn), z + 0 * turn])
    along = np.dstack([-a * np.sin(turn), b * np.cos(turn), 0 * points[..., 2]])
    normals = np.cross(along, np.gradient(points, axis=0))
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    return points, normals, tuple(np.meshgrid(turn / (2 * np.pi) + 0.5, (z - z[0]) / np.ptp(z)))
