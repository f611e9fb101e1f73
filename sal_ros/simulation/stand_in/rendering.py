"""A small ray caster that draws the simulator's scenes, without the robot and without Gazebo."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from scipy.spatial import ConvexHull
from transforms3d.euler import euler2mat

from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.perception.view import Pose
from sal_ros.simulation import parts
from sal_ros.simulation.depth_noise import DepthNoise
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.model_files import faces
from sal_ros.simulation.scene import Noise
from sal_ros.world.things import Vector

LENS = Intrinsics(552.47, 552.47, 320.0, 240.0)
LAMP = np.array([0.35, -0.25, 0.9])
UNPAINTED = (0.6, 0.6, 0.6)
PERFECT = Noise()

Hits = Iterator[tuple[np.ndarray, np.ndarray]]
"""For each face, how far along each ray it is met, and its normal there."""


def cast_box(origin: np.ndarray, rays: np.ndarray, size: Vector) -> Hits:
    half = np.array(size) / 2
    entries = (-np.sign(rays) * half - origin) / rays
    near, far = entries.max(axis=-1), ((np.sign(rays) * half - origin) / rays).min(axis=-1)
    yield np.where(near < far, near, np.inf), -np.sign(rays) * (entries == near[..., None])


def cast_lathe(origin: np.ndarray, rays: np.ndarray, outline: Iterable[Sequence[float]]) -> Hits:
    """Each segment of the outline sweeps a ring or a piece of a cone."""
    for (r0, z0), (r1, z1) in pairwise(outline):
        if z0 == z1:
            reach = (z0 - origin[2]) / rays[..., 2]
            radius = np.linalg.norm(origin[:2] + reach[..., None] * rays[..., :2], axis=-1)
            hit = (radius - r0) * (radius - r1) <= 0
            yield np.where(hit, reach, np.inf), np.array([0, 0, 1.0])
            continue
        slope = (r1 - r0) / (z1 - z0)
        start, rate = r0 + slope * (origin[2] - z0), slope * rays[..., 2]
        a = (rays[..., :2] ** 2).sum(axis=-1) - rate**2
        b, c = rays[..., :2] @ origin[:2] - start * rate, origin[:2] @ origin[:2] - start**2
        for sign in (-1, 1):
            reach = (-b + sign * np.sqrt(b * b - a * c)) / a
            x, y, z = np.moveaxis(origin + reach[..., None] * rays, -1, 0)
            normal = np.stack([x, y, -slope * np.hypot(x, y)], axis=-1)
            normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
            normal *= -np.sign((normal * rays).sum(axis=-1, keepdims=True))
            yield np.where((z - z0) * (z - z1) <= 0, reach, np.inf), normal


def cast_hull(origin: np.ndarray, rays: np.ndarray, planes: np.ndarray) -> Hits:
    """Each row of `planes` is a face's outward normal and its offset."""
    near, far = np.full(rays.shape[:2], -np.inf), np.full(rays.shape[:2], np.inf)
    normals = np.zeros(rays.shape)
    for plane in planes:
        slope = rays @ plane[:3]
        reach = -(origin @ plane[:3] + plane[3]) / slope
        later = (slope < 0) & (reach > near)
        near[later], normals[later] = reach[later], plane[:3]
        far = np.where(slope >= 0, np.fmin(far, reach), far)
    yield np.where(near < far, near, np.inf), normals


@cache
def hull_of(mesh: parts.Mesh) -> np.ndarray:
    """A mesh is drawn as its hull; one that is flat, as a thin plate."""
    return np.asarray(ConvexHull(faces(mesh).reshape(-1, 3), qhull_options="QJ").equations)


def cast(origin: np.ndarray, rays: np.ndarray, geometry: Any) -> Hits:
    match geometry:
        case parts.Box(size):
            return cast_box(origin, rays, size)
        case parts.Cylinder(width, height):
            outline = [(0, height / 2), (width / 2, height / 2), (width / 2, -height / 2)]
            return cast_lathe(origin, rays, outline)
        case parts.Sphere(width):
            turns = np.linspace(0, np.pi, 9)
            return cast_lathe(
                origin, rays, width / 2 * np.column_stack([np.sin(turns), np.cos(turns)])
            )
        case parts.Mesh():
            return cast_hull(origin, rays, hull_of(geometry))
    return cast_lathe(origin, rays, geometry.outline)


def paint(part: Any, spots: np.ndarray) -> Any:
    match part.texture.split():
        case ["label"]:
            height = getattr(part.geometry, "height", None) or part.geometry.size[2]
            stripe = (abs(spots[:, 2:] / height) * 7).astype(int).clip(0, 2)
            return np.choose(stripe, [np.full(3, 0.2), np.full(3, 0.94), 0.55 * np.array(part.rgb)])
        case ["marker", number]:
            markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
            image = np.pad(markers.generateImageMarker(int(number), 24), 3, constant_values=255)
            x, y = (30 * (spots[:, :2] / part.geometry.size[0] + 0.5)).astype(int).clip(0, 29).T
            return image[29 - y, x, None] / 255 * np.ones(3)
        case ["wood"]:
            return np.array(part.rgb) * (1 + 0.06 * np.sin(900 * spots[:, :1]))
    return np.array(part.rgb or UNPAINTED)


def draw(
    albedo: np.ndarray, shade: np.ndarray, depth: np.ndarray, pose: Pose, placed: Placed
) -> None:
    turn = cv2.Rodrigues(np.array([0, 0, placed.yaw + 1e-7]))[0]
    shown = [part for part in placed.shape.parts if part.seen]
    if (number := getattr(placed.piece, "marker", None)) is not None:
        sticker = parts.Box((0.95 * min(placed.shape.size[:2]),) * 2 + (0.001,))
        shown.append(
            parts.Part(sticker, (0, 0, placed.shape.size[2] / 2), None, f"marker {number}")
        )
    if placed.piece.model in ("workbench", "table", "stool"):
        shown = shown[:1]
    corners = (np.indices((2, 2, 2)).reshape(3, -1).T - 0.5) * placed.shape.size
    x, y, z = ((corners @ turn.T + placed.position - pose.position) @ pose.rotation).T
    u, v = (x / z * LENS.fx + LENS.cx).clip(0, 638), (y / z * LENS.fy + LENS.cy).clip(0, 478)
    window = np.s_[int(v.min()) : int(v.max()) + 2, int(u.min()) : int(u.max()) + 2]
    rows, columns = np.mgrid[window]
    rays = np.dstack([(columns - LENS.cx) / LENS.fx, (rows - LENS.cy) / LENS.fy, 1 + 0 * rows])
    sight = rays @ pose.rotation.T @ turn
    for part in shown:
        tilt = euler2mat(*part.rpy)
        origin, rays = ((pose.position - placed.position) @ turn - part.at) @ tilt, sight @ tilt
        for reach, normal in cast(origin, rays, part.geometry):
            hit = reach < depth[window]
            depth[window][hit] = reach[hit]
            albedo[window][hit] = paint(part, origin + reach[hit, None] * rays[hit])
            shade[window][hit] = np.broadcast_to(normal, rays.shape)[hit] @ (LAMP @ turn @ tilt)


@cache
def backdrop(
    furniture: tuple[Placed, ...], position: tuple[float, ...], rotation: tuple[float, ...]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    layers = np.full((480, 640, 3), 0.6), np.ones((480, 640)), np.full((480, 640), 2.0)
    for placed in furniture:
        draw(*layers, Pose(np.reshape(rotation, (3, 3)), np.array(position)), placed)
    return layers


def render(
    layout: Mapping[str, Placed], pose: Pose, noise: Noise = PERFECT, seed: int = 0
) -> Frame:
    """Lit about as Gazebo lights it."""
    rng = np.random.default_rng(seed)
    shift, axis = (v / np.linalg.norm(v) for v in rng.normal(size=(2, 3)))
    tilt = cv2.Rodrigues(axis * np.radians(noise.camera_tilt))[0]
    pose = Pose(tilt @ pose.rotation, pose.position + noise.camera_shift * shift)
    furniture = tuple(placed for placed in layout.values() if placed.fixed)
    with np.errstate(divide="ignore", invalid="ignore"):
        layers = backdrop(furniture, tuple(pose.position), tuple(pose.rotation.ravel()))
        albedo, shade, depth = (layer.copy() for layer in layers)
        for placed in layout.values():
            if not placed.fixed:
                draw(albedo, shade, depth, pose, placed)
    light = (noise.light * (0.17 + 0.55 * shade.clip(0))) ** (1 / 2.2)
    depth = depth.astype(np.float32)
    DepthNoise(noise.depth, noise.holes, rng).spoil(depth)
    return Frame((255 * albedo * light[..., None]).clip(0, 255).astype(np.uint8), depth, LENS)


def distorted(frame: Frame, radial: float) -> Frame:
    """Through a `plumb_bob` lens whose first coefficient is this, and whose others are zero."""
    pixels = np.indices(frame.depth.shape, np.float32)[::-1].reshape(2, -1).T
    matrix, coefficients = frame.intrinsics.matrix, np.array([radial, 0, 0, 0, 0])
    straight = cv2.undistortPoints(pixels[:, None].copy(), matrix, coefficients, P=matrix)
    columns, rows = straight.reshape(*frame.depth.shape, 2).transpose(2, 0, 1).copy()
    rgb, depth = (
        cv2.remap(each, columns, rows, cv2.INTER_NEAREST) for each in (frame.rgb, frame.depth)
    )
    return Frame(rgb, depth, frame.intrinsics)
