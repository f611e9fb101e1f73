"""The links' meshes as convex solids, which are quick to check and have an inside."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import coal
import numpy as np
import pinocchio as pin
import scipy  # It loads `spatial` on first use, which a robot without meshes never makes.

from sal_ros.robot.description import Description
from sal_ros.robot.hand import Hand
from sal_ros.robot.meshes import corners, triangles

Hull: TypeAlias = "scipy.spatial.ConvexHull"

THINNEST = 0.008
"""Of a slice, in metres."""
LARGEST_BASE = 0.3
SAVING = 0.12
"""The share of a hull's volume that cutting it in two must save."""


def convex_geometry(description: Description, hands: Iterable[Hand]) -> pin.GeometryModel:
    """The collision shapes, with each mesh as its hull.

    A hand's meshes are first cut into slices, where a hull would fill the room between the jaws.
    A fixed mesh that is larger than an arm's base may be a whole bench, and stays as it is.
    """
    outwards = {
        joint: pose.rotation[2]
        for hand in hands
        for joint, pose in hand.placements(hand.ends[0]).items()
    }
    geometry = pin.GeometryModel()
    for shape in description.geometry.geometryObjects:
        for piece in _pieces(shape, outwards.get(shape.parentJoint)):
            geometry.addGeometryObject(piece)
    return geometry


def edges(shape: Any) -> np.ndarray:
    """The ends (n, 2, 3) of a mesh's or a hull's, in the frame of its joint."""
    return np.asarray(
        corners(shape)[triangles(shape.geometry)[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)]
    )


def _pieces(shape: Any, outwards: np.ndarray | None) -> list[Any]:
    points = corners(shape)
    bench = not shape.parentJoint and np.ptp(points, axis=0).max() > LARGEST_BASE
    if bench or not isinstance(shape.geometry, coal.BVHModelBase):
        return [shape]
    try:
        hulls = [scipy.spatial.ConvexHull(points)]
        if outwards is not None:
            hulls = list(_slices(hulls[0], edges(shape), outwards))
    except scipy.spatial.QhullError:  # It is flat.
        return [shape]
    return [
        pin.GeometryObject(f"{shape.name} {n}", shape.parentJoint, pin.SE3.Identity(), _solid(hull))
        for n, hull in enumerate(hulls)
    ]


def _slices(hull: Hull, edges: np.ndarray, axis: np.ndarray) -> Iterator[Hull]:
    """`edges` (n, 2, 3) are those of the mesh within the hull."""
    heights = edges @ axis
    if np.ptp(heights) > 2 * THINNEST:
        heights -= (heights.min() + heights.max()) / 2
        halves = [cut(edges, side * heights) for side in (-1, 1)]
        hulls = [scipy.spatial.ConvexHull(half.reshape(-1, 3)) for half in halves]
        if sum(each.volume for each in hulls) < (1 - SAVING) * hull.volume:
            for each, half in zip(hulls, halves, strict=True):
                yield from _slices(each, half, axis)
            return
    yield hull


def cut(edges: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """What is above a height of zero."""
    kept = (heights > 0).any(axis=1)
    edges, heights = edges[kept], heights[kept]
    shares = np.minimum(heights, 0) / np.minimum(heights - heights[:, ::-1], -1e-12)
    return np.asarray(edges + shares[..., None] * (edges[:, ::-1] - edges))


def _solid(hull: Hull) -> coal.Convex:
    points = coal.StdVec_Vec3s()
    points.extend(hull.points[hull.vertices])
    return coal.Convex.convexHull(points, True, "Qt")
