import pytest

from sal_ros.documents import DocumentError, load
from sal_ros.manipulation.robot import Robot
from sal_ros.resources import share
from sal_ros.robot.description import DescriptionError, describe
from sal_ros.robot.profile import Profile

PROFILE = share() / "config/profiles/simulated.yaml"


@pytest.mark.parametrize("text", [None, "", "<robot", "<robot name='no links'/>"])
def test_an_unusable_description_is_named(tmp_path, text):
    if text is not None:
        (tmp_path / "mine.urdf").write_text(text)
    with pytest.raises(DescriptionError, match=r"mine\.urdf"):
        describe(Profile(urdf=tmp_path / "mine.urdf"))


@pytest.mark.parametrize(
    ("right", "wrong", "error", "clue"),
    [
        ("left_elbow", "left_knee", DescriptionError, "no moving joint named 'left_knee'"),
        ("left_grasp", "left_tool", DescriptionError, "no link named 'left_tool'"),
        ("parked: [0, ", "parked: [", DocumentError, "'parked' needs 6 positions"),
        ("parked: [0, ", "parked: [9, ", DescriptionError, "parked beyond its joints' limits"),
        ("open: 0.05", "open: 0.0", DocumentError, "must differ"),
    ],
)
def test_a_profile_that_does_not_fit_its_robot_says_how(tmp_path, right, wrong, error, clue):
    text = PROFILE.read_text().replace(right, wrong).replace("../..", str(share()))
    (tmp_path / "profile.yaml").write_text(text)
    with pytest.raises(error, match=clue):
        Robot(load(tmp_path / "profile.yaml", Profile))
