"""Real faces: dlib on the one photograph that the environment has, and ARAM on made-up codes."""

import json
from array import array

import cv2
import numpy as np
import pytest
from matplotlib import cbook
from sensor_msgs.msg import Image

from sal_ros.benchmarks.trial_robot import trial_robot
from sal_ros.errors import SalError
from sal_ros.humanoid.kinematics import camera_pose
from sal_ros.humanoid.people import FaceFinder, People, View
from sal_ros.humanoid.people.acquaintance import Acquaintance, Opinion
from sal_ros.humanoid.people.faces import Face, faces_in
from sal_ros.messages.memory import Erased
from sal_ros.messages.people import Company, Introduced, Studied
from sal_ros.perception.frames import Intrinsics

VIEW = View(Intrinsics(272, 272, 160, 120), camera_pose(0, -0.4))
RNG = np.random.default_rng(0)
ANN, BOB = RNG.normal(0.5, 0.05, (2, 128))
SHIRT, OTHER_SHIRT = RNG.uniform(0.2, 0.8, (2, 25))


@pytest.fixture(scope="module")
def finder():
    return FaceFinder()


def grace(rows, shirt=None):
    """Grace Hopper's portrait, so many rows high, before a wall of noise."""
    portrait = cv2.imread(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False))[..., ::-1]
    rgb = np.random.default_rng(rows).integers(60, 200, (240, 320, 3), np.uint8)
    small = cv2.resize(portrait, (rows * 512 // 600, rows), interpolation=cv2.INTER_AREA)
    small[round(0.62 * rows) :] = small[round(0.62 * rows) :] if shirt is None else shirt
    rgb[40 : 40 + rows, 90 : 90 + small.shape[1]] = small
    return rgb


def watch(people, rgb, now):
    return [message for _ in range(3) for message in people.see(rgb, VIEW, now)]


def face(code, features=None):
    return [Face(np.zeros(3), 1.0, features, code)]


def test_a_face_is_known_again_in_other_clothes_and_light_until_it_is_forgotten(finder, tmp_path):
    people = People(tmp_path, finder=finder)
    watch(people, grace(150), 0.0)
    assert people.company.strangers == 1 and not list(tmp_path.iterdir())
    list(people.receive(Introduced(speaker="Grace", stamp=0.0)))
    assert any(isinstance(it, Studied) and it.first for it in people.see(grace(150), VIEW, 0.0))
    assert np.shape(json.loads((tmp_path / "people/grace.json").read_text())["faces"]) == (1, 128)

    people = People(tmp_path, finder=finder)
    watch(people, (0.7 * grace(110, shirt=(200, 0, 0))[:, ::-1]).astype(np.uint8), 100.0)
    assert people.company.people == ("Grace",)
    list(people.receive(Erased(person="Grace", stamp=100.0)))
    assert people.company.people == () and not list(tmp_path.glob("people/*"))


@pytest.mark.graph
def test_a_webcam_serves_a_robot_with_no_humanoid():
    rgb, heard = grace(150), []
    image = Image(encoding="rgb8", height=240, width=320, step=960, data=array("B", rgb.tobytes()))

    def film(robot):
        webcam = robot.client.node.create_publisher(Image, "webcam", 1)
        robot.client.node.create_timer(0.3, lambda: webcam.publish(image))
        robot.client.overhear("people", heard.append)

    with trial_robot(film, body="symbolic", webcam="webcam") as robot:
        robot.client.wait(
            lambda: any(isinstance(it, Company) and it.strangers for it in heard), 60, "a face"
        )
        assert "I will know you by sight, Grace" in " ".join(
            robot.client.say("I am Grace", 60).said
        )
        assert robot.client.say("who do you see?", 60).said[-1].startswith("I see you")


def test_a_face_gives_its_distance(finder):
    (near,), (far,) = (faces_in(grace(rows), VIEW, finder) for rows in (180, 90))
    assert 0.4 < near.distance < 1.0
    assert far.distance == pytest.approx(2 * near.distance, rel=0.15)


def test_a_folder_without_the_models_gets_one_sentence(tmp_path):
    with pytest.raises(SalError, match="Faces need dlib's models"):
        FaceFinder(tmp_path)


def test_clothes_neither_lose_a_friend_nor_name_a_stranger():
    known = Acquaintance(None)
    known.learn("Ann", face(ANN, SHIRT))
    assert known.opinion(face(ANN + 0.015, OTHER_SHIRT)).sure
    assert known.opinion(face(BOB, SHIRT)) == Opinion()
    too_far_for_a_face = known.opinion(face(None, SHIRT))
    assert (too_far_for_a_face.person, too_far_for_a_face.sure) == ("Ann", False)


def test_a_face_that_was_denied_is_only_asked_about(tmp_path):
    known = Acquaintance(tmp_path)
    known.learn("Ann", face(ANN))
    known.deny(twin := known.opinion(face(ANN + 0.025)))
    assert twin.sure and not Acquaintance(tmp_path).opinion(face(ANN + 0.025)).sure
    assert Acquaintance(tmp_path).opinion(face(ANN + 0.015)).sure


def test_someone_in_a_version_1_file_stays_known_and_gains_a_face(tmp_path):
    (tmp_path / "people").mkdir()
    old = {"version": 1, "person": "Ann", "views": [SHIRT.tolist()], "denied": 0.0}
    (tmp_path / "people/ann.json").write_text(json.dumps(old))
    known = Acquaintance(tmp_path)
    assert known.opinion(face(ANN, SHIRT)).sure and not known.opinion(face(ANN, OTHER_SHIRT)).person
    known.learn("Ann", face(ANN, SHIRT))
    assert Acquaintance(tmp_path).opinion(face(ANN, OTHER_SHIRT)).sure
