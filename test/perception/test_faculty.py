"""Perception over time, and what it answers."""

import base64
import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from sal_ros.messages.dialogue import Naming
from sal_ros.messages.executor import Grip, Observe, Outcome
from sal_ros.messages.memory import Erased, Portray
from sal_ros.messages.perception import Reminder
from sal_ros.perception.body import Body
from sal_ros.perception.faculty import Perception
from sal_ros.perception.lessons import LessonsError
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.parts import Box, Part, Shape
from sal_ros.simulation.scene import Noise

RED = {"name": "brick", "model": "box", "colour": "red", "rests_on": "workbench", "at": [0, 0]}
TWIN = {**RED, "name": "twin", "at": [0, 0.15]}
CAN = {"name": "can", "model": "can", "colour": "green", "rests_on": "stool", "known": False}
LEFT = ("left", "gripper")
GREEN_THING, GREASE_CAN = ("green", "thing"), ("grease", "can")


def named(percept, name):
    return next((thing for thing in percept.things if thing.name == name), None)


def tell(scene, message):
    return list(scene.perception.receive(message))


def put(scene, name, size, position):
    """Add a grey box that is no object of the scene, such as a part of an arm."""
    shape = Shape((Part(Box(size), rgb=(0.5, 0.5, 0.5)),), size, None)
    scene.layout[name] = Placed(scene.layout["brick"].piece, shape, position)


def hide_brick(scene):
    put(scene, "screen", (0.15, 0.15, 0.01), (0.87, 0.04, 1.36))


def test_the_first_percept_waits_for_a_settled_view_and_noise_brings_no_other(room):
    scene = room(RED, noise=Noise(depth=0.003, holes=0.05))
    assert scene.watch(1) == []
    (first,) = scene.watch(1)
    assert named(first, "workbench").fixed
    assert scene.watch(4) == []
    assert list(scene.perception.status()) == [first]


@pytest.mark.parametrize("ask", [Observe(), Outcome(operator=("pick", "brick"), done=True)])
def test_a_request_is_answered_once_from_a_later_frame(room, ask):
    scene = room(RED)
    scene.watch()
    earlier = scene.frame()
    tell(scene, ask)
    assert scene.perception.see(earlier) == []
    assert [percept.after for percept in scene.watch(3)] == [ask.id]


def test_a_late_or_blank_frame_is_not_believed(room):
    scene = room(RED)
    late = scene.frame()
    scene.move("brick", 0.45, -0.33, 0.7)
    scene.watch()
    tell(scene, Observe())
    assert scene.perception.see(late) == []
    assert scene.perception.see(replace(scene.frame(), depth=late.depth * np.nan)) == []
    assert scene.perception.see(replace(scene.frame(), rgb=late.rgb * 0)) == []
    assert ("on", "brick", "stool") in scene.watch(1)[0].facts


def test_it_carries_on_when_the_clock_jumps_back(room):
    scene = room(RED)
    scene.time = 100.0
    scene.watch()
    tell(scene, ask := Observe())
    scene.time = 0.0
    assert scene.watch(1)[0].after == ask.id


def test_of_two_twins_the_moved_one_keeps_its_id_and_name(room):
    scene = room(RED, TWIN)
    before = {thing.position[1] > 0.25: thing for thing in scene.request().things[:2]}
    scene.move("twin", 0.45, -0.33, 0.7)
    (after,) = scene.watch()
    assert ("on", before[True].name, "stool") in after.facts
    assert named(after, before[True].name).id == before[True].id
    assert named(after, before[False].name) == before[False]


def test_a_hidden_thing_is_remembered_until_its_place_is_seen_empty(room):
    scene = room(RED)
    seen = named(scene.request(), "brick")
    hide_brick(scene)
    brick = scene.layout.pop("brick")
    hidden = scene.request()
    assert named(hidden, "brick") == seen.model_copy(update={"visible": False})
    assert ("on", "brick", "workbench") in hidden.facts
    del scene.layout["screen"]
    assert named(scene.request(), "brick") is None
    scene.layout["brick"] = brick
    assert named(scene.request(), "brick").id == seen.id


def test_a_toppled_thing_keeps_its_name_and_gets_a_new_box(room):
    scene = room({**RED, "size": [0.03, 0.04, 0.07]})
    before = named(scene.request(), "brick")
    scene.layout = room({**RED, "size": [0.07, 0.04, 0.03], "at": [0.08, 0]}).layout
    after = named(scene.request(), "brick")
    assert after.id == before.id
    assert after.size == pytest.approx((0.07, 0.04, 0.03), abs=0.003)


def test_nothing_is_believed_while_an_arm_moves(room):
    scene = room(RED)
    scene.watch()
    del scene.layout["brick"]
    for step in range(1, 4):
        scene.joints = {"left_wrist_roll": 0.1 * step}
        assert scene.watch(1) == []
    assert named(scene.watch(1)[0], "brick") is None


def test_a_thing_goes_from_the_gripper_to_where_it_is_seen(room):
    scene = room(RED)
    brick = named(scene.request(), "brick").id
    (held,) = tell(scene, Grip(gripper=LEFT, thing=brick, held=True))
    assert {("on", "brick", LEFT), ("on", "nothing", "workbench")} <= set(held.facts)
    (left,) = tell(scene, Grip(gripper=LEFT, thing=brick, held=False, position=(0.45, -0.3, 0.72)))
    assert not named(left, "brick").visible
    scene.move("brick", 0.55, 0.0)
    seen = scene.request()
    assert ("on", "brick", "workbench") in seen.facts
    assert named(seen, "brick").id == brick and named(seen, "brick").visible


def test_a_long_thing_that_was_put_down_is_known_though_it_shows_another_outline(room):
    rod = {**RED, "known": False, "size": [0.04, 0.18, 0.04]}
    scene = room(rod)
    (before,) = [thing.id for thing in scene.request().things if not thing.fixed]
    tell(scene, Grip(gripper=LEFT, thing=before, held=True))
    tell(scene, Grip(gripper=LEFT, thing=before, held=False, position=(0.45, -0.33, 0.72)))
    scene.layout["brick"] = room({**rod, "size": [0.04, 0.09, 0.04]}).layout["brick"]
    scene.move("brick", 0.41, -0.33, 0.7)
    assert [(it.id, it.visible) for it in scene.request().things if not it.fixed] == [
        (before, True)
    ]


def test_a_thing_that_slipped_from_the_fingers_is_found_again(room):
    scene = room(RED)
    brick = named(scene.request(), "brick").id
    tell(scene, Grip(gripper=LEFT, thing=brick, held=True))
    seen = scene.request()
    assert [thing.id for thing in seen.things if not thing.fixed] == [brick]
    assert ("on", "brick", "workbench") in seen.facts


def test_the_lower_of_two_like_things_is_found_once_the_upper_is_lifted(room):
    low = {**RED, "known": False, "size": 0.04}
    scene = room(low, {**low, "name": "twin", "rests_on": "brick"})
    (both,) = [thing for thing in scene.request().things if not thing.fixed]
    assert both.may_be_two
    tell(scene, Grip(gripper=LEFT, thing=both.id, held=True))
    del scene.layout["twin"]
    seen = scene.request()
    held, left = [thing for thing in seen.things if not thing.fixed]
    assert {("on", held.name, LEFT), ("on", left.name, "workbench")} <= set(seen.facts)
    assert (held.id, held.size[2]) == (both.id, pytest.approx(0.04, abs=0.004))


def test_the_hand_and_what_it_carries_are_not_things(room):
    scene = room(RED)
    brick = named(scene.request(), "brick").id
    body, rng = Body(scene.profile), np.random.default_rng(0)
    while not scene.layout["workbench"].bears((grasp := body.grasp_point(LEFT))[:2], 0.08) or not (
        0.85 < grasp[2] < 1.0
    ):
        scene.joints = dict(zip(scene.profile.arms[0].joints, rng.uniform(-2, 2, 6), strict=True))
        body.move(scene.joints)
    spots = grasp + rng.uniform(-0.2, 0.2, (20_000, 3))
    corners = (np.indices((2, 2, 2)).reshape(3, -1).T - 0.5) * 0.025
    inside = np.all([body.covers(spots + corner) for corner in corners], axis=0)
    assert inside.sum() > 10
    for number, spot in enumerate(spots[inside][:10]):
        put(scene, f"arm {number}", (0.02, 0.02, 0.02), tuple(spot))
    scene.move("brick", *grasp[:2], grasp[2] - 0.02)
    tell(scene, Grip(gripper=LEFT, thing=brick, held=True, depth=0.012))
    seen = scene.request()
    assert [thing.id for thing in seen.things if not thing.fixed] == [brick]
    assert ("on", "brick", LEFT) in seen.facts
    assert named(seen, "brick").position == pytest.approx(body.grasp_point(LEFT, 0.012), abs=0.001)


def test_one_sentence_teaches_a_name_for_good(room, tmp_path):
    scene = room(RED, CAN, home=tmp_path)
    thing = named(scene.request(), GREEN_THING)
    percept, answer = tell(scene, naming := Naming(thing=thing.id, name=GREASE_CAN))
    assert (answer.id, answer.refusal) == (naming.id, "")
    assert named(percept, GREASE_CAN).id == thing.id and named(percept, GREASE_CAN).known
    assert (tmp_path / "names.json").stat().st_mode & 0o777 == 0o600
    elsewhere = room(
        {**CAN, "rests_on": "workbench"}, seed=5, home=tmp_path, noise=Noise(light=0.6)
    )
    assert ("on", GREASE_CAN, "workbench") in elsewhere.request().facts


def test_a_new_name_outlasts_the_one_in_the_profile(room, tmp_path):
    scene = room(RED, home=tmp_path)
    brick = named(scene.request(), "brick").id
    for name in ("stone", "pebble"):
        tell(scene, Naming(thing=brick, name=name))
    assert room(RED, home=tmp_path).request().things[0].name == "pebble"


def test_names_go_with_the_person_who_gave_them(room, tmp_path):
    scene = room(RED, CAN, home=tmp_path)
    before = scene.request()
    tell(scene, Naming(thing=named(before, GREEN_THING).id, name=GREASE_CAN))
    tell(scene, Naming(thing=named(before, "brick").id, name="stone"))
    (after,) = tell(scene, Erased(person="Ann", names=(GREASE_CAN, "stone")))
    assert after.things == before.things
    assert "grease" not in (tmp_path / "names.json").read_text()


@pytest.mark.parametrize("name", ["brick", "stool", LEFT])
def test_a_name_in_use_is_refused(room, name):
    scene = room(RED, CAN)
    (answer,) = tell(scene, Naming(thing=named(scene.request(), GREEN_THING).id, name=name))
    assert "already called" in answer.refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "damaged"), ("[]", "damaged"), (json.dumps({"version": 3}), "newer")],
)
def test_a_bad_file_of_names_is_reported_and_kept(room, tmp_path, text, cause):
    (tmp_path / "names.json").write_text(text)
    with pytest.raises(LessonsError, match=f"names.json.*{cause}"):
        room(RED, home=tmp_path)
    assert (tmp_path / "names.json").read_text() == text


def test_a_portrait_shows_the_thing_and_nothing_around_it(room):
    scene = room(RED)
    (picture,) = tell(scene, Portray(things=(named(scene.request(), "brick").id,)))
    bgr = cv2.imdecode(np.frombuffer(base64.b64decode(picture.jpeg), np.uint8), cv2.IMREAD_COLOR)
    assert max(bgr.shape) <= 64
    assert bgr[0, 0] == pytest.approx([128] * 3, abs=12)
    assert bgr[bgr.shape[0] // 2, bgr.shape[1] // 2].argmax() == 2
    assert tell(scene, Portray(things=("nobody",))) == []


def test_a_new_life_takes_up_ids_names_hidden_things_and_what_is_held(room):
    scene = room(RED, {**TWIN, "colour": "blue"}, CAN, {**CAN, "name": "tin", "colour": "cyan"})
    before = scene.request()
    hide_brick(scene)
    del scene.layout["twin"], scene.layout["tin"]
    scene.move("can", 0.38, -0.42, 0.7)
    scene.perception = Perception(scene.profile)
    scene.watch()
    reminder = Reminder(things=before.things, held=((LEFT, named(before, "twin").id),))
    assert tell(scene, reminder) == []
    (after,) = scene.watch()
    assert {t.name: t.id for t in after.things if not t.fixed} == {
        name: named(before, name).id for name in ("brick", "twin", GREEN_THING)
    }
    assert {("on", "twin", LEFT), ("on", GREEN_THING, "stool")} <= set(after.facts)
    tell(scene, reminder)
    assert scene.request().things == after.things


def test_broken_joint_states_and_a_flood_of_requests_end_nothing(room):
    scene = room(RED)
    scene.watch()
    scene.perception.feel(1e9, {"left_wrist_roll": 0.0})
    scene.joints = {"left_wrist_roll": float("nan"), "no such joint": 1.0}
    for _ in range(1000):
        tell(scene, ask := Observe())
    answers = scene.watch(1)
    assert len(answers) <= 20 and answers[-1].after == ask.id
    assert ("on", "brick", "workbench") in answers[-1].facts


def test_it_says_when_the_joints_and_the_camera_are_on_different_clocks(room):
    scene = room(RED)
    assert scene.perception.see(replace(scene.frame(), stamp=1e9)) == []
    assert "joint states" in scene.perception.condition().message


def test_a_moving_hand_is_no_thing_though_the_frame_is_stamped_a_little_late(room):
    scene = room(RED)
    scene.watch()
    list(scene.perception.receive(Observe()))
    body, start = Body(scene.profile), scene.time + 0.25
    reaching = {
        "left_shoulder_lift": 0.6,
        "left_shoulder_pan": -1.4,
        "left_elbow": -0.6,
        "left_wrist_roll": 1.57,
    }
    body.move(reaching)
    palm = tuple(body.grasp_point(LEFT, -0.105))
    scene.layout["palm"] = replace(scene.layout["brick"], position=palm)
    for late in np.arange(-0.06, 0.11, 0.02):
        scene.joints = reaching | {"left_shoulder_pan": -1.4 + 2.5 * late}
        scene.perception.feel(start + late - 0.04, scene.joints)
    frame = replace(scene.picture(), stamp=start)
    (percept,) = scene.perception.see(frame)
    assert [thing.name for thing in percept.things if not thing.fixed] == ["brick"]
