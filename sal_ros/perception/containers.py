"""Trays and bowls: a thin level rim of one paint, with room inside it.

They are taken out of the clumps first. What is left in one then stands on its floor, as in a bin.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from sal_ros.perception.boxes import Box, enclose
from sal_ros.perception.cloud import Cloud, clumps
from sal_ros.perception.colours import main_colour, painted, tone_of
from sal_ros.perception.sightings import Sighting
from sal_ros.perception.top_face import TopFace
from sal_ros.perception.view import View

# All are metres.
NARROWEST, SHALLOWEST = 0.09, 0.015
"""A cup is narrower, and bears things on its rim. A plate is shallower."""
WALL = 0.01
"""The least that is allowed for a wall, and the most that a rim may be wide."""
LEVEL, STEP = 0.003, 0.004
SECTORS = 24
SEEN, GLIMPSED = 0.7, 0.25
"""The shares of a rim that must show for it to be found, and to be believed still there."""


def containers(
    groups: Sequence[Cloud], view: View, surfaces: Sequence[Box], believed: Sequence[Sighting]
) -> tuple[list[Sighting], list[Cloud]]:
    """Those in the clumps, and the clumps that are left. One that is `believed` may be hidden."""
    found, rest, waiting = list[Sighting](), list[Cloud](), list(groups)
    while waiting:
        clump = waiting.pop(0)
        floors = [*surfaces, *(it.room for it in found if it.room)]
        seen = _measured(clump, view, floors) or _recalled(clump, view, believed, found)
        if seen:
            found.append(seen)
            waiting += clumps(clump[~np.isin(clump.pixels, seen.pixels)])
        else:
            rest.append(clump)
    # A rim that something hides in two places falls into several clumps.
    for at, seen in enumerate(found):
        if pieces := [it.pixels for it in rest if _shell(it, seen, view).mean() > 0.8]:
            found[at] = replace(seen, pixels=np.sort(np.concatenate([seen.pixels, *pieces])))
            rest = [it for it in rest if not any(it.pixels is piece for piece in pieces)]
    return found, rest


def _measured(clump: Cloud, view: View, floors: Sequence[Box]) -> Sighting | None:
    if np.ptp(clump.points[:, :2], axis=0).min() < NARROWEST - STEP:
        return None
    for rim, rgb in _rims(clump):
        box = enclose(rim.points)
        under = [it.bottom for it in floors if it.outside(np.array(box.centre)) < 0]
        foot = max((it for it in under if it < box.top), default=box.top)
        box = box.between(foot, box.top)
        wide = min(box.size[:2]) > NARROWEST and box.size[2] > SHALLOWEST
        if wide and _is_ringed(box, rim, view, SEEN) and (inside := _inside(box, view)):
            air = float(view.empty(box.interior).mean())
            top = TopFace(hole=round(min(box.size[:2]) - 2 * WALL, 3))
            red, green, blue = rgb.tolist()
            seen = Sighting(box, (red, green, blue), rim.pixels, air, 0.0, top, inside=inside)
            return replace(seen, pixels=clump.pixels[_shell(clump, seen, view)])
    return None


def _recalled(
    clump: Cloud, view: View, believed: Sequence[Sighting], found: Sequence[Sighting]
) -> Sighting | None:
    for seen in believed:
        box = seen.box
        if not any(it.box.overlap(box) > 0.5 and abs(it.box.top - box.top) < WALL for it in found):
            own = painted(clump.tones, tone_of(np.array(seen.rgb)))
            rim = clump[own & (abs(clump.heights - box.top) < LEVEL)]
            if _is_ringed(box, rim, view, GLIMPSED):
                return replace(seen, pixels=clump.pixels[_shell(clump, seen, view)])
    return None


def _rims(clump: Cloud) -> Iterator[tuple[Cloud, np.ndarray]]:
    """The points at each of the commonest heights round its outline, and their paint."""
    tops, where = clump.plan()
    covered = cv2.dilate(np.isfinite(tops).view(np.uint8), np.ones((2, 2), np.uint8))
    outlines, _ = cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    columns, rows = max(outlines, key=len)[:, 0].T
    heights = cv2.dilate(tops, np.ones((5, 5), np.uint8))[rows, columns]
    band = cv2.drawContours(np.zeros_like(covered), outlines, -1, (1,), 4)[where] > 0
    for _ in range(2):
        alike = abs(heights[:, None] - heights[::4]) < LEVEL
        commonest = alike[:, alike.sum(axis=0).argmax()] if alike.size else np.zeros(0, bool)
        if commonest.sum() * clump.cell < NARROWEST:
            return
        level = abs(clump.heights - np.median(heights[commonest]) + LEVEL / 3) < LEVEL
        if (level & band).any():
            rgb = main_colour(clump.rgb[level & band])
            yield clump[level & painted(clump.tones, tone_of(rgb))], rgb
        heights = heights[~commonest]


def _is_ringed(box: Box, rim: Cloud, view: View, share: float) -> bool:
    """Whether that share of its rim shows, and the camera sees through next to none of the rest."""
    on = rim.points[abs(box.outside(rim.points) + WALL / 3) < WALL / 2]
    bearings = np.angle((on[:, :2] - box.centre[:2]) @ (1, 1j), deg=True) % 360
    if len(np.unique(bearings // (360 / SECTORS))) < share * SECTORS:
        return False
    return bool(view.empty(_ring(box, LEVEL, box.top - LEVEL)).mean() < 0.2)


def _inside(box: Box, view: View) -> tuple[float, float, float] | None:
    """The length, width and depth of the room in it, if it is open and has any."""
    if view.empty(_ring(box, 1.6 * WALL, box.top - LEVEL)).mean() < 0.3:
        return None
    profile = _profile(box, view)
    if (depth := box.top - float(profile[-1])) < SHALLOWEST:
        return None
    wall = max(STEP * int(np.argmax(profile < box.top - 0.7 * depth)), WALL)
    length, width = (round(side - 2 * wall, 3) for side in box.size[:2])
    return (length, width, round(depth, 3))


def _profile(box: Box, view: View) -> np.ndarray:
    """The height of its inner face at each STEP in from its edge, by the half that faces the eye.

    It only ever falls, since what rises again lies in it.
    """
    columns, rows, _ = view.project(np.vstack([_ring(box, 0.0, z) for z in (box.bottom, box.top)]))
    spans = (slice(max(int(it.min()), 0), max(int(it.max()), 0) + 1) for it in (rows, columns))
    points = view.points[tuple(spans)].reshape(-1, 3)
    away = (points[:, :2] - box.centre[:2]) @ (box.centre[:2] - view.pose.position[:2]) > 0
    points = points[away & (box.outside(points) < 0) & (points[:, 2] > box.bottom - WALL)]
    steps = (-box.outside(points) // STEP).astype(int)
    profile = np.full(int(min(box.size[:2]) / 2 / STEP), box.top)
    for step in range(1, len(profile)):
        if len(heights := points[steps == step, 2]) > 5:
            profile[step] = np.percentile(heights, 25)
    return np.minimum.accumulate(profile).clip(box.bottom)


def _shell(clump: Cloud, seen: Sighting, view: View) -> np.ndarray:
    """Which of the points show its wall or its floor."""
    assert seen.room
    box, slack = seen.box, LEVEL + view.noise
    profile, inset = _profile(box, view).clip(max=box.top), -box.outside(clump.points)
    insets = STEP * np.arange(len(profile))
    # Where its floor is hidden, that is still as deep as it was.
    profile[insets >= (box.size[0] - seen.room.size[0]) / 2] = seen.room.bottom
    own = painted(clump.tones, tone_of(np.array(seen.rgb)))
    near = np.where(own, 2 * slack, slack / 2)
    face = np.interp(inset - 1.5 * STEP - near, insets, profile)
    return np.asarray((inset > -near) & (clump.heights < face + near))


def _ring(box: Box, inset: float, height: float) -> np.ndarray:
    """Points all round it, so far in from its edge."""
    turns = np.exp(2j * np.pi * np.arange(2 * SECTORS) / (2 * SECTORS))
    unit = turns / (2 if box.round else 2 * np.maximum(abs(turns.real), abs(turns.imag)))
    inner = replace(box, size=(box.size[0] - 2 * inset, box.size[1] - 2 * inset, 0.0))
    return np.column_stack([inner.place(unit), np.full(len(unit), height)])
