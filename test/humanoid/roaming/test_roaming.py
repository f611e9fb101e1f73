import math

import numpy as np
import pytest
import safetensors.numpy

from sal_ros.benchmarks.roaming.walks import cross, explore, walk
from sal_ros.errors import SalError
from sal_ros.humanoid.anatomy import RADIUS
from sal_ros.humanoid.footprints import Footprint
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming import Roamer
from sal_ros.humanoid.roaming.echoes import NOSE, Echoes
from sal_ros.humanoid.roaming.policy import SHIPPED, load_policy, save_policy
from sal_ros.humanoid.roaming.room import Room
from sal_ros.humanoid.roaming.training import train


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_turning_narrows_an_echo_to_where_the_thing_is(rng):
    room, echoes = Room([Footprint((0.4, 0.45), (0.1, 0.1), round=True)]), Echoes()
    echoes.hear(Pose(), *room.ping(Pose(), rng))
    assert echoes.clearances(Pose(), [0.0])[0] < 0.4
    for yaw in (-0.2, -0.4):
        echoes.hear(Pose(yaw=yaw), *room.ping(Pose(yaw=yaw), rng))
    ahead, towards = echoes.clearances(Pose(), [0.0, 0.85])
    assert ahead == math.inf
    assert towards == pytest.approx(0.55 - NOSE, abs=0.06)


def test_it_hears_what_steps_into_an_empty_place_and_what_leaves():
    echoes = Echoes()
    for distance, barred in ((math.inf, False), (0.4, True), (math.nan, True), (math.inf, False)):
        echoes.hear(Pose(), distance, distance)
        assert (echoes.clearances(Pose(), [0.0])[0] < 0.2) == barred


def test_an_echo_is_not_met_again_far_away():
    echoes = Echoes()
    echoes.hear(Pose(), 0.4, 0.4)
    for y in np.arange(0.5, 12, 0.25):
        echoes.hear(Pose(0, y), math.nan, math.nan)
        assert y < 1 or echoes.clearances(Pose(0, y), [0.0]) == [math.inf]


@pytest.mark.parametrize("seed", range(4))
def test_it_crosses_a_room_untouched(seed):
    result = cross(load_policy(), seed)
    assert result["arrived"] and result["clearance"] > 0


def test_it_finds_its_way_round_a_long_barrier(rng):
    room = Room([Footprint((0.0, 0.0), (0.2, 2.0))])
    path = list(walk(Roamer(rng), room, Pose(-1.5, 0.0), (1.5, 0.0), rng))
    assert path[-1].distance((1.5, 0.0)) < 0.5
    assert min(room.gap(pose.point) for pose in path) > RADIUS


def test_exploring_covers_ground_untouched():
    result = explore(load_policy(), seed=0)
    assert result["tiles"] >= 6 and result["clearance"] > 0


def test_it_never_walks_at_a_close_echo(rng):
    roamer, pose = Roamer(rng), Pose()
    for _ in range(100):
        roamer.hear(pose, 0.2, 0.2)
        forward, turn = roamer.steer(pose, (2.0, 0.0))
        assert forward == 0
        pose = pose.then(Pose(yaw=0.2 * turn))


def test_held_by_something_unheard_it_turns_away(rng):
    roamer, turns = Roamer(rng), []
    for _ in range(40):
        roamer.hear(Pose(), math.inf, math.inf)
        turns.append(abs(roamer.steer(Pose(), (2.0, 0.0)).turn))
    assert turns[0] == 0 and max(turns) > 0.5


def test_training_is_repeatable_and_its_file_loads(tmp_path):
    save_policy(train(seed=1, rooms=1), tmp_path / "policy")
    assert load_policy(tmp_path / "policy").rules() == train(seed=1, rooms=1).rules() != []


@pytest.mark.parametrize(
    "content",
    [
        b"",
        SHIPPED.read_bytes()[:-9],
        safetensors.numpy.save(load_policy().arrays(), {"sal_ros": "roaming 2"}),
    ],
    ids=["empty", "cut short", "newer"],
)
def test_a_bad_file_is_named(tmp_path, content):
    (tmp_path / "mine").write_bytes(content)
    with pytest.raises(SalError, match="mine"):
        load_policy(tmp_path / "mine")
