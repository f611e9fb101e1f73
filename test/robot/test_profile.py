import re
from contextlib import suppress

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.documents import DocumentError, load
from sal_ros.resources import share
from sal_ros.robot.profile import Profile

PROFILES = share() / "config/profiles"
TEMPLATE = (PROFILES / "template.yaml").read_text()


def loaded(folder, text):
    (folder / "lab.yaml").write_text(text)
    return load(folder / "lab.yaml", Profile)


def test_the_template_is_slow_and_private_and_its_optional_lines_work(tmp_path):
    profile = loaded(tmp_path, TEMPLATE)
    assert (profile.limits.speed, profile.network.peers) == (0.25, ())
    full = loaded(tmp_path, re.sub(r"(?m)^( *)# ( *(- \{|[a-z_]+:))", r"\1\2", TEMPLATE))
    assert full.limits == profile.limits and full.arms[0].gripper.effort == 20
    assert full.urdf.parts[:2] == ("package:", "my_robot_description")
    assert len(full.surfaces) == 3


def test_openarms_controllers_are_those_that_its_profile_commands():
    controllers = yaml.safe_load((PROFILES / "openarm_controllers.yaml").read_text())
    for arm in load(PROFILES / "openarm.yaml", Profile).arms:
        for part in (arm, arm.gripper):
            _, name, _ = part.topic.split("/")
            assert (
                "Trajectory" in controllers["controller_manager"]["ros__parameters"][name]["type"]
            )
            assert controllers[name]["ros__parameters"]["joints"] == list(part.joints)


@pytest.mark.parametrize(
    ("right", "wrong", "clue"),
    [
        ("[0.5, 0.0, 0.0]", "[500, 0, 0]", r"line \d+: 'centre': lengths are in metres"),
        ("rpy: [0.0, 0.0, 0.0]", "rpy: [0, 0, 90]", "angles are in radians"),
        ("opening: 0.08", "opening: 80", "'opening'"),
        (": /joint_states", ": /joint states", "not a ROS name"),
        ("joint_2,", "joint_1,", "the joint 'joint_1' is named twice"),
        ("name: left", "name: Left Arm", "one word in lower case"),
        ("[0.8, 0.7, 0.7]", "[0.8, -0.7, 0.7]", "less in 'lower' than in 'upper'"),
        ("camera:\n", "camera:\n  position: [1, 0, 1]\n", "both 'position' and 'rpy'"),
        ("# limits:", "looks: [{name: jug, rgb: [242, 158, 15]}]", "'rgb'"),
        ("# limits:", "looks: [{name: jug, marker: 50}]", "'marker'"),
        ("# limits:", "limits:", "'limits' has no value"),
        ("joint_states: /", "joint_states:\xa0/", "line 15: ':' has a no-break space"),
        ("  colour:", "  color:", "'color' is not a known key"),
        ("# network:", "network: {peers: ['10.0.0.0/24']}", "not a host's name or IPv4 address"),
    ],
)
def test_a_usual_mistake_is_named(tmp_path, right, wrong, clue):
    with pytest.raises(DocumentError, match=clue):
        loaded(tmp_path, TEMPLATE.replace(right, wrong))


@given(
    st.integers(0, len(TEMPLATE)), st.integers(0, 30), st.text(":-[]{},#&*!~ \n\ta1.", max_size=6)
)
def test_a_slip_of_the_hand_gives_a_profile_or_a_sentence(tmp_path_factory, at, dropped, typed):
    text = TEMPLATE[:at] + typed + TEMPLATE[at + dropped :]
    with suppress(DocumentError):
        assert isinstance(loaded(tmp_path_factory.getbasetemp(), text), Profile)
