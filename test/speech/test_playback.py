import numpy as np

from sal_ros.speech.audio import BLOCK
from sal_ros.speech.playback import Playback


def test_sentences_are_played_in_order_with_a_breath_after_each():
    playback = Playback(lambda _: np.ones(BLOCK, np.float32))
    playback.add("Done. What now?")
    while playback.due:
        playback.prepare()
    assert [playback.next()[1] for _ in range(12)] == ["Done.", *[""] * 9, "What now?", ""]


def test_a_hush_also_drops_the_sentence_being_synthesised():
    def interrupted(_):
        playback.hush()
        return np.ones(BLOCK, np.float32)

    playback = Playback(interrupted)
    playback.add("Done. What now?")
    playback.prepare()
    assert not playback.due
    assert not playback.next()[0].any()


def test_a_held_sentence_waits():
    playback = Playback(lambda _: np.ones(BLOCK, np.float32))
    playback.add("Done.")
    playback.held = True
    playback.prepare()
    assert not playback.next()[0].any()
    playback.held = False
    assert playback.next()[1] == "Done."
