import numpy as np
import pytest


@pytest.mark.parametrize("model", ["tray", "bowl"])
def test_a_wide_thing_has_handholds_on_its_rim_and_across_it(room, model):
    room = room({"name": "it", "model": model, "colour": "red", "rests_on": "workbench"})
    [thing] = [thing for thing in room.request().things if not thing.fixed]
    assert len(thing.handholds) > 3
    for hold in thing.handholds:
        place = complex(*hold.offset[:2])
        across = abs(place) if thing.round else abs((place * np.exp(-1j * hold.yaw)).imag)
        assert hold.width < 0.015
        assert min(abs(2 * across - side) for side in thing.size[:2]) < 0.025


def test_a_wide_solid_thing_has_none(room):
    room = room({"name": "it", "model": "box", "size": (0.13, 0.13, 0.05), "rests_on": "workbench"})
    assert not any(thing.handholds for thing in room.request().things)
