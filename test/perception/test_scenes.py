"""What one look makes of a scene."""

from math import dist

import cv2
import numpy as np
import pytest

from sal_ros.benchmarks.beliefs import score
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.simulation.scene import Noise

JUG = {"name": "oil jug", "model": "jug", "rests_on": "workbench"}
TIRE = {"name": "tire", "model": "tire", "rests_on": "stool"}


def block(colour, on="workbench", **more):
    return {"name": f"{colour} block", "model": "box", "colour": colour, "rests_on": on, **more}


def tower(**more):
    colours = ["red", "green", "blue", "yellow"]
    supports = ["workbench", *(f"{colour} block" for colour in colours)]
    return [block(colour, on, **more) for colour, on in zip(colours, supports, strict=False)]


def can(name, on, **more):
    return {"name": name, "model": "can", "colour": "green", "rests_on": on, **more}


SCENES = {
    "the thesis' problem": [JUG, TIRE],
    "nothing": [],
    "a flush tower": tower(),
    "a flush tower of strangers": tower(known=False),
    "twins, stacked": [block("red"), block("red", "red block", name="twin")],
    "twins, side by side": [block("red", at=[0, 0]), block("red", at=[0, 0.045], name="twin")],
    "strangers that touch": [
        block("red", at=[0, 0], known=False),
        block("blue", at=[0, 0.045], known=False),
    ],
    "a stranger under a known thing": [block("red", known=False), block("blue", "red block")],
    "labelled and hollow strangers": [
        can("can", "stool", known=False),
        {**TIRE, "known": False},
        {"name": "cup", "model": "cup", "rests_on": "workbench", "known": False},
    ],
    "a tire that overhangs a block": [block("white"), {**TIRE, "rests_on": "white block"}],
    "white, grey and black": [block("white"), block("grey"), block("black")],
    "things in a bin": [
        {"name": "bin", "model": "bin", "rests_on": "workbench"},
        block("red", "bin"),
        can("can", "bin"),
    ],
}


def assert_right(scene):
    result = score(scene.request(), scene.layout)
    assert (result["false"], result["missed"], result["phantoms"]) == ([], [], 0)
    assert max(result["errors_mm"], default=0) < 5


@pytest.mark.parametrize("name", SCENES)
def test_facts_and_poses_are_right(room, name):
    assert_right(room(*SCENES[name], seed=1))


@pytest.mark.parametrize("light", [0.6, 1.4])
def test_noise_dim_or_bright_light_and_a_knocked_camera_change_nothing(room, light):
    noise = Noise(depth=0.003, holes=0.05, light=light, camera_shift=0.005, camera_tilt=0.5)
    assert_right(room(JUG, TIRE, *tower(), can("can", "stool", known=False), noise=noise))


def test_tops_say_what_they_can_bear(room):
    things = {thing.name: thing for thing in room(JUG, TIRE, block("red")).request().things}
    assert not things["oil", "jug"].flat
    assert things["tire"].flat and things["tire"].round
    assert things["tire"].hole == pytest.approx(0.04, abs=0.008)
    assert things["red", "block"].flat and not things["red", "block"].hole


def test_a_stranger_is_measured(room):
    scene = room(block("green", known=False, size=[0.03, 0.06, 0.05], yaw=20))
    thing = scene.request().things[0]
    assert (thing.name, thing.known, thing.colour) == (("green", "thing"), False, "green")
    assert thing.size == pytest.approx((0.03, 0.06, 0.05), abs=0.003)
    assert thing.yaw == pytest.approx(0.35, abs=0.06)


@pytest.mark.parametrize("side", [-1, 1])
def test_markers_tell_twins_apart(room, side):
    scene = room(
        block("red", name="salt", marker=3, at=[0.05, 0.1 * side]),
        block("red", name="sugar", marker=7, at=[0.05, -0.1 * side]),
    )
    things = {thing.name: thing for thing in scene.request().things}
    for name in ("salt", "sugar"):
        assert dist(things[name].position, scene.layout[name].position) < 0.005


@pytest.mark.parametrize(("width", "height", "focal"), [(848, 480, 610), (1280, 720, 915)])
def test_a_realsenses_sizes_and_whole_millimetres_change_nothing(room, width, height, focal):
    scene = room(JUG, TIRE, *tower(), can("can", "stool", known=False))
    small = scene.frame()
    zoom = focal / small.intrinsics.fx
    warp = np.array([[zoom, 0, width / 2 - 320 * zoom], [0, zoom, height / 2 - 240 * zoom]])
    rgb, depth = (
        cv2.warpAffine(image, warp, (width, height), flags=cv2.INTER_NEAREST)
        for image in (small.rgb, small.depth.round(3))
    )
    frame = Frame(rgb, depth, Intrinsics(focal, focal, width / 2, height / 2))
    (percept,) = scene.perception.see(frame) + scene.perception.see(frame)
    result = score(percept, scene.layout)
    assert (result["false"], result["missed"], result["phantoms"]) == ([], [], 0)
    assert max(result["errors_mm"]) < 5
