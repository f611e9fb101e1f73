"""Things of one colour and nearly one size get their own names, or none."""

from math import dist, inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.optimize import linear_sum_assignment

from sal_ros.messages.dialogue import Naming
from sal_ros.perception.assignment import assign
from sal_ros.simulation.scene import Noise

NOISY = Noise(depth=0.003, holes=0.05)


def block(name, size, on="workbench", **more):
    return {"name": name, "model": "box", "colour": "blue", "size": size, "rests_on": on, **more}


def at(percept, scene, name):
    """The thing that is believed to stand where the object of that name does."""
    return min(percept.things, key=lambda thing: dist(thing.position, scene.layout[name].position))


@pytest.mark.parametrize("order", [1, -1])
def test_a_stack_of_one_colour_is_read_the_right_way_up(room, order):
    low, high = [[0.056, 0.05, 0.056], [0.054, 0.058, 0.037]][::order]
    scene = room(block("a", low), block("b", high, "a"), noise=NOISY)
    seen = scene.request()
    assert ("on", "b", "a") in seen.facts
    assert dist(at(seen, scene, "b").position, scene.layout["b"].position) < 0.003


def flush_stack(room):
    return room(block("a", [0.05, 0.05, 0.054]), block("b", [0.05, 0.05, 0.037], "a"))


def test_names_are_held_back_until_the_view_can_tell(room):
    scene = flush_stack(room)
    before = scene.request()
    assert [(t.known, t.maybe) for t in before.things[:2]] == [(False, ("a", "b"))] * 2
    scene.move("b", 0.45, -0.33, 0.7)
    assert {("on", "a", "workbench"), ("on", "b", "stool")} <= set(scene.request().facts)


def test_telling_it_one_name_settles_the_other(room):
    scene = flush_stack(room)
    list(scene.perception.receive(Naming(thing=at(scene.request(), scene, "b").id, name="b")))
    seen = scene.request()
    assert ("on", "b", "a") in seen.facts
    assert dist(at(seen, scene, "b").position, scene.layout["b"].position) < 0.003


def test_names_follow_look_alikes_that_change_places_unseen(room):
    scene = room(block("a", [0.05, 0.05, 0.05]), block("b", [0.05, 0.05, 0.042], "stool"))
    scene.request()
    a, b = (scene.layout[name].position for name in "ab")
    scene.move("a", *b[:2], 0.7)
    scene.move("b", *a[:2])
    assert {("on", "a", "stool"), ("on", "b", "workbench")} <= set(scene.request().facts)


def test_a_stranger_does_not_inherit_the_name_of_what_was_taken_away(room):
    scene = room(block("a", 0.05), block("other", [0.05, 0.05, 0.044], "stool", known=False))
    assert ("on", "a", "workbench") in scene.request().facts
    del scene.layout["a"]
    for _ in range(2):
        assert [t.name for t in scene.request().things if not t.fixed] == [("blue", "thing")]


def test_a_thing_keeps_its_box_when_little_of_it_shows(room):
    scene = room(
        block("a", 0.05, at=[0, 0]), block("screen", [0.02, 0.07, 0.07], "stool", colour="red")
    )
    before = at(scene.request(), scene, "a")
    scene.move("screen", 0.52, 0.16)
    after = at(scene.request(), scene, "a")
    assert (after.id, after.size) == (before.id, before.size)
    assert dist(after.position, before.position) < 0.003


def test_descriptions_are_unique_and_stay_with_their_things(room):
    scene = room(
        block("blue thing", 0.03, at=[0, -0.15]),
        block("one", 0.045, at=[0, 0], known=False),
        block("two", 0.06, at=[0, 0.15], known=False),
    )
    hidden = scene.layout.pop("blue thing")
    before = {name: at(scene.request(), scene, name) for name in ("one", "two")}
    scene.layout["blue thing"] = hidden
    scene.move("one", 0.45, -0.33, 0.7)
    scene.noise = Noise(light=0.6)
    seen = scene.request()
    assert at(seen, scene, "blue thing").name == ("blue", "thing")
    for name, thing in before.items():
        assert (at(seen, scene, name).id, at(seen, scene, name).name) == (thing.id, thing.name)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(0, 1) | st.just(inf)))
def test_going_without_a_pair_is_priced_in(costs):
    rows, columns = costs.shape
    pairs = assign(range(rows), range(columns), lambda row, column: costs[row, column], 1.0)
    capped = np.minimum(costs, 1.0) - 1.0
    assert len(set(pairs.values())) == len(pairs)
    assert sum(costs[pair] - 1.0 for pair in pairs.items()) == pytest.approx(
        capped[linear_sum_assignment(capped)].sum()
    )
