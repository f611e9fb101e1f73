"""Cut a clump of things that nobody has seen before, along the seams between them.

Shape proposes a seam and colour confirms a faint one, so labels, lids and handles stay on. Each
kind of seam yields, for every cut that it finds, which points lie on one side.
"""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np
from scipy import ndimage

from sal_ros.perception.boxes import Box, enclose
from sal_ros.perception.cloud import MIN_AREA, Cloud
from sal_ros.perception.colours import contrast, main_colour, painted, tone_of
from sal_ros.perception.view import View

# A part that is narrower or lower than this is a cap or a handle rather than a thing.
LEAST = 0.02
STEP = 0.005
# A summit that stands this far above the pass to another needs little contrast to be a thing.
PROMINENCE = 0.03
FAINT, CLEAR = 0.25, 0.55
PLAIN = 0.93


def separate(clump: Cloud, view: View) -> list[Cloud]:
    """One cloud for each thing in the clump."""
    if clump.area > 2 * MIN_AREA:
        for seams in (_flush, _valleys, _necks, _ledges):
            for side in seams(clump, view):
                if _substantial(clump[side]) and _substantial(clump[~side]):
                    return [*separate(clump[side], view), *separate(clump[~side], view)]
    return [clump]


def _flush(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Between two solid blocks, each of one paint throughout. A band or a print is no block."""
    blocks = [block for patch in _patches(clump, view) if (block := _block(patch, clump, view))]
    for one, other in combinations(blocks, 2):
        rise = max(one.bottom - other.top, other.bottom - one.top)
        if one.gap(other) < LEAST and rise < LEAST and not one.contains(other.interior).any():
            yield one.contains(clump.points, 0.002) & ~other.contains(clump.points) | (
                one.contains(clump.points, STEP) & ~other.contains(clump.points, STEP)
            )


def _patches(clump: Cloud, view: View) -> Iterator[Cloud]:
    """The regions of the picture that show each of the commonest paints."""
    rest = clump
    for _ in range(6):
        if rest.area < MIN_AREA:
            return
        own = painted(rest.tones, tone_of(main_colour(rest.rgb)))
        if own.sum() == len(clump) or not own.any():
            return
        _, mask = view.window(rest.pixels[own])
        labels = cv2.connectedComponents(mask.astype(np.uint8))[1][mask]
        for label in np.flatnonzero(np.bincount(labels, rest.areas[own]) > MIN_AREA):
            yield rest[own][labels == label]
        rest = rest[~own]


def _block(patch: Cloud, clump: Cloud, view: View) -> Box | None:
    box = enclose(patch.points)
    width = max(box.size[:2])
    if width < LEAST or box.size[2] < max(0.7 * LEAST, 0.28 * width) or not _solid(box, view):
        return None
    core = box.between(box.bottom + STEP, box.top - 0.002).contains(clump.points, 0.002)
    own = np.isin(clump.pixels[core], patch.pixels)
    return box if len(own) and own.mean() > PLAIN else None


def _valleys(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Between summits that join only low down: a tube in a bowl, or two bottles side by side."""
    tops, where = clump.plan(firm=True)
    for level in np.arange(clump.heights.min(), clump.heights.max() - LEAST / 2, STEP):
        labels = cv2.connectedComponents((tops > level).astype(np.uint8))[1]
        summit = labels[where] * (clump.heights > level)
        areas = np.bincount(summit, clump.areas)[1:]
        large = 1 + np.argsort(-areas)[: np.count_nonzero(areas > 2 * MIN_AREA)]
        for label in large[1:]:
            own, others = clump[summit == label], clump[np.isin(summit, large) & (summit != label)]
            rise = min(np.percentile(part.heights, 97) for part in (own, others)) - level
            needed = FAINT if rise > PROMINENCE else CLEAR
            if rise > LEAST / 2 and contrast(own.tones, others.tones) > needed:
                yield _nearer(labels == label, np.isin(labels, large) & (labels != label))[where]


def _necks(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Where the footprint narrows, as it does between round things that touch."""
    tops, where = clump.plan(firm=True)
    footprint = ndimage.binary_fill_holes(ndimage.binary_closing(np.isfinite(tops)))
    inset = ndimage.distance_transform_edt(footprint)
    for radius in np.arange(1, 0.8 * inset.max()):
        count, labels = cv2.connectedComponents((inset > radius).astype(np.uint8))
        if count < 3:
            continue
        radii = ndimage.maximum(inset, labels, range(1, count))
        first, second = np.argsort(-radii)[:2]
        if radii[second] > max(radius / 0.8, LEAST / 2 / clump.cell):
            side = _nearer(labels == first + 1, labels == second + 1)[where]
            if _distinct(clump[side], clump[~side], view):
                yield side


def _ledges(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Where something rises from a flat top: a can on a tin, or a tall thing behind a low one."""
    tops, where = clump.plan()
    heights = clump.heights
    foot, summit = np.percentile(heights, [1, 98])
    exposed = clump[cv2.dilate(tops, np.ones((3, 3), np.uint8))[where] - heights < 1.5 * STEP]
    levels = np.arange(foot + LEAST / 2, summit - LEAST, STEP / 2)
    areas = [exposed.areas[abs(exposed.heights - level) < STEP].sum() for level in levels]
    if max(areas, default=0) < MIN_AREA:
        return
    level = np.median(exposed.heights[abs(exposed.heights - levels[np.argmax(areas)]) < STEP])
    upper = heights > level + STEP
    if summit - level < 0.4 * (level - foot) or not _upright(clump[upper], level):
        return
    # If the tall thing's colours go on below the ledge, it stands beside the low one, not on it.
    column = tops[where] > level + 2 * STEP
    under = clump[column & (heights < level - STEP)]
    beside = under.area > MIN_AREA / 2 and contrast(under.tones, clump[upper].tones) < min(
        FAINT, contrast(under.tones, clump[~column].tones)
    )
    side = column if beside else upper
    if _distinct(clump[side], clump[~side], view):
        yield side


def _upright(part: Cloud, level: float) -> bool:
    """Whether it keeps its girth all the way up, unlike a bottle's shoulder or a drill's grip."""
    middle = (level + part.heights.max()) / 2
    halves = [part.points[part.heights > middle], part.points[part.heights <= middle]]
    if min(map(len, halves)) < 10:
        return False
    girths = [
        cv2.minEnclosingCircle(np.asarray(1000 * half[:, :2], np.float32))[1] for half in halves
    ]
    return min(girths) > 0.7 * max(girths)


def _distinct(one: Cloud, other: Cloud, view: View) -> bool:
    """Whether they differ in colour or, failing that, each is a solid of its own."""
    if not (_substantial(one) and _substantial(other)):
        return False
    if contrast(one.tones, other.tones) > CLEAR:
        return True
    boxes = [enclose(part.points) for part in (one, other)]
    return all(
        min(box.size[:2]) > 1.2 * LEAST and view.empty(box.interior).mean() < 0.03 for box in boxes
    )


def _solid(box: Box, view: View) -> bool:
    return bool(view.empty(box.interior).mean() < (0.35 if box.round else 0.12))


def _substantial(part: Cloud) -> bool:
    return part.area > MIN_AREA and np.hypot(*np.ptp(part.points[:, :2], axis=0)) > LEAST


def _nearer(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The cells that are nearer to one region than to the other."""
    return ndimage.distance_transform_edt(~one) < ndimage.distance_transform_edt(~other)
