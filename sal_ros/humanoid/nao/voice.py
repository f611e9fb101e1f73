"""NAO's loudspeakers and its front microphone."""

import re
from collections import deque
from collections.abc import Callable

import numpy as np

from sal_ros.humanoid.nao.naoqi import CONNECTING, Naoqi
from sal_ros.speech.audio import RATE, Samples
from sal_ros.speech.playback import MAX_SENTENCES

FRONT_MICROPHONE = 3
LONGEST_SENTENCE = 120.0
"""Seconds."""

Ear = Callable[[Samples, str], None]
"""Takes sound, and the sentence that NAO was saying meanwhile, if any."""


class Voice:
    """Methods that take a connection raise NaoError."""

    def __init__(self, ear: Ear | None) -> None:
        """Without an ear the microphone stays off, and no port is opened."""
        self._ear = ear
        self._sentences: deque[str] = deque(maxlen=MAX_SENTENCES)
        self._saying = self._service = ""

    def say(self, text: str) -> None:
        # Backslashes would open a tag, such as one that sets the volume.
        plain = text.replace("\\", " ").strip()
        self._sentences.extend(filter(None, re.split(r"(?<=[.?!])\s+", plain)))

    def hush(self, naoqi: Naoqi) -> None:
        self._sentences.clear()
        if self._saying:
            naoqi.start("ALTextToSpeech.stopAll")

    def connect(self, naoqi: Naoqi) -> None:
        self._sentences.clear()
        if self._ear:
            self._service = naoqi.receive_sound(self._hear)
            naoqi.call(
                "ALAudioDevice.setClientPreferences", self._service, RATE, FRONT_MICROPHONE, 0
            )
            naoqi.call("ALAudioDevice.subscribe", self._service, patience=CONNECTING)

    def disconnect(self, naoqi: Naoqi) -> None:
        self.hush(naoqi)
        if self._ear:
            naoqi.call("ALAudioDevice.unsubscribe", self._service)

    def speak(self, naoqi: Naoqi) -> None:
        """Say the next sentence, if one waits, to its end."""
        try:
            self._saying = self._sentences.popleft()
        except IndexError:
            return
        try:
            naoqi.call("ALTextToSpeech.say", self._saying, patience=LONGEST_SENTENCE)
        finally:
            self._saying = ""

    def _hear(self, data: bytearray) -> None:
        assert self._ear
        self._ear((np.frombuffer(data, "<i2") / 2**15).astype(np.float32), self._saying)
