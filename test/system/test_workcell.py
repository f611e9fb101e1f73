import pytest

from sal_ros.benchmarks.workcell.trial import disturbed_trial, random_trial

pytestmark = [pytest.mark.gazebo, pytest.mark.graph]


@pytest.mark.parametrize(("seed", "noisy"), [(1001, False), (501, True)])
def test_an_errand_is_done_in_a_scene_that_nobody_prepared(seed, noisy):
    trial = random_trial(seed, noisy)
    assert trial["completed"], trial["said"]
    assert trial["nudged"] == []


def test_a_thing_knocked_from_the_hand_is_noticed_and_fetched():
    trial = disturbed_trial(1)
    assert trial["kind"] == "dropped"
    assert trial["completed"], trial["said"]
    assert "dropped" in " ".join(trial["said"])
