"""Draw what is believed on top of what is seen."""

from collections.abc import Mapping

import cv2
import numpy as np

from sal_ros.messages.perception import Outlines
from sal_ros.perception.boxes import Box
from sal_ros.perception.view import View

INKS = ((0, 255, 120), (255, 220, 0), (0, 220, 255), (255, 120, 255), (255, 150, 60))
PORTRAIT = 64
FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(view: View, boxes: Mapping[str, Box]) -> np.ndarray:
    """The colour image, with each box outlined and labelled."""
    picture = view.frame.rgb.copy()
    labels = []
    for number, (label, box) in enumerate(boxes.items()):
        ink = INKS[number % len(INKS)]
        low, high = (_ring(view, box, height) for height in (box.bottom, box.top))
        cv2.polylines(picture, [_silhouette(view, box), high], True, ink, 1, cv2.LINE_AA)
        labels.append(
            (label, ink, int(high[:, 0].max()) + 4, int((high[:, 1] + low[:, 1]).mean() / 2))
        )
    for label, ink, x, y in labels:
        (width, height), _ = cv2.getTextSize(label, FONT, 0.4, 1)
        x = min(x, picture.shape[1] - width - 2)
        cv2.rectangle(picture, (x - 1, y - height), (x + width + 1, y + 3), (30, 30, 30), -1)
        cv2.putText(picture, label, (x, y), FONT, 0.4, ink, 1, cv2.LINE_AA)
    return picture


def outlines(view: View, boxes: Mapping[str, Box]) -> Outlines:
    """What `annotate` draws round each box, for a page on which things can be clicked."""

    def distance(key: str) -> float:
        box = boxes[key]
        return float(view.project(np.array([[*box.outline.mean(0), box.top]]))[2][0])

    keys = sorted(boxes, key=distance, reverse=True)
    polygons = {key: _silhouette(view, boxes[key]).tolist() for key in keys}
    return Outlines(size=view.frame.rgb.shape[1::-1], polygons=polygons)


def portrait(view: View, pixels: np.ndarray) -> bytes:
    """A small JPEG of those pixels alone, on grey, so that no bystander is ever in it."""
    window, own = view.window(pixels)
    crop = np.where(own[..., None], view.frame.rgb[window][..., ::-1], np.uint8(128))
    scale = min(1.0, PORTRAIT / max(own.shape))
    size = [max(1, round(scale * side)) for side in own.shape[::-1]]
    return cv2.imencode(".jpg", cv2.resize(crop, size, interpolation=cv2.INTER_AREA))[1].tobytes()


def _silhouette(view: View, box: Box) -> np.ndarray:
    rings = [_ring(view, box, height) for height in (box.bottom, box.top)]
    return cv2.convexHull(np.vstack(rings))[:, 0]


def _ring(view: View, box: Box, height: float) -> np.ndarray:
    column, row, _ = view.project(np.column_stack([box.outline, np.full(len(box.outline), height)]))
    return np.rint(np.column_stack([column, row])).clip(-10_000, 10_000).astype(np.int32)
