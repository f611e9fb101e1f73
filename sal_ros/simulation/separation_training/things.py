"""Made-up household things: cartons, books, cans, bottles, bowls, mugs, fruit and tools."""

import colorsys
from dataclasses import dataclass, field

import numpy as np
from transforms3d.euler import euler2mat

from sal_ros.simulation import parts
from sal_ros.simulation.parts import Part

VOXELS = 32
LYING, UPSIDE_DOWN = euler2mat(np.pi / 2, 0, 0), euler2mat(np.pi, 0, 0)


@dataclass(eq=False)
class Solid:
    parts: list[Part]
    radius: float
    """Of a ball about its origin that holds it."""
    rotation: np.ndarray = field(default_factory=lambda: np.eye(3))
    position: np.ndarray = field(default_factory=lambda: np.zeros(3))
    print: np.ndarray | None = None
    """The colours of a cube of voxels about that ball, for the parts in its first part's paint."""


def household(rng: np.random.Generator, scale: float) -> Solid:
    """In a pose in which it could rest."""
    makers = (_carton, _book, _can, _bottle, _vessel, _fruit, _tool, _toy)
    solid = makers[rng.choice(8, p=[0.26, 0.07, 0.2, 0.08, 0.18, 0.03, 0.12, 0.06])](rng, scale)
    solid.rotation = euler2mat(0, 0, rng.normal(0, rng.choice([0.1, 3]))) @ solid.rotation
    return solid


def _paint(rng: np.random.Generator) -> tuple[float, float, float]:
    saturation = rng.uniform(0, 0.15) if rng.random() < 0.35 else rng.uniform(0.3, 0.95)
    hue = rng.uniform(-0.03, 0.17) % 1 if rng.random() < 0.5 else rng.random()
    return colorsys.hsv_to_rgb(hue, saturation, 0.1 + 0.9 * rng.random() ** 0.5)


def _print(rng: np.random.Generator, inks: np.ndarray) -> np.ndarray:
    """Bands and blots of five inks, the first of which is the ground."""
    voxels = np.zeros((VOXELS,) * 3, int)
    sizes = np.repeat([20, 9, 4], rng.integers([4, 40, 150]))
    starts = rng.integers(0, VOXELS - 2, (len(sizes), 3))
    ends = starts + rng.integers(1, sizes[:, None], starts.shape)
    for bands in (sizes > 0, sizes == 20):
        through = np.flatnonzero(bands), rng.integers(3, size=bands.sum())
        starts[through], ends[through] = 0, VOXELS
    for start, end, ink in zip(starts, ends, rng.integers(5, size=len(sizes)), strict=True):
        voxels[tuple(map(slice, start, end))] = ink
    return np.asarray(inks[voxels])


def _solid(rng: np.random.Generator, geometry: parts.Geometry, size: float, inked: float) -> Solid:
    rgb = _paint(rng)
    inks = np.array([rgb, (0.9, 0.9, 0.9), *(_paint(rng) for _ in range(3))])
    ink = _print(rng, inks) if rng.random() < inked else None
    return Solid([Part(geometry, rgb=rgb)], size / 2, print=ink)


def _carton(rng: np.random.Generator, scale: float) -> Solid:
    x, y, z = rng.permutation(scale * rng.uniform((0.03, 0.05, 0.08), (0.08, 0.19, 0.28))).tolist()
    return _solid(rng, parts.Box((x, y, z)), np.hypot(np.hypot(x, y), z), 0.88)


def _book(rng: np.random.Generator, scale: float) -> Solid:
    x, y, z = rng.uniform((0.1 * scale, 0.15 * scale, 0.012), (0.2 * scale, 0.27 * scale, 0.045))
    return _solid(rng, parts.Box((x, y, z)), np.hypot(np.hypot(x, y), z), 0.8)


def _can(rng: np.random.Generator, scale: float) -> Solid:
    low, high = ((0.12, 0.04), (0.2, 0.09)) if rng.random() < 0.2 else ((0.05, 0.06), (0.11, 0.24))
    width, height = scale * rng.uniform(low, high)
    can = _solid(rng, parts.Cylinder(width, height), np.hypot(width + 0.004, height + 0.01), 0.85)
    if rng.random() < 0.6:
        lid = parts.Cylinder(width + rng.uniform(-0.004, 0.004), rng.uniform(0.003, 0.016))
        can.parts.append(Part(lid, (0, 0, (height - lid.height) / 2 + 0.001), _paint(rng)))
    can.rotation = LYING if rng.random() < 0.25 else can.rotation
    return can


def _bottle(rng: np.random.Generator, scale: float) -> Solid:
    radius, top = scale * rng.uniform((0.022, 0.06), (0.045, 0.12))
    neck, shoulder, throat = rng.uniform((0.3, 0, 0.55), (0.6, 0.5, 0.8)) * (radius, top, top)
    outline = ((0, throat), (neck, throat), (radius, shoulder), (radius, -top), (0, -top))
    bottle = _solid(rng, parts.Lathe(outline), 2 * np.hypot(radius, top), 0.8)
    cap = parts.Cylinder(2 * neck, top - throat)
    bottle.parts.append(Part(cap, (0, 0, (top + throat) / 2), _paint(rng)))
    bottle.rotation = LYING if rng.random() < 0.3 else bottle.rotation
    return bottle


def _vessel(rng: np.random.Generator, scale: float) -> Solid:
    """A bowl, a pot, or a mug with a handle."""
    mug = rng.random() < 0.5
    low, high = (
        ((0.033, 0.037, 0.7), (0.048, 0.06, 1)) if mug else ((0.06, 0.02, 0.35), (0.11, 0.05, 0.9))
    )
    radius, top, taper = rng.uniform(low, high) * (scale, scale, 1)
    foot, wall = taper * radius, rng.uniform(0.003, 0.007)
    belly = foot + rng.uniform(0.4, 0.75) * (radius - foot)
    outside = ((0, -top), (foot, -top), (belly, -0.2 * top), (radius, top))
    inside = ((radius - wall, top), (belly - wall, -0.2 * top), (foot - wall, wall - top))
    lathe = parts.Lathe((*outside, *inside, (0, wall - top)))
    solid = _solid(rng, lathe, 2 * np.hypot(radius + 0.04 * mug, top), 0.45 if mug else 0.15)
    if mug:
        rgb, (out, bar) = solid.parts[0].rgb, rng.uniform((0.02, 0.007), (0.035, 0.014)) * scale
        solid.parts.append(Part(parts.Box((bar, 0.014, 1.3 * top)), (radius + out, 0, 0), rgb))
        for z in (-0.6 * top, 0.6 * top):
            solid.parts.append(
                Part(parts.Box((out + bar, 0.014, bar)), (radius + out / 2, 0, z), rgb)
            )
    pose = (solid.rotation, UPSIDE_DOWN, LYING)[rng.choice(3, p=[0.76, 0.18, 0.06])]
    solid.rotation = euler2mat(0, 0, rng.uniform(0, 7)) @ pose
    return solid


def _fruit(rng: np.random.Generator, scale: float) -> Solid:
    radius, turns = scale * rng.uniform(0.025, 0.045), np.linspace(0, np.pi, 8)
    outline = tuple(zip(radius * np.sin(turns), radius * np.cos(turns), strict=True))
    return _solid(rng, parts.Lathe(outline), 2 * radius, 0.2)


def _tool(rng: np.random.Generator, scale: float) -> Solid:
    """A grip with a head across it, and perhaps a foot, as a drill or a hammer has."""
    inks, length = (_paint(rng), _paint(rng)), scale * rng.uniform(0.09, 0.17)
    girth = scale * rng.uniform(0.022, 0.045)
    pieces = [Part(parts.Cylinder(girth, length), rgb=inks[0])]
    for end in (1, -1)[: 1 + (rng.random() < 0.7)]:
        x, y, z = rng.uniform((1.5, 1, 0.9), (3.8 if end > 0 else 2.6, 1.5, 1.5)) * girth
        at = (rng.uniform(0, 0.3) * x, 0, end * length / 2)
        pieces.append(Part(parts.Box((x, y, z)), at, inks[rng.integers(2)]))
        if end > 0 and rng.random() < 0.6:
            nose = parts.Box((1.6 * girth, 0.7 * y, 0.7 * z))
            pieces.append(Part(nose, (at[0] + x / 2, 0, at[2]), inks[1]))
    pose = LYING if pieces[-1].at[2] > 0 or rng.random() < 0.5 else np.eye(3)
    ink = _print(rng, np.array([*inks, *inks, _paint(rng)])) if rng.random() < 0.7 else None
    return Solid(pieces, np.hypot(length / 2 + 0.8 * girth, 3.9 * girth), pose, print=ink)


def _toy(rng: np.random.Generator, scale: float) -> Solid:
    """Lumps of one paint in a bent row, as a banana or an animal has, or a brick with studs."""
    rgb, girth, count = _paint(rng), scale * rng.uniform(0.022, 0.045), rng.integers(3, 6)
    steps = 0.8 * girth * (np.arange(count) - (count - 1) / 2)
    if rng.random() < 0.35:
        pieces = [Part(parts.Box((0.8 * girth * count, girth, girth)), rgb=rgb)]
        pieces += [Part(parts.Cylinder(0.6 * girth, girth), (x, 0, girth / 2), rgb) for x in steps]
    else:
        bend, lumps = rng.uniform(0, 7), girth * rng.uniform(0.8, 1.3, (count, 2))
        pieces = [
            Part(
                parts.Cylinder(1.2 * width, height), (x, bend * x * x, height / 2 - girth / 2), rgb
            )
            for x, (width, height) in zip(steps, lumps, strict=True)
        ]
    return Solid(pieces, girth * (0.5 * count + 0.8))
