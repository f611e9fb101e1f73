"""Looks of one colour and nearly one size, which carving may have put in each other's places.

Each such fit is barred in turn, and the rivals are carved anew. These readings are compared as
wholes, pixel by pixel. Where another is as good as the best, the view does not say which is which.
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from sal_ros.perception.artefacts import is_fringe
from sal_ros.perception.boxes import enclose
from sal_ros.perception.carving import Site, carve
from sal_ros.perception.cloud import MIN_AREA, clumps
from sal_ros.perception.colours import painted
from sal_ros.perception.templates import HALO, SKIN, Fit, Template, judge
from sal_ros.perception.view import View

# Footprints that differ by more than this, in metres, are not mistaken for each other.
SIMILAR = 0.012
# The area of contradicted pixels, in square metres, that counts as one unit of flaw.
STRAIN = 0.002
# A reading must win by this much flaw, and by this share of its own, to be believed.
MARGIN, MARGIN_SHARE = 0.04, 0.05
# A look does not move to a place that shows so much less of its paint.
STAINED = 0.15
# What a reading gains by finding one more known thing, where another leaves a stranger.
FOUND = 0.2

Reading = list[Site]


def contest(
    sites: Reading, templates: Sequence[Template], view: View, believed: Collection[Fit] = ()
) -> tuple[Reading, list[Fit]]:
    """The best reading of carved sites, and the fits of any that are as good.

    Of equally good readings, the one that agrees most with what is `believed` is chosen.
    """
    doubts: list[Fit] = []
    settled: set[Template] = set()
    for template in [fit.template for fit in _fits(sites, templates)]:
        if template in settled:
            continue
        rivals = [other for other in templates if _alike(template, other)]
        settled.update(rivals)
        if others := list(_other_readings(sites, rivals)):
            good = _as_good_as_the_best([sites, *others], rivals, view)
            sites = max(good, key=lambda reading: _expected(_fits(reading, rivals), believed))
            fits = [fit for reading in good for fit in _fits(reading, rivals)]
            doubts += [fit for fit in fits if not _agreement([fit], _fits(sites, rivals))]
    return sites, doubts


def _alike(one: Template, other: Template) -> bool:
    apart = abs(np.sort(one.size[:2]) - np.sort(other.size[:2])).max()
    return bool(
        apart < SIMILAR and (painted(one.paint, other.paint) or painted(other.paint, one.paint))
    )


def _fits(sites: Reading, among: Collection[Template]) -> list[Fit]:
    return [fit for site in sites for fit, _ in site.carved if fit.template in among]


def _agreement(fits: Collection[Fit], others: Collection[Fit]) -> int:
    return sum(any(map(fit.repeats, others)) for fit in fits)


def _expected(fits: Collection[Fit], believed: Collection[Fit]) -> int:
    return sum(
        fit.template == belief.template and bool(belief.box.contains(np.array(fit.box.centre)))
        for fit in fits
        for belief in believed
    )


def _other_readings(sites: Reading, rivals: Sequence[Template]) -> Iterator[Reading]:
    """Those that find as many things, with one of the fits elsewhere or left out."""
    paint, fits = rivals[0].paint, _fits(sites, rivals)
    left = (site.rest.areas[painted(site.rest.tones, paint)].sum() for site in sites)
    if len(set(rivals)) == 1 and max(left) < 2 * MIN_AREA:
        return
    bare = [site.without(rivals) for site in sites]
    found = [fits]
    purities = [_purity(fit, site) for site in sites for fit in _fits([site], rivals)]
    for barred, purity in zip(fits, purities, strict=True):
        reading, waiting = [site.without(()) for site in bare], list(rivals)
        waiting.remove(barred.template)
        elsewhere = [
            (fit, site)
            for site in reading
            for fit in site.fits(barred.template, snug=False)
            if not any(map(fit.repeats, fits)) and _purity(fit, site) > purity - STAINED
        ]
        if elsewhere:
            fit, site = min(elsewhere, key=lambda pair: pair[0].flaw)
            site.take(fit)
        elif not waiting:
            continue
        carve(reading, waiting)
        new = _fits(reading, rivals)
        if len(new) >= len(fits) and all(_agreement(new, old) < len(new) for old in found):
            found.append(new)
            yield reading


def _as_good_as_the_best(
    readings: Sequence[Reading], rivals: Sequence[Template], view: View
) -> list[Reading]:
    """The best comes first."""
    # A box says little about where the faces of a hollow thing are.
    unit = STRAIN * (1 + 20 * max(template.air for template in rivals))
    # Only the sites that are read in more than one way can tell the readings apart.
    flaws = np.zeros(len(readings))
    for sites in zip(*readings, strict=True):
        first, *others = [_fits([site], rivals) for site in sites]
        if any(not len(first) == len(each) == _agreement(each, first) for each in others):
            flaws += [_flaw(s, rivals, view) + _strain(s, rivals, view) / unit for s in sites]
    margin = MARGIN + MARGIN_SHARE * min(flaws)
    flaws -= [FOUND * len(_fits(reading, rivals)) for reading in readings]
    limit = min(flaws) + margin
    return [readings[index] for index in np.argsort(flaws) if flaws[index] < limit]


def _flaw(site: Site, rivals: Sequence[Template], view: View) -> float:
    """Of the rivals' fits, each judged with the others in place, so that order plays no part."""
    total = 0.0
    for fit in _fits([site], rivals):
        others = [other.box for other, _ in site.carved if other is not fit]
        reach = np.minimum(fit.box.beyond(site.clump.points), SKIN)
        own = np.ones(len(reach), bool)
        for box in others:
            own &= box.beyond(site.clump.points) > reach
        judged = judge(fit.template, fit.box, site.clump[own], view, others)
        total += judged.flaw if judged else 1.0
    return total


def _strain(site: Site, rivals: Sequence[Template], view: View) -> float:
    """The area in which the boxes of their paint would give another depth than is seen."""
    clump, boxes = site.clump, [fit.box for fit in _fits([site], rivals)]
    own = painted(clump.tones, rivals[0].paint)
    left = site.rest[painted(site.rest.tones, rivals[0].paint)]
    boxes += [enclose(part.points) for part in clumps(left) if not is_fringe(part, boxes)]
    if not boxes:
        return 0.0
    window, mask = view.window(clump.pixels)
    points, depth = view.points[window].reshape(-1, 3), view.depth[window].ravel()
    past = depth * (1 - np.min([box.entry(view.pose.position, points) for box in boxes], axis=0))
    # What is seen in front of a box hides it, unless it is close by and of its paint.
    theirs = np.zeros(len(points), bool)
    theirs[mask.ravel()] = own & np.any([box.contains(clump.points, HALO) for box in boxes], axis=0)
    miss = np.minimum((past / view.slack) ** 2, 1)
    return float(np.nansum(miss[theirs | (past > 0)]) * clump.areas.mean())


def _purity(fit: Fit, site: Site) -> float:
    """The share of the points in its box that show its paint."""
    inside = fit.box.contains(site.clump.points, SKIN)
    return float(painted(site.clump.tones[inside], fit.template.paint).mean())
