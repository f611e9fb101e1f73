"""The things that one view shows, before they have names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from sal_ros.messages.perception import Vector
from sal_ros.perception.boxes import Box, enclose
from sal_ros.perception.carving import Site, carve
from sal_ros.perception.cloud import MIN_AREA, Cloud, clumps
from sal_ros.perception.colours import contrast, main_colour, tone_of
from sal_ros.perception.markers import Marker, find_markers, painted_over
from sal_ros.perception.seams import separate
from sal_ros.perception.templates import Template
from sal_ros.perception.top_face import TopFace, top_face
from sal_ros.perception.view import View

# What is left this close to a fitted template is that thing's own fringe.
FRINGE = 0.007
MIN_EXTENT = 0.012
RIPPLE = 0.018
RING = np.ones((7, 7), np.uint8)


@dataclass(frozen=True, eq=False)
class Sighting:
    box: Box
    rgb: Vector
    pixels: np.ndarray
    air: float
    """The share of its box that the camera sees through."""
    top: TopFace
    template: Template | None = None
    """What it was found by. Without one, its box is measured from its points."""
    marker: int | None = None


def sight(
    groups: Sequence[Cloud], view: View, surfaces: Sequence[Box], templates: Sequence[Template] = ()
) -> list[Sighting]:
    """Carve the known things out of each clump, and cut what is left along its seams."""
    sites, markers = [], []
    for clump in groups:
        if floors := _floors(clump, surfaces):
            for marker in find_markers(clump, view):
                markers.append(marker)
                clump = painted_over(clump, marker)
            sites.append(Site(clump, floors, view))
    carve(sites, templates)
    sightings = [sighting for site in sites for sighting in _sight_site(site, view, markers)]
    return _grounded([s for s in sightings if not _shard(s, sightings)], surfaces)


def hidden_by(sighting: Sighting, view: View, among: np.ndarray | None = None) -> bool:
    """Whether something nearer, or one `among` a mask's pixels, cuts into its outline."""
    window, own = view.window(sighting.pixels)
    beside = cv2.dilate(np.where(own, view.depth[window], np.float32(0)), RING)
    ring = (beside > 0) & ~own
    cutting = view.points[window][..., 2] > sighting.box.bottom + 0.01
    cutting &= view.depth[window] < beside - 0.02
    return bool((cutting if among is None else among[window])[ring].mean() > 0.05)


def _ripple(part: Cloud, box: Box, view: View, floor: float) -> bool:
    """Whether it is a swell or a sliver that looks like what is around it: an error in depth."""
    if box.top - floor > RIPPLE and (min(box.size[:2]) > MIN_EXTENT or part.area > 10 * MIN_AREA):
        return False
    window, own = view.window(part.pixels)
    ring = cv2.dilate(own.astype(np.uint8), RING).astype(bool) & ~own
    tones = tone_of(view.frame.rgb[window] / 255)
    return not ring.any() or contrast(tones[own], tones[ring]) < 0.3


def _smear(part: Cloud, view: View) -> bool:
    """Whether it is small and lies along the line of sight, as stereo's errors at edges do."""
    if part.area > 12 * MIN_AREA:
        return False
    sight_line = view.pose.position - part.points.mean(axis=0)
    facing = view.normals(part.pixels) @ (sight_line / np.linalg.norm(sight_line))
    return bool((facing > 0.3).mean() < 0.3)


def _shard(sighting: Sighting, sightings: Sequence[Sighting]) -> bool:
    """Whether it is a scrap of a far larger thing, such as a foot that shows under a bowl's rim."""
    return sighting.template is None and any(
        len(other.pixels) > 25 * len(sighting.pixels)
        and other.box.contains(np.array(sighting.box.centre), FRINGE)
        for other in sightings
    )


def _sight_site(site: Site, view: View, markers: Sequence[Marker]) -> list[Sighting]:
    found = [_sighting(own, fit.box, view, markers, fit.template) for fit, own in site.carved]
    fitted = [sighting.box for sighting in found]
    parts = [
        part
        for group in clumps(site.rest)
        for part in separate(group, view, fitted)
        if part.area > 2 * MIN_AREA and not _fringe(part, fitted) and not _smear(part, view)
    ]
    for part in sorted(parts, key=lambda part: -part.heights.mean()):
        box = _measure(part, view, [sighting.box for sighting in found])
        if max(box.size[:2]) > MIN_EXTENT and not _ripple(part, box, view, max(site.floors)):
            found.append(_sighting(part, box, view, markers))
    return found


def _floors(clump: Cloud, surfaces: Sequence[Box]) -> list[float]:
    """The heights of the surfaces that lie directly under a fair part of it."""
    floors, uncovered = [], np.ones(len(clump), bool)
    for surface in sorted(surfaces, key=lambda surface: -surface.bottom):
        over = uncovered & (surface.outside(clump.points) < 0) & (clump.heights > surface.bottom)
        uncovered &= ~over
        if over.mean() > 0.2:
            floors.append(surface.bottom)
    return floors


def _fringe(part: Cloud, fitted: Sequence[Box]) -> bool:
    clear = np.ones(len(part), bool)
    for box in fitted:
        clear &= ~box.contains(part.points, FRINGE)
    return bool(clear.mean() < 0.2 or part.areas[clear].sum() < MIN_AREA / 2)


def _sighting(
    part: Cloud, box: Box, view: View, markers: Sequence[Marker], template: Template | None = None
) -> Sighting:
    red, green, blue = template.rgb if template else main_colour(part.rgb).tolist()
    worn = (marker.number for marker in markers if np.isin(marker.pixels, part.pixels).mean() > 0.5)
    air = float(view.empty(box.interior).mean())
    top = top_face(box, view)
    return Sighting(box, (red, green, blue), part.pixels, air, top, template, next(worn, None))


def _measure(part: Cloud, view: View, others: Sequence[Box]) -> Box:
    """Under a load only the near walls show, so the far ones are mirrored about the load."""
    box = enclose(part.points)
    loads = [other for other in others if -0.008 < other.bottom - box.top < 0.03]
    for load in sorted(loads, key=lambda load: load.bottom):
        if load.gap(box) < 0.003:
            mirrored = part.points * (-1, -1, 1) + (2 * load.centre[0], 2 * load.centre[1], 0)
            whole = enclose(np.vstack([part.points, mirrored])).between(box.bottom, load.bottom)
            if view.empty(whole.interior).mean() <= view.empty(box.interior).mean() + 0.04:
                return whole
    return box


def _grounded(sightings: Sequence[Sighting], surfaces: Sequence[Box]) -> list[Sighting]:
    """Measured boxes reach down to what bears them, since a thing's foot is seldom seen."""
    done: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda sighting: sighting.box.bottom):
        box = sighting.box
        if sighting.template is None:
            centre = np.array(box.centre)
            tops = [other.box.top for other in done if other.box.outside(centre) < 0]
            tops += [s.bottom for s in surfaces if s.outside(centre) < 0.02 and s.bottom < box.top]
            level = max(tops, default=box.bottom)
            if level < min(box.bottom + 0.01, box.top):
                box = box.between(level, box.top)
        done.append(replace(sighting, box=box))
    return done
