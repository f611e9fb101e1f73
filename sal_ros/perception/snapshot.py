"""Everything on the table in one frame, with no profile, no robot and no past."""

from dataclasses import dataclass

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import clumps, standing
from sal_ros.perception.colours import colour_word
from sal_ros.perception.descriptions import description
from sal_ros.perception.frames import Frame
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


def snapshot(frame: Frame, rng: np.random.Generator) -> Snapshot:
    """Things are described from left to right. Raises NoTableError."""
    table = find_table(frame, rng)
    cloud = standing(table.view, [table.surface], CLEARANCE + table.view.noise)
    sightings = sight(list(filter(table.bears, clumps(cloud))), table.view, [table.surface])
    things: dict[Expr, Box] = {}
    for sighting in sorted(sightings, key=lambda seen: (seen.pixels % frame.rgb.shape[1]).mean()):
        things[description(colour_word(np.array(sighting.rgb)), things)] = sighting.box
    return Snapshot(table.view, things, resting(things, {"table": table.surface}))
