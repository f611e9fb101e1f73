"""A user's mesh or SDF model, as parts.

Only geometry and colour are taken from an SDF file, as one rigid body: no plugin of its runs and
nothing is downloaded for it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from transforms3d.affines import compose
from transforms3d.euler import euler2mat, mat2euler

from sal_ros.errors import SalError
from sal_ros.robot.meshes import triangles, unit
from sal_ros.simulation.colliders import boxes_around
from sal_ros.simulation.colours import Rgb
from sal_ros.simulation.parts import Box, Cylinder, Geometry, Mesh, Part, Shape, Sphere
from sal_ros.world.things import Vector

MAX_BYTES = 50_000_000


class ModelError(SalError):
    """A model file cannot be used."""


def read_model(path: Path, rgb: Rgb | None) -> Shape:
    """The model about the centre of its bounding box; `rgb` paints over it. Raises ModelError."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES:,} bytes")
        is_sdf = path.suffix.lower() == ".sdf"
        parts = list(_sdf_parts(path)) if is_sdf else [Part(Mesh(path, (1.0, 1.0, 1.0)))]
        if not any(part.solid for part in parts) or not any(part.seen for part in parts):
            raise ValueError("it needs a link with a visual and a collision")
        corners = np.vstack([_corners(part) for part in parts])
        if not (np.ptp(corners, axis=0) > 0).all():
            raise ValueError("it is flat")
        parts = [each for part in parts for each in _colliding_as_boxes(part)]
    except (OSError, ValueError, ElementTree.ParseError) as error:
        raise ModelError(f"Cannot use the model {path}: {error}.") from error
    centre = (corners.min(axis=0) + corners.max(axis=0)) / 2
    centred = [replace(part, at=_vector(part.at - centre), rgb=rgb or part.rgb) for part in parts]
    main = next((part.rgb for part in centred if part.seen), None)
    return Shape(tuple(centred), _vector(np.ptp(corners, axis=0)), main)


def resized(shape: Shape, size: Vector) -> Shape:
    """Exact unless a part is turned off the axes, or is round and stretched out of round."""
    factors = np.divide(size, shape.size)

    def stretch(part: Part) -> Part:
        x, y, z = np.linalg.norm(factors[:, None] * euler2mat(*part.rpy), axis=0).tolist()
        geometry = part.geometry
        match geometry:
            case Box(extents):
                geometry = Box(_vector(np.multiply(extents, (x, y, z))))
            case Mesh(path, scale):
                geometry = Mesh(path, _vector(np.multiply(scale, (x, y, z))))
            case Cylinder(diameter, height):
                geometry = Cylinder(diameter * min(x, y), height * z)
            case Sphere(diameter):
                geometry = Sphere(diameter * min(x, y, z))
        return replace(part, geometry=geometry, at=_vector(factors * part.at))

    return replace(shape, parts=tuple(map(stretch, shape.parts)), size=size)


def faces(mesh: Mesh) -> np.ndarray:
    """The corners (n, 3, 3) of its triangles, in metres. Raises ValueError."""
    import coal  # Slow to load, and only a user's mesh needs it.

    try:
        loaded = coal.MeshLoader().load(str(mesh.path))
    except (ValueError, RuntimeError) as error:
        raise ValueError(f"{mesh.path.name} is not a readable mesh") from error
    return np.asarray(loaded.vertices()[triangles(loaded)] * mesh.scale * unit(mesh.path))


def _colliding_as_boxes(part: Part) -> Iterator[Part]:
    if not (part.solid and isinstance(part.geometry, Mesh)):
        yield part
        return
    if part.seen:
        yield replace(part, solid=False)
    for centre, size in boxes_around(faces(part.geometry)):
        at = _vector(euler2mat(*part.rpy) @ centre + part.at)
        yield Part(Box(_vector(size)), at, seen=False, rpy=part.rpy)


def sole_texture(mesh: Mesh) -> Path | None:
    """The picture of an OBJ file that has one material, if it lies where that says."""

    def named(keyword: str, path: Path) -> list[str]:
        text = path.read_text(errors="replace") if path.is_file() else ""
        return re.findall(rf"^\s*{keyword}[ \t]+(.*\S)", text, re.MULTILINE)

    folder = mesh.path.parent
    if mesh.path.suffix.lower() == ".obj" and (files := named("mtllib", mesh.path)):
        materials, pictures = (named(it, folder / files[0]) for it in ("newmtl", "map_Kd"))
        if len(materials) == len(pictures) == 1 and (folder / pictures[0]).is_file():
            return folder / pictures[0]
    return None


def _sdf_parts(path: Path) -> Iterator[Part]:
    for link in ElementTree.parse(path).iterfind(".//model/link"):
        for element in (*link.iterfind("visual"), *link.iterfind("collision")):
            pose = _pose(link) @ _pose(element)
            diffuse = element.findtext("material/diffuse")
            yield Part(
                _geometry(element, path.parent),
                at=_vector(pose[:3, 3]),
                rpy=mat2euler(pose[:3, :3]),
                rgb=_vector(np.clip(_vector(diffuse.split()[:3]), 0, 1)) if diffuse else None,
                seen=element.tag == "visual",
                solid=element.tag == "collision",
            )


def _pose(element: ElementTree.Element) -> np.ndarray:
    numbers = (element.findtext("pose") or "0 0 0 0 0 0").split()
    angles = np.array(_vector(numbers[3:]))
    if element.find("pose[@degrees='true']") is not None:
        angles = np.radians(angles)
    return np.asarray(compose(_vector(numbers[:3]), euler2mat(*angles), np.ones(3)))


def _geometry(element: ElementTree.Element, folder: Path) -> Geometry:
    def text(key: str, default: str = "") -> str:
        return element.findtext(f"geometry/{key}", default).strip()

    if text("box/size"):
        return Box(_vector(text("box/size").split()))
    if text("cylinder/radius"):
        return Cylinder(2 * float(text("cylinder/radius")), float(text("cylinder/length")))
    if text("sphere/radius"):
        return Sphere(2 * float(text("sphere/radius")))
    if uri := text("mesh/uri"):
        inside = uri.split("/", 3)[-1] if uri.startswith("model://") else uri
        mesh = folder / inside.removeprefix("file://")
        if not mesh.is_file():
            raise ValueError(f"its mesh {uri} is not a file on this machine")
        return Mesh(mesh, _vector(text("mesh/scale", "1 1 1").split()))
    raise ValueError("only boxes, cylinders, spheres and meshes are supported")


def _corners(part: Part) -> np.ndarray:
    cube = np.array(list(product((-0.5, 0.5), repeat=3)))
    match part.geometry:
        case Box(size):
            points = cube * size
        case Cylinder(diameter, height):
            points = cube * (diameter, diameter, height)
        case Sphere(diameter):
            points = cube * diameter
        case Mesh():
            points = faces(part.geometry).reshape(-1, 3)
    return np.asarray(points @ euler2mat(*part.rpy).T + part.at)


def _vector(values: "np.ndarray | list[str]") -> Vector:
    x, y, z = map(float, values)
    return (x, y, z)
