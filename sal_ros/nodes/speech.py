"""The speech node: a person's voice to `dialogue/in`, and `dialogue/out` to the robot's."""

import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
from rclpy.node import Node
from std_msgs.msg import Float32MultiArray, String
from std_srvs.srv import Trigger

from sal_ros.innerese import Expr, InnereseError, read
from sal_ros.messages import encode
from sal_ros.messages.dialogue import Said
from sal_ros.messages.envelope import MessageError, decode
from sal_ros.messages.speech import Transcript
from sal_ros.nodes.qos import LATCHED, QUEUE_DEPTH, STEADY
from sal_ros.nodes.spin import spin
from sal_ros.speech.audio import BLOCK, RATE
from sal_ros.speech.confirmation import Confirmation
from sal_ros.speech.hearing import Hearing, names_in
from sal_ros.speech.listener import Listener, hear_recording
from sal_ros.speech.models import fetch
from sal_ros.speech.playback import Playback
from sal_ros.speech.remote import AUDIO, RemoteMicrophone
from sal_ros.speech.sound_card import SoundCard
from sal_ros.speech.voice import Voice
from sal_ros.speech.whisper import Whisper

MAX_RECORDING = 120
"""Seconds."""
MAX_RECORDINGS = 20


class SpeechNode(Node):
    """Slow work is on other threads; every decision is on the node's own."""

    def __init__(self) -> None:
        super().__init__("speech", enable_rosout=False)
        folder = self.declare_parameter("models", "").value
        models = fetch(Path(folder) if folder else None)
        self._whisper = Whisper(models.whisper, self.declare_parameter("threads", 2).value)
        self._confirmation = Confirmation(self.declare_parameter("patience", 20.0).value)
        microphone = self.declare_parameter("microphone", "").value
        loudspeaker = self.declare_parameter("loudspeaker", "").value
        # A voice that is elsewhere cannot be held back, and would talk over whoever goes on.
        self._listener = Listener(self._whisper, early=microphone != "topic")
        self._playback: Playback | None = None
        self._card: SoundCard | RemoteMicrophone
        if microphone == "topic":
            self._card = self._remote_microphone()
        else:
            self._playback = Playback(Voice(models.voice).say) if models.voice else None
            self._card = SoundCard(self._playback, microphone, loudspeaker)
        self._names: tuple[Expr, ...] = ()
        self._condition = ""

        self._workers = ThreadPoolExecutor(2)  # One listens, one synthesises.
        self._listening = self._workers.submit(self._listener.hear, [], ())
        self._speaking: Future[None] | None = None
        self._reader = ThreadPoolExecutor(1)
        self._recordings: deque[Future[Hearing]] = deque()

        self._lines = self.create_publisher(String, "dialogue/in", QUEUE_DEPTH)
        self._replies = self.create_publisher(String, "dialogue/out", QUEUE_DEPTH)
        self._transcripts = self.create_publisher(String, "innerese/speech", QUEUE_DEPTH)
        self._status = self.create_publisher(String, "speech/status", LATCHED)
        self._stop = self.create_client(Trigger, "stop")
        self.create_subscription(String, "dialogue/in", self._read, QUEUE_DEPTH)
        self.create_subscription(String, "dialogue/out", self._speak, QUEUE_DEPTH)
        self.create_subscription(String, "innerese/dialogue", self._overhear, QUEUE_DEPTH)
        self.create_subscription(String, "innerese/state", self._believe, LATCHED)
        self.create_subscription(Float32MultiArray, "speech/recording", self._play, MAX_RECORDINGS)
        self.create_timer(BLOCK / RATE, self._tick, clock=STEADY)

    def destroy_node(self) -> None:
        self._card.close()
        for pool in (self._workers, self._reader):
            pool.shutdown(wait=False, cancel_futures=True)
        super().destroy_node()

    def _remote_microphone(self) -> RemoteMicrophone:
        microphone = RemoteMicrophone()

        def feed(sound: Float32MultiArray) -> None:
            saying = sound.layout.dim[0].label if sound.layout.dim else ""
            microphone.feed(np.asarray(sound.data, np.float32), saying)

        self.create_subscription(Float32MultiArray, AUDIO, feed, 50)
        return microphone

    def _tick(self) -> None:
        if self._listening.done():
            if self._playback:
                self._playback.held = self._listener.may_go_on
            for hearing in self._listening.result():
                self._hear(hearing)
            blocks = self._card.take()
            self._listening = self._workers.submit(self._listener.hear, blocks, self._names)
        while self._recordings and self._recordings[0].done():
            self._hear(self._recordings.popleft().result())
        if self._speaking and self._speaking.done():
            self._speaking.result()
            self._speaking = None
        if self._playback and self._playback.due and not self._speaking:
            self._speaking = self._workers.submit(self._playback.prepare)
        if self._dialogue_listens and self._card.condition != self._condition:
            self._condition = self._card.condition
            self.get_logger().info(self._condition)
            self._status.publish(String(data=self._condition))
            # Said aloud, it also shows the canceller the room before anything moves.
            self._speak(String(data=self._condition))

    @property
    def _dialogue_listens(self) -> bool:
        """This node is one subscriber itself."""
        return bool(self._lines.get_subscription_count() > 1)

    def _hear(self, hearing: Hearing) -> None:
        if hearing.stop:
            # Dialogue hands a stop to the guard at once, and also drops what it was about to ask.
            if not self.count_publishers("dialogue/ready"):
                self._stop.call_async(Trigger.Request())
            if self._playback:
                self._playback.hush()
        self._tell(self._confirmation.hear(hearing, time.monotonic()))

    def _tell(self, transcript: Transcript) -> None:
        self._transcripts.publish(String(data=encode(transcript)))
        if transcript.passed:
            self._lines.publish(String(data=transcript.passed))
        if transcript.reply:
            self._replies.publish(String(data=transcript.reply))

    def _read(self, line: String) -> None:
        if confirmed := self._confirmation.read(line.data, time.monotonic()):
            self._lines.publish(String(data=confirmed))

    def _overhear(self, sent: String) -> None:
        with suppress(MessageError):
            if isinstance(message := decode(sent.data), Said):
                self._confirmation.overhear(message)

    def _speak(self, reply: String) -> None:
        if self._playback and self._card.speaks:
            self._playback.add(reply.data)

    def _believe(self, state: String) -> None:
        try:
            self._names = names_in(read(state.data))
        except InnereseError as error:
            self.get_logger().warning(str(error), throttle_duration_sec=5.0)

    def _play(self, recording: Float32MultiArray) -> None:
        if len(recording.data) > MAX_RECORDING * RATE:
            reply = f"That recording is longer than {MAX_RECORDING} seconds."
            self._tell(Transcript(text="", reply=reply))
        elif len(self._recordings) >= MAX_RECORDINGS:
            self._tell(Transcript(text="", reply="I have too many recordings waiting."))
        else:
            samples = np.nan_to_num(np.asarray(recording.data, np.float32)).clip(-1, 1)
            heard = self._reader.submit(hear_recording, self._whisper, samples, self._names)
            self._recordings.append(heard)


def main() -> None:
    spin(SpeechNode)


if __name__ == "__main__":
    main()
