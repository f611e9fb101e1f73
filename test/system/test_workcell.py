import pytest

from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.trial import disturbed_trial, random_trial

pytestmark = [pytest.mark.gazebo, pytest.mark.graph]


def test_an_errand_is_done_under_a_noisy_camera_in_a_scene_that_nobody_prepared():
    with Cell() as cell:
        trial = random_trial(cell, 501, noisy=True)
    assert trial["completed"], trial["said"]
    assert trial["nudged"] == []


def test_a_dropped_thing_is_fetched_and_the_same_robot_goes_on_to_another_scene():
    with Cell() as cell:
        dropped, errand = disturbed_trial(cell, 1), random_trial(cell, 1002)
    assert dropped["kind"] == "dropped"
    assert dropped["completed"] and "dropped" in " ".join(dropped["said"]), dropped["said"]
    assert errand["completed"], errand["said"]
    assert errand["nudged"] == [] and not errand["started"]
