import numpy as np
import pytest

from sal_ros.messages.executor import Grip

HAND = ("left", "gripper")


def filled(room, model, seed=0, known=True):
    sizes = {"size": [0.16, 0.13, 0.04], "known": known}
    container = {"name": "dish", "model": model, "colour": "blue", "rests_on": "workbench", **sizes}
    contents = (
        {"name": name, "model": shape, "size": [0.03, height], "rests_on": "dish", "known": known}
        for name, shape, height in (("red block", "box", 0.03), ("green peg", "cylinder", 0.06))
    )
    return room(container, *contents, seed=seed)


@pytest.mark.parametrize(("model", "known"), [("tray", True), ("bowl", True), ("tray", False)])
def test_a_container_and_what_is_in_it_are_seen_apart(room, model, known):
    scene = filled(room, model, known=known)
    world = scene.request().world()
    (container,) = world.containers
    assert world[container].inside[2] == pytest.approx(0.034, abs=0.003)
    assert set(world.contents(container)) == set(world.movable) - {container}
    assert sorted(world[it].size[2] for it in world.contents(container)) == pytest.approx(
        [0.03, 0.06], abs=0.003
    )


@pytest.mark.parametrize("model", ["box", "cylinder", "tire", "pot"])
def test_a_wide_thing_with_no_room_in_it_is_no_container(room, model):
    scene = room({"name": "it", "model": model, "size": [0.13, 0.05], "rests_on": "workbench"})
    assert not scene.request().world().containers


def test_contents_are_believed_to_go_where_the_hand_takes_and_turns_them(room):
    scene = filled(room, "tray")
    before = scene.request().world()
    tray, block = before["dish"], before["red", "block"]
    (held,) = scene.perception.receive(Grip(gripper=HAND, thing=tray.id, held=True))
    assert set(held.world().carried) == set(before.movable)

    scene.joints = {"left_shoulder_pan": np.pi / 2}
    scene.frame()
    end = (0.45, -0.33, 0.72)
    (left,) = scene.perception.receive(Grip(gripper=HAND, thing=tray.id, held=False, position=end))
    turned = complex(*np.subtract(block.position, tray.position)[:2]) * 1j
    assert complex(*np.subtract(left.thing(block.id).position, end)[:2]) == pytest.approx(
        turned, abs=0.002
    )
    assert ("in", block.name, "dish") in left.facts
