"""What is believed about one thing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.messages import new_id
from sal_ros.perception.appearance.appearances import Appearance
from sal_ros.perception.appearance.nouns import Nouns
from sal_ros.perception.boxes import Box
from sal_ros.perception.colours import colour_word
from sal_ros.perception.sightings import Sighting
from sal_ros.perception.templates import Template
from sal_ros.perception.top_face import TopFace
from sal_ros.world.things import Handhold, Thing, Vector

# The share of a hollow thing's box that the camera sees through, for want of a measurement.
HOLLOW = 0.25
# The least height of two things, in metres, and the most of plain solid ones that is air or print.
TWO_HIGH, PLAIN = 0.055, 0.15


@dataclass(eq=False)
class Track:
    sighting: Sighting
    box: Box
    name: Expr = ""
    known: bool = False
    rgb: Vector = (0.0, 0.0, 0.0)
    """As it was when it got its name, so that a description stays true to it."""
    maybe: tuple[Expr, ...] = ()
    ruled_out: set[Expr] = field(default_factory=set)
    """Names that were seen on other things at the same time as this one."""
    id: str = field(default_factory=new_id)
    visible: bool = True
    gone: bool = False
    """Its place was seen empty. It keeps its id in case it comes back."""
    held_by: Expr | None = None
    depth: float = 0.0
    """How far its centre is beyond the grasp frame, while it is held."""
    aside: tuple[float, float] = (0.0, 0.0)
    """And to its sides."""
    within: "Track | None" = None
    """The container in which it is carried. It then counts as held by the same gripper."""
    handholds: tuple[Handhold, ...] = ()
    surveyed: Box | None = None
    """Its box when those were found."""
    presumed: bool = False
    """Its box is where a gripper left it, and has not been seen since."""
    guessed: bool = False
    """It was found in a gripper, and has not been seen whole."""
    measured: Template | None = None
    """Its look, from a clear view, if the recogniser had none that fitted."""
    lifted_from: Box | None = None
    """Where it stood, while it is held and may have left its lower half there."""
    appearance: Appearance | None = None
    glimpsed: bool = False
    """It was partly hidden when that was taken."""
    stale: bool = False
    """It may have been swapped for another thing since."""
    shown: bool = False
    """A person has named it, and its lesson still waits for its appearance."""
    nouns: Nouns = field(default_factory=Nouns)
    detected: bool = False
    """Its nouns are a detector's, or a person has put them right. Nothing changes them now."""

    @property
    def signature(self) -> bytes:
        return self.appearance.signature if self.appearance else b""

    @property
    def may_be_two(self) -> bool:
        seen = self.sighting
        plain = seen.top.flat and not seen.top.hole and max(seen.air, seen.printed) < PLAIN
        return plain and not self.known and self.box.size[2] > TWO_HIGH

    def hold(self, gripper: Expr, offset: Sequence[float], within: "Track | None" = None) -> None:
        """The `offset` of its centre is in the axes of the grasp frame."""
        self.lifted_from = self.box if self.may_be_two and not within else None
        self.held_by, self.within, self.gone, self.visible = gripper, within, False, False
        self.aside, self.depth = (offset[0], offset[1]), offset[2]

    def leave(self, position: Vector | None) -> None:
        self.held_by, self.within, self.presumed, self.gone = None, None, True, position is None
        self.box = replace(self.box, centre=position or self.box.centre)

    def left_behind(self, sighting: Sighting) -> bool:
        """Whether that is the lower part of what it was taken for. If so, it gets shorter."""
        whole, part = self.lifted_from, sighting.box
        if not (whole and whole.contains(part.interior, 0.008).mean() > 0.8):
            return False
        if (height := whole.top - part.top) < TWO_HIGH / 4:
            return False
        self.depth -= (whole.size[2] - height) / 2
        self.box = self.box.between(self.box.top - height, self.box.top)
        self.sighting = replace(
            self.sighting, box=whole.between(part.top, whole.top), template=None
        )
        self.lifted_from = self.measured = None
        return True

    def call(self, name: Expr) -> None:
        self.name, self.known, self.maybe = name, True, ()
        self.rgb = self.sighting.rgb

    @property
    def colour(self) -> str:
        return colour_word(np.array(self.rgb))

    @property
    def look(self) -> Template:
        seen = self.sighting
        glimpsed = Template(seen.rgb, seen.box.size, seen.box.round, seen.air, seen.printed)
        return seen.template or glimpsed

    @property
    def thing(self) -> Thing:
        """As the other nodes are told of it."""
        return Thing(
            id=self.id,
            name=self.name,
            container=bool(self.sighting.inside),
            inside=self.sighting.inside,
            known=self.known,
            maybe=self.maybe,
            words=sorted(self.nouns.sure),
            guesses=sorted(self.nouns.doubtful),
            colour=self.colour,
            rgb=np.round(self.rgb, 3).tolist(),
            visible=self.visible,
            position=np.round(self.box.centre, 4).tolist(),
            size=np.round(self.box.size, 4).tolist(),
            yaw=round(self.box.yaw, 3),
            round=self.box.round,
            flat=self.sighting.top.flat,
            may_be_two=self.may_be_two,
            hole=self.sighting.top.hole,
            handholds=self.handholds,
        )

    @classmethod
    def of_thing(cls, thing: Thing) -> Self | None:
        """What an earlier life of the node believed, to be checked against the next view."""
        if thing.fixed or not (thing.position and thing.size and thing.rgb):
            return None
        box = Box(thing.position, thing.size, thing.yaw, thing.round)
        air = HOLLOW if thing.hole or not thing.flat else 0.0
        top = TopFace(thing.flat, thing.hole)
        sighting = Sighting(box, thing.rgb, np.empty(0, int), air, 0.0, top, inside=thing.inside)
        return cls(
            sighting,
            box,
            thing.name,
            thing.known,
            thing.rgb,
            id=thing.id,
            visible=False,
            presumed=True,
            nouns=Nouns(thing.kind, frozenset(thing.words), frozenset(thing.guesses)),
        )
