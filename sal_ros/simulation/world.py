"""Write a laid-out scene as an SDF world."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from transforms3d.axangles import axangle2mat
from transforms3d.euler import euler2mat, mat2euler

from sal_ros.manipulation.robot import Robot
from sal_ros.resources import share
from sal_ros.robot.meshes import corners
from sal_ros.robot.profile import Camera, Lookout
from sal_ros.simulation import bindings
from sal_ros.simulation.drawers import mount, shift_of
from sal_ros.simulation.gazebo import WORLD
from sal_ros.simulation.layout import Placed, floor_of, model_names
from sal_ros.simulation.models import STEEL
from sal_ros.simulation.parts import Box, Cylinder, Part
from sal_ros.simulation.robot_model import robot_model
from sal_ros.simulation.scene import Noise
from sal_ros.simulation.sdf import add, add_parts, numbers, open_world, save_world

# Gazebo's collision test never returns for cylinders that touch exactly, on exactly one axis.
STAGGER = 0.0001
LONG_STEP = 0.01
DENSITY = 500.0
MASS_RANGE = (0.03, 0.2)
# Gazebo's cameras look along x, with z up. Columns: those axes in the optical frame.
OPTICAL_FROM_SENSOR = np.array([[0, -1, 0], [0, 0, -1], [1, 0, 0]])


def write_world(
    folder: Path,
    layout: Mapping[str, Placed],
    robot: Robot,
    noise: Noise,
    seed: int,
    speed: float,
) -> Path:
    """Write world.sdf and all that it refers to. `speed` caps the real-time factor."""
    world = _furnished(folder, layout, speed)
    for lamp in (*world.iterfind("scene/ambient"), *world.iterfind("light/diffuse")):
        lamp.text = numbers([*np.array(str(lamp.text).split()[:3], float) * noise.light, 1])
    rng = np.random.default_rng(seed)
    for model in world.iterfind("model[@name='camera']"):
        add(model, "pose", _camera_pose(robot.profile.camera, noise, rng))
    for model in world.findall("model[@name='lookout']"):
        if lookout := robot.profile.lookout:
            add(model, "pose", _camera_pose(lookout, noise, rng))
            add(model, "link/sensor/camera/triggered", str(bool(bindings.installed())).lower())
        else:
            world.remove(model)
    world.append(robot_model(robot, folder))
    _add_pedestal(world, robot, floor_of(layout), folder)
    return save_world(world, folder / "world.sdf")


def write_armless_world(folder: Path, layout: Mapping[str, Placed], speed: float) -> Path:
    """The same with no arms and no camera. Nothing is gripped, so it takes far longer steps."""
    world = _furnished(folder, layout, speed)
    add(world, "physics/max_step_size", str(LONG_STEP))
    for camera in world.findall("model/link/sensor/../.."):
        world.remove(camera)
    return save_world(world, folder / "world.sdf")


def _furnished(folder: Path, layout: Mapping[str, Placed], speed: float) -> Element:
    world = open_world(share() / "worlds" / f"{WORLD}.sdf")
    add(world, "physics/real_time_factor", str(speed))
    for floor in world.iterfind("model[@name='floor']"):
        add(floor, "pose", numbers([0, 0, floor_of(layout), 0, 0, 0]))
    world.extend(piece_models(layout, folder).values())
    return world


def piece_models(layout: Mapping[str, Placed], folder: Path) -> dict[str, Element]:
    """By the pieces' names. Their meshes and textures are written to the folder."""
    models = {}
    for number, (name, model) in enumerate(model_names(layout).items()):
        (x, y, z), (dx, dy) = layout[name].position, shift_of(name, layout)
        placed = replace(layout[name], position=(x + dx, y + dy, z))
        models[name] = _model(model, placed, 0.0 if placed.fixed else number * STAGGER, folder)
        if way := getattr(placed.piece, "slides", None):
            mount(models[name], way)
    return models


def _add_pedestal(world: Element, robot: Robot, floor: float, folder: Path) -> None:
    """For the look of it, under a robot that does not reach down to the floor."""
    fixed = [corners(shape) for shape in robot.geometry.geometryObjects if not shape.parentJoint]
    if fixed:
        low, high = np.vstack(fixed).min(axis=0), np.vstack(fixed).max(axis=0)
        if (height := low[2] - floor) > 0.1:
            x, y, _ = (low + high) / 2
            post = Cylinder(min(*(high - low)[:2], 0.15), height)
            model = SubElement(world, "model", name="pedestal")
            add(model, "static", "true")
            part = Part(post, (x, y, floor + height / 2 - 0.002), STEEL, solid=False)
            add_parts(SubElement(model, "link", name="body"), [part], folder / "pedestal")


def _camera_pose(camera: Camera | Lookout, noise: Noise, rng: np.random.Generator) -> str:
    direction, axis = (vector / np.linalg.norm(vector) for vector in rng.normal(size=(2, 3)))
    tilt = axangle2mat(axis, np.radians(noise.camera_tilt))
    position, rpy = camera.pose
    rotation = tilt @ euler2mat(*rpy) @ OPTICAL_FROM_SENSOR
    return numbers([*position + noise.camera_shift * direction, *mat2euler(rotation)])


def _model(name: str, placed: Placed, offset: float, folder: Path) -> Element:
    model = Element("model", name=name)
    add(model, "static", str(placed.fixed).lower())
    x, y, z = placed.position
    add(model, "pose", numbers([x + offset / 2, y, z + offset, 0, 0, placed.yaw]))
    link = SubElement(model, "link", name="body")
    size = np.array(placed.shape.size)
    mass = np.clip(DENSITY * size.prod(), *MASS_RANGE)
    add(link, "inertial/mass", f"{mass:.4f}")
    for axis, squares in zip(("ixx", "iyy", "izz"), size @ size - size**2, strict=True):
        add(link, f"inertial/inertia/{axis}", f"{mass * squares / 12:.3e}")
    add_parts(link, (*placed.shape.parts, *_marker(placed)), folder / name)
    return model


def _marker(placed: Placed) -> list[Part]:
    number = getattr(placed.piece, "marker", None)
    if number is None:
        return []
    x, y, z = placed.shape.size
    side = min(x, y) * (0.7 if placed.shape.round else 0.95)
    sticker = Box((side, side, 0.001))
    return [Part(sticker, (0, 0, z / 2), (1, 1, 1), f"marker {number}", solid=False)]
