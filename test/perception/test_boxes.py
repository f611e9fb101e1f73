import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.innerese import read
from sal_ros.perception.boxes import Box, enclose
from sal_ros.perception.descriptions import description
from sal_ros.perception.relations import facts

sides, yaws = st.floats(0.025, 0.08), st.floats(-3.2, 3.2)


def cube(x, y, z=0.02, yaw=0.0):
    return Box((x, y, z), (0.04, 0.04, 0.04), yaw)


@given(sides, sides, yaws)
def test_two_walls_are_enough_to_measure_a_box(length, width, yaw):
    box = Box((0.4, -0.2, 0.03), (length, width, 0.06), yaw)
    a, b, c, _ = box.outline
    walls = np.vstack([np.linspace(a, b, 30), np.linspace(b, c, 30)])
    points = np.array([(*spot, z) for z in np.linspace(0, 0.06, 9) for spot in walls])
    found = enclose(points)
    assert found.centre == pytest.approx(box.centre, abs=0.003)
    assert sorted(found.size[:2]) == pytest.approx(sorted((length, width)), abs=0.004)


@given(yaws, yaws, st.floats(0.06, 0.3))
def test_the_gap_is_symmetric_and_lies_between_those_of_circles(yaw, other_yaw, distance):
    one, other = cube(0, 0, yaw=yaw), cube(distance, 0, yaw=other_yaw)
    assert one.gap(other) == pytest.approx(other.gap(one))
    assert distance - 0.0566 <= one.gap(other) <= distance - 0.0399


def test_facts_cover_stacks_bins_neighbours_and_bare_tops():
    surfaces = {
        "table": Box((0, 0, 0), (1, 1, 0)),
        "shelf": Box((0.3, 0.3, 0.3), (0.2, 0.2, 0)),
        "bin": Box((-0.3, 0, 0.03), (0.16, 0.16, 0.05)),
    }
    things = {
        "a": cube(0, 0),
        "b": cube(0.01, 0, 0.06),
        "c": cube(0.09, 0),
        "d": cube(-0.3, 0, 0.025),
        "e": cube(0.3, 0.3),
    }
    expected = """((on a table) (on b a) (on c table) (in d bin) (on e table)
        (beside a c) (beside c a) (on nothing shelf))"""
    assert set(facts(things, surfaces)) == set(read(expected))


def test_descriptions_never_repeat():
    names = []
    for _ in range(15):
        names.append(description("green", names))
    assert names[:2] == [("green", "thing"), ("second", "green", "thing")]
    assert len(set(names)) == 15
