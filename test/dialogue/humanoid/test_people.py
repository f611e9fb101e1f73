import json
import stat
from argparse import Namespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.cli import memory
from sal_ros.humanoid.kinematics import camera_pose
from sal_ros.humanoid.people import People, View
from sal_ros.humanoid.people.faces import faces_in
from sal_ros.memory.album import AlbumError
from sal_ros.messages.dialogue import Command, Turn
from sal_ros.perception.frames import Intrinsics

STRANGER = "Hello. I do not know you by sight; tell me your name if you want me to."


@pytest.fixture
def robot(make_robot):
    """It has met Ann, by the sofa."""
    robot = make_robot(arms=False)
    robot.say("go to the sofa")
    robot.meet("Ann")
    robot.say("I am Ann")
    return robot


def test_a_face_is_found_where_it_is(camera):
    picture, view = camera
    [face] = faces_in(picture("Bob"), view)
    assert (face.position - view.origin) @ view.ray(160, 98) > 0.9995 * face.distance
    assert 1.6 < face.distance < 2.4
    assert len(faces_in(picture("Ann", "Bob"), view)) == 2


def test_an_outline_without_skin_is_nobody(camera):
    picture, view = camera
    assert not faces_in(picture("Ann")[..., ::-1].copy(), view)


@pytest.mark.filterwarnings("error")
@given(st.integers(0, 10_000))
def test_any_picture_can_be_looked_at(seed):

    rng = np.random.default_rng(seed)
    rgb = np.full((240, 320, 3), 220, np.uint8)
    for x, y, width, height in rng.integers(0, (320, 240, 90, 200), (rng.integers(12), 4)):
        rgb[y : y + height, x : x + width] = np.sort(rng.integers(0, 256, 3))[::-1]
    view = View(Intrinsics(272, 272, 160, 120), camera_pose(0, rng.uniform(-0.67, 0.5)))
    for face in faces_in(rgb, view):
        assert face.features is None or ((face.features >= 0) & (face.features <= 1)).all()


def test_it_greets_a_friend_once_and_after_a_restart(robot):
    robot.restart(later=86_400)
    assert robot.meet("Ann") == "Hello, Ann."
    assert robot.post() == robot.meet("Ann", later=30) == ""
    assert robot.meet("Ann", "Bob") == "Hello, Ann."
    assert robot.say("who do you see?") == "I see Ann and someone I do not recognise."
    robot.say("go to ann")
    assert robot.sent(Command)[0].person == "Ann"
    assert robot.people.whereabouts("Ann")[1] > 0


def test_strangers_get_no_name_and_leave_no_trace(robot):
    before = {path: path.read_bytes() for path in robot.home.glob("people/*")}
    assert robot.meet("Bob") == robot.meet("Cy in Ann's shirt") == STRANGER
    assert {path: path.read_bytes() for path in robot.home.glob("people/*")} == before


def test_in_other_clothes_it_asks_and_learns_from_a_yes(robot):
    robot.say("goodbye")
    assert robot.meet("Ann in red") == "Are you Ann?"
    assert robot.say("no").startswith("I am sorry")
    assert robot.meet("Ann in red") == "Are you Ann?"
    assert robot.say("yes").startswith("Welcome back, Ann.")
    assert robot.meet("Ann in red") == robot.meet("Ann") == "Hello, Ann."


def test_a_mistake_that_is_denied_is_not_made_again(robot):
    assert robot.meet("Ann's twin") == "Hello, Ann."
    robot.say("I'm not Ann")
    assert robot.say("who do you see?") == "I see someone I do not recognise."
    robot.restart()
    assert robot.meet("Ann's twin") == "Are you Ann?"
    robot.say("no")
    assert robot.meet("Ann") == "Hello, Ann."


def test_it_does_not_ask_while_a_no_would_mean_stop(robot):
    robot.legs.slow = True
    robot.say("explore")
    assert robot.meet("Ann in red") == ""
    robot.legs.slow, robot.now = False, robot.now + 6
    assert robot.post().endswith("Are you Ann?")


@pytest.mark.parametrize(
    ("present", "reason"),
    [((), "I cannot see your face"), (("Bob", "Ann in red"), "several people")],
)
def test_an_introduction_that_it_cannot_see_ends_its_turn_and_stores_nothing(
    robot, present, reason
):
    robot.meet(*present)
    robot.say("I am Dee")
    assert not robot.sent(Turn)
    robot.now += 21
    assert reason in robot.post()
    assert robot.sent(Turn)
    assert [path.name for path in robot.home.glob("people/*")] == ["ann.json"]


def test_a_newcomer_beside_a_friend_is_the_one_who_is_learned(robot):
    robot.meet("Ann", "Bob")
    robot.say("I am Bob")
    assert robot.meet("Bob") == "Hello, Bob."


def test_a_look_alone_erases_nobody(robot):
    robot.restart()
    robot.meet("Ann")
    assert robot.say("forget me").startswith("I erase nobody on a look alone")
    robot.say("yes")
    assert (robot.home / "people/ann.json").exists()


@pytest.mark.parametrize("how", ["by word", "by word, without the humanoid", "by command"])
def test_erasure_takes_the_looks_and_the_name(robot, how):
    robot.say("come here", "goodbye", "go to Ann")
    robot.meet("Ann in red")
    robot.say("no")
    if how == "by command":
        robot.loop.close()
        assert memory.run(Namespace(action="forget", name=["ann"], home=[robot.home])) == 0
        robot.start()
    else:
        if how != "by word":
            robot.bodies = type(robot.bodies)()
            robot.restart()
        robot.say("I am Ann", "forget me", "yes")
    assert not list(robot.home.glob("people/*"))
    assert "Ann" not in robot.say("what did you do today?") + robot.meet(
        *["Ann"] * robot.bodies.humanoid
    )
    for path in robot.home.glob("journal*"):
        assert b"ann" not in path.read_bytes().lower().replace(b"cannot", b"").replace(
            b"announced", b""
        )


def test_the_file_is_private_and_holds_only_numbers(robot):
    path = robot.home / "people/ann.json"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert np.shape(json.loads(path.read_text())["views"]) == (1, 25)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"version": 3}, "newer"), ({"views": [[0.5]]}, "damaged"), ({"person": "Bob"}, "damaged")],
)
def test_a_bad_file_is_named_and_left_alone(robot, change, complaint):
    path = robot.home / "people/ann.json"
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(AlbumError, match=rf"ann\.json.*{complaint}"):
        People(robot.home)
    assert path.read_text() == text


def test_it_remembers_its_day_across_a_restart(robot):
    robot.say("goodbye", "go to the stool")
    robot.meet("Ann")
    robot.meet()
    robot.say("explore")
    robot.restart(later=86_400)
    for question, answer in {
        "who did you see yesterday?": "I saw Ann yesterday.",
        "where did you meet Ann?": "I first met Ann by the sofa yesterday at 11:00.",
        "when did you last see Ann?": "I last saw Ann yesterday at 12:01, by the stool.",
        "where is Ann?": "I last saw Ann yesterday at 12:01, by the stool.",
        "where have you been?": "I went by the sofa, then the stool, then the sofa.",
        "where did you go today?": "I do not remember going anywhere today.",
        "have you been to the workbench?": "I do not remember going to the workbench.",
        "how far did you walk yesterday?": "I walked 8 metres yesterday.",
        "what did you do yesterday?": "Yesterday I went to the sofa, then I went to the stool, "
        "then I explored. I saw Ann yesterday.",
        "when did you explore?": "I explored yesterday at 13:01.",
        "where are you?": "I am by my starting place.",
    }.items():
        assert robot.say(question).startswith(answer)
