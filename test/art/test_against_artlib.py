import artlib
import numpy as np
import pytest

from sal_ros.art import ARAM, Channel, FusionART


def coded(features):
    return np.hstack([features, 1 - features])


@pytest.mark.parametrize(("vigilance", "learning_rate"), [(0.613, 1.0), (0.787, 1.0), (0.711, 0.5)])
def test_fusion_art_forms_the_same_categories(vigilance, learning_rate):
    a, b = np.random.default_rng(0).random((2, 120, 3))
    ours = FusionART(
        Channel(name, 3, vigilance, share, learning_rate=learning_rate)
        for name, share in (("a", 0.7), ("b", 0.3))
    )
    modules = [artlib.FuzzyART(vigilance, 0.001, learning_rate) for _ in range(2)]
    oracle = artlib.FusionART(modules, [0.7, 0.3], [6, 6])
    oracle.fit(np.hstack([coded(a), coded(b)]), match_tracking="MT~")
    nodes = [ours.learn({"a": x, "b": y}) for x, y in zip(a, b, strict=True)]
    assert nodes == oracle.labels_.tolist()
    np.testing.assert_allclose(ours.arrays()["weights/b"], modules[1].W, atol=1e-6)


def test_aram_tracks_matches_as_fuzzy_artmap_does():
    features = np.random.default_rng(1).random((150, 2))
    labels = (np.hypot(*(features - 0.5).T) < 0.35).astype(int)
    ours, oracle = ARAM(2, vigilance=0.303), artlib.SimpleARTMAP(artlib.FuzzyART(0.303, 0.001, 1.0))
    oracle.fit(coded(features), labels, match_tracking="MT+", epsilon=1e-9)
    nodes = [ours.learn(x, str(label)) for x, label in zip(features, labels, strict=True)]
    assert nodes == oracle.labels_a.tolist()
