import math
from itertools import pairwise

import numpy as np
import pytest

from sal_ros.humanoid.anatomy import RADIUS
from sal_ros.humanoid.faculty import Humanoid
from sal_ros.humanoid.footprints import Footprint
from sal_ros.humanoid.people import People
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.room_map import BERTH, RoomMap
from sal_ros.humanoid.senses import STAND, Odometry, Walk
from sal_ros.messages.dialogue import Command, Gesture, Heard, Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.guard import Halted
from sal_ros.messages.humanoid import Finished, Located
from sal_ros.robot.profile import Surface
from sal_ros.robot.setting import Place, Setting

BENCH = Footprint((-1.5, 0.0), (0.4, 0.8))


def clearance(floor):
    return min(floor.room.gap(pose.point) for pose in floor.trail) - RADIUS


def test_it_goes_round_what_it_was_not_told_of_and_tells_where_it_is(humanoid):
    robot, floor = humanoid([Footprint((0.95, 0.5), (0.5, 0.5))])
    command = Command(verb="go", place="door", goal="g", speaker="Ann")
    finished = robot.do(command)
    assert (finished.status, finished.goal, finished.speaker) == ("done", "g", "Ann")
    assert floor.pose.distance((1.9, 1.0)) < 0.4
    assert clearance(floor) > 0
    assert 2.0 < finished.distance < 5.0
    assert isinstance(robot.said[-2], Located) and robot.said[-2].place == "door"


@pytest.mark.parametrize("slip", [(0.1, -0.1, 0.12), (-0.9, 0.8, -0.5)])
def test_the_marker_places_it_beside_the_workbench_wherever_it_was_put_down(humanoid, slip):
    robot, floor = humanoid(slip=slip)
    assert robot.do(Command(verb="go", place="workbench")).status == "done"
    assert 0.35 < BENCH.gap(floor.pose.point) < 0.85
    assert floor.pose.distance(robot.humanoid.body.pose.point) < 0.08
    assert abs(floor.pose.bearing(BENCH.centre)) < 0.25


def test_exploring_keeps_out_from_under_a_table_that_the_sonars_miss(humanoid):
    robot, floor = humanoid([Footprint((1.0, -1.0), (0.4, 0.4), round=True)])
    finished = robot.do(Command(verb="explore"))
    assert finished.status == "done" and finished.distance > 3.0
    assert clearance(floor) > 0
    assert BENCH.gap([pose.point for pose in floor.trail]).min() > RADIUS


def test_the_reflex_holds_a_walk_straight_at_an_obstacle(humanoid):
    robot, floor = humanoid([Footprint((-0.7, 0.1), (0.1, 0.1))])
    finished = robot.do(Command(verb="step", amount=1.0))
    assert (finished.status, finished.reason) == ("failed", "something is in my way")
    assert 0.03 < clearance(floor) < 0.15


@pytest.mark.parametrize("seed", range(3))
def test_the_reflex_keeps_even_a_drunken_walk_from_contact(humanoid, seed):
    posts = [Footprint((x, y), (0.1, 0.1)) for x in (-0.5, 0.5) for y in (-0.4, 0.4)]
    robot, floor = humanoid(posts)
    for turn in np.random.default_rng(seed).uniform(-0.6, 0.6, 20):
        for _ in range(20):
            robot.humanoid.body.walk(Walk(0.15, turn))
            robot.advance()
    assert clearance(floor) > 0


def test_it_does_not_walk_without_its_sonars(humanoid):
    robot, floor = humanoid()
    floor.deaf = True
    finished = robot.do(Command(verb="go", place="door"))
    assert (finished.reason, finished.distance) == ("my sonars are silent", 0.0)


def test_back_at_the_start_it_faces_as_it_did(humanoid):
    robot, floor = humanoid()
    robot.do(Command(verb="go", place="door"))
    assert robot.do(Command(verb="go", place="start")).status == "done"
    assert floor.pose.distance((0, 0)) < 0.35 and math.cos(floor.pose.yaw) < -0.98


def test_without_the_arms_it_tells_of_the_furniture_itself():
    table = Surface(name="Low Table", centre=(1.0, 0.0, 0.4), size=(0.5, 0.5))
    alone = Humanoid(Setting(), [table], None, People(), np.random.default_rng(0), alone=True)
    percept, located, _ = alone.status()
    assert [thing.name for thing in percept.things] == [("low", "table")]
    assert (located.place, located.places) == ("start", ("start", ("low", "table")))


def test_a_step_back_is_made_facing_the_way_it_goes(humanoid):
    robot, floor = humanoid()
    assert robot.do(Command(verb="step", amount=-0.5)).status == "done"
    assert floor.pose.distance((0.5, 0.0)) < 0.1
    assert math.cos(floor.pose.yaw) < -0.95


@pytest.mark.parametrize(
    "halt",
    [
        lambda robot: robot.gate.halt(armed=True),
        lambda robot: robot.gate.halt(armed=False),
        lambda _: Stop(),
        lambda _: Halted(voided=()),
        lambda _: Restarted(node="guard"),
    ],
)
def test_a_stop_ends_the_walk_and_nothing_resumes(humanoid, halt):
    robot, floor = humanoid()
    robot.tell(command := Command(verb="explore"))
    robot.wait(10.0, until=lambda: floor.walking.forward)
    robot.tell(Heard(text="stop", meaning="stop"))
    robot.tell(halt(robot))
    assert robot.answer(command).status == "stopped"
    pose = floor.pose
    robot.tell(robot.gate.halt(armed=True))
    robot.tell(command)
    robot.wait(5.0)
    assert floor.pose == pose


def test_a_command_that_a_stop_has_overtaken_is_not_begun(humanoid):
    robot, floor = humanoid()
    late = Command(verb="explore", stamp=robot.now - 0.05)
    robot.tell(robot.gate.halt(armed=True))
    assert [m.status for m in robot.humanoid.receive(late)] == ["stopped"]
    robot.wait(3.0)
    assert floor.pose == floor.trail[0]


def test_a_body_that_comes_back_after_a_silence_does_not_walk_on(humanoid):
    robot, floor = humanoid()
    robot.tell(Command(verb="explore"))
    robot.wait(3.0)
    said = list(robot.humanoid.sense(Odometry(robot.now + 8.0, robot.humanoid.body.odometry)))
    assert said[-1].reason == "I lost touch with my body"
    assert floor.walking == STAND


@pytest.mark.parametrize(
    "command", [Command(verb="turn", amount=2.0), Command(verb="step", amount=0.3)]
)
def test_it_keeps_its_place_when_the_bodys_link_restarts_and_counts_from_zero(humanoid, command):
    robot, _ = humanoid()
    robot.do(command)
    believed = robot.humanoid.body.pose
    list(robot.humanoid.sense(Odometry(robot.now + 2.0, Pose())))
    assert robot.humanoid.body.pose == pytest.approx(believed)


def test_a_command_replaces_a_command_but_a_gesture_does_not(humanoid):
    robot, _ = humanoid()
    robot.tell(first := Command(verb="explore"))
    robot.tell(Gesture(verb="nod"))
    robot.wait(4.0)
    assert not robot.answer(first)
    robot.do(Command(verb="nod"))
    assert [m.status for m in robot.said if isinstance(m, Finished)] == ["replaced", "done"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Command(verb="go", place="moon"), "I do not know where that is"),
        (Command(verb="point", thing="ghost"), "I do not know where that is"),
        (Command(verb="step", amount=1e9), "that is too far"),
        (Command(verb="go", person=""), "I cannot see you"),
    ],
)
def test_what_it_cannot_do_it_refuses_with_a_reason(humanoid, command, reason):
    robot, _ = humanoid()
    finished = robot.do(command)
    assert (finished.status, finished.reason, finished.distance) == (
        "failed",
        reason,
        pytest.approx(0, abs=0.3),
    )


def test_with_its_motors_disabled_it_says_so(humanoid):
    robot, _ = humanoid()
    robot.tell(robot.gate.halt(armed=False))
    assert robot.do(Command(verb="nod")).reason == "my motors are disabled"


def test_a_route_gives_known_furniture_a_wide_berth():
    wall = Place(name="counter", at=(1.5, 0.0), size=(0.4, 3.0))
    room_map = RoomMap(Setting(places=(wall,)))
    way = [(0.0, 0.0), *room_map.route((0.0, 0.0), Footprint((3.0, 0.0)), 0.0)]
    walked = np.vstack([np.linspace(a, b) for a, b in pairwise(way)])
    assert room_map.places["counter"].gap(walked).min() > BERTH - 0.06
    assert Pose(3.0).distance(way[-1]) < 0.12
