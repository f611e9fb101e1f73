import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sal_ros.art import ArtError, Channel, FusionART

SAMPLES = arrays(
    np.float32, st.tuples(st.integers(1, 20), st.just(5)), elements=st.floats(0, 1, width=32)
)


def network(vigilance=0.8, learning_rate=1.0):
    return FusionART(
        Channel(name, size, vigilance, learning_rate=learning_rate)
        for name, size in (("a", 3), ("b", 2))
    )


def pattern(row):
    return {"a": row[:3], "b": row[3:]}


@given(SAMPLES, st.floats(0, 1))
def test_what_was_learnt_resonates_ever_after(rows, vigilance):
    art = network(vigilance)
    nodes = [art.learn(pattern(row)) for row in rows]
    for row, node in zip(rows, nodes, strict=True):
        assert node in art.resonant(pattern(row))


@given(SAMPLES, st.floats(0.1, 1))
def test_weights_never_grow(rows, learning_rate):
    art = network(0.5, learning_rate)
    for row in rows:
        before = art.arrays()["weights/a"]
        art.learn(pattern(row))
        assert (art.arrays()["weights/a"][: len(before)] <= before).all()


@given(SAMPLES)
def test_a_node_s_rule_covers_all_that_it_learnt(rows):
    art = network(0.6)
    for row, node in [(row, art.learn(pattern(row))) for row in rows]:
        low, high = art.rule(node).ranges["a"]
        assert (low <= row[:3] + 1e-6).all() and (row[:3] <= high + 1e-6).all()


@given(SAMPLES)
def test_committing_rows_at_once_is_committing_each(rows):
    one_by_one, at_once = network(), network()
    for row in rows:
        one_by_one.commit({"a": row[:3]})
    at_once.commit_rows({"a": rows[:, :3]}, len(rows))
    for name, array in one_by_one.arrays().items():
        np.testing.assert_array_equal(array, at_once.arrays()[name])


@given(SAMPLES)
def test_restored_arrays_respond_alike(rows):
    art, copy = network(), network()
    for row in rows:
        art.learn(pattern(row))
    art.forget([0])
    copy.restore(art.arrays())
    assert len(copy) == len(art)
    np.testing.assert_allclose(
        copy.activate(pattern(rows[0])).choice, art.activate(pattern(rows[0])).choice, rtol=1e-5
    )


@pytest.mark.parametrize("features", [[0.0, 0.3, 1.0], [0.1, 0.3, 0.9]])
def test_a_large_network_follows_the_equations(features):
    stored, x = np.random.default_rng(0).random((80_000, 3)), np.array(features)
    art = network()
    art.commit_rows({"a": stored}, len(stored))
    overlap = np.minimum(np.hstack([stored, 1 - stored]), np.hstack([x, 1 - x])).sum(axis=1)
    activation = art.activate({"a": x})
    np.testing.assert_allclose(activation.match["a"], overlap / 3, rtol=1e-5)
    np.testing.assert_allclose(activation.choice, overlap / 3.001, rtol=1e-5)


def test_a_masked_channel_is_read_out_from_the_others():
    art = network(0.9)
    art.learn({"a": [1, 0, 0], "b": [0.25, 0.75]})
    art.learn({"a": [0, 1, 0], "b": [0.5, 0.5]})
    assert art.readout(art.search({"a": [0.9, 0, 0]}), "b").tolist() == [0.25, 0.75]
    assert art.search({"a": [0, 0, 1]}) is None


def test_match_tracking_passes_over_a_worse_match_with_the_right_label():
    art = FusionART([Channel("x", 1, 0.5), Channel("label", 1, 1.0, contribution=0)])
    right = art.commit({"x": [0.2], "label": [1]})
    art.commit({"x": [0.5], "label": [0]})
    assert art.search({"x": [0.45], "label": [1]}) == right
    assert art.search({"x": [0.45], "label": [1]}, tracking=["x"]) is None


def test_an_unused_node_fades_first_and_its_number_is_used_again():
    art = network(1.0)
    used, unused = art.learn(pattern([0] * 5)), art.learn(pattern([1] * 5))
    art.reinforce(used)
    assert art.fade(0.984) == [unused]
    assert art.search(pattern([1] * 5)) is None
    assert art.search(pattern([0] * 5)) == used
    assert art.learn(pattern([0.5] * 5)) == unused


def test_a_node_reads_as_a_rule():
    art = network(0.0)
    art.learn({"a": [0.2, 0, 1], "b": [1, 0]})
    art.learn({"a": [0.4, 1, 1], "b": [1, 0]})
    text = art.rule(0).text(then=["b"], names={"a": ["size", "hue", "round"], "b": ["tire", "jug"]})
    assert text == "IF size is 0.2 to 0.4 AND round is 1 THEN tire is 1 AND jug is 0"


@pytest.mark.parametrize(
    "bad", [{"a": [0, 0]}, {"a": [0, 0, 2]}, {"a": [0, 0, float("nan")]}, {"c": [0]}]
)
def test_a_pattern_that_does_not_fit_is_refused(bad):
    with pytest.raises(ArtError):
        network().learn(bad)


@pytest.mark.parametrize("option", [{"vigilance": {"typo": 1.0}}, {"tracking": ["typo"]}])
def test_a_misspelt_channel_in_an_option_is_named(option):
    with pytest.raises(ArtError, match="'typo'"):
        network().search({"a": [0, 0, 0]}, **option)


def test_saved_arrays_of_another_shape_are_refused():
    other = FusionART([Channel("a", 4), Channel("b", 2)])
    other.commit({})
    with pytest.raises(ArtError, match="weights/a"):
        network().restore(other.arrays())


def test_choice_and_match_alone_are_those_of_the_whole_activation():
    rng = np.random.default_rng(0)
    art = FusionART([Channel("a", 3, vigilance=0.7), Channel("b", 2, contribution=0.5)])
    art.commit_rows({"a": rng.random((50, 3)), "b": rng.random((50, 2))}, 50)
    art.forget([3, 30])
    for first in range(0, 50, 7):
        cue = {"a": rng.random(3), "b": rng.random(2)}
        choice, expected = art.choice(cue, first), art.activate(cue).choice
        assert np.isneginf(choice[:first]).all()
        np.testing.assert_allclose(choice[first:], expected[first:], rtol=1e-6)
        assert set(np.flatnonzero(art.resonates(cue))) == set(art.resonant(cue))
