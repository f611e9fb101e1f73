"""Which things still need their nouns, and the answers as they come in."""

from collections.abc import Sequence
from concurrent.futures import Future
from math import inf
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from sal_ros.errors import SalError
from sal_ros.perception.appearance.appearances import Appearance
from sal_ros.perception.appearance.crops import Crop, crop
from sal_ros.perception.appearance.nouns import Nouns, nouns_given
from sal_ros.perception.assignment import assign
from sal_ros.perception.sightings import hidden_by
from sal_ros.perception.track import Track
from sal_ros.perception.view import View

# Seconds for which people's lines wait for nouns, and before a failure is tried again.
PATIENCE, RETRY = 60.0, 300.0
# The least score of a detection that is acted on, and the least overlap of its box with a thing's.
SURE_SCORE, OVERLAP = 0.5, 0.4


class Describer(Protocol):
    def submit(self, crops: Sequence[Crop]) -> Future[list[Appearance]]: ...
    def close(self) -> None: ...


class Detection(NamedTuple):
    """From a lab's own detector."""

    label: str
    score: float
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in the colour image's pixels."""


class Describing:
    """A thing is described once, and again if it has come clear or may have been swapped."""

    def __init__(self, describer: Describer) -> None:
        self._describer = describer
        self._tracks: list[Track] = []
        self._answer: Future[list[Appearance]] | None = None
        self._now = self._asked = 0.0
        self._failed = -inf
        self.trouble = ""
        """Why the last attempt failed, as a sentence."""

    @property
    def awaited(self) -> bool:
        """Whether first nouns are on their way, and have not taken as long as a download does."""
        first = any(track.appearance is None or track.stale for track in self._tracks)
        return first and self._now - self._asked < PATIENCE

    @property
    def overdue(self) -> bool:
        return bool(self._answer) and self._now - self._asked >= PATIENCE

    def ask(self, tracks: Sequence[Track], view: View, robot: np.ndarray) -> None:
        """About those in the view that need it, unless an answer is still to come."""
        if self._answer or self._now < self._failed + RETRY:
            return
        seen = [track for track in tracks if track.visible and len(track.sighting.pixels)]
        self._tracks = [track for track in seen if _is_due(track, view)]
        if not self._tracks:
            return
        labels = np.where(robot, -1, 0)
        for label, track in enumerate(seen, 1):
            labels.flat[track.sighting.pixels] = label
        crops = []
        for track in self._tracks:
            own = np.zeros(robot.shape, bool)
            own.flat[track.sighting.pixels] = True
            crops.append(crop(view.frame.rgb, own, (labels != 0) & ~own, track.box.size))
            track.glimpsed = hidden_by(track.sighting, view)
        self._answer, self._asked = self._describer.submit(crops), self._now

    def answers(self, now: float) -> dict[Track, Appearance]:
        """Those that have come in. Never waits."""
        self._now, self._asked = now, self._asked or now
        if not (self._answer and self._answer.done()):
            return {}
        answer, tracks, self._answer, self._tracks = self._answer, self._tracks, None, []
        try:
            found, self.trouble = answer.result(), ""
        except SalError as error:
            self._failed, self.trouble = now, str(error)
            return {}
        return dict(zip(tracks, found, strict=True))

    def close(self) -> None:
        self._describer.close()


def detected(
    detections: Sequence[Detection], tracks: Sequence[Track], view: View
) -> dict[Track, Nouns]:
    """The nouns that a detector gives to things in the view that have none from it yet."""
    seen = [track for track in tracks if track.visible and len(track.sighting.pixels)]
    boxes = {track: _pixel_box(track.sighting.pixels, view) for track in seen}
    pairs = assign(seen, detections, lambda track, it: _misfit(boxes[track], it.box))
    return {
        track: nouns_given(it.label, it.score >= SURE_SCORE)
        for track, it in pairs.items()
        if not track.detected
    }


def _is_due(track: Track, view: View) -> bool:
    if track.stale:
        return True
    if track.appearance is None:
        return track.shown or not track.known
    return track.glimpsed and not hidden_by(track.sighting, view)


def _pixel_box(pixels: np.ndarray, view: View) -> tuple[float, ...]:
    rows, columns = np.divmod(pixels, view.depth.shape[1])
    left, top, width, height = cv2.boundingRect(np.column_stack([columns, rows]).astype(np.int32))
    return left, top, left + width, top + height


def _misfit(one: Sequence[float], other: Sequence[float]) -> float:
    """One less the boxes' intersection over their union; infinite if that is too little."""
    common = (np.minimum(one, other)[2:] - np.maximum(one, other)[:2]).clip(0).prod()
    union = sum(abs((box[2] - box[0]) * (box[3] - box[1])) for box in (one, other)) - common
    return float(1 - common / union) if common > OVERLAP * union else inf
