import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.speech.utterances import FRAME, LEAD_IN, LONGEST, PAUSE, Segmenter


def sound(*frames):
    """So many frames of silence, of speech, of silence and so on."""
    return np.repeat(np.arange(len(frames)) % 2, np.array(frames) * FRAME).astype(np.float32)


def cut(*pieces):
    segmenter = Segmenter(np.mean)
    return [utterance for piece in pieces for utterance in segmenter.feed(piece)]


def test_the_draft_at_a_pause_is_already_the_whole_utterance():
    draft, lull, final = cut(sound(50, 30, 50))
    assert (draft.lull, lull.lull, lull.finished, final.finished) == (False, True, False, True)
    assert np.array_equal(lull.samples, final.samples)
    assert np.array_equal(draft.samples, final.samples)
    assert len(final.samples) == LEAD_IN + 30 * FRAME + PAUSE


def test_a_hesitation_joins_and_a_long_pause_parts():
    spans = [(u.start, u.end) for u in cut(sound(0, 10, 15, 10, 30, 10, 30)) if u.finished]
    assert spans == [(0, 35 * FRAME), (65 * FRAME, 75 * FRAME)]


def test_endless_talk_is_drafted_often_and_cut_into_marked_pieces():
    utterances = cut(sound(0, 1_700, 30, 10, 30))
    assert [u.whole for u in utterances if u.finished] == [False, False, False, True]
    assert np.diff([u.end for u in utterances]).max() < 70 * FRAME
    assert max(len(u.samples) for u in utterances) <= LONGEST + LEAD_IN + FRAME


@given(st.lists(st.integers(1, 70), min_size=2, max_size=7), st.integers(1, 200))
def test_how_the_sound_arrives_makes_no_difference(frames, pieces):
    def summary(utterances):
        return [(u.start, u.end, u.finished, u.samples.tobytes()) for u in utterances]

    whole = sound(*frames)
    assert summary(cut(*np.array_split(whole, pieces))) == summary(cut(whole))
