"""Draw a heap as a perfect camera, a structured-light one or a stereo one would see it."""

from collections.abc import Sequence

import cv2
import numpy as np

from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.perception.view import Pose
from sal_ros.simulation.depth_noise import DepthNoise
from sal_ros.simulation.separation_training.things import VOXELS, Solid
from sal_ros.simulation.stand_in.rendering import LAMP, cast, paint

ROWS, COLUMNS = 400, 520
LENS = Intrinsics(550.0, 550.0, COLUMNS / 2, ROWS / 2)
V, U = np.indices((ROWS, COLUMNS), np.float32)
RAYS = np.dstack([(U - LENS.cx) / LENS.fx, (V - LENS.cy) / LENS.fy, 1 + 0 * U]).astype(float)


def camera(target: np.ndarray, distance: float, elevation: float, bearing: float) -> Pose:
    right = np.array([np.cos(bearing), np.sin(bearing), 0])
    forward = np.cos(elevation) * np.cross((0, 0, 1), right) - (0, 0, np.sin(elevation))
    rotation = np.column_stack([right, np.cross(forward, right), forward])
    return Pose(rotation, target - distance * forward)


def draw(solids: Sequence[Solid], pose: Pose, lamp: np.ndarray = LAMP) -> tuple[Frame, np.ndarray]:
    """The perfect frame, and each pixel's solid from 1."""
    depth = -pose.position[2] / np.minimum(RAYS @ pose.rotation[2], -0.1)
    albedo, shade = np.full((ROWS, COLUMNS, 3), (0.7, 0.6, 0.5)), np.full(depth.shape, lamp[2])
    labels = np.zeros(depth.shape, np.uint8)
    for label, solid in enumerate(solids, 1):
        x, y, z = (solid.position - pose.position) @ pose.rotation
        u, v = LENS.cx + LENS.fx * x / z, LENS.cy + LENS.fy * y / z
        reach = 1.15 * LENS.fx * solid.radius / z
        window = tuple(slice(max(int(c - reach), 0), max(int(c + reach), 0)) for c in (v, u))
        rays = RAYS[window] @ (pose.rotation.T @ solid.rotation)
        eye = (pose.position - solid.position) @ solid.rotation
        for part in solid.parts:
            for distance, normal in cast(eye - part.at, rays, part.geometry):
                hit = distance < depth[window]
                depth[window][hit], labels[window][hit] = distance[hit], label
                spots = eye - part.at + distance[hit, None] * rays[hit]
                if solid.print is not None and part.rgb == solid.parts[0].rgb:
                    voxels = (VOXELS / 2 * (1 + spots / solid.radius)).astype(int)
                    albedo[window][hit] = solid.print[tuple(voxels.clip(0, VOXELS - 1).T)]
                else:
                    albedo[window][hit] = paint(part, spots)
                normals = np.broadcast_to(normal, rays.shape)[hit]
                shade[window][hit] = normals @ (lamp @ solid.rotation)
    light = (0.17 + 0.55 * shade.clip(0)) ** (1 / 2.2)
    rgb = (255 * albedo * light[..., None]).clip(0, 255).astype(np.uint8)
    return Frame(rgb, depth.astype(np.float32), LENS), labels


def simulated(frame: Frame, rng: np.random.Generator) -> Frame:
    """As Gazebo's camera, clean or noisy."""
    if rng.random() < 0.5:
        return frame
    DepthNoise(0.003, 0.05, rng).spoil(frame.depth)
    return Frame(cv2.convertScaleAbs(frame.rgb, alpha=rng.uniform(0.8, 1.17)), frame.depth, LENS)


def real(frame: Frame, labels: np.ndarray, rng: np.random.Generator) -> tuple[Frame, np.ndarray]:
    """With ragged edges, shadows, holes, blur, and colour that is out of register with depth."""
    ragged = rng.uniform(0.3, 1.5)
    u, v = U + ragged * _waves(rng, 3), V + ragged * _waves(rng, 3)
    depth, labels = (
        cv2.remap(image, u, v, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        for image in (frame.depth, labels)
    )
    # The matching window makes things swell over what lies behind them.
    for shift, axis in ((1, 0), (-1, 1), (1, 1), (-1, 0), (1, 1), (-1, 1))[: rng.integers(7)]:
        shifted = np.roll(depth, shift, axis)
        covered = shifted < depth - 0.02
        depth[covered], labels[covered] = shifted[covered], np.roll(labels, shift, axis)[covered]
    stereo = rng.random() < 0.5
    if stereo:
        depth = cv2.bilateralFilter(depth, 11, rng.uniform(0.01, 0.08), rng.uniform(1.5, 5))
        depth = cv2.remap(
            depth,
            U + _waves(rng, 9),
            V + _waves(rng, 9),
            cv2.INTER_NEAREST,
            borderMode=cv2.BORDER_REPLICATE,
        )
        depth += depth**2 * rng.uniform(0.001, 0.003) * _waves(rng, rng.integers(8, 20))
    else:
        depth = cv2.bilateralFilter(depth, 7, rng.uniform(0.005, 0.02), rng.uniform(1, 3))
        depth += depth**2 * rng.uniform(0.0005, 0.0014) * _waves(rng, rng.integers(3, 7))
        depth = 350 / np.rint(350 / depth)
    projected = U - rng.uniform(5, 30) / depth
    lost = projected > np.minimum.accumulate(projected[:, ::-1], axis=1)[:, ::-1] + 0.5
    steep = cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    lost |= (cv2.blur(np.minimum(steep, 0.03), (3, 3)) > 0.012) & (
        _waves(rng, 12) > rng.uniform(-1, 2)
    )
    lost |= _waves(rng, 10) > rng.uniform(2, 4)
    depth[lost] = 0

    right, down = rng.normal(0, rng.choice([1.0, 4.0]), 2).tolist()
    rgb = cv2.remap(frame.rgb, U + right, V + down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    shadow = np.clip(cv2.blur(frame.depth, (21, 21)) - frame.depth, -0.03, 0) * rng.uniform(0, 12)
    light = rng.uniform(0.6, 1.35) * (1 + shadow + 0.06 * _waves(rng, 40))
    rgb = cv2.GaussianBlur(rgb, (0, 0), rng.uniform(0.6, 1.6)) * light[..., None]
    rgb = rgb * rng.uniform(0.9, 1.1, 3).astype(np.float32) + rng.uniform(0, 30)
    rgb += 2 * _waves(rng, 2)[..., None]
    # What is smeared from a thing on to the table goes with the thing.
    labels = np.where(labels, labels, cv2.dilate(labels, np.ones((11, 11), np.uint8)))
    return Frame(rgb.clip(0, 255).astype(np.uint8), depth.round(3), LENS), labels


def _waves(rng: np.random.Generator, length: int | np.integer) -> np.ndarray:
    """Noise of about unit size that changes over so many pixels."""
    coarse = rng.standard_normal((ROWS // length + 1, COLUMNS // length + 1), np.float32)
    return cv2.resize(coarse, (COLUMNS, ROWS), interpolation=cv2.INTER_CUBIC)
