"""Everything on the table in one frame, with no profile, no robot and no past."""

from dataclasses import dataclass

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import clumps, standing
from sal_ros.perception.colours import colour_word
from sal_ros.perception.descriptions import description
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


def snapshot(frame: Frame, rng: np.random.Generator | None = None) -> Snapshot:
    """Things are described from left to right. Raises NoTableError.

    One frame has one answer, whatever `rng` is.
    """
    table = find_table(frame)
    cloud = standing(table.view, [table.surface], CLEARANCE + table.view.noise)
    sightings = sight(list(filter(table.bears, clumps(cloud))), table.view, [table.surface])
    sightings = [s for s in sightings if table.under(s.box.interior).mean() > 0.1]
    sightings.sort(key=lambda seen: (seen.pixels % frame.rgb.shape[1]).mean())
    things: dict[Expr, Box] = {}
    for sighting in sightings:
        things[description(colour_word(np.array(sighting.rgb)), things)] = sighting.box
    masks = label_image(sightings, table.view)
    return Snapshot(table.view, things, resting(things, {"table": table.surface}), masks)
