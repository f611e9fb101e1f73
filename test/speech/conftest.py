import functools

import pytest

from sal_ros.speech.models import VOICE, fetch_voice, fetch_whisper


@pytest.fixture(scope="session")
def whisper():
    from sal_ros.speech.whisper import Whisper

    return Whisper(fetch_whisper(), threads=1)


@pytest.fixture(scope="session")
def say():
    """Piper without its random variation, so that a sentence always sounds the same."""
    from sal_ros.speech.voice import Voice

    return functools.cache(Voice(fetch_voice(VOICE), steady=True).say)
