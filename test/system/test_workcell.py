import pytest

from sal_ros.benchmarks.arms import at_full_speed, errand
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.containers import container_trial
from sal_ros.benchmarks.workcell.intrusions import intrusion_trial
from sal_ros.benchmarks.workcell.trial import disturbed_trial, random_trial
from sal_ros.simulation.staging import Stage

pytestmark = [pytest.mark.gazebo, pytest.mark.graph]


def test_an_errand_is_done_under_a_noisy_camera_in_a_scene_that_nobody_prepared():
    with Cell() as cell:
        trial = random_trial(cell, 501, noisy=True)
    assert trial["completed"], trial["said"]
    assert trial["nudged"] == []


def test_a_dropped_thing_is_fetched_and_the_same_robot_goes_on_to_another_scene():
    with Cell() as cell:
        dropped, then = disturbed_trial(cell, 1), random_trial(cell, 1002)
    assert dropped["kind"] == "dropped"
    assert dropped["completed"] and "dropped" in " ".join(dropped["said"]), dropped["said"]
    assert then["completed"], then["said"]
    assert then["nudged"] == [] and not then["started"]


def test_a_tray_is_filled_and_carried_with_nothing_spilt():
    # Not the third order: where the contents slide to differs from run to run.
    with Cell() as cell:
        trial = container_trial(cell, 9000, orders=2)
    assert trial["completed"] and len(trial["operators"]) == 4, trial["said"]


def test_a_ur5_with_a_robotiq_gripper_frees_its_one_hand_to_do_an_errand():
    with at_full_speed("ur5") as profile, Cell(profile) as cell:
        trial = errand(cell, Stage.of(profile), 1)
    assert trial["completed"], trial["said"]
    assert len(trial["operators"]) == 4 and trial["nudged"] == []


def test_an_arm_waits_for_a_hand_that_reaches_into_its_way():
    with Cell(speed=1.0) as cell:
        trial = intrusion_trial(cell, 1)
    assert trial["completed"] and trial["told"], trial["said"]
    assert not trial["phantoms"]
