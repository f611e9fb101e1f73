"""SDF files, and parts as their elements."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from zlib import crc32

import numpy as np

from sal_ros.simulation.assets import write_mesh, write_texture
from sal_ros.simulation.model_files import sole_texture
from sal_ros.simulation.parts import Box, Cylinder, Geometry, Hull, Lathe, Mesh, Part, Plane, Sphere

# Materials are in linear light; colours, textures and pixels are sRGB.
GAMMA = 2.2


def open_world(path: Path) -> Element:
    (world,) = ElementTree.parse(path).getroot()
    return world


def document(element: Element) -> str:
    """The text of an SDF file that holds this world or model."""
    root = Element("sdf", version="1.9")
    root.append(element)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode")


def save_world(world: Element, path: Path) -> Path:
    path.write_text(document(world), encoding="utf-8")
    return path


def add_parts(link: Element, parts: Iterable[Part], prefix: Path) -> None:
    """Their meshes and textures are written to files whose paths begin with `prefix`."""
    for number, part in enumerate(parts):
        stem = prefix.with_name(f"{prefix.name}_{number}")
        for tag in ("visual",) * part.seen + ("collision",) * part.solid:
            element = SubElement(link, tag, name=f"{tag}_{number}")
            add(element, "pose", numbers([*part.at, *part.rpy]))
            _add_geometry(SubElement(element, "geometry"), part.geometry, stem)
            if tag == "visual":
                _add_material(element, part, stem)


def brighten(link: Element, share: float) -> None:
    """Make it glow in its own colours, as light off walls would, without lighting anything else."""
    for material in link.iterfind("visual/material"):
        tint = np.array(material.findtext("diffuse", "").split()[:3], float)
        add(material, "emissive", numbers([*share * tint, 1]))
        if picture := material.findtext("pbr/metal/albedo_map"):
            add(material, "pbr/metal/emissive_map", picture)


def _add_geometry(parent: Element, geometry: Geometry, stem: Path) -> None:
    match geometry:
        case Box(size):
            add(parent, "box/size", numbers(size))
        case Cylinder(diameter, height):
            add(parent, "cylinder/radius", numbers([diameter / 2]))
            add(parent, "cylinder/length", numbers([height]))
        case Sphere(diameter):
            add(parent, "sphere/radius", numbers([diameter / 2]))
        case Plane(size):
            add(parent, "plane/size", numbers(size))
        case Mesh(path, scale):
            add(parent, "mesh/uri", str(path))
            add(parent, "mesh/scale", numbers(scale))
        case Lathe() | Hull():
            write_mesh(geometry, stem.with_suffix(".obj"))
            add(parent, "mesh/uri", str(stem.with_suffix(".obj")))


def _add_material(visual: Element, part: Part, stem: Path) -> None:
    picture = _picture(part, stem)
    if part.rgb is None and not picture:
        return
    for reflection in ("ambient", "diffuse"):
        tint = np.power(part.rgb, GAMMA) if part.rgb and not picture else np.ones(3)
        add(visual, f"material/{reflection}", numbers([*tint, 1]))
    if picture:
        add(visual, "material/pbr/metal/albedo_map", str(picture))
        add(visual, "material/pbr/metal/metalness", "0")
        add(visual, "material/pbr/metal/roughness", "1")


def _picture(part: Part, stem: Path) -> Path | None:
    geometry = part.geometry
    if part.rgb is None:
        # Gazebo knows a texture by its file's name alone, and scanned things often share one.
        own = sole_texture(geometry) if isinstance(geometry, Mesh) else None
        return own and shutil.copyfile(own, stem.with_name(f"{crc32(bytes(own))}{own.suffix}"))
    if not part.texture:
        return None
    if isinstance(geometry, Mesh):
        return geometry.path.with_suffix(".png")
    write_texture(part.texture, part.rgb, stem.with_suffix(".png"))
    return stem.with_suffix(".png")


def add(parent: Element, path: str, text: str) -> None:
    """Set the text at a path of tags below `parent`, making the elements that are missing."""
    for tag in path.split("/"):
        child = parent.find(tag)
        parent = SubElement(parent, tag) if child is None else child
    parent.text = text


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.6g}" for value in values)
