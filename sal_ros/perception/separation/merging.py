"""Merge regions in rounds, the surest first, as GALA does (Nunez-Iglesias and others, 2013)."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import expit

from sal_ros.perception.cloud import MIN_AREA, Cloud
from sal_ros.perception.separation.cues import cues
from sal_ros.perception.separation.regions import PLACE, Regions
from sal_ros.perception.separation.superpixels import superpixels
from sal_ros.perception.view import View

WEIGHTS = Path(__file__).with_name("merging.safetensors")
# For each round, how likely it must be that two regions are one thing.
SURE = (0.97, 0.97, 0.96, 0.95, 0.93, 0.9, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.5, *[0.38] * 6)
# In the end, a region of less than this area needs less: few things are so small.
SCRAP, SCRAP_SURE = 5 * MIN_AREA, 0.2
# From this round on, a region may join one of so many near it that it does not meet in the picture.
LATE, NEIGHBOURS = 6, 5

Judge = Callable[[Regions, np.ndarray, np.ndarray], np.ndarray]
"""From the regions, their pairs and the pairs' cues: how likely each pair is to be one thing."""


def separate(cloud: Cloud, floors: np.ndarray, view: View) -> list[Cloud]:
    """One cloud for each thing. `floors` has the height of the surface under each point."""
    if cloud.area < MIN_AREA:
        return []
    cut = superpixels(cloud, view)
    regions = agglomerate(Regions.of(cloud, floors, cut, view), view, _learned)
    owners = regions.owners[cut.labels]
    return [cloud[owners == region] for region in np.flatnonzero(regions.areas > MIN_AREA)]


def agglomerate(regions: Regions, view: View, judge: Judge) -> Regions:
    """In a round each region joins at most one larger one, so a scrap cannot bridge two things."""
    judged = None
    for number, sure in enumerate(SURE):
        if judged is None or number == LATE:
            offered = regions.with_pairs(_near(regions)) if number >= LATE else regions
            if not len(offered.pairs):
                continue
            pairs, rows = cues(offered, view, samples=min(2 + 4 * number, 32))
            judged = judge(offered, pairs, rows)
        scraps = (regions.areas[pairs[:, 0]] < SCRAP) & (sure == SURE[-1])
        chosen = np.flatnonzero(judged > np.where(scraps, SCRAP_SURE, sure))
        smaller, larger = pairs[chosen[np.argsort(judged[chosen], kind="stable")]].T
        if len(smaller):
            joins = np.arange(len(regions))
            joins[smaller] = larger
            for _ in range(len(regions).bit_length()):
                joins = joins[joins]
            regions, judged = regions.merged(np.unique(joins, return_inverse=True)[1]), None
    return regions


def likelihood(weights: dict[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
    """A perceptron of two hidden layers."""
    for layer in ("0", "2"):
        rows = np.maximum(rows @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"], 0)
    return np.asarray(expit(rows @ weights["4.weight"][0] + weights["4.bias"], dtype=float))


@cache
def _networks() -> list[dict[str, np.ndarray]]:
    """The file has each weight of all of them in one array."""
    stacked = load_file(WEIGHTS)
    return [dict(zip(stacked, own, strict=True)) for own in zip(*stacked.values(), strict=True)]


def _learned(regions: Regions, pairs: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A tall plain thing may well be two, but where they would meet is not for a guess to say."""
    chances = np.mean([likelihood(weights, rows) for weights in _networks()], axis=0)
    return np.asarray(np.where(regions.seamless, np.maximum(chances, 0.5), chances))


def _near(regions: Regions) -> np.ndarray:
    """Pairs that may be the two ends of something that is partly hidden."""
    large = np.flatnonzero(regions.areas > MIN_AREA / 2)
    places = regions.means[large, PLACE]
    apart = np.linalg.norm(places[:, None] - places, axis=2)
    nearest = np.argsort(apart, axis=1, kind="stable")[:, 1 : NEIGHBOURS + 1]
    one, rank = np.nonzero(np.take_along_axis(apart, nearest, axis=1) < 0.25)
    return np.column_stack([large[one], large[nearest[one, rank]]])
