"""The printed sheet by which the camera's pose is found.

Its own frame is in metres from its middle: x up the page, y to the left, z out of the paper.
"""

from io import BytesIO

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

# Its codes come after the fifty that may be stuck on things.
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100)
SIDE = 0.06
MIDDLES = {
    50 + 3 * row + column: (0.04 - 0.08 * row, 0.08 - 0.08 * column)
    for row in range(2)
    for column in range(3)
}
CROSSES = {"A": (0.0, 0.12), "B": (0.0, -0.12)}
# A4, lying on its side. The print also fits US Letter.
PAGE = (0.21, 0.297)
PIXELS_PER_METRE = 10_000


def corners(code: int) -> np.ndarray:
    """Of a marker, clockwise from the top left, as the detector gives them."""
    return MIDDLES[code] + SIDE / 2 * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])


def picture() -> Image.Image:
    page = Image.new("1", _pixel(-PAGE[0] / 2, -PAGE[1] / 2), 1)
    for code in MIDDLES:
        marker = DICTIONARY.generateImageMarker(code, round(SIDE * PIXELS_PER_METRE))
        page.paste(Image.fromarray(marker), _pixel(*corners(code)[0]))
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(55)
    for label, (x, y) in {"": (0.0, 0.0), **CROSSES}.items():
        for dx, dy in ((0.005, 0), (0, 0.005)):
            pen.line([_pixel(x - dx, y - dy), _pixel(x + dx, y + dy)], 0, 4)
        pen.text(_pixel(x + 0.01, y), label, 0, font, "mm")
    for x, line in (
        (0.087, "This edge away from the robot (+x)"),
        (-0.087, "sal calibrate. Print at 100%: A to B is 240 mm."),
    ):
        pen.text(_pixel(x, 0.0), line, 0, font, "mm")
    return page


def pdf() -> bytes:
    """One page, at true size."""
    file = BytesIO()
    picture().save(file, "PDF", resolution=0.0254 * PIXELS_PER_METRE)
    return file.getvalue()


def _pixel(x: float, y: float) -> tuple[int, int]:
    return round((PAGE[1] / 2 - y) * PIXELS_PER_METRE), round((PAGE[0] / 2 - x) * PIXELS_PER_METRE)
