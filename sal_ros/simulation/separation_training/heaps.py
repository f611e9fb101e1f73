"""Things set side by side, stacked and dropped on a table whose top is z = 0."""

from typing import NamedTuple

import numpy as np
from transforms3d.axangles import axangle2mat
from transforms3d.euler import euler2mat

from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.parts import Lathe
from sal_ros.simulation.random_scenes import random_scene
from sal_ros.simulation.scene import Item
from sal_ros.simulation.separation_training.things import Solid, household
from sal_ros.simulation.stand_in.rendering import cast

CELL, CELLS = 0.005, 400
FAR = 50.0


class _Relief(NamedTuple):
    """A solid's underside and top over a square of cells, infinite where it is not."""

    under: np.ndarray
    over: np.ndarray


def blocks(seed: int) -> list[Solid]:
    """The simulator's own painted shapes, as they stand in one of its random scenes."""
    layout, solids = lay_out(random_scene(seed, most=9), seed), []
    for placed in layout.values():
        if not placed.fixed:
            support = placed
            while not support.fixed and isinstance(support.piece, Item):
                support = layout[support.piece.rests_on]
            position = np.subtract(
                placed.position, (*layout["workbench"].face[:2], support.face[2])
            )
            shown = [part for part in placed.shape.parts if part.seen]
            radius = float(np.linalg.norm(placed.shape.size)) / 2
            solids.append(Solid(shown, radius, euler2mat(0, 0, placed.yaw + 1e-6), position))
    return solids


def heap(rng: np.random.Generator, scale: float) -> list[Solid]:
    heights, solids = np.zeros((CELLS, CELLS)), list[Solid]()
    ways = rng.dirichlet([1.5, 0.8, 0.8])
    for _ in range(rng.integers(3, 13)):
        solid, way = household(rng, scale), rng.choice(["beside", "on", "dropped"], p=ways)
        if solids and isinstance(solids[-1].parts[0].geometry, Lathe) and rng.random() < 0.3:
            solid, way = household(rng, 0.5 * scale), "on"  # Something small, as in a bowl.
        near = solids[-1 if way == "on" else rng.integers(len(solids))] if solids else solid
        spread = rng.choice([0.003, 0.02]) if way == "on" else 0.06
        spot = near.position[:2] + rng.normal(0, spread * scale, 2)
        relief = _relief(solid)
        if way == "dropped" and _landing(heights, relief, spot) > -relief.under.min():
            relief = _toppled(solid, heights, spot, rng)
        if way == "beside" or _landing(heights, relief, spot) > 0.36 * scale:
            step = rng.normal(size=2)
            step *= CELL / np.linalg.norm(step)
            while _landing(heights, relief, spot) > -relief.under.min() and abs(spot).max() < 0.4:
                spot += step
            spot += step * rng.choice([0, 0, 2, 8])
        if abs(spot).max() < 0.38:
            solid.position = np.append(spot, _landing(heights, relief, spot))
            below = _below(heights, relief, spot)
            np.maximum(below, relief.over + solid.position[2], out=below)
            solids.append(solid)
    return solids


def _toppled(
    solid: Solid, heights: np.ndarray, spot: np.ndarray, rng: np.random.Generator
) -> _Relief:
    """Give it the tilt, of a few, that brings its centre lowest."""
    upright, tried = solid.rotation, []
    for _ in range(5):
        solid.rotation = axangle2mat([*rng.normal(size=2), 0], rng.uniform(0.05, 0.8)) @ upright
        tried.append((solid.rotation, _relief(solid)))
    solid.rotation, relief = min(tried, key=lambda pair: _landing(heights, pair[1], spot))
    return relief


def _relief(solid: Solid) -> _Relief:
    reach = int(solid.radius / CELL) + 1
    x, y = (np.mgrid[-reach : reach + 1, -reach : reach + 1] + 0.01) * CELL / FAR
    faces = []
    for side in (-1, 1):
        rays, nearest = np.dstack([x, y, -side + 0 * x]) @ solid.rotation, np.full(x.shape, np.inf)
        for part in solid.parts:
            origin = side * FAR * solid.rotation[2] - part.at
            for distance, _ in cast(origin, rays, part.geometry):
                nearest = np.fmin(nearest, distance)
        faces.append(side * (FAR - nearest))
    return _Relief(*faces)


def _below(heights: np.ndarray, relief: _Relief, spot: np.ndarray) -> np.ndarray:
    side = len(relief.under)
    x, y = (np.rint(spot / CELL).astype(int) + (CELLS - side) // 2).clip(0, CELLS - side)
    return heights[x : x + side, y : y + side]


def _landing(heights: np.ndarray, relief: _Relief, spot: np.ndarray) -> float:
    return float((_below(heights, relief, spot) - relief.under).max())
