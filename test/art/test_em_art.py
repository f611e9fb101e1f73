from itertools import islice

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.art import EMART, Channel, Codebook, FusionART, wander

CODEBOOK = Codebook()


def events(letters):
    return [{"letter": CODEBOOK.pattern(letter)} for letter in letters]


def memory(*episodes):
    art = EMART([Codebook.channel("letter")], cue_vigilance=0.9)
    for episode in episodes:
        art.learn(events(episode))
    return art


@given(st.lists(st.text("abcdef", min_size=1, max_size=8), min_size=1, max_size=6))
def test_replay_keeps_the_order_even_of_repeated_events(episodes):
    art = memory(*episodes)
    for number, episode in enumerate(episodes):
        readouts = (art.events.readout(node, "letter") for node in art.nodes(art.replay(number)))
        assert "".join(map(CODEBOOK.symbol, readouts)) == episode


def test_partial_noisy_and_disordered_cues_recall_the_episode():
    art = memory("abcde", "cdfgh", "ijabk")
    recalled = [art.recall(events(cue)).episode for cue in ("abc", "fg", "bk", "azcde", "abdce")]
    assert recalled == [0, 1, 2, 0, 0]


def test_order_tells_apart_episodes_of_the_same_events():
    art = memory("abcde", "edcba")
    assert [art.recall(events(cue)).episode for cue in ("bcd", "dcb")] == [0, 1]


def test_a_cue_of_nothing_known_recalls_nothing():
    assert memory("abc").recall(events("xyz")) is None
    assert memory("abc").recall([]) is None
    assert memory().recall(events("a")) is None


def test_an_unused_episode_fades_but_its_events_remain():
    art = memory("abc", "abd")
    art.reinforce(0)
    art.fade(0.984)
    assert art.recall(events("abd")).episode == 0
    assert art.recall(events("abd"), inhibited=[0]) is None
    assert len(art.occurrences(events("d")[0])) == 1


def test_wandering_goes_from_neighbour_to_neighbour_and_ends():
    art = FusionART([Channel("x", 1)])
    for x in (0.0, 0.9, 0.3, 0.6):
        art.commit({"x": [x]})
    path = wander(art, {"x": [0.0]}, np.random.default_rng(0), noise=0.01)
    assert list(islice(path, 10)) == [0, 2, 3, 1]
