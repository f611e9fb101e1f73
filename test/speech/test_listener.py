import numpy as np
import pytest

from sal_ros.benchmarks.speech import room
from sal_ros.speech.audio import RATE, silence
from sal_ros.speech.hearing import Hearing
from sal_ros.speech.listener import Listener

NAMES = (("oil", "jug"), "stool", "tire", "workbench")
REPLY = 'I can pick things up and put them on others: try "put the oil jug on the stool".'
STOP = Hearing("Stop.", stop=True)


def live(whisper, blocks):
    """Each hearing, with the number of blocks that had arrived by then."""
    listener = Listener(whisper)
    heard = (listener.hear([block], NAMES) for block in blocks)
    return [(at, hearing) for at, hearings in enumerate(heard) for hearing in hearings]


def speaking(say, person, before_the_end):
    """The robot says its reply, and the person begins so many seconds before it ends."""
    played = np.concatenate([say(REPLY), silence(4)]) / 2
    heard = room.echo(played, np.random.default_rng(0)) / 4
    onset = len(say(REPLY)) - round(before_the_end * RATE)
    heard[onset : onset + len(person)] += person / 8
    return room.blocks(heard, played, REPLY)


def test_it_hears_a_command_in_noise(whisper, say):
    sound = room.in_noise(say("Put the oil jug on the stool."), 10, np.random.default_rng(0))
    heard = Listener(whisper).hear(room.blocks(sound), NAMES)
    assert [hearing.text for hearing in heard] == ["Put the oil jug on the stool."]


def test_silence_hiss_and_hum_give_nothing(whisper):
    hiss = np.random.default_rng(0).normal(0, 0.1, 2 * RATE)
    hum = 0.3 * np.sin(2 * np.pi * 50 * np.arange(2 * RATE) / RATE)
    sound = np.concatenate([silence(1), hiss, hum, silence(1)], dtype=np.float32)
    assert live(whisper, room.blocks(sound)) == []


def test_a_stop_comes_once_and_before_the_utterance_is_over(whisper, say):
    word = say("Stop!")
    [(at, hearing)] = live(whisper, room.blocks(np.concatenate([word, silence(1.5)]) / 2))
    assert hearing == STOP
    assert at < len(room.blocks(np.concatenate([word, silence(0.5)])))


def test_a_question_is_passed_on_once_before_the_utterance_is_over(whisper, say):
    question, listener = say("Where is the tire?") / 2, Listener(whisper)
    sound, lull = (
        room.blocks(np.concatenate([question, silence(1)])),
        len(room.blocks(question)) + 13,
    )
    assert listener.hear(sound[:lull], NAMES) == [Hearing("Where is the tire?")]
    assert listener.may_go_on
    assert listener.hear(sound[lull:], NAMES) == []
    assert not listener.may_go_on


@pytest.mark.parametrize(("first", "lines"), [("Lift the tire.", 1), ("Where is the tire?", 2)])
def test_what_follows_a_lull_belongs_to_the_same_line(whisper, say, first, lines):
    parts = [say(first), silence(0.35), say("No, the oil jug."), silence(1)]
    heard = [hearing.text for _, hearing in live(whisper, room.blocks(np.concatenate(parts) / 2))]
    assert len(heard) == lines
    assert heard[-1].startswith(first[:-1])
    assert "oil jug" in heard[-1]


def test_it_does_not_take_its_own_example_for_a_command(whisper, say):
    assert live(whisper, speaking(say, silence(0), 0)) == []


def test_a_stop_is_heard_over_its_voice(whisper, say):
    assert [hearing for _, hearing in live(whisper, speaking(say, say("Stop!"), 1.5))] == [STOP]


def test_a_clank_over_its_voice_is_no_stop(whisper, say):
    seconds = np.arange(RATE, dtype=np.float32) / RATE
    clank = sum(np.sin(2 * np.pi * hertz * seconds) for hertz in (700, 1610, 2870))
    assert live(whisper, speaking(say, clank * np.exp(-9 * seconds) / 3, 1.5)) == []


def test_a_command_begun_over_its_voice_is_doubtful(whisper, say):
    blocks = speaking(say, say("Please pick up the tire."), 0.3)
    assert [hearing.doubtful for hearing in Listener(whisper).hear(blocks, NAMES)] == [True]


def test_a_prompt_answer_is_heard(whisper, say):
    blocks = speaking(say, say("Yes, please."), -0.1)
    assert Listener(whisper).hear(blocks, NAMES) == [Hearing("Yes, please.")]


def test_a_command_after_a_hesitation_is_doubtful(whisper, say):
    parts = [say("When I tell you."), silence(0.9), say("Pick up the tire."), silence(1)]
    _, command = Listener(whisper).hear(room.blocks(np.concatenate(parts) / 2), NAMES)
    assert command == Hearing("Pick up the tire.", doubtful=True)
