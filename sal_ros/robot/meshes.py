"""Mesh files and collision shapes, as points in metres."""

from itertools import product
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np


def unit(path: Path) -> float:
    """Metres in one of a mesh file's units. Only COLLADA states them, and coal ignores that.

    Raises ValueError.
    """
    if path.suffix.lower() != ".dae":
        return 1.0
    try:
        with path.open("rb") as file:
            ends = (element for _, element in ElementTree.iterparse(file))
            asset = next((each for each in ends if each.tag.endswith("asset")), None)
    except ElementTree.ParseError as error:
        raise ValueError(f"{path.name} is not a readable mesh") from error
    stated = None if asset is None else asset.find("{*}unit")
    # Some exporters write their locale's decimal comma.
    text = "1" if stated is None else stated.get("meter", "1").replace(",", ".")
    try:
        metres = float(text)
    except ValueError:
        metres = 0.0
    if not 0 < metres < np.inf:
        raise ValueError(f"the <unit> of {path.name} is '{text}', which is no length")
    return metres


def corners(shape: Any) -> np.ndarray:
    """Points (n, 3) that span a Pinocchio GeometryObject, in the frame of its joint."""
    solid = shape.geometry
    if hasattr(solid, "vertices"):
        points = np.asarray(solid.vertices())
    elif hasattr(solid, "points"):
        points = np.asarray(solid.points())
    else:
        solid.computeLocalAABB()
        spans = zip(solid.aabb_local.min_, solid.aabb_local.max_, strict=True)
        points = np.array(list(product(*spans)))
    return np.asarray(points @ shape.placement.rotation.T + shape.placement.translation)


def triangles(mesh: Any) -> np.ndarray:
    """The indices (n, 3) into a coal mesh's or hull's corners."""
    if hasattr(mesh, "num_tris"):
        faces = map(mesh.tri_indices, range(mesh.num_tris))
    else:
        faces = map(mesh.polygons, range(mesh.num_polygons))
    return np.array([(face[0], face[1], face[2]) for face in faces])
