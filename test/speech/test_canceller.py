import numpy as np
import pytest

from sal_ros.benchmarks.speech import room
from sal_ros.speech import canceller
from sal_ros.speech.audio import RATE

REPLY = 'I can pick things up and put them on others: try "put the oil jug on the stool".'


def hears_another(heard, played):
    listening = canceller.Canceller()
    for block in room.blocks(heard, played):
        listening.clean(block)
        yield listening.hears_another


@pytest.mark.parametrize("seed", range(3))
def test_its_own_echo_and_a_person_are_told_apart_with_room_to_spare(say, monkeypatch, seed):
    played, word, usual = say(REPLY) / 2, say("Stop!"), canceller.RESIDUE
    heard = room.echo(played, np.random.default_rng(seed)) / 4
    monkeypatch.setattr(canceller, "RESIDUE", usual / 2)
    assert not any(hears_another(heard[: 2 * RATE], played))
    heard[3 * RATE :][: len(word)] += word * room.level(heard) / room.level(word)
    monkeypatch.setattr(canceller, "RESIDUE", usual * 2)
    assert any(hears_another(heard, played))
