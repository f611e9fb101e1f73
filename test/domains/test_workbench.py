from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.domains import problems
from sal_ros.domains.catalogue import FAMILIES, expert_advice, parse_help, training_problem
from sal_ros.domains.expert import good_steps
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import read
from sal_ros.world.possibility import impossibility
from sal_ros.world.state import RefusalError, WorldError

SCENE = "(on a table) (on b a) (in c bin) (on d (left gripper)) (on e table) (beside a e)"


def world_of(facts=SCENE):
    return Workbench.from_facts(read(f"({facts})"), ["table", "stool"], ["bin"])


def test_facts_are_completed():
    assert set(world_of().facts) == set(read(f"({SCENE} (beside e a) (on nothing stool))"))


@pytest.mark.parametrize(
    ("operator", "reason"),
    [
        ("(pick a)", "b is on a"),
        ("(pick table)", "the table is fixed in place"),
        ("(pick d)", "I am already holding d"),
        ("(pick cat)", "I see no cat"),
        ("(place (on b stool))", "I am not holding b"),
        ("(place (on d a))", "b is on a"),
        ("(place (on d d))", "cannot go on itself"),
        ("(place (on d bin))", "things go in the bin"),
        ("(place (in d stool))", "not a container"),
        ("(place (beside d b))", "not standing on a fixed surface"),
        ("(juggle d)", "I do not know how"),
    ],
)
def test_an_impossible_operator_is_refused_with_its_reason(operator, reason):
    with pytest.raises(RefusalError, match=reason):
        world_of().apply(read(operator))


def test_there_are_two_grippers():
    assert world_of().apply(("pick", "b")).refusal(("pick", "c")) == "both my grippers are full"


def test_placing_beside_shares_the_surface_until_either_is_picked():
    world = world_of().apply(read("(place (beside d e))"))
    assert world.satisfies(read("(and (on d table) (beside d e) (beside e d))"))
    assert not world.apply(("pick", "e")).satisfies(read("(beside d e)"))


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ("(on a b) (on b a)", "above itself"),
        ("(on a table) (on a stool)", "two places"),
        ("(on a shelf)", "shelf is not fixed"),
        ("(on a table) (in b a)", "not fixed"),
        ("(on a (left gripper)) (on b (left gripper))", "more than one"),
        ("(under a table)", "is not a fact about where a thing is"),
    ],
)
def test_an_impossible_state_is_refused(facts, fault):
    with pytest.raises(WorldError, match=fault):
        world_of(facts)


@pytest.mark.parametrize(
    ("goal", "flaw"),
    [
        ("(and (on a e) (on b e))", "only one thing fits"),
        ("(and (on a e) (in a bin))", "two places"),
        ("(and (holding i a) (holding i b) (holding i c))", "only two grippers"),
        ("(and (holding i a) (on b a))", "while I hold it"),
        ("(and (on nothing stool) (on a stool))", "cannot be empty"),
        ("(and (beside a e) (on a stool) (on e table))", "beside"),
        ("(and (on a b) (on b e) (on e a))", "above itself"),
        ("(under a b)", "is not a fact about where a thing is"),
        ("word", "is not a fact about where a thing is"),
    ],
)
def test_an_impossible_goal_has_a_reason(goal, flaw):
    assert flaw in impossibility(world_of(), read(goal))


@given(st.integers(), st.sampled_from(list(FAMILIES)), st.integers(2, 12))
def test_good_steps_reach_any_drawn_goal_moving_nothing_more_than_twice(seed, family, size):
    rng = Random(seed)
    task = problems.draw(family, [f"x{number}" for number in range(size)], rng)
    world, steps = task.world, 0
    while not world.satisfies(task.goal) and steps <= 4 * size:
        world, steps = world.apply(rng.choice(good_steps(world, task.goal))), steps + 1
        assert (
            Workbench.from_facts(world.facts, world.fixed, world.containers).supports
            == world.supports
        )
    assert 0 < steps <= 4 * size


@given(st.integers())
def test_the_teachers_english_parses_to_a_good_step(seed):
    rng = Random(seed)
    task = training_problem(rng)
    assert parse_help(expert_advice(task.world, task.goal, rng)) in good_steps(
        task.world, task.goal
    )
