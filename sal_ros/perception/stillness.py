"""Which frames are worth reading: those that show something new, once it has come to rest."""

from typing import NamedTuple

import cv2
import numpy as np

from sal_ros.perception.frames import Frame, readings

# A thumbnail's focal length, in pixels, whatever the camera's.
FOCAL_LENGTH = 190
# A view that never rests, with people walking through it, is read this many frames apart.
PATIENCE = 8
PATCH = np.ones((2, 2), np.uint8)


class _Thumbnail(NamedTuple):
    rgb: np.ndarray
    depth: np.ndarray

    def differs(self, other: "_Thumbnail") -> bool:
        if self.depth.shape != other.depth.shape:
            return True
        recoloured = abs(self.rgb - other.rgb) > 30
        moved = (abs(self.depth - other.depth) > 0.02) & (self.depth * other.depth > 0)
        # A stereo camera's depth flickers along every edge, but not in patches.
        moved = cv2.erode(moved.view(np.uint8), PATCH)
        return bool(np.count_nonzero(recoloured) > 10 or np.count_nonzero(moved) > 4)


class Stillness:
    def __init__(self) -> None:
        self._latest: _Thumbnail | None = None
        self._read: _Thumbnail | None = None
        self._waited = 0

    def due(self, frame: Frame) -> bool:
        """Whether the frame is like the one before it, and unlike the last that was read."""
        previous, stride = self._latest, max(round(frame.intrinsics.fx / FOCAL_LENGTH), 1)
        self._latest = _Thumbnail(
            frame.rgb[::stride, ::stride].astype(np.int16),
            readings(frame.depth[::stride, ::stride]),
        )
        if previous is None or (self._read and not self._latest.differs(self._read)):
            return False
        self._waited += 1
        return self._waited > PATIENCE or not self._latest.differs(previous)

    @property
    def unchanged(self) -> bool:
        """Whether the latest frame is like the last that was read."""
        return bool(self._latest and self._read and not self._latest.differs(self._read))

    def mark_read(self) -> None:
        """The latest frame was read."""
        self._read, self._waited = self._latest, 0
