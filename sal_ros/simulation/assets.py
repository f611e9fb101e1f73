"""The meshes and textures of the built-in models, made when a world is written."""

from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from sal_ros.simulation.colours import Rgb
from sal_ros.simulation.parts import Hull, Lathe

SEGMENTS = 48


def write_mesh(geometry: Lathe | Hull, path: Path) -> None:
    """A Wavefront OBJ file."""
    path.write_text("\n".join(_lathe(geometry) if isinstance(geometry, Lathe) else _hull(geometry)))


def _hull(hull: Hull) -> list[str]:
    """Each face is turned outwards, by which the physics knows the inside."""
    lines, middle = [], hull.triangles.mean(axis=(0, 1))
    for a, b, c in hull.triangles:
        if (area := np.linalg.norm(normal := np.cross(b - a, c - a))) < 1e-12:
            continue
        if normal @ (a - middle) < 0:
            b, c, normal = c, b, -normal
        lines += [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in (a, b, c)]
        lines += ["vn {:.4f} {:.4f} {:.4f}".format(*normal / area), "f -3//-1 -2//-1 -1//-1"]
    return lines


def _lathe(lathe: Lathe) -> list[str]:
    """One flat quad for each segment of each side of the outline."""
    turns = np.exp(2j * np.pi * np.arange(SEGMENTS + 1) / SEGMENTS)
    outermost = max(radius for radius, _ in lathe.outline)
    lines = []
    for (r0, z0), (r1, z1) in pairwise(lathe.outline):
        for step in range(SEGMENTS):
            for radius, z, turn in (
                (r0, z0, step), (r0, z0, step + 1), (r1, z1, step + 1), (r1, z1, step)
            ):  # fmt: skip
                groove = lathe.tread if radius == outermost and turn % 2 else 0.0
                point = (radius - groove) * turns[turn]
                lines.append(f"v {point.real:.6f} {point.imag:.6f} {z:.6f}")
            side = np.hypot(r1 - r0, z1 - z0)
            outward = turns[step] * (z1 - z0) / side
            lines.append(f"vn {outward.real:.4f} {outward.imag:.4f} {(r0 - r1) / side:.4f}")
    for quad in range(SEGMENTS * (len(lathe.outline) - 1)):
        for triangle in ((1, 2, 3), (1, 3, 4)):
            lines.append("f " + " ".join(f"{4 * quad + i}//{quad + 1}" for i in triangle))
    return lines


def write_texture(kind: str, rgb: Rgb, path: Path) -> None:
    """A PNG of wood grain, a printed label or "marker N"."""
    ink = 255 * np.array(rgb[::-1])
    match kind.split():
        case ["wood"]:
            streaks = np.random.default_rng(0).normal(size=(96, 6))
            grain = cv2.resize(streaks, (512, 512), interpolation=cv2.INTER_CUBIC)
            image = ink * (1 + 0.05 * grain[..., None])
        case ["label"]:
            image = np.full((128, 128, 3), 240.0)
            image[:28] = image[-28:] = 0.55 * ink
            image[46:56, 16:112] = image[68:78, 16:84] = 30
        case ["marker", number]:
            markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
            image = np.pad(markers.generateImageMarker(int(number), 240), 30, constant_values=255)
            image = np.dstack([image] * 3)
    cv2.imwrite(str(path), image.clip(0, 255).astype(np.uint8))
