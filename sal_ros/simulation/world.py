"""Write a laid-out scene as an SDF world."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from transforms3d.axangles import axangle2mat
from transforms3d.euler import euler2mat, mat2euler

from sal_ros.profile import Camera
from sal_ros.resources import share
from sal_ros.simulation.assets import write_lathe, write_texture
from sal_ros.simulation.gazebo import WORLD
from sal_ros.simulation.layout import Placed, model_names
from sal_ros.simulation.parts import Box, Cylinder, Geometry, Lathe, Mesh, Part, Sphere
from sal_ros.simulation.scene import Noise

# Materials are in linear light; colours, textures and pixels are sRGB.
GAMMA = 2.2
# Gazebo's collision test never returns for cylinders that touch exactly, on exactly one axis.
STAGGER = 0.0001
DENSITY = 500.0
MASS_RANGE = (0.03, 0.2)
# Gazebo's cameras look along x, with z up. Columns: those axes in the optical frame.
OPTICAL_FROM_SENSOR = np.array([[0, -1, 0], [0, 0, -1], [1, 0, 0]])


def write_world(
    folder: Path,
    layout: Mapping[str, Placed],
    urdf: str,
    camera: Camera,
    noise: Noise,
    seed: int,
    speed: float,
) -> Path:
    """Write world.sdf and all that it refers to. `speed` caps the real-time factor."""
    tree = ElementTree.parse(share() / "worlds" / f"{WORLD}.sdf")
    (world,) = tree.getroot()
    for factor in world.iterfind("physics/real_time_factor"):
        factor.text = str(speed)
    for lamp in (*world.iterfind("scene/ambient"), *world.iterfind("light/diffuse")):
        lamp.text = _numbers([*np.array(str(lamp.text).split()[:3], float) * noise.light, 1])
    for model in world.iterfind("model[@name='camera']"):
        _add(model, "pose", _camera_pose(camera, noise, np.random.default_rng(seed)))
    for number, (name, model_name) in enumerate(model_names(layout).items()):
        offset = 0.0 if layout[name].fixed else number * STAGGER
        world.append(_model(model_name, layout[name], offset, folder))
    (folder / "robot.urdf").write_text(urdf)
    robot = SubElement(world, "include")
    _add(robot, "uri", str(folder / "robot.urdf"))
    _add(robot, "name", "robot")
    ElementTree.indent(tree)
    tree.write(folder / "world.sdf", encoding="utf-8", xml_declaration=True)
    return folder / "world.sdf"


def _camera_pose(camera: Camera, noise: Noise, rng: np.random.Generator) -> str:
    direction, axis = (vector / np.linalg.norm(vector) for vector in rng.normal(size=(2, 3)))
    tilt = axangle2mat(axis, np.radians(noise.camera_tilt))
    rotation = tilt @ euler2mat(*camera.rpy) @ OPTICAL_FROM_SENSOR
    return _numbers([*camera.position + noise.camera_shift * direction, *mat2euler(rotation)])


def _model(name: str, placed: Placed, offset: float, folder: Path) -> Element:
    model = Element("model", name=name)
    _add(model, "static", str(placed.fixed).lower())
    x, y, z = placed.position
    _add(model, "pose", _numbers([x + offset / 2, y, z + offset, 0, 0, placed.yaw]))
    link = SubElement(model, "link", name="body")
    size = np.array(placed.shape.size)
    mass = np.clip(DENSITY * size.prod(), *MASS_RANGE)
    _add(link, "inertial/mass", f"{mass:.4f}")
    for axis, squares in zip(("ixx", "iyy", "izz"), size @ size - size**2, strict=True):
        _add(link, f"inertial/inertia/{axis}", f"{mass * squares / 12:.3e}")
    for number, part in enumerate((*placed.shape.parts, *_marker(placed))):
        stem = folder / f"{name}_{number}"
        for tag in ("visual",) * part.seen + ("collision",) * part.solid:
            element = SubElement(link, tag, name=f"{tag}_{number}")
            _add(element, "pose", _numbers([*part.at, *part.rpy]))
            _add_geometry(SubElement(element, "geometry"), part.geometry, stem)
            if tag == "visual":
                _add_material(element, part, stem)
    return model


def _marker(placed: Placed) -> list[Part]:
    number = getattr(placed.piece, "marker", None)
    if number is None:
        return []
    x, y, z = placed.shape.size
    side = min(x, y) * (0.7 if placed.shape.round else 0.95)
    sticker = Box((side, side, 0.001))
    return [Part(sticker, (0, 0, z / 2), (1, 1, 1), f"marker {number}", solid=False)]


def _add_geometry(parent: Element, geometry: Geometry, stem: Path) -> None:
    match geometry:
        case Box(size):
            _add(parent, "box/size", _numbers(size))
        case Cylinder(diameter, height):
            _add(parent, "cylinder/radius", _numbers([diameter / 2]))
            _add(parent, "cylinder/length", _numbers([height]))
        case Sphere(diameter):
            _add(parent, "sphere/radius", _numbers([diameter / 2]))
        case Mesh(path, scale):
            _add(parent, "mesh/uri", str(path))
            _add(parent, "mesh/scale", _numbers(scale))
        case Lathe():
            write_lathe(geometry, stem.with_suffix(".obj"))
            _add(parent, "mesh/uri", str(stem.with_suffix(".obj")))


def _add_material(visual: Element, part: Part, stem: Path) -> None:
    if part.rgb is None:
        return
    for reflection in ("ambient", "diffuse"):
        tint = np.ones(3) if part.texture else np.power(part.rgb, GAMMA)
        _add(visual, f"material/{reflection}", _numbers([*tint, 1]))
    if part.texture:
        write_texture(part.texture, part.rgb, stem.with_suffix(".png"))
        _add(visual, "material/pbr/metal/albedo_map", str(stem.with_suffix(".png")))
        _add(visual, "material/pbr/metal/metalness", "0")
        _add(visual, "material/pbr/metal/roughness", "1")


def _add(parent: Element, path: str, text: str) -> None:
    """Set the text at a path of tags below `parent`, making the elements that are missing."""
    for tag in path.split("/"):
        child = parent.find(tag)
        parent = SubElement(parent, tag) if child is None else child
    parent.text = text


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.6g}" for value in values)
