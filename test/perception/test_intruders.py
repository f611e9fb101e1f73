from dataclasses import replace

import numpy as np
import pytest

from sal_ros.simulation.random_scenes import NOISE
from sal_ros.simulation.scene import Noise

BLOCK = {"name": "red block", "model": "box", "rests_on": "workbench", "at": (0.0, 0.0)}


def loose(percept):
    return [thing.name for thing in percept.things if not thing.fixed]


@pytest.mark.parametrize("noise", [Noise(), Noise(**NOISE)])
def test_a_hand_is_told_of_in_its_first_frame_and_until_it_has_gone(room, noise):
    room = room(BLOCK, noise=noise)
    room.watch()
    assert room.perception.watch(room.frame()) == []
    room.reach_in((0.6, 0.1, 0.9), np.pi)
    [intrusion] = room.perception.watch(room.frame())
    assert np.linalg.norm(np.subtract(intrusion.points, (0.5, 0.1, 0.9)), axis=1).min() < 0.04
    room.request()
    room.perception.watch(room.frame())
    assert room.perception.status()[-1].points
    del room.layout["hand"]
    [gone] = room.perception.watch(room.frame())
    assert gone.points == ()


@pytest.mark.parametrize("seed", range(6))
def test_a_hand_at_rest_is_no_thing_even_if_it_was_there_first(room, seed):
    rng, room = np.random.default_rng(seed), room(BLOCK)
    height = 0.785 if seed % 2 else rng.uniform(0.8, 1.0)
    room.reach_in((rng.uniform(0.5, 0.62), 0.33, height), rng.uniform(-np.pi, -np.pi / 2))
    assert loose(room.request()) == [("red", "block")]
    assert room.perception.watch(room.frame())[0].points


@pytest.mark.parametrize(("x", "y", "heading"), [(0.77, 0.1, np.pi), (0.6, 0.39, 4.04)])
def test_a_hand_that_lies_at_the_edge_of_the_bench_or_the_picture_is_no_thing(room, x, y, heading):
    room = room(BLOCK)
    room.reach_in((x, y, 0.775), heading)
    assert loose(room.request()) == [("red", "block")]


def test_a_hand_whose_wrist_is_hidden_is_no_thing_and_hides_none(room):
    room = room(BLOCK)
    room.watch()
    room.reach_in((0.5, 0.3, 0.78), np.pi)
    hand = room.layout["hand"]
    apart = replace(hand.shape, parts=(*hand.shape.parts[:-2], hand.shape.parts[-1]))
    room.layout["hand"] = replace(hand, shape=apart)
    percept = room.request()
    assert loose(percept) == [("red", "block")] and percept.things[0].visible
    [intrusion] = room.perception.watch(room.frame())
    assert min(x for x, _, _ in intrusion.points) < 0.42


def test_a_thing_that_is_put_there_intrudes_only_until_it_has_been_read(room):
    room = room(BLOCK)
    room.watch()
    room.move("red block", 0.45, 0.0)
    [intrusion] = room.perception.watch(room.frame())
    assert intrusion.things and not intrusion.points
    room.request()
    assert room.perception.watch(room.frame())[0].is_empty


def test_a_thing_that_sways_at_the_pictures_edge_is_nobody_if_the_lookout_sees_nobody(room):
    room = room(BLOCK)
    room.watch()
    room.perception.watch(room.frame(lookout=True), lookout=True)
    room.move("red block", 0.6, 0.46, bottom=0.82)
    room.perception.watch(room.frame(lookout=True), lookout=True)
    [intrusion] = room.perception.watch(room.frame())
    assert intrusion.things and not intrusion.points


def test_a_thing_that_rocks_is_no_intruder_but_fingers_at_it_are(room):
    room = room(BLOCK | {"size": (0.05, 0.05, 0.15)})
    room.watch()
    room.move("red block", 0.505, 0.185)
    assert room.perception.watch(room.frame()) == []
    room.reach_in((0.65, 0.185, 0.85), np.pi)
    [intrusion] = room.perception.watch(room.frame())
    assert min(x for x, _, _ in intrusion.points) < 0.55


def test_the_lookout_tells_of_a_hand_that_the_camera_cannot_see_and_of_no_thing(room):
    room = room(BLOCK, noise=Noise(**NOISE))
    room.watch()
    assert room.perception.watch(room.frame(lookout=True), lookout=True) == []
    room.move("red block", 0.55, 0.0)
    assert room.perception.watch(room.frame(lookout=True), lookout=True) == []
    room.request()
    room.perception.watch(room.frame(lookout=True), lookout=True)
    room.reach_in((1.2, 0.1, 0.9), np.pi)
    assert room.perception.watch(room.frame()) == []
    [intrusion] = room.perception.watch(room.frame(lookout=True), lookout=True)
    assert min(x for x, _, _ in intrusion.points) == pytest.approx(1.08, abs=0.04)
    assert room.perception.watch(room.frame()) == [], "the camera cannot say that it has gone"
