import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.speech.audio import BLOCK
from sal_ros.speech.remote import RemoteMicrophone


@given(st.lists(st.integers(0, 3000), max_size=6))
def test_pieces_of_any_length_become_whole_blocks_in_order(lengths):
    sound = np.linspace(-1, 1, sum(lengths), dtype=np.float32)
    microphone = RemoteMicrophone()
    for piece in np.split(sound, np.cumsum(lengths, dtype=int)):
        microphone.feed(piece, "")
    heard = [sample for block in microphone.take() for sample in block.heard]
    assert heard == list(sound[: len(sound) // BLOCK * BLOCK])
    assert microphone.take() == []


def test_the_robots_own_sentence_marks_its_blocks_and_bad_samples_are_tamed():
    microphone = RemoteMicrophone()
    microphone.feed(np.resize(np.float32([np.nan, 7]), BLOCK), "Hello.")
    (block,) = microphone.take()
    assert (block.saying, set(block.heard)) == ("Hello.", {0, 1})
