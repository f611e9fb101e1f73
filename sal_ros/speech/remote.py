"""A microphone that is elsewhere, such as NAO's, in place of the sound card."""

from collections import deque

import numpy as np

from sal_ros.speech.audio import BLOCK, Block, Samples, silence
from sal_ros.speech.sound_card import BACKLOG

AUDIO = "speech/audio"
"""A Float32MultiArray. The label of its one dimension is what the robot was saying, if anything."""


class RemoteMicrophone:
    """Whoever has the microphone also does the speaking."""

    speaks = False

    def __init__(self) -> None:
        self._blocks: deque[Block] = deque(maxlen=BACKLOG)
        self._rest = silence(0)
        self.condition = "I am waiting for the robot's microphone."

    def feed(self, samples: Samples, saying: str) -> None:
        """Any number of samples, and the robot's own sentence if that is among them."""
        self.condition = "I am listening."
        sound = np.concatenate([self._rest, np.nan_to_num(samples).clip(-1, 1)])
        whole, self._rest = np.split(sound, [len(sound) - len(sound) % BLOCK])
        unknown = np.zeros(BLOCK, np.float32)
        self._blocks += (Block(heard, unknown, saying) for heard in whole.reshape(-1, BLOCK))

    def take(self) -> list[Block]:
        """The sound since the last call."""
        blocks = list(self._blocks)
        self._blocks.clear()
        return blocks

    def close(self) -> None:
        self._blocks.clear()
