"""Cut a cloud into superpixels, small enough that each lies on one face of one thing."""

from typing import NamedTuple

import cv2
import numpy as np

from sal_ros.perception.cloud import Cloud
from sal_ros.perception.view import View

# The side of a superpixel, in metres.
SIDE = 0.014
# What a unit of normal and of tone count for, against a superpixel's side in place.
NORMAL, TONE = 1.6, np.array([2.2, 2.2, 0.6], np.float32)
ITERATIONS = 3


class Superpixels(NamedTuple):
    labels: np.ndarray
    """For each point of the cloud, from 0 with none left out."""
    normals: np.ndarray
    """For each point, towards the camera."""
    side: int
    """In pixels."""


def superpixels(cloud: Cloud, view: View) -> Superpixels:
    """By SLIC (Achanta and others, 2012), over place, normal and tone."""
    pixel = float(np.sqrt(np.median(cloud.areas[::7])))
    side = int(np.clip(round(SIDE / pixel), 5, 24))
    rows, columns = np.divmod(cloud.pixels, view.depth.shape[1])
    normals = _normals(view, rows, columns, max(round(side / 5), 1))
    places = (cloud.points - cloud.points[0]) / np.float32(side * pixel)
    ones = np.ones((len(cloud), 1), np.float32)
    features = np.hstack([places, NORMAL * normals, TONE * cloud.tones, ones], dtype=np.float32)

    # Each square of the picture seeds one, and its pixels choose among the nine seeds about it.
    across = view.depth.shape[1] // side + 3
    square = (rows // side + 1) * across + columns // side + 1
    used = np.bincount(square, minlength=square.max() + across + 2) > 0
    count = int(used.sum())
    number = np.where(used, used.cumsum() - 1, count)
    steps = np.add.outer([-across, 0, across], [-1, 0, 1]).ravel()
    seeds = number[np.flatnonzero(used)[:, None] + steps]
    where = number[square], rows % side * side + columns % side
    squares = np.zeros((count, side * side, features.shape[1]), np.float32)
    squares[where] = features
    sums = np.vstack([squares.sum(axis=1), np.zeros_like(features[:1])])
    for _ in range(ITERATIONS):
        centres = sums / np.maximum(sums[:, -1:], 1)
        centres[:, -1] = np.where(sums[:, -1] > 0, -(centres[:, :-1] ** 2).sum(axis=1) / 2, -1e30)
        chosen = (squares @ centres[seeds].transpose(0, 2, 1)).argmax(axis=2)
        members = (chosen[:, None] == np.arange(9)[:, None]).astype(np.float32)
        sums = np.zeros_like(sums)
        for seed, share in zip(seeds.T, (members @ squares).transpose(1, 0, 2), strict=True):
            sums[seed] += share
    labels = seeds[where[0], chosen[where]]
    return Superpixels((np.bincount(labels) > 0).cumsum()[labels] - 1, normals, side)


def _normals(view: View, rows: np.ndarray, columns: np.ndarray, reach: int) -> np.ndarray:
    """From the depth's slope over `reach` pixels each way, or one way beside an edge."""
    lens = view.frame.intrinsics
    top, left = max(rows.min() - 8, 0), max(columns.min() - 8, 0)
    depth = np.nan_to_num(view.depth[top : rows.max() + 9, left : columns.max() + 9])
    depth = cv2.bilateralFilter(depth, 5, 0.006, 2.0)
    depth = cv2.copyMakeBorder(depth, reach, reach, reach, reach, cv2.BORDER_CONSTANT)
    at = (rows - top + reach) * depth.shape[1] + columns - left + reach
    here, slopes = depth.take(at), []
    for step in (reach, reach * depth.shape[1]):
        ahead, behind = depth.take(at + step) - here, here - depth.take(at - step)
        gentler = np.where(abs(ahead) < abs(behind), ahead, behind)
        slope = np.where(abs(ahead - behind) < 0.006, (ahead + behind) / 2, gentler)
        slopes.append(np.where(abs(slope) < 0.05, slope / reach, 0))
    right, down = slopes
    along = -here - (columns - lens.cx) * right - (rows - lens.cy) * down
    normals = np.array([lens.fx * right, lens.fy * down, along], np.float32)
    normals /= np.sqrt((normals * normals).sum(axis=0)) + 1e-9
    return np.asarray(normals.T @ view.pose.rotation.T.astype(np.float32))
