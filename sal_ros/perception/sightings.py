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
from sal_ros.perception.relations import is_propped
from sal_ros.perception.rivals import contest
from sal_ros.perception.separation import separate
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
    inside: Vector | None = None
    """As a Thing has it, if it is a container."""

    @property
    def room(self) -> Box | None:
        return self.box.room(self.inside) if self.inside else None


def sight(
    groups: Sequence[Cloud],
    view: View,
    surfaces: Sequence[Box],
    templates: Sequence[Template] = (),
    believed: Sequence[Fit] = (),
    kept: Sequence[Sighting] = (),
) -> list[Sighting]:
    """Carve the known things out of each clump, and separate all that is left.

    What is `believed` decides only between readings that the view supports equally. What is `kept`
    from an earlier view is in no clump, and is among those returned.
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
    found = [
        _sighting(own, fit.box, view, markers, fit.template)
        for site in sites
        for fit, own in site.carved
    ]
    found += _strangers(sites, view, markers, [s.box for s in found], [s.box for s in kept])
    found += kept
    sightings = [replace(sighting, rivals=_rivals(sighting.box, doubts)) for sighting in found]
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


def _strangers(
    sites: Sequence[Site],
    view: View,
    markers: Sequence[Marker],
    fitted: Sequence[Box],
    kept: Sequence[Box],
) -> list[Sighting]:
    """What no template accounts for. A thing that is partly hidden may lie in two clumps."""
    floors, rests = np.zeros(view.depth.size, np.float32), []
    for site in sites:
        rest = site.rest
        for group in clumps(rest) if site.carved else [rest]:
            if not is_fringe(group, [fit.box for fit, _ in site.carved]):
                floors[group.pixels] = min(site.floors)
                rests.append(group)
    if not rests:
        return []
    cloud, found = Cloud.joined(rests), list[Sighting]()
    parts = separate(cloud, floors[cloud.pixels], view)
    for part in sorted(parts, key=lambda part: -part.heights.mean()):
        if part.area > 2 * MIN_AREA and not is_fringe(part, fitted) and not is_smear(part, view):
            box = _measure(part, view, [*fitted, *kept, *(sighting.box for sighting in found)])
            floor = float(floors[part.pixels].max())
            if max(box.size[:2]) > MIN_EXTENT and not is_ripple(part, box, view, floor):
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
    loads = [other for other in others if _bears(box, other, view)]
    if loads:
        pivot = min(loads, key=lambda load: load.bottom)
        top = pivot.bottom
        if pivot.overlap(box) > 0.5 and not _seen_between(box, pivot, view):
            box = box.between(box.bottom, max(top, box.top))
    else:
        pivot, top = enclose(part.points[part.heights >= box.top - 0.005]), box.top
        if box.round or not 0.003 < dist(pivot.centre[:2], box.centre[:2]) < 0.009:
            return box
    mirrored = part.points * (-1, -1, 1) + (2 * pivot.centre[0], 2 * pivot.centre[1], 0)
    whole = enclose(np.vstack([part.points, mirrored])).between(box.bottom, max(top, box.top))
    hidden = view.empty(whole.interior).mean() <= view.empty(box.interior).mean() + 0.04
    return whole if hidden else box


def _bears(box: Box, load: Box, view: View) -> bool:
    """Whether the load begins at its top, or hangs over it and hides all that is between."""
    rise = load.bottom - box.top
    if rise < -0.008 or load.gap(box) > 0.003:
        return False
    return rise < 0.03 or (load.overlap(box) > 0.5 and not _seen_between(box, load, view))


def _seen_between(box: Box, load: Box, view: View) -> bool:
    return bool(view.empty(box.between(box.top, load.bottom).interior).mean() > 0.1)


def _grounded(sightings: Sequence[Sighting], surfaces: Sequence[Box]) -> list[Sighting]:
    """Measured boxes reach down to what bears them, since a thing's foot is seldom seen."""
    done: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda sighting: sighting.box.bottom):
        box = sighting.box
        if sighting.template is None:
            centre = np.array(box.centre)
            tops = [
                other.box.top
                for other in done
                if other.box.outside(centre) < 0 or is_propped(box, other.box)
            ]
            tops += [s.bottom for s in surfaces if s.outside(centre) < 0.02 and s.bottom < box.top]
            level = max(tops, default=box.bottom)
            if level < min(box.bottom + 0.01, box.top):
                box = box.between(level, box.top)
        done.append(replace(sighting, box=box))
    return done
