"""Take the things whose looks are known out of the clumps, even where no seam shows."""

from collections.abc import Container, Iterator, Sequence
from copy import copy
from dataclasses import replace

import cv2
import numpy as np

from sal_ros.perception.cloud import MIN_AREA, Cloud
from sal_ros.perception.colours import painted
from sal_ros.perception.templates import HALO, SKIN, Fit, Template, judge, place
from sal_ros.perception.view import View

# A fit with less flaw than this is taken before any look is searched for in a crowd.
SNUG = 0.15
# The flaws of a fit that touches nothing found so far, and is placed by its top or by its foot.
BY_TOP, BY_FOOT = 0.02, 0.25


class Site:
    """A clump while it is carved. `floors` are the heights of the surfaces under it."""

    def __init__(self, clump: Cloud, floors: Sequence[float], view: View) -> None:
        self.clump = self.rest = clump
        self.carved: list[tuple[Fit, Cloud]] = []
        self.floors, self._view = floors, view
        self._tried: dict[tuple[Template, float, int], Fit | None] = {}
        self._fits: dict[tuple[Template, bool], list[Fit]] = {}

    def without(self, templates: Container[Template]) -> "Site":
        """A copy in which those templates have not been taken."""
        if all(fit.template not in templates for fit, _ in self.carved):
            site = copy(self)
            site.carved = list(self.carved)
            return site
        site = Site(self.clump, self.floors, self._view)
        site._tried = self._tried
        for fit, _ in self.carved:
            if fit.template not in templates:
                site.take(fit)
        return site

    def fits(self, template: Template, snug: bool) -> list[Fit]:
        if (template, snug) not in self._fits:
            found = self._search(template, snug) if self.rest.area > MIN_AREA / 2 else ()
            self._fits[template, snug] = [fit for fit in found if fit.flaw < SNUG or not snug]
        return self._fits[template, snug]

    def take(self, fit: Fit) -> None:
        """Remove the points in its box, and those of its colour just outside."""
        own = painted(self.rest.tones, fit.template.paint)
        claimed = (
            fit.box.beyond(self.rest.points) < np.where(own, 1.4, 0.6) * SKIN + self._view.noise
        )
        self.carved.append((fit, self.rest[claimed]))
        self.rest = self.rest[~claimed]
        self._fits = {}

    def _search(self, template: Template, snug: bool) -> Iterator[Fit]:
        own = self.rest[painted(self.rest.tones, template.paint)]
        if own.area < MIN_AREA / 2:
            return
        height, taken = template.size[2], [fit.box for fit, _ in self.carved]
        for bottom, flaw in self._bottoms(own, height).items():
            beyond = abs(own.heights - bottom - height / 2) - height / 2
            slab = own[beyond < SKIN]
            if slab.area < MIN_AREA / 2:
                continue
            if snug and (
                np.count_nonzero(beyond < HALO) > 1.12 * len(slab) or not _spans(slab, template)
            ):
                continue
            key = (template, round(bottom, 3), len(slab))
            if key not in self._tried:
                box = place(template, bottom, slab, self._view, taken)
                self._tried[key] = judge(template, box, self.rest, self._view, taken)
            fit = self._tried[key]
            if fit and all(box.contains(fit.box.interior, -SKIN).mean() < 0.1 for box in taken):
                yield replace(fit, flaw=fit.flaw + flaw)

    def _bottoms(self, own: Cloud, height: float) -> dict[float, float]:
        """The heights at which a thing that shows these points might stand, each with its flaw."""
        ordered = np.sort(own.heights)
        stray = min(4, len(own) // 4)
        low, summit = float(ordered[stray]), ordered[ordered > ordered[-1 - stray] - 2 * SKIN]
        high = float(summit[len(summit) // 2])
        taken = [fit.box for fit, _ in self.carved]
        anchors = [
            *self.floors,
            *(box.top for box in taken),
            *(box.bottom - height for box in taken),
        ]
        guesses = [
            (anchor, 0.0)
            for anchor in anchors
            if low + HALO < anchor + height and anchor + HALO < high
        ]
        guesses += [(high - height, BY_TOP), (low, BY_FOOT)]
        ceiling = max([self.rest.heights.max(), *(box.bottom for box in taken)]) + HALO
        bottoms: dict[float, float] = {}
        for guess, flaw in guesses:
            # Nothing is thin enough to lie in a smaller gap over the floor.
            grounded = any(abs(guess - floor) < SKIN for floor in self.floors)
            possible = (
                grounded or guess > min(self.floors) + 2 * HALO
            ) and guess + height < ceiling
            if possible and all(abs(guess - bottom) > 0.004 for bottom in bottoms):
                bottoms[guess] = flaw
        return bottoms


def carve(sites: Sequence[Site], templates: Sequence[Template]) -> None:
    """Fit each template at most once, the least flawed fit first."""
    waiting = list(templates)
    for snug in (True, False):
        while fits := [
            (fit, site)
            for site in sites
            for template in dict.fromkeys(waiting)
            for fit in site.fits(template, snug)
        ]:
            fit, site = min(fits, key=lambda pair: pair[0].flaw)
            site.take(fit)
            waiting.remove(fit.template)


def reseated(site: Site) -> Site:
    """A thing that was placed by a hidden top may have sunk into what was found under it later."""
    boxes = [fit.box for fit, _ in site.carved]
    for fit, _ in site.carved:
        foot = np.array([*fit.box.centre[:2], fit.box.bottom])
        if any(box.contains(foot, -1.5 * SKIN) for box in boxes):
            again = site.without([fit.template])
            carve(
                [again], [each.template for each, _ in site.carved if each.template == fit.template]
            )
            if len(again.carved) == len(site.carved):
                return again
    return site


def _spans(slab: Cloud, template: Template) -> bool:
    """Whether the points spread as those of one such thing would, in plain view and by itself."""
    _, radius = cv2.minEnclosingCircle(np.asarray(1000 * slab.points[:, :2], np.float32))
    across = template.size[0] if template.round else np.hypot(*template.size[:2])
    wide = -HALO * (1 + 4 * template.air) < radius / 1000 - across / 2 < HALO
    return bool(wide and np.ptp(slab.heights) > 0.6 * template.size[2])
