"""The pictures that are wrapped round a figure's head and chest."""

import cv2
import numpy as np

from sal_ros.simulation.looks import Clothes, Looks

WIDTH, HEIGHT = 720, 360
"""Across, two pixels are a degree round the head; down, the picture runs from crown to chin."""
MIDDLE = WIDTH // 2
EYES, MOUTH = 172, 280
WHITE, DARK, LIPS = np.full(3, 0.95), np.full(3, 0.06), np.array([0.62, 0.22, 0.24])


def paint_head(looks: Looks) -> np.ndarray:
    picture = np.tile(looks.skin, (HEIGHT, WIDTH, 1))

    def oval(x: float, y: float, a: float, b: float, rgb: np.ndarray, line: int = -1) -> None:
        """On both sides of the face, `x` from its middle."""
        for side in (-1, 1):
            centre, axes = (round(MIDDLE + side * x), round(y)), (round(a), round(b))
            cv2.ellipse(picture, centre, axes, 0, 0, 360, rgb.tolist(), line)

    if looks.hairstyle == "bald":
        oval(MIDDLE, EYES, 200, 48, looks.hair)
    else:
        picture[: round(75 / looks.forehead)] = looks.hair
        oval(MIDDLE, 60, 235, 190, looks.hair)
    if looks.beard == "full":
        oval(0, HEIGHT, 185, 150, looks.hair)
        oval(0, 205, 100, 48, looks.skin)
    elif looks.beard == "goatee":
        oval(0, 315, 58, 62, looks.hair)
    elif looks.beard == "moustache":
        oval(24, MOUTH - 20, 32, 10, looks.hair)
    oval(0, MOUTH, 42 * looks.mouth, 12, (LIPS + looks.skin) / 2.2)
    oval(0, MOUTH, 42 * looks.mouth, 2, LIPS / 2)
    apart, size = 50 * looks.eye_spacing, looks.eye_size
    oval(apart, EYES - 3, 27 * size, 14 * size, 0.7 * looks.skin)
    oval(apart, EYES, 23 * size, 10 * size, WHITE)
    oval(apart, EYES, 12 * size, 10 * size, looks.iris)
    oval(apart, EYES, 5, 5, DARK)
    oval(apart, EYES - 32, 30, 6 * looks.brows, 0.7 * looks.hair)
    if looks.glasses:
        oval(apart, EYES, 38, 24, DARK, line=7)
        oval(apart + 85, EYES - 6, 50, 3, DARK)
        oval(0, EYES - 6, apart - 36, 3, DARK)
    return picture


def paint_top(clothes: Clothes) -> np.ndarray:
    picture = np.tile(clothes.top, (HEIGHT, WIDTH, 1))
    match clothes.pattern:
        case "stripes":
            picture[np.arange(HEIGHT) % 48 < 18] = clothes.trim
        case "band":
            picture[100:170] = clothes.trim
        case "jacket":
            picture[:, MIDDLE - 36 : MIDDLE + 36] = clothes.trim
    return picture
