"""Things that nobody has described, from a camera whose pose nobody knows."""

from dataclasses import replace

import numpy as np
import pytest
from transforms3d.euler import euler2mat

from sal_ros.benchmarks.seeing.separating import overlap
from sal_ros.perception.separation.merging import likelihood
from sal_ros.perception.snapshot import snapshot
from sal_ros.simulation.parts import Box, Cylinder, Part
from sal_ros.simulation.separation_training import sensors
from sal_ros.simulation.separation_training.__main__ import fit
from sal_ros.simulation.separation_training.examples import example, merges, photograph
from sal_ros.simulation.separation_training.things import Solid

BLUE, WHITE, BROWN = (0.1, 0.2, 0.9), (1.0, 1.0, 1.0), (0.55, 0.3, 0.1)


def solid(geometry, rgb, x, y, z, tilt=0.0):
    return Solid([Part(geometry, rgb=rgb)], 0.16, euler2mat(0, tilt, 1e-3), np.array([x, y, z]))


def drawn(solids, elevation):
    with np.errstate(divide="ignore", invalid="ignore"):
        return sensors.draw(solids, sensors.camera(np.array([0, 0, 0.05]), 0.8, elevation, 0.0))


def test_a_tall_box_under_an_overhead_camera_stands_on_the_table():
    frame, _ = drawn([solid(Box((0.06, 0.06, 0.1)), BLUE, 0, 0, 0.05)], np.pi / 2)
    seen = snapshot(frame)
    assert seen.facts == [("on", ("blue", "thing"), "table")]
    assert seen.things["blue", "thing"].size == pytest.approx((0.06, 0.06, 0.1), abs=0.005)


def test_a_flat_thing_that_fills_the_middle_of_the_picture_is_not_the_table():
    board = Solid([Part(Box((0.45, 0.4, 0.03)), rgb=BLUE)], 0.31, euler2mat(0, 0, 1e-3))
    board.position = np.array([0, 0, 0.015])
    assert snapshot(drawn([board], 1.4)[0]).facts == [("on", ("blue", "thing"), "table")]


def test_what_hangs_in_the_air_over_the_table_does_not_stand_on_it():
    frame, _ = drawn([solid(Box((0.04, 0.04, 0.03)), BLUE, 0, 0, 0.25)], 0.6)
    assert snapshot(frame).facts == []


def test_a_wide_block_rests_on_the_narrow_one_whose_top_it_hides():
    stack = [
        solid(Box((0.08, 0.08, 0.08)), BLUE, 0, 0, 0.04),
        solid(Box((0.05, 0.05, 0.07)), WHITE, 0, 0, 0.115),
        solid(Box((0.13, 0.13, 0.04)), BROWN, 0, 0, 0.17),
    ]
    seen = snapshot(drawn(stack, 0.75)[0])
    low, middle, high = sorted(seen.things, key=lambda name: seen.things[name].centre[2])
    assert set(seen.facts) == {("on", low, "table"), ("on", middle, low), ("on", high, middle)}


@pytest.mark.parametrize("elevation", [0.45, 0.9])
def test_a_stack_of_four_is_four_things(elevation):
    looks = enumerate(((0.13, WHITE), (0.09, BLUE), (0.06, WHITE), (0.1, BROWN)))
    stack = [solid(Cylinder(w, 0.07), rgb, 0, 0, 0.07 * n + 0.035) for n, (w, rgb) in looks]
    frame, truth = drawn(stack, elevation)
    assert overlap(truth, snapshot(frame).masks)["good"] == 4


def test_a_block_on_a_wider_one_of_its_colour_is_a_thing_of_its_own():
    low = solid(Box((0.12, 0.1, 0.05)), BLUE, 0, 0, 0.025)
    frame, truth = drawn([low, solid(Box((0.05, 0.05, 0.05)), BLUE, 0.01, 0, 0.075)], 0.8)
    assert overlap(truth, snapshot(frame).masks)["good"] == 2


@pytest.mark.parametrize("height", [0.09, 0.128, 0.16])
def test_a_tall_plain_thing_is_not_cut_where_no_seam_shows(height):
    frame, _ = drawn([solid(Cylinder(0.053, height), BROWN, 0, 0, height / 2)], 0.95)
    assert len(snapshot(frame).things) == 1


def test_a_thin_book_that_leans_on_a_box_of_its_colour_is_a_thing_of_its_own():
    box = solid(Box((0.08, 0.12, 0.06)), BLUE, 0.08, 0, 0.03)
    frame, truth = drawn([box, solid(Box((0.2, 0.14, 0.014)), BLUE, -0.02, 0, 0.046, -0.39)], 0.9)
    assert overlap(truth, snapshot(frame).masks)["good"] == 2


def test_a_table_that_stereo_has_bent_is_no_thing():
    frame, truth = drawn([solid(Box((0.06, 0.06, 0.05)), BLUE, 0, 0, 0.025)], 1.3)
    v, u = np.meshgrid(*(np.linspace(-1, 1, n) for n in truth.shape), indexing="ij")
    shadow = np.where((u > 0.6) & (v > 0.6), 0.5, 1)[..., None]
    rgb = (shadow * frame.rgb).astype(np.uint8)
    assert len(snapshot(replace(frame, rgb=rgb, depth=frame.depth - 0.02 * u * v)).things) == 1


def test_heaps_that_it_never_learned_from_are_separated_the_same_way_each_time():
    heaps = [photograph(seed) for seed in range(90_003, 90_008)]
    masks = [snapshot(view.frame).masks for view, _ in heaps]
    truths = [labels * (view.points[..., 2] > 0.005) for view, labels in heaps]
    scores = [overlap(*pair)["f"] for pair in zip(truths, masks, strict=True)]
    assert np.mean(scores) > 0.8
    assert (snapshot(heaps[0][0].frame, np.random.default_rng(7)).masks == masks[0]).all()


def test_training_learns_which_regions_are_one_thing():
    rng = np.random.default_rng(0)
    *tables, fresh = (merges(example(seed), None, rng) for seed in range(3, 7))
    guesses = likelihood(fit(np.vstack(tables), 100), fresh[:, :-2])
    assert guesses[fresh[:, -2] > 0.5].mean() > guesses[fresh[:, -2] < 0.5].mean() + 0.4
