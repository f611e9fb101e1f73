"""Keep each thing's identity from view to view, and remember those that are out of sight."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from math import dist, inf
from typing import TypeVar

import numpy as np
from scipy.optimize import linear_sum_assignment

from sal_ros.innerese import Expr
from sal_ros.messages import new_id
from sal_ros.messages.perception import Vector
from sal_ros.perception.boxes import Box
from sal_ros.perception.colours import colour_word, difference, tone_of
from sal_ros.perception.descriptions import description
from sal_ros.perception.recogniser import TOLERANCE, Recogniser, features_of
from sal_ros.perception.sightings import Sighting, hidden_by
from sal_ros.perception.templates import Template
from sal_ros.perception.view import View

JITTER = 0.002
# A sighting this near to where a thing was, and of its colour, is that thing.
NEAR = 0.025
# How much more of a box must be seen through than before for its place to count as empty.
EMPTIED = 0.2
# A thing that is seen this far from its gripper is no longer held.
SLIPPED = 0.12
# Low enough that a perfect match never gives up its name to make two poor ones.
NAMELESS = 1.0
MAX_GONE = 50

A = TypeVar("A")
B = TypeVar("B")


@dataclass(eq=False)
class Track:
    sighting: Sighting
    box: Box
    name: Expr = ""
    known: bool = False
    id: str = field(default_factory=new_id)
    visible: bool = True
    gone: bool = False
    """Its place was seen empty. It keeps its id in case it comes back."""
    held_by: Expr | None = None
    presumed: bool = False
    """Its box is where a gripper left it, and has not been seen since."""
    measured: Template | None = None
    """Its look, from a clear view, if the recogniser had none that fitted."""

    @property
    def colour(self) -> str:
        return colour_word(np.array(self.sighting.rgb))

    @property
    def look(self) -> Template:
        seen = self.sighting
        glimpsed = Template(seen.rgb, seen.box.size, seen.box.round, seen.air, seen.printed)
        return seen.template or glimpsed


class Tracker:
    def __init__(self, recogniser: Recogniser, reserved: Sequence[Expr] = ()) -> None:
        """No thing takes a `reserved` name."""
        self.recogniser = recogniser
        self._reserved = set(reserved)
        self._tracks: list[Track] = []

    @property
    def present(self) -> list[Track]:
        return [track for track in self._tracks if not track.gone]

    @property
    def names(self) -> set[Expr]:
        return self._reserved | {track.name for track in self.present}

    @property
    def templates(self) -> list[Template]:
        measured = [track.measured for track in self.present if track.measured]
        return [*self.recogniser.templates, *measured]

    def find(self, thing: str) -> Track | None:
        return next((track for track in self._tracks if track.id == thing), None)

    def grip(self, track: Track, gripper: Expr) -> None:
        track.held_by, track.gone, track.visible = gripper, False, False

    def release(self, track: Track, position: Vector | None) -> None:
        """With no position, the thing is lost until it is seen again."""
        track.held_by, track.presumed, track.gone = None, True, position is None
        track.box = replace(track.box, centre=position or track.box.centre)

    def forget(self, names: Collection[Expr]) -> None:
        """Those taught names, so that their things are called as they were before."""
        forgotten = self.recogniser.forget(names)
        for track in self._tracks:
            if track.name in forgotten:
                track.name, track.known = "", False
        self._name()

    def update(self, sightings: Sequence[Sighting], view: View, robot: np.ndarray) -> None:
        """Believe a view. `robot` masks the pixels that show the arms and what they carry."""
        free = [track for track in self._tracks if not track.held_by]
        pairs = _assign(sightings, [track for track in free if not track.gone], _stayed)
        for track in free:
            track.visible = False
            if track not in pairs.values() and _emptied(track, sightings, view):
                track.gone = True
        missing = [track for track in free if track not in pairs.values()]
        hidden = [track.box for track in missing if not track.gone]
        others = [s for s in sightings if s not in pairs and not _glimpse_of(s, hidden)]
        # What is held is masked, so a sighting of it means that it has slipped from the fingers.
        held = [track for track in self._tracks if track.held_by]
        pairs |= _assign(others, [*missing, *held], self._moved)
        for sighting in others:
            # What peeps out from behind an arm may be a part of anything, the arm included.
            doubtful = sighting.template is None and hidden_by(sighting, view, robot)
            if sighting not in pairs and not doubtful:
                pairs[sighting] = Track(sighting, sighting.box)
                self._tracks.append(pairs[sighting])
        for sighting, track in pairs.items():
            self._observe(track, sighting, view, robot)
        self._name()
        for track in [track for track in self._tracks if track.gone][:-MAX_GONE]:
            self._tracks.remove(track)

    def _moved(self, sighting: Sighting, track: Track) -> float:
        unlike = abs(features_of(sighting) - features_of(track.sighting)).sum() / TOLERANCE
        moved = dist(sighting.box.centre, track.box.centre)
        if unlike > 1 or _other_marker(sighting, track) or (track.held_by and moved < SLIPPED):
            return inf
        if not (track.gone or track.presumed):
            # It may still be in its hiding place, unless nothing else that is known looks like it.
            twins = self.recogniser.candidates(sighting).keys() - self.names
            if twins or not (track.known or track.held_by):
                return inf
        return float(unlike + moved + (not track.gone))

    def _observe(self, track: Track, sighting: Sighting, view: View, robot: np.ndarray) -> None:
        if track.gone and track.name in self.names:
            track.name, track.known = "", False
        stayed = not (track.gone or track.presumed or track.held_by or _emptied(track, (), view))
        track.visible, track.gone, track.presumed, track.held_by = True, False, False, None
        if stayed and hidden_by(sighting, view, robot):
            track.sighting = replace(track.sighting, pixels=sighting.pixels)
            return
        if not (stayed and _same_place(track.box, sighting.box)):
            track.box = sighting.box
        marker = track.sighting.marker if sighting.marker is None else sighting.marker
        track.sighting = replace(sighting, marker=marker)
        if sighting.template is None:
            track.measured = None
            if not hidden_by(sighting, view):
                track.measured = track.look

    def _name(self) -> None:
        for track in self.present:
            name = self.recogniser.markers.get(track.sighting.marker)
            if name and name != track.name and not self._vouched(name):
                # A marker that has just come into view overrules names that were given by looks.
                for other in self.present:
                    if other is track or other.name == name:
                        other.name, other.known = "", False
        taken = self.names
        costs = {t: self.recogniser.candidates(t.sighting) for t in self.present if not t.known}
        names = dict.fromkeys(name for cost in costs.values() for name in cost if name not in taken)
        named = _assign(
            list(costs), list(names), lambda track, name: costs[track].get(name, inf), NAMELESS
        )
        for track, name in named.items():
            track.name, track.known = name, True
        for track in self.present:
            track.name = track.name or description(track.colour, self.names)

    def _vouched(self, name: Expr) -> bool:
        """Whether the thing of that name wears that name's marker."""
        markers = self.recogniser.markers
        return any(t.name == name == markers.get(t.sighting.marker) for t in self.present)


def _assign(
    ones: Sequence[A], others: Sequence[B], cost: Callable[[A, B], float], unpaired: float = 1e3
) -> dict[A, B]:
    """The pairs of finite cost that cost least in all, where going without costs `unpaired`."""
    costs = np.array([cost(one, other) for one in ones for other in others])
    costs = costs.reshape(len(ones), len(others))
    chosen = zip(*linear_sum_assignment(np.minimum(costs, unpaired)), strict=True)
    return {ones[row]: others[column] for row, column in chosen if costs[row, column] < inf}


def _stayed(sighting: Sighting, track: Track) -> float:
    moved = dist(sighting.box.centre, track.box.centre)
    if moved > NEAR or _other_marker(sighting, track):
        return inf
    unlike = difference(*tone_of(np.array([sighting.rgb, track.sighting.rgb])))
    resized = sighting.template and dist(sighting.box.size, track.box.size) > NEAR
    if unlike > 0.2 or (resized and track.known):
        return inf
    return float(moved / NEAR + unlike)


def _other_marker(sighting: Sighting, track: Track) -> bool:
    return len({sighting.marker, track.sighting.marker} - {None}) > 1


def _emptied(track: Track, sightings: Sequence[Sighting], view: View) -> bool:
    """Whether the camera sees through the thing's place, or sees something else there."""
    interior = track.box.interior
    replaced = any(sighting.box.contains(interior).mean() > 0.6 for sighting in sightings)
    return replaced or bool(view.empty(interior).mean() > track.sighting.air + EMPTIED)


def _glimpse_of(sighting: Sighting, hidden: Sequence[Box]) -> bool:
    """Whether it is only a corner of a thing that is remembered there."""
    return any(box.contains(sighting.box.interior, 0.005).mean() > 0.6 for box in hidden)


def _same_place(one: Box, other: Box) -> bool:
    if one.round != other.round or dist(one.centre, other.centre) > JITTER:
        return False
    corners = np.linalg.norm(one.outline[:, None] - other.outline, axis=2).min(axis=1)
    return bool(corners.max() < 2 * JITTER)
