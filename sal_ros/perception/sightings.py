"""The things that one view shows, before they have names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist

import cv2
import numpy as np

from sal_ros.perception.artefacts import FRINGE, MIN_EXTENT, is_fringe, is_ripple, is_smear
from sal_ros.perception.boxes import Box, enclose
from sal_ros.perception.carving import Site, carve, reseated
from sal_ros.perception.cloud import MIN_AREA, Cloud, clumps
from sal_ros.perception.colours import main_colour, painted, tone_of
from sal_ros.perception.markers import Marker, find_markers, painted_over
from sal_ros.perception.rivals import contest
from sal_ros.perception.seams import separate
from sal_ros.perception.templates import Fit, Template
from sal_ros.perception.top_face import TopFace, top_face
from sal_ros.perception.view import RING, View, around
from sal_ros.world.things import Vector


@dataclass(frozen=True, eq=False)
class Sighting:
    box: Box
    rgb: Vector
    pixels: np.ndarray
    air: float
    """The share of its box that the camera sees through."""
    printed: float
    """The share of it that shows other colours than `rgb`."""
    top: TopFace
    template: Template | None = None
    """What it was found by. Without one, its box is measured from its points."""
    marker: int | None = None
    rivals: frozenset[Template] = frozenset()
    """Other looks that it may as well have, for all that the view shows."""


def sight(
    groups: Sequence[Cloud],
    view: View,
    surfaces: Sequence[Box],
    templates: Sequence[Template] = (),
    believed: Sequence[Fit] = (),
) -> list[Sighting]:
    """Carve the known things out of each clump, and cut what is left along its seams.

    What is `believed` decides only between readings that the view supports equally.
    """
    sites, markers = [], []
    for clump in groups:
        if floors := _floors(clump, surfaces):
            for marker in find_markers(clump, view):
                markers.append(marker)
                clump = painted_over(clump, marker)
            sites.append(Site(clump, floors, view))
    carve(sites, templates)
    sites, doubts = contest(list(map(reseated, sites)), templates, view, believed)
    sightings = [
        replace(sighting, rivals=_rivals(sighting.box, doubts))
        for site in sites
        for sighting in _sight_site(site, view, markers)
    ]
    return _grounded([s for s in sightings if not _shard(s, sightings)], surfaces)


def hidden_by(sighting: Sighting, view: View, among: np.ndarray | None = None) -> bool:
    """Whether something nearer, or one `among` a mask's pixels, cuts into its outline."""
    window, own = view.window(sighting.pixels)
    beside = cv2.dilate(np.where(own, view.depth[window], np.float32(0)), RING)
    cutting = view.points[window][..., 2] > sighting.box.bottom + 0.01
    cutting &= view.depth[window] < beside - 0.02
    ring = around(own)
    return bool((cutting if among is None else among[window])[ring].sum() > 0.05 * ring.sum())


def _rivals(box: Box, doubts: Sequence[Fit]) -> frozenset[Template]:
    return frozenset(
        fit.template
        for fit in doubts
        if box.contains(np.array(fit.box.centre)) or fit.box.contains(np.array(box.centre))
    )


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
        if part.area > 2 * MIN_AREA and not is_fringe(part, fitted) and not is_smear(part, view)
    ]
    for part in sorted(parts, key=lambda part: -part.heights.mean()):
        box = _measure(part, view, [sighting.box for sighting in found])
        if max(box.size[:2]) > MIN_EXTENT and not is_ripple(part, box, view, max(site.floors)):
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


def _sighting(
    part: Cloud, box: Box, view: View, markers: Sequence[Marker], template: Template | None = None
) -> Sighting:
    red, green, blue = template.rgb if template else main_colour(part.rgb).tolist()
    worn = (marker.number for marker in markers if np.isin(marker.pixels, part.pixels).mean() > 0.5)
    air = float(view.empty(box.interior).mean())
    printed = float(1 - painted(part.tones, tone_of(np.array([red, green, blue]))).mean())
    top = top_face(box, view)
    return Sighting(
        box, (red, green, blue), part.pixels, air, printed, top, template, next(worn, None)
    )


def _measure(part: Cloud, view: View, others: Sequence[Box]) -> Box:
    """A load or a handle hides the far side, so the near side is mirrored about it if it can be."""
    box = enclose(part.points)
    loads = [o for o in others if -0.008 < o.bottom - box.top < 0.03 and o.gap(box) < 0.003]
    if loads:
        pivot = min(loads, key=lambda load: load.bottom)
        top = pivot.bottom
    else:
        pivot, top = enclose(part.points[part.heights >= box.top - 0.005]), box.top
        if box.round or not 0.003 < dist(pivot.centre[:2], box.centre[:2]) < 0.009:
            return box
    mirrored = part.points * (-1, -1, 1) + (2 * pivot.centre[0], 2 * pivot.centre[1], 0)
    whole = enclose(np.vstack([part.points, mirrored])).between(box.bottom, max(top, box.top))
    hidden = view.empty(whole.interior).mean() <= view.empty(box.interior).mean() + 0.04
    return whole if hidden else box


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
