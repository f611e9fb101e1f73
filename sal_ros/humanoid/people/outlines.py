"""Heads by their outline. From a NAO's height they stand out against the ceiling and the walls."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from sal_ros.humanoid.people.view import View
from sal_ros.perception.frames import Intrinsics

EDGE = 5.0
"""The step in any colour, out of 255 for each pixel, that parts two smooth regions."""
GRAIN = 7.0
"""How far a pixel of a plain wall strays from the wall's colour."""
LEAST_BACKDROP, WALL = 0.012, 0.06
"""As shares of the picture. A region short of its top and sides must be as large as a wall."""
SAME_TINT = 0.025
"""In the share that any of red, green and blue has of a colour."""
LEAST_ELEVATION = 0.1
"""The sine of the angle above the horizon below which no head is looked for."""
MOST_PEAKS = 12
FOCAL_LENGTH = 540.0
"""Of a close-up, in pixels: twice the head camera's, so that outlines fall between its pixels."""
WIDTH, HEIGHT, CROWN = 321, 340, 16
"""A close-up's size, and the row at which it shows the peak."""
LOPSIDED = 1.8
"""The most that one side of a person reaches beyond the other, as a ratio."""
SHOULDERS = 1.55
"""They begin where the outline is this many times as wide as the head."""


@dataclass(frozen=True, eq=False)
class Outline:
    """A head and shoulders, upright, in a close-up that looks straight at them."""

    view: View
    rgb: np.ndarray
    inside: np.ndarray
    """Which pixels are the person's."""
    top: int
    shoulders: int
    """The rows at which the head begins and ends."""
    middle: float
    width: float
    """The head's column, and its width with the hair, in pixels."""
    breadth: float
    """Across the shoulders."""

    @property
    def height(self) -> int:
        return self.shoulders - self.top


def outlines_in(rgb: np.ndarray, view: View) -> Iterator[Outline]:
    standing = standing_out(rgb)
    for u, v in _peaks(standing):
        if view.ray(u, v)[2] > LEAST_ELEVATION:
            yield from _outlines(rgb, standing, view, u, v)


def standing_out(rgb: np.ndarray) -> np.ndarray:
    """255 for each pixel that is no part of the ceiling or a wall, and else 0.

    Those are the large smooth regions that have the tint of one at the top of the picture, and
    the scraps of their colours that show between things.
    """
    soft = cv2.GaussianBlur(rgb, (3, 3), 0)
    slopes = (np.abs(cv2.Sobel(soft, cv2.CV_16S, *axis)) for axis in ((1, 0), (0, 1)))
    red, green, blue = cv2.split(np.maximum(*slopes))
    smooth = np.maximum(np.maximum(red, green), blue) < 8 * EDGE
    _, regions, sizes, _ = cv2.connectedComponentsWithStats(smooth.view(np.uint8), connectivity=4)
    large = 1 + np.flatnonzero(sizes[1:, cv2.CC_STAT_AREA] > LEAST_BACKDROP * smooth.size)
    masks = {region: (regions == region).view(np.uint8) for region in large}
    colours = {region: np.array(cv2.mean(rgb, mask)[:3]) for region, mask in masks.items()}
    overhead = [_tint(colours[region]) for region in large if sizes[region, cv2.CC_STAT_TOP] == 0]
    backdrop = np.zeros(smooth.shape, np.uint8)
    for region, colour in colours.items():
        left, top, width, _, area = sizes[region]
        framing = 0 in (left, top, rgb.shape[1] - left - width) or area > WALL * smooth.size
        if framing and any(np.abs(_tint(colour) - tint).max() < SAME_TINT for tint in overhead):
            scraps = cv2.inRange(soft, colour - GRAIN / 2, colour + GRAIN / 2)
            plain = 255 * masks[region] | cv2.erode(scraps, _disc(3))
            alike = cv2.inRange(rgb, colour - GRAIN, colour + GRAIN)
            backdrop |= plain | cv2.bitwise_and(cv2.dilate(plain, _disc(5)), alike)
    # The corners of the room are nothing but edge.
    standing = cv2.morphologyEx(~backdrop, cv2.MORPH_CLOSE, _disc(3))
    return cv2.morphologyEx(standing, cv2.MORPH_OPEN, _disc(5))


def _tint(colour: np.ndarray) -> np.ndarray:
    return np.asarray(colour / max(colour.sum(), 1.0))


def _disc(size: int) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))


def _peaks(standing: np.ndarray) -> list[tuple[float, float]]:
    """The highest points of what stands out, highest first."""
    above = np.zeros((9, 13), np.uint8)
    above[:4] = 1
    peaks = (standing > 0) & (cv2.dilate(standing, above) == 0)
    peaks[:2] = False
    centres = cv2.connectedComponentsWithStats(peaks.view(np.uint8))[3][1:]
    return sorted(map(tuple, centres.tolist()), key=lambda centre: centre[1])[:MOST_PEAKS]


def _outlines(
    rgb: np.ndarray, standing: np.ndarray, view: View, u: float, v: float
) -> Iterator[Outline]:
    forward = view.ray(u, v)
    right = np.cross(forward, (0, 0, 1))
    right /= np.linalg.norm(right)
    pose = view.pose.copy()
    pose[:3, :3] = np.column_stack([right, np.cross(forward, right), forward])
    close = View(Intrinsics(FOCAL_LENGTH, FOCAL_LENGTH, WIDTH // 2, CROWN), pose)
    warp = close.lens.matrix @ pose[:3, :3].T @ view.pose[:3, :3] @ np.linalg.inv(view.lens.matrix)
    inside = cv2.warpPerspective(standing, warp, (WIDTH, HEIGHT)) > 127
    for shape in _shapes(inside):
        yield Outline(close, cv2.warpPerspective(rgb, warp, (WIDTH, HEIGHT)), inside, *shape)


def _shapes(inside: np.ndarray) -> Iterator[tuple[int, int, float, float, float]]:
    """Follow the outline down from the peak, to each place where a head may widen into shoulders.

    There can be two, since a bun widens into a head.
    """
    column = WIDTH // 2
    top = int(inside[:, column - 6 : column + 7].any(axis=1).argmax())
    if top > 2 * CROWN:
        return
    lefts, rights = _runs(inside[top : top + 20], column)
    column += round(np.median((rights - lefts)[8:]) / 2)  # The peak may be off to one side.
    lefts, rights = _runs(inside[top:], column)
    widths, rows = _widths(lefts, rights), np.arange(len(lefts))
    head = np.maximum.accumulate(lefts + rights)[(0.7 * rows).astype(int)]
    broad = (widths > SHOULDERS * head) & (0.8 * head < rows) & (rows < 2.4 * head) & (head > 12)
    for height in (1 + np.flatnonzero(broad[1:] & ~broad[:-1])).tolist()[:3]:
        face = slice(round(0.25 * height), round(0.65 * height))
        middle = column + float(np.median(rights[face] - lefts[face])) / 2
        across = _widths(*_runs(inside[top:], round(middle)))
        if across[face.start : round(1.4 * height)].all():
            breadth = across[height : round(1.5 * height)].max()
            yield top, top + height, middle, float(head[height]), float(breadth)


def _widths(lefts: np.ndarray, rights: np.ndarray) -> np.ndarray:
    """People are nearly symmetric, so a side that reaches much further has run into furniture."""
    shorter = np.minimum(lefts, rights)
    lopsided = np.maximum(lefts, rights) > LOPSIDED * shorter + 8
    return np.where(lopsided, 2 * shorter, lefts + rights)


def _runs(inside: np.ndarray, column: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row, how far the inside goes on from this column, to the left and to the right."""
    to_left = np.logical_and.accumulate(inside[:, column::-1], axis=1).sum(axis=1)
    to_right = np.logical_and.accumulate(inside[:, column:], axis=1).sum(axis=1)
    return to_left, np.maximum(to_right - 1, 0)
