"""Keep each thing's identity from view to view, and remember those that are out of sight."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import dist, inf

import numpy as np

from sal_ros.innerese import Expr, spell, write
from sal_ros.perception.appearance.appearances import Appearance
from sal_ros.perception.appearance.nouns import Nouns, nouns_of
from sal_ros.perception.assignment import assign
from sal_ros.perception.boxes import Box
from sal_ros.perception.colours import difference, tone_of
from sal_ros.perception.descriptions import described, description
from sal_ros.perception.naming import possible_names
from sal_ros.perception.recogniser import TOLERANCE, Recogniser, features_of
from sal_ros.perception.relations import is_within
from sal_ros.perception.sightings import Sighting, hidden_by
from sal_ros.perception.templates import Fit, Template
from sal_ros.perception.track import Track
from sal_ros.perception.view import View
from sal_ros.world.things import Thing, Vector

JITTER = 0.002
# A sighting this near to where a thing was, and of its colour, is that thing.
NEAR = 0.025
# How much more of a box must be seen through than before for its place to count as empty.
EMPTIED = 0.2
# A thing that is seen this far from its gripper is no longer held.
SLIPPED = 0.12
MAX_GONE = 50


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
        measured = [it.measured for it in self.present if it.measured and not it.held_by]
        return [*self.recogniser.templates.values(), *measured]

    @property
    def believed(self) -> list[Fit]:
        """Where each look is thought to stand."""
        return [
            Fit(self.recogniser.templates.get(track.name, track.look), track.box, 0.0)
            for track in self.present
            if not track.held_by
        ]

    @property
    def described(self) -> list[Sighting]:
        """Of the things in the last view that have nouns, and were found by no template."""
        seen = (track.sighting for track in self.present if track.visible and track.nouns.sure)
        return [it for it in seen if not (it.template or it.inside) and len(it.pixels)]

    @property
    def containers(self) -> list[Sighting]:
        """Those that stand, where they are thought to."""
        standing = (track for track in self.present if not track.held_by)
        return [replace(it.sighting, box=it.box) for it in standing if it.sighting.inside]

    def contents(self, track: Track) -> list[Track]:
        """What is in a container, be that held or standing."""
        if track.held_by or not track.sighting.inside:
            return [it for it in self.present if it.within is track]
        return [it for it in self.present if not it.held_by and is_within(it.box, track.box)]

    def find(self, thing: str) -> Track | None:
        return next((track for track in self._tracks if track.id == thing), None)

    def adopt(self, thing: Thing) -> Track | None:
        """Believe in a thing that a hand was found to hold. It gives up a name that is in use."""
        if track := Track.of_thing(thing):
            track.guessed = not thing.visible
            if track.name in self.names:
                track.name, track.known = description(track.colour, self.names), False
            self._tracks = [*(old for old in self._tracks if old.id != track.id), track]
        return track

    def restore(self, tracks: Iterable[Track]) -> None:
        """Believe these in place of all others."""
        self._tracks = list(tracks)

    def grip(self, track: Track, gripper: Expr, offset: Vector, hand: np.ndarray) -> None:
        """Its centre's `offset` is in the axes of the grasp frame, whose rotation is `hand`."""
        for each in () if track.held_by else self.contents(track):
            apart = np.subtract(each.box.centre, track.box.centre) @ hand
            each.hold(gripper, (offset + apart).tolist(), within=track)
        track.hold(gripper, offset)

    def release(self, track: Track, position: Vector | None, hand: np.ndarray) -> None:
        """With no position, the thing is lost until it is seen again. Likewise its contents.

        One that was not held has been pushed there.
        """
        for each in self.contents(track):
            if track.held_by:
                apart = hand @ np.subtract((*each.aside, each.depth), (*track.aside, track.depth))
            else:
                apart = np.subtract(each.box.centre, track.box.centre)
            each.leave(position and tuple((position + apart).tolist()))
        track.leave(position)

    def teach(self, track: Track, name: Expr) -> None:
        """Raises LessonsError."""
        if name not in track.maybe or track.sighting.marker is not None:
            was = track.name if track.known else None
            self.recogniser.learn(name, track.sighting, track.look, was)
        if track.signature:
            self.recogniser.confirm(name, track.signature)
        track.call(name)
        track.measured, track.shown = None, not track.signature
        self._name()

    def deny(self, track: Track, name: Expr) -> None:
        """A person says that it is not so called. Raises LessonsError."""
        if name in self.recogniser.names:
            if track.signature:
                self.recogniser.deny(name, track.signature)
            if track.name == name:
                self._doubt(track, ())
            track.ruled_out.add(name)
        else:
            words = track.nouns.sure if name == track.name else spell(name).split()
            _give(track, track.nouns.without(words))
            track.detected = True
        self._name()

    def describe(self, appearances: Mapping[Track, Appearance], naming: bool) -> None:
        """Unless `naming`, their nouns are left to a detector. Raises LessonsError."""
        for track, appearance in appearances.items():
            track.appearance = appearance
            if naming and not track.detected:
                _give(track, nouns_of(appearance))
            if track.shown:
                track.shown = False
                self.recogniser.confirm(track.name, track.signature)
            elif track.stale and self._swapped(track):
                self._doubt(track, ())
            track.stale = False
        self._name()

    def detect(self, nouns: Mapping[Track, Nouns]) -> None:
        for track, given in nouns.items():
            _give(track, given)
            track.detected = bool(given.sure)
        self._name()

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
        pairs = assign(sightings, [track for track in free if not track.gone], _stayed)
        for track in free:
            track.visible = False
            if track not in pairs.values() and _emptied(track, sightings, view):
                track.gone = True
        missing = [track for track in free if track not in pairs.values()]
        hidden = [track.box for track in missing if not track.gone]
        others = [s for s in sightings if s not in pairs and not _glimpse_of(s, hidden)]
        # What is held is masked, so a sighting of it means that it has slipped from the fingers.
        held = [track for track in self._tracks if track.held_by and not track.guessed]
        left = [s for s in others if any(track.left_behind(s) for track in held)]
        moves = assign([s for s in others if s not in left], [*missing, *held], self._moved)
        # Of look-alikes that have moved at once, only their looks can say which went where.
        shuffled = [
            track
            for sighting, track in moves.items()
            if sighting.rivals and sum(self._moved(sighting, lost) < inf for lost in missing) > 1
        ]
        pairs |= moves
        for sighting in others:
            # What peeps out from behind an arm may be a part of anything, the arm included.
            doubtful = sighting.template is None and hidden_by(sighting, view, robot)
            if sighting not in pairs and not doubtful:
                pairs[sighting] = Track(sighting, sighting.box)
                self._tracks.append(pairs[sighting])
        for sighting, track in pairs.items():
            self._observe(track, sighting, view, robot)
        for track in self.present:
            if track.within and not track.within.held_by:
                track.leave(None)
        for track in pairs.values():
            if track in shuffled:
                self._doubt(track, ())
            elif self._misnamed(track) and not hidden_by(track.sighting, view):
                self._doubt(track, self.recogniser.fitting(track.sighting))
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

    def _misnamed(self, track: Track) -> bool:
        """Whether the look of another name fits it, and that of its own does not."""
        fitting = self.recogniser.fitting(track.sighting)
        by_looks = track.name in self.recogniser.templates and not self._vouched(track.name)
        return bool(by_looks and fitting and track.name not in fitting)

    def _observe(self, track: Track, sighting: Sighting, view: View, robot: np.ndarray) -> None:
        if track.gone and track.name in self.names:
            track.name, track.known = "", False
        there = not (track.gone or track.held_by or _emptied(track, (), view))
        stayed, carried = there and not track.presumed, track.presumed or track.held_by
        track.visible, track.gone, track.presumed, track.held_by = True, False, False, None
        track.guessed, track.within = False, None
        # A thing that is partly hidden may fit another look, or none, though it has not changed.
        look = track.sighting.template
        misread = there and look and look not in {sighting.template, *sighting.rivals}
        if (stayed and hidden_by(sighting, view, robot)) or (misread and hidden_by(sighting, view)):
            track.sighting = replace(track.sighting, pixels=sighting.pixels)
            return
        if not (stayed and _same_place(track.box, sighting.box)):
            track.stale |= not carried and self._may_be_another(track, sighting)
            track.box = sighting.box
        marker = track.sighting.marker if sighting.marker is None else sighting.marker
        track.sighting = replace(sighting, marker=marker)
        if sighting.template is None:
            track.measured = None
            # A box of one paint is no likeness of a real thing, which is known by its looks.
            if not (track.nouns.sure or sighting.inside or hidden_by(sighting, view)):
                track.measured = track.look

    def _may_be_another(self, track: Track, sighting: Sighting) -> bool:
        """Tracking goes by colour and place, which is too little for a noun or for Ann's mug."""
        resized = dist(sorted(sighting.box.size), sorted(track.box.size)) > NEAR
        return self.recogniser.goes_by_signature(track.name) or (resized and bool(track.signature))

    def _swapped(self, track: Track) -> bool:
        fitting = self.recogniser.candidates(track.sighting, track.signature)
        return self.recogniser.goes_by_signature(track.name) and track.name not in fitting

    def _name(self) -> None:
        for track in self.present:
            name = self.recogniser.markers.get(track.sighting.marker)
            if name and name != track.name and not self._vouched(name):
                # A marker that has just come into view overrules names that were given by looks.
                self._doubt(track, [name])
        taken = self.names
        costs = {
            track: {
                name: cost
                for name, cost in self.recogniser.candidates(
                    track.sighting, track.signature
                ).items()
                if name not in taken and name not in track.ruled_out
            }
            for track in self.present
            if not (track.known or track.guessed)
        }
        for track, names in possible_names(costs, self.recogniser.twins).items():
            if len(names) == 1 and names[0]:
                track.call(names[0])
            else:
                likely = self.recogniser.likely(track.signature) if track.signature else []
                maybe = {*filter(None, names), *(set(likely) - track.ruled_out)}
                track.maybe = tuple(sorted(maybe, key=write))
        for track in self.present:
            track.maybe = tuple(name for name in track.maybe if name not in self.names)
        in_sight = {track.name for track in self.present if track.known and track.visible}
        for track in self.present:
            if not track.name:
                track.rgb = track.sighting.rgb
                taken = {*self.names, *self.recogniser.names}
                track.name = described(track.sighting, track.nouns.noun, taken)
            if track.visible and not track.known:
                track.ruled_out |= in_sight

    def _doubt(self, track: Track, names: Collection[Expr]) -> None:
        """Take back its name, and those that may be its own, to be given out anew."""
        doubted = {track.name, *names}
        for other in self._tracks:
            other.ruled_out -= doubted
            if other.known and other.name in doubted:
                other.name, other.known = "", False

    def _vouched(self, name: Expr) -> bool:
        """Whether the thing of that name wears that name's marker."""
        markers = self.recogniser.markers
        return any(t.name == name == markers.get(t.sighting.marker) for t in self.present)


def _give(track: Track, nouns: Nouns) -> None:
    """A description goes with its noun."""
    if nouns.noun != track.nouns.noun and not track.known:
        track.name = ""
    track.nouns, track.measured = nouns, None


def _stayed(sighting: Sighting, track: Track) -> float:
    moved = dist(sighting.box.centre, track.box.centre)
    # As it is let go, a long thing may swing or roll and a tall one fall, and show another outline.
    swing = max(track.box.size[:2]) / 3
    if sighting.box.top < track.box.top - track.box.size[2] / 4:
        swing = max(swing, track.box.size[2])
    if moved > max(NEAR, swing if track.presumed and not sighting.template else 0.0):
        return inf
    if _other_marker(sighting, track):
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
    solid = (it for it in sightings if track.sighting.inside or not it.inside)
    replaced = any(sighting.box.contains(interior).mean() > 0.6 for sighting in solid)
    return replaced or bool(view.empty(interior).mean() > track.sighting.air + EMPTIED)


def _glimpse_of(sighting: Sighting, hidden: Sequence[Box]) -> bool:
    """Whether it is only a corner of a thing that is remembered there."""
    return any(box.contains(sighting.box.interior, 0.005).mean() > 0.6 for box in hidden)


def _same_place(one: Box, other: Box) -> bool:
    if one.round != other.round or dist(one.centre, other.centre) > JITTER:
        return False
    corners = np.linalg.norm(one.outline[:, None] - other.outline, axis=2).min(axis=1)
    return bool(corners.max() < 2 * JITTER)
