"""The microphone and the loudspeaker, through PortAudio. Either may be missing."""

from collections import deque
from typing import Any

import numpy as np

from sal_ros.speech.audio import BLOCK, RATE, Block, Samples
from sal_ros.speech.playback import Playback

BACKLOG = 60 * RATE // BLOCK
"""Blocks that may wait to be listened to."""
_FORMAT = {"samplerate": RATE, "channels": 1, "dtype": "float32"}


class SoundCard:
    def __init__(self, playback: Playback | None, microphone: str, loudspeaker: str) -> None:
        """A device is part of its name, "" for the system's default, or "none"."""
        self._playback = playback
        self._blocks: deque[Block] = deque(maxlen=BACKLOG)
        self._stream: Any = None
        self._hears = self._speaks = False
        try:
            import sounddevice as audio
        except OSError:  # PortAudio is not installed.
            return

        def works(check: Any, device: str) -> bool:
            try:
                check(device or None, **_FORMAT)
            except (audio.PortAudioError, ValueError):
                return False
            return True

        self._hears = microphone != "none" and works(audio.check_input_settings, microphone)
        if playback and loudspeaker != "none":
            self._speaks = works(audio.check_output_settings, loudspeaker)
        source, sink = microphone or None, loudspeaker or None
        # One stream for both keeps the echo's delay constant, which the canceller needs.
        kind, device, callback = {
            (True, True): (audio.Stream, (source, sink), self._exchange),
            (True, False): (audio.InputStream, source, self._record),
            (False, True): (audio.OutputStream, sink, self._play),
            (False, False): (None, None, None),
        }[self._hears, self._speaks]
        if kind:
            try:
                self._stream = kind(device=device, callback=callback, blocksize=BLOCK, **_FORMAT)
                self._stream.start()
            except audio.PortAudioError:
                self.close()

    @property
    def hears(self) -> bool:
        return self._hears and self._running

    @property
    def speaks(self) -> bool:
        return self._speaks and self._running

    @property
    def condition(self) -> str:
        """What works, for the robot to say."""
        ears = "I am listening" if self.hears else "I have no microphone, so please type"
        if self.speaks:
            return f"{ears}."
        return f"{ears}. I have no {'loudspeaker' if self._playback else 'voice'}, so I will write."

    def take(self) -> list[Block]:
        """The sound since the last call."""
        return [self._blocks.popleft() for _ in range(len(self._blocks))]

    def close(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream = None

    @property
    def _running(self) -> bool:
        """A stream ends when its device is unplugged."""
        return bool(self._stream and self._stream.active)

    def _exchange(self, heard: Samples, played: Samples, *_: object) -> None:
        assert self._playback
        sound, saying = self._playback.next()
        played[:, 0] = sound
        self._blocks.append(Block(heard[:, 0].copy(), sound, saying))

    def _record(self, heard: Samples, *_: object) -> None:
        self._blocks.append(Block(heard[:, 0].copy(), np.zeros(BLOCK, np.float32)))

    def _play(self, played: Samples, *_: object) -> None:
        assert self._playback
        played[:, 0] = self._playback.next()[0]
