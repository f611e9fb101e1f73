"""Real faces, by dlib: its HOG detector, five landmarks, and the code that its ResNet gives."""

import importlib.util
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from sal_ros.errors import SalError

CODE = 128
FILES = ("shape_predictor_5_face_landmarks.dat", "dlib_face_recognition_resnet_model_v1.dat")
# The detector needs a face of 70 pixels, so pictures are brought to this focal length.
FOCAL_LENGTH, MOST_PIXELS = 700.0, 900 * 700
EYES = 0.09
"""Metres between the outer corners of an adult's eyes."""
CLEAR = 14.0
"""Pixels between those corners, below which a face cannot be told from another."""
TURNED = 0.25
"""How far the nose may lie from the middle of the eyes, as a share of that span."""
MOST_CODES = 2
"""Of the nearest faces in one picture, since a code costs as much as the search."""


class RealFace(NamedTuple):
    middle: tuple[float, float]
    span: float
    """Between the outer corners of the eyes. Both are in pixels."""
    code: np.ndarray | None
    """From 0 to 1. None unless the face is near enough, and turned to the camera."""


class FaceFinder:
    def __init__(self, folder: Path | None = None) -> None:
        """`folder` holds the FILES; by default face_recognition_models'. Raises SalError."""
        if not importlib.util.find_spec("dlib"):
            raise SalError("Faces need dlib: install sal_ros with its extra `faces`.")
        self._dlib: Any = importlib.import_module("dlib")
        landmarks, network = (str((folder or _packaged()).expanduser() / file) for file in FILES)
        try:
            self._landmarks = self._dlib.shape_predictor(landmarks)
            self._network = self._dlib.face_recognition_model_v1(network)
        except RuntimeError as error:
            raise SalError(f"Faces need dlib's models {landmarks} and {network}.") from error
        self._detector = self._dlib.get_frontal_face_detector()

    @classmethod
    def declared(cls, parameter: Callable[[str, Any], Any]) -> "FaceFinder":
        """From a node's parameters. Raises SalError."""
        folder = parameter("face_models", "")
        return cls(Path(folder) if folder else None)

    def find(self, rgb: np.ndarray, focal_length: float) -> list[RealFace]:
        """The largest first."""
        zoom = min(FOCAL_LENGTH / focal_length, np.sqrt(MOST_PIXELS / rgb[..., 0].size))
        if zoom * min(rgb.shape[:2]) < 80:
            return []
        how = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
        large = cv2.resize(rgb, None, fx=zoom, fy=zoom, interpolation=how)
        boxes = self._detector(cv2.cvtColor(large, cv2.COLOR_RGB2GRAY))
        faces: list[RealFace] = []
        for box in sorted(boxes, key=lambda box: -box.area()):
            shape = self._landmarks(large, box)
            left, _, right, _, nose = (complex(at.x, at.y) / zoom for at in shape.parts())
            span, middle = max(abs(right - left), 1.0), (left + right) / 2
            frontal = abs(((nose - middle) * (right - left).conjugate()).real) < TURNED * span**2
            code = None
            if span >= CLEAR and frontal and len(faces) < MOST_CODES:
                code = np.clip(
                    0.5 + np.array(self._network.compute_face_descriptor(large, shape)), 0, 1
                )
            faces.append(RealFace((middle.real, middle.imag), span, code))
        return faces


def _packaged() -> Path:
    """Found without importing the package, which needs the late pkg_resources."""
    spec = importlib.util.find_spec("face_recognition_models")
    if not (spec and spec.origin):
        raise SalError(
            "Faces need dlib's models: install face_recognition_models, or name a folder."
        )
    return Path(spec.origin).parent / "models"
