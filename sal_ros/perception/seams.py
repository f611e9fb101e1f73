"""Cut a clump of things that nobody has seen before, along the seams between them.

Shape proposes a seam and colour confirms a faint one, so labels, lids and handles stay on. Each
kind of seam yields, for every cut that it finds, which points lie on one side.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

import cv2
import numpy as np

from sal_ros.perception.boxes import Box, enclose
from sal_ros.perception.cloud import LEAST, MIN_AREA, Cloud
from sal_ros.perception.colours import CLEAR, FAINT, STARK, contrast, main_colour, painted, tone_of
from sal_ros.perception.plain_blocks import SQUAT, plain_blocks
from sal_ros.perception.view import View

STEP = 0.005
# A summit that stands this far above the pass to another needs little contrast to be a thing.
PROMINENCE = 0.03
# A top that is lower than this share of what it stands on is its lid or its neck.
LID = 0.5
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def separate(clump: Cloud, view: View, removed: Sequence[Box] = ()) -> list[Cloud]:
    """One cloud for each thing in the clump, out of which the `removed` things were taken."""
    for box in removed:
        above = clump.heights > box.centre[2]
        level = abs(clump.heights - box.centre[2]) < box.size[2] / 4
        parted = 0 < above.mean() < 1 and level.mean() < 0.03
        if parted and box.outside(clump.points[above].mean(axis=0)) < STEP:
            return [*separate(clump[above], view, removed), *separate(clump[~above], view, removed)]
    if clump.area > 4 * MIN_AREA:
        for seams in (_flush, _contents, _valleys, _necks, _ledges):
            for side in seams(clump, view):
                one, other = clump[side], clump[~side]
                if _substantial(one, clump) and _substantial(other, clump):
                    return [*separate(one, view), *separate(other, view, [enclose(one.points)])]
    return [clump]


def _flush(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Around a plain block that meets another, or meets anything else out of line with itself."""
    blocks = plain_blocks(clump, view)
    for one, other in permutations(blocks, 2):
        rise = max(one.bottom - other.top, other.bottom - one.top)
        if one.gap(other) < LEAST and rise < LEAST and not one.contains(other.interior).any():
            yield one.beyond(clump.points) < np.minimum(other.beyond(clump.points), STEP)
    for block in blocks:
        side = block.contains(clump.points, STEP / 2)
        own, rest = clump[side], clump[~side]
        label = min(block.size[:2]) < LEAST / 2
        if label or not _substantial(rest, clump) or view.empty(block.interior).mean() > 0.03:
            continue
        in_line = np.percentile(abs(block.outside(rest.points)), 60) < 0.003
        lid = block.size[2] < LID * (block.bottom - rest.heights.min())
        reach = np.percentile(rest.heights, [3, 97])
        beside = np.median(block.outside(rest.points)) > LEAST / 2
        tall = reach[1] - (min(block.bottom, reach[0]) if beside else reach[0]) > LEAST
        if tall and not in_line and not lid and contrast(own.tones, rest.tones) > CLEAR:
            yield side


def _valleys(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Between summits that join only low down, as two bottles side by side do."""
    tops, where = clump.plan(firm=True)
    least = max(2 * MIN_AREA, 0.03 * clump.area)
    for level in np.arange(clump.heights.min(), clump.heights.max() - LEAST / 2, STEP):
        labels = cv2.connectedComponents((tops > level).astype(np.uint8))[1]
        summit = labels[where] * (clump.heights > level)
        areas = np.bincount(summit, clump.areas)[1:]
        large = 1 + np.argsort(-areas)[: np.count_nonzero(areas > least)]
        for label in large[1:]:
            own, others = clump[summit == label], clump[np.isin(summit, large) & (summit != label)]
            rise = min(np.percentile(part.heights, 97) for part in (own, others)) - level
            if rise > LEAST / 2 and (differ := contrast(own.tones, others.tones)) > FAINT:
                side = _nearer(labels == label, np.isin(labels, large) & (labels != label))[where]
                even = 0.15 < side.mean() < 0.85
                if (even and rise > PROMINENCE) or differ > (CLEAR if even else STARK):
                    yield side


def _contents(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Around what stands in a plain bowl or cup, and rises from the hollow about it."""
    box = enclose(clump.points)
    inner = box.outside(clump.points) < -0.15 * min(box.size[:2])
    if min(box.size[:2]) < 2.5 * LEAST or inner.all():
        return
    vessel = painted(clump.tones, tone_of(main_colour(clump.rgb[~inner])))
    held = inner & ~vessel
    if vessel[~inner].mean() < 0.6 or clump.areas[held].sum() < 0.1 * clump.area:
        return
    tops, where = clump.plan()
    top = np.percentile(clump.heights[held], 80)
    summit = np.zeros(tops.shape, bool)
    summit[where[0][held], where[1][held]] = tops[where][held] > top - 2 * STEP
    distance = _distance(summit)
    moat = (distance > 1.5) & (distance < 4.5) & np.isfinite(tops)
    brim = min(top, np.percentile(clump.heights[~inner], 80) + STEP)
    if moat.any() and np.median(tops[moat]) < brim - LEAST and vessel[moat[where]].mean() > 0.5:
        yield held & (distance < 4.5)[where]


def _necks(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Where the footprint narrows, as it does between round things that touch."""
    tops, where = clump.plan()
    covered = cv2.morphologyEx(np.isfinite(tops).astype(np.uint8), cv2.MORPH_CLOSE, CROSS)
    # The inside of a bowl counts as footprint, even where its rim is broken.
    mended = cv2.dilate(covered, CROSS, iterations=2)
    hollows = cv2.dilate((~_outside(mended) & (mended == 0)).astype(np.uint8), CROSS, iterations=2)
    inset = _distance(_outside(covered + hollows))
    for radius in np.arange(1, 0.8 * inset.max()):
        count, labels = cv2.connectedComponents((inset > radius).astype(np.uint8))
        if count < 3:
            continue
        radii = np.array([inset[labels == label].max() for label in range(1, count)])
        first, second = np.argsort(-radii)[:2]
        if radii[second] > max(radius / 0.8, LEAST / 2 / clump.cell):
            side = _nearer(labels == first + 1, labels == second + 1)[where]
            pinched = radius < 0.6 * radii[second] and radii[second] > 0.8 * LEAST / clump.cell
            one, other = clump[side], clump[~side]
            if contrast(one.tones, other.tones) > CLEAR or (
                pinched and _compact(one) and _compact(other)
            ):
                yield side


def _ledges(clump: Cloud, view: View) -> Iterator[np.ndarray]:
    """Where something rises from a flat top: a can on a tin, or a tall thing behind a low one."""
    tops, where = clump.plan()
    heights = clump.heights
    foot, summit = np.percentile(heights, [1, 98])
    exposed = clump[cv2.dilate(tops, np.ones((3, 3), np.uint8))[where] - heights < 1.5 * STEP]
    levels = np.arange(foot + LEAST / 2, summit - LEAST, STEP / 2)
    areas = [exposed.areas[abs(exposed.heights - level) < STEP].sum() for level in levels]
    if max(areas, default=0) < max(MIN_AREA, 0.4 * exposed[exposed.heights < summit - LEAST].area):
        return
    level = np.median(exposed.heights[abs(exposed.heights - levels[np.argmax(areas)]) < STEP])
    upper = heights > level + STEP
    if summit - level < LID * (level - foot) or not _upright(clump[upper], level):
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
    """Whether it is tall and keeps its girth, unlike a bottle's shoulder or a drill's back."""
    middle = (level + part.heights.max()) / 2
    halves = [part.points[part.heights > middle], part.points[part.heights <= middle]]
    if min(map(len, halves)) < 10:
        return False
    girths = [
        cv2.minEnclosingCircle(np.asarray(1000 * half[:, :2], np.float32))[1] for half in halves
    ]
    return min(girths) > 0.7 * max(girths) and 1000 * (middle - level) > SQUAT * max(girths)


def _distinct(one: Cloud, other: Cloud, view: View) -> bool:
    """Whether they differ in colour or, failing that, each is a solid of its own."""
    if min(one.area, other.area) < 2 * MIN_AREA:
        return False
    if contrast(one.tones, other.tones) > FAINT:
        return True
    return all(
        min(box.size[:2]) > 1.2 * LEAST and view.empty(box.interior).mean() < 0.03
        for box in (enclose(one.points), enclose(other.points))
    )


def _compact(part: Cloud) -> bool:
    """Whether its footprint is about as broad as it is long, unlike half of a bowl."""
    size = enclose(part.points).size[:2] if len(part) else (0, 1)
    return max(size) < 1.6 * min(size)


def _substantial(part: Cloud, whole: Cloud) -> bool:
    large = part.area > max(2 * MIN_AREA, 0.05 * whole.area)
    return large and np.hypot(*np.ptp(part.points[:, :2], axis=0)) > LEAST


def _nearer(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The cells that are nearer to one region than to the other."""
    return _distance(one) < _distance(other)


def _distance(region: np.ndarray) -> np.ndarray:
    """From each cell to the region, in cells."""
    return cv2.distanceTransform((~region).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)


def _outside(covered: np.ndarray) -> np.ndarray:
    """The bare cells that are not enclosed. A plan's corner is always one of them."""
    labels = cv2.connectedComponents((covered == 0).astype(np.uint8), connectivity=4)[1]
    return labels == labels[0, 0]
