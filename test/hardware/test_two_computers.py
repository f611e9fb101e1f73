import pytest

pytestmark = pytest.mark.graph


def test_loopback_hides_a_controller_until_its_computer_is_named(cabled, new_profile, stock_ros):
    robots, ours, cable = cabled
    profile = new_profile("lab")
    robots.stand_in(profile, camera=False, **stock_ros)
    robots.watch(profile)()

    report, _ = ours.sal("doctor", profile, "--search").communicate()
    assert "Nothing publishes /lab/joint_states" in report
    assert "Loopback hides a controller on another computer" in report
    assert f"If that is the robot, add {robots.address} to 'peers' under 'network'." in report
    theirs, own = cable(0)
    assert theirs > 0 and own == 0

    profile = new_profile("lab", network={"peers": [robots.address]})
    report, _ = ours.sal("doctor", profile).communicate()
    assert "It takes commands on /lab/left_arm_controller/joint_trajectory" in report
    assert "The joint states' stamps advance" in report


def test_a_lossy_link_works_and_a_cut_one_stops_the_arm_for_good(cabled, new_profile):
    body, mind, cable = cabled
    profile = new_profile(
        "lab",
        network={"peers": [body.address, mind.address]},
        limits=lambda limits: limits | {"speed": 0.25, "acceleration": 2.0},
        timeouts=lambda timeouts: timeouts | {"decision": 5},
    )
    cable(0.1)
    body.stand_in(profile)
    report = body.watch(profile)
    halves = [body.serve(profile, "--half", "body"), mind.serve(profile, "--half", "mind")]
    assert [half.stdout.readline() for half in halves] == ["ready\n"] * 2

    order = mind.sal("chat", profile, "--say=/enable", "--say=put the tire on the workbench")
    report(lambda now: now["moving"])
    cable(1)
    assert "decision" in report(lambda now: not now["armed"])["reason"]
    stopped = report(lambda now: not now["moving"])

    cable(0.1)
    assert "my decision node is silent" in order.communicate()[0]
    later = report()
    assert later["commands"] - later["holds"] == stopped["commands"] - stopped["holds"]
    assert not later["moving"] and not later["armed"]
    armed, picked = mind.chat(profile, "/enable", "pick up the tire")
    assert armed["said"] == ["Armed."]
    assert "holding the tire" in picked["said"][0]
    assert report()["unsafe"] == []
