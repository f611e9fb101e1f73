"""Everything on the table in one frame, with no profile, no robot and no past."""

from dataclasses import dataclass

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.perception.appearance.appearances import Appearance, Networks, appearances
from sal_ros.perception.appearance.crops import crop
from sal_ros.perception.appearance.nouns import nouns_of
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import clumps, standing
from sal_ros.perception.descriptions import described
from sal_ros.perception.frames import Frame
from sal_ros.perception.masks import label_image
from sal_ros.perception.relations import resting
from sal_ros.perception.sightings import sight
from sal_ros.perception.table import find_table
from sal_ros.perception.view import View

# A real table, as a stereo camera sees it, is wavy by several millimetres.
CLEARANCE = 0.01


@dataclass(frozen=True)
class Snapshot:
    view: View
    """In a world whose plane z = 0 is the table."""
    things: dict[Expr, Box]
    facts: list[Expr]
    """What each thing is on."""
    masks: np.ndarray
    """For each pixel, 0 or the place of its thing in `things`, from 1."""
    appearances: list[Appearance]
    """In the same order; none without networks."""


def snapshot(
    frame: Frame, rng: np.random.Generator | None = None, networks: Networks | None = None
) -> Snapshot:
    """Things are described from left to right, and with `networks` by their nouns.

    One frame has one answer, whatever `rng` is. Raises NoTableError, and SalError if the networks
    cannot be had.
    """
    table = find_table(frame)
    cloud = standing(table.view, [table.surface], CLEARANCE + table.view.noise)
    sightings = sight(list(filter(table.bears, clumps(cloud))), table.view, [table.surface])
    sightings = [s for s in sightings if table.under(s.box.interior).mean() > 0.1]
    sightings.sort(key=lambda seen: (seen.pixels % frame.rgb.shape[1]).mean())
    masks, found = label_image(sightings, table.view), []
    if networks:
        owns = (masks == label for label in range(1, len(sightings) + 1))
        crops = [
            crop(frame.rgb, own, (masks > 0) & ~own, seen.box.size)
            for seen, own in zip(sightings, owns, strict=True)
        ]
        found = appearances(crops, networks)
    things: dict[Expr, Box] = {}
    for at, sighting in enumerate(sightings):
        noun = nouns_of(found[at]).noun if found else ""
        things[described(sighting, noun, {"table", *things})] = sighting.box
    return Snapshot(table.view, things, resting(things, {"table": table.surface}), masks, found)
