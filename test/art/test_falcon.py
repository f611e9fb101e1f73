import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.art import FALCON, TDFALCON, ArtError, FalconParameters
from sal_ros.benchmarks.minefield import Variant, follow_rule, learn

FEATURES = ("wall", "food")
ACTIONS = ("wait", "go")
unit = st.floats(0, 1, width=32)


@pytest.fixture
def falcon():
    return FALCON(FEATURES, ACTIONS)


def test_q_follows_the_bounded_rule_up_and_down():
    falcon = FALCON(FEATURES, ACTIONS, FalconParameters(value_rate=0.5))
    falcon.learn((0, 1), 1, 1.0)
    assert falcon.values((0, 1)) == pytest.approx([0.5, 0.625])
    falcon.learn((0, 1), 1, 0.225)
    assert falcon.values((0, 1))[1] == pytest.approx(0.625 - 0.5 * 0.4 * 0.375)
    assert len(falcon) == 1


def test_a_failure_commits_a_closer_node_and_spares_the_general_one(falcon):
    falcon.learn((0.5, 1), 1, 1.0)
    before = falcon.values((0.5, 1))
    falcon.learn((0.7, 1), 1, 0.0)
    assert falcon.values((0.5, 1)) == before
    assert falcon.values((0.7, 1))[1] == 0


def test_failures_in_one_state_do_not_multiply_its_nodes(falcon):
    for worth in (1, 0, 0, 1, 0):
        falcon.learn((0.5, 1), 1, worth)
    assert len(falcon) == 1


def test_it_chooses_the_best_action_unless_it_explores(falcon):
    rng = np.random.default_rng(0)
    assert {falcon.choose((0, 0), rng) for _ in range(20)} == {0, 1}
    falcon.learn((0, 0), 0, 0.0)
    assert {falcon.choose((0, 0), rng) for _ in range(20)} == {1}
    assert {falcon.choose((0, 0), rng, exploration=1) for _ in range(20)} == {0, 1}


def test_a_late_reward_reaches_the_first_step():
    falcon = TDFALCON(FEATURES, ACTIONS, FalconParameters(value_rate=0.5))
    first, second = (0, 0), (1, 1)
    for _ in range(50):
        falcon.update(first, 0, 0, first)
        falcon.update(first, 1, 0, second)
        falcon.update(second, 1, 0.8, None)
    assert falcon.values(first) == pytest.approx([0.8 * 0.9**2, 0.8 * 0.9], abs=0.01)


def test_rules_read_out_as_they_were_put_in_and_the_narrowest_answers(falcon):
    falcon.insert({"food": (0.5, 1)}, "go", 0.9)
    falcon.insert({"food": (0.5, 1), "wall": 1}, "go", 0.1)
    falcon.insert({}, "wait", 0.3)
    assert falcon.rules() == [
        "IF food is 0.5 to 1 THEN go (Q 0.90)",
        "IF anything THEN wait (Q 0.30)",
        "IF wall is 1 AND food is 0.5 to 1 THEN go (Q 0.10)",
    ]
    assert falcon.values((0, 0.7)) == pytest.approx([0.3, 0.9])
    assert falcon.values((1, 0.7)) == pytest.approx([0.3, 0.1])
    assert falcon.values((0, 0.2)) == pytest.approx([0.3, 0.5])


def test_experience_overrules_a_rule_only_where_it_was_had(falcon):
    falcon.insert({"food": 1}, "go", 0.9)
    falcon.learn((1, 1), 1, 0.0)
    assert [falcon.values((wall, 1))[1] for wall in (0, 1)] == pytest.approx([0.9, 0])


@pytest.mark.parametrize(
    "mistake",
    [
        lambda falcon: falcon.insert({"water": 1}, "go", 0.5),
        lambda falcon: falcon.insert({"wall": 1}, "fly", 0.5),
        lambda falcon: falcon.insert({"wall": (0, 2)}, "go", 0.5),
        lambda falcon: falcon.insert({"wall": 1}, "go", 2),
        lambda falcon: falcon.learn((0, 0, 0), 0, 0.5),
        lambda falcon: falcon.learn((0, 0), 2, 0.5),
        lambda falcon: falcon.learn((0, 0), 0, float("nan")),
        lambda falcon: FalconParameters(discount=1.5),
    ],
)
def test_what_does_not_fit_is_refused_and_leaves_no_node(falcon, mistake):
    with pytest.raises(ArtError):
        mistake(falcon)
    assert len(falcon) == 0


@given(st.lists(st.tuples(st.tuples(unit, unit), st.integers(0, 1), unit), max_size=20), unit)
def test_values_stay_bounded_and_survive_saving(steps, rate):
    falcon = TDFALCON(FEATURES, ACTIONS, FalconParameters(template_rate=rate, step_weight=1))
    for state, action, reward in steps:
        falcon.update(state, action, reward, state[::-1])
    copy = TDFALCON(FEATURES, ACTIONS)
    copy.restore(falcon.arrays())
    for state, _, _ in steps:
        assert all(0 <= value <= 1 for value in falcon.values(state))
        assert copy.values(state) == pytest.approx(falcon.values(state))


def test_it_learns_the_minefield_from_delayed_reward_alone():
    """It still explores on about one step in six at this point."""
    assert learn(Variant(), seed=0, trials=700)["endings"][-100:].count("target") > 55
    assert follow_rule(seed=0, trials=100)["endings"].count("target") > 97
