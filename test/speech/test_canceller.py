import numpy as np
import pytest

from sal_ros.benchmarks.speech import room
from sal_ros.speech.audio import BLOCK, RATE
from sal_ros.speech.canceller import Canceller

REPLY = 'I can pick things up and put them on others: try "put the oil jug on the stool".'


@pytest.mark.parametrize("seed", range(3))
def test_a_word_under_a_louder_echo_is_noticed_and_comes_through(say, seed):
    rng, played, word = np.random.default_rng(seed), say(REPLY) / 2, say("Stop!")
    heard = room.echo(played, rng) / 4 + 3e-4 * rng.standard_normal(len(played), np.float32)
    word, span = (
        word * room.level(heard) / room.level(word) / 3,
        slice(3 * RATE, 3 * RATE + len(word)),
    )
    heard[span] += word
    canceller = Canceller()
    left, another = zip(
        *(
            (canceller.clean(it), canceller.double_talk.present)
            for it in room.blocks(heard, played)
        ),
        strict=True,
    )
    assert not any(another[: span.start // BLOCK])
    assert any(another[span.start // BLOCK : span.stop // BLOCK])
    assert np.sum((np.concatenate(left)[span] - word) ** 2) < np.sum(word**2) / 2


def test_with_nothing_played_the_sound_is_untouched():
    heard, canceller = np.random.default_rng(0).standard_normal(RATE, np.float32), Canceller()
    for block in room.blocks(heard):
        assert np.array_equal(canceller.clean(block), block.heard)
        assert not canceller.double_talk.echoing
