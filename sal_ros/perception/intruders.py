"""What has come in among the arms, such as a person's hand, by background subtraction in depth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from sal_ros.innerese import Expr
from sal_ros.perception.body import Body
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import OVERHANG
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.perception.view import Pose, View

FOCAL_LENGTH = 140
"""In pixels, of the image that is searched, whatever the camera's."""
# The rest are metres.
NEARER = 0.02
"""Than the background, for a pixel to show something new."""
SKIN, CABLES = 0.02, 0.06
"""Around the robot's shapes: what is taken for them, and what is unless it leads further out."""
LINK = 0.025
"""Between neighbouring pixels of one blob; or four pixels' widths, if that is more."""
LEAST_AREA = 8e-4
"""In square metres: two fingers."""
HANDLED = (0.1, 0.25)
"""A blob that begins and ends this near to what a gripper handles is part of that."""
HAND = 0.2
"""The length of a person's."""
HIDDEN = 0.25
"""The most of a person's arm that the robot's may hide, between two blobs of it."""
ROCKING = 0.05
"""What is this near to where a thing stands is that thing, unless a visitor is near too."""
CARGO = 0.25
"""How far the things in a load may rise above it."""
VOXEL, MAX_POINTS = 0.03, 300

_PAIR, _AROUND = np.ones((2, 2), np.uint8), np.ones((3, 3), np.uint8)


class Extent(NamedTuple):
    """Of a camera's watch, in metres."""

    clearance: float
    """It begins so far above a surface."""
    reach: float
    """And ends so far beyond them all."""
    forearm: float
    """What goes on this far beyond them is a person, and no thing that overhangs."""


class Blob(NamedTuple):
    pixels: np.ndarray
    points: np.ndarray
    cut: bool
    """The edge of the picture cuts it off."""


class Found(NamedTuple):
    """Points (n, 3)."""

    visitors: np.ndarray
    """On what comes from beyond the surfaces, or from outside the picture."""
    others: np.ndarray


@dataclass(frozen=True)
class Surroundings:
    """What the robot knows to be in a frame besides the furniture."""

    postures: Sequence[Mapping[str, float]]
    """All that the robot may have had when the frame was taken."""
    loads: Sequence[Box]
    """What the grippers hold, or have just left."""
    held: Sequence[tuple[Expr, Box]]
    """Each gripper, with each thing that it holds."""
    things: Sequence[Box]
    """The others, as they were last read."""


class Intruders:
    def __init__(self, body: Body, surfaces: Sequence[Box], extent: Extent) -> None:
        self._body, self._surfaces, self._extent = body, surfaces, extent
        self._clearance = extent.clearance + 0.01
        self.forget()

    def forget(self) -> None:
        self._background = np.empty((0, 0), np.float32)
        """Depth: infinite where nothing is known to be, and NaN behind the robot."""
        self._pose: Pose | None = None

    def find(self, frame: Frame, pose: Pose, known: Surroundings) -> Found:
        """All that was not there when the things were last read."""
        view = _coarse(frame, pose)
        if view.depth.shape != self._background.shape:
            return Found(_points([]), _points([]))
        unseen, new = np.isnan(self._background), self._new(view)
        candidates, robot = self._candidates(view, new | unseen, known)
        np.copyto(self._background, np.nan_to_num(view.depth, nan=np.inf), where=unseen & ~robot)
        blobs = self._blobs(view, candidates & new, known)
        outsiders = _points([blob for blob in blobs if self._is_from_outside(blob)])
        visitors, others = [], []
        for blob in blobs:
            if _are_near(blob.points, outsiders).any():
                visitors.append(blob)
            elif not _are_of(known.things, blob.points, ROCKING).all():
                others.append(blob)
        return Found(_points(visitors), _points(others))

    def learn(self, frame: Frame, pose: Pose, known: Surroundings) -> np.ndarray:
        """Take what stands on the surfaces as background. Returns a mask of what is no thing."""
        view = _coarse(frame, pose)
        knocked = self._pose is None or abs(self._pose.rotation - pose.rotation).max() > 0.02
        if knocked or view.depth.shape != self._background.shape:
            self._background, self._pose = np.full_like(view.depth, np.nan), pose
        candidates, robot = self._candidates(view, np.ones(view.depth.shape, bool), known)
        new, heights = self._new(view), view.points[..., 2]
        for surface in self._surfaces:  # A surface may be only a part of a table.
            candidates &= new | (abs(heights - surface.bottom) > self._clearance)
        no_things, arms, visitors = np.zeros((3, *view.depth.shape), bool)
        for blob in self._blobs(view, candidates, known):
            nearest = self._beyond(blob.points).min()
            if nearest < OVERHANG and self._is_from_outside(blob):
                no_things.flat[blob.pixels] = True
                # A wall may stand right at a table's edge, but it has always stood there.
                arms.flat[blob.pixels] = nearest < -LINK or new.take(blob.pixels).mean() > 0.5
            visitors.flat[blob.pixels] = nearest > 0
        if arms.any():
            hidden = self._cut_off(view, arms, candidates & new, known)
            no_things, arms = no_things | hidden, arms | hidden
        self._background[arms & ~new] = np.inf
        settled = ~(robot | arms | (visitors & new))
        np.copyto(self._background, np.nan_to_num(view.depth, nan=np.inf), where=settled)
        stride, (rows, columns) = _stride(frame), frame.depth.shape
        mask = cv2.dilate(no_things.view(np.uint8), _AROUND, iterations=2) > 0
        return mask.repeat(stride, axis=0).repeat(stride, axis=1)[:rows, :columns]

    @staticmethod
    def _cut_off(view: View, arms: np.ndarray, new: np.ndarray, known: Surroundings) -> np.ndarray:
        """Of the new pixels, those that may be more of the arms, beyond whatever hides a part."""
        pixels, mask = np.flatnonzero(new & ~arms), np.zeros_like(new)
        points = view.at(pixels)
        near = _are_near(points, view.at(np.flatnonzero(arms)))
        mask.flat[pixels[near & ~_are_of(known.things, points, SKIN)]] = True
        return mask

    def _is_from_outside(self, blob: Blob) -> bool:
        """If the picture cuts it off, less will do: a little overhang, its height or its length."""
        beyond = self._beyond(blob.points).max()
        if not blob.cut:
            return bool(beyond > self._extent.forearm)
        aloft = blob.points[:, 2].min() > max(it.bottom for it in self._surfaces) + 2 * LINK
        return bool(beyond > LINK or aloft or np.ptp(blob.points, axis=0).max() > HAND)

    def _new(self, view: View) -> np.ndarray:
        """An edge that flickers between a near face and a far one is not new."""
        known = np.nan_to_num(self._background, nan=0.0, posinf=np.inf)
        nearest = cv2.erode(np.where(known > 0, known, np.float32(np.inf)), _AROUND)
        return (known > 0) & (view.depth < nearest - NEARER - 4 * view.noise)

    def _candidates(
        self, view: View, among: np.ndarray, known: Surroundings
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of some pixels, those in range that may be an intruder's, and those of the robot."""
        lowest = min(surface.bottom for surface in self._surfaces)
        pixels = np.flatnonzero(among & (view.points[..., 2] > lowest + self._clearance))
        points = view.at(pixels)
        watched = self._beyond(points) < self._extent.reach
        for surface in self._surfaces:
            below = points[:, 2] < surface.top + self._clearance
            outside = surface.outside(points)
            hollow = (outside < -LINK) & (points[:, 2] > surface.bottom + self._clearance)
            watched &= ~(below & (outside < OVERHANG) & ~hollow)
        pixels, points = pixels[watched], points[watched]
        own = self._near_robot(points, known, SKIN)
        for load in known.loads:
            own |= load.contains(points, SKIN / 2)
        candidates, robot = np.zeros((2, *view.depth.shape), bool)
        candidates.flat[pixels[~own]], robot.flat[pixels[own]] = True, True
        return candidates, robot

    def _blobs(self, view: View, mask: np.ndarray, known: Surroundings) -> list[Blob]:
        """Those of any size that are none of the robot's own doing."""
        opened = cv2.dilate(cv2.erode(mask.view(np.uint8), _PAIR), _PAIR, anchor=(0, 0))
        pixels = np.flatnonzero(mask & (opened > 0))
        if not len(pixels):
            return []
        points, labels = view.at(pixels), _components(view, pixels)
        areas = view.depth.take(pixels) ** 2 / view.frame.intrinsics.fx**2
        border = np.ones(mask.shape, bool)
        border[1:-1, 1:-1] = False
        blobs = []
        for label in np.flatnonzero(np.bincount(labels, areas) > LEAST_AREA):
            own = labels == label
            blobs.append(Blob(pixels[own], points[own], bool(border.take(pixels[own]).any())))
        return [blob for blob in blobs if not self._is_own(blob, known)]

    def _is_own(self, blob: Blob, known: Surroundings) -> bool:
        """A load may have turned in the hand, be larger than was seen, or have things in it."""
        for load in known.loads:
            offsets = blob.points - load.centre
            offsets[:, 2] -= offsets[:, 2].clip(0.0, CARGO)
            if np.linalg.norm(offsets, axis=1).max() < hypot(*load.size) / 2 + CABLES:
                return True
        handled = [*map(self._body.grasp_point, self._body.grippers)]
        for centre in () if blob.cut else (*handled, *(load.centre for load in known.loads)):
            spans = np.linalg.norm(blob.points - centre, axis=1)
            if spans.min() < HANDLED[0] and spans.max() < HANDLED[1]:
                return True
        return bool(self._near_robot(blob.points, known, CABLES).all())

    def _near_robot(self, points: np.ndarray, known: Surroundings, margin: float) -> np.ndarray:
        near = np.zeros(len(points), bool)
        for posture in known.postures:
            if near.all():
                break
            self._body.move(posture)
            near[~near] = self._body.is_near(points[~near], margin)
        return near

    def _beyond(self, points: np.ndarray) -> np.ndarray:
        """How far each is outside the nearest surface, seen from above."""
        return np.asarray(np.min([it.outside(points) for it in self._surfaces], axis=0))


def thinned(points: np.ndarray) -> np.ndarray:
    """The middles of the voxels that they fill, which are as coarse as keeps them few."""
    side = VOXEL
    while len(cells := np.unique(np.floor(points / side), axis=0)) > MAX_POINTS:
        side *= 1.3
    return np.asarray(((cells + 0.5) * side).round(3))


def _points(blobs: Sequence[Blob]) -> np.ndarray:
    return np.vstack([np.empty((0, 3)), *(blob.points for blob in blobs)])


def _are_near(points: np.ndarray, arms: np.ndarray) -> np.ndarray:
    return np.asarray(KDTree(arms).query(points, distance_upper_bound=HIDDEN)[0] < HIDDEN)


def _are_of(things: Sequence[Box], points: np.ndarray, margin: float) -> np.ndarray:
    within = np.zeros(len(points), bool)
    for thing in things:
        within |= thing.contains(points, margin)
    return within


def _stride(frame: Frame) -> int:
    return max(round(frame.intrinsics.fx / FOCAL_LENGTH), 1)


def _coarse(frame: Frame, pose: Pose) -> View:
    step, lens = _stride(frame), frame.intrinsics
    small = Intrinsics(*(value / step for value in (lens.fx, lens.fy, lens.cx, lens.cy)))
    rgb, depth = frame.rgb[::step, ::step], frame.depth[::step, ::step]
    return View.of(Frame(rgb, depth, small), pose)


def _components(view: View, pixels: np.ndarray) -> np.ndarray:
    """A label for each of the rising pixels, which it shares with those that it is linked to."""
    points, pairs = view.at(pixels), []
    link = np.maximum(LINK, 4 * view.depth.take(pixels) / view.frame.intrinsics.fx)
    for step in (1, view.depth.shape[1]):
        following = np.searchsorted(pixels, pixels + step).clip(max=len(pixels) - 1)
        close = np.linalg.norm(points[following] - points, axis=1) < link
        linked = np.flatnonzero(close & (pixels[following] == pixels + step))
        pairs.append((linked, following[linked]))
    first, second = np.hstack(pairs)
    links = coo_array((np.ones(len(first)), (first, second)), shape=(len(pixels),) * 2)
    return np.asarray(connected_components(links, directed=False)[1])
