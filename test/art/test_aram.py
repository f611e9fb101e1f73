import pytest

from sal_ros.art import ARAM, ArtError


@pytest.fixture
def aram():
    aram = ARAM(2, vigilance=0.8)
    for features, label in (([0.1, 0.2], "jug"), ([0.2, 0.2], "jug"), ([0.9, 0.9], "tire")):
        aram.learn(features, label)
    return aram


def test_one_showing_is_enough_and_a_stranger_gets_no_label(aram):
    assert aram.predict([0.85, 0.95]).label == "tire"
    assert aram.predict([0.1, 0.9]) is None
    assert list(aram.matches([0.3, 0.3])) == ["jug", "tire"]


def test_an_exception_inside_a_category_is_learnt(aram):
    aram.learn([0.15, 0.2], "cup")
    assert [aram.predict([x, 0.2]).label for x in (0.1, 0.15, 0.2)] == ["jug", "cup", "jug"]


def test_a_forgotten_label_leaves_nothing_in_what_is_saved(aram):
    aram.forget("tire")
    copy = ARAM(2, vigilance=0.8)
    copy.restore(aram.arrays(), aram.labels)
    assert "tire" not in copy.labels
    assert not aram.arrays()["weights/input"][1].any()
    assert copy.predict([0.9, 0.9]) is None
    assert copy.predict([0.1, 0.2]).label == "jug"


def test_weights_without_their_labels_are_refused(aram):
    with pytest.raises(ArtError, match="label"):
        ARAM(2).restore(aram.arrays(), ["jug"])


def test_a_showing_that_is_refused_leaves_no_label():
    aram = ARAM(size=2)
    with pytest.raises(ArtError):
        aram.learn([0.1, 2.0], "jug")
    assert aram.labels == []
