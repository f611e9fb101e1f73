"""A person's end of the speech node's topics."""

import array
import queue

from std_msgs.msg import Float32MultiArray, String

from sal_ros.messages import Message
from sal_ros.messages.dialogue import Turn
from sal_ros.messages.speech import Transcript
from sal_ros.nodes.client import Client
from sal_ros.nodes.qos import LATCHED
from sal_ros.speech.audio import Samples


class SpeechClient:
    """Waits raise RobotFailedError on a timeout, as the Client's do."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._status = ""
        self._transcripts: queue.SimpleQueue[Transcript] = queue.SimpleQueue()
        self._turns: list[Turn] = []
        self._recordings = client.node.create_publisher(Float32MultiArray, "speech/recording", 1)
        client.node.create_subscription(String, "speech/status", self._note_status, LATCHED)
        client.overhear("speech", self._note)
        client.listeners.append(self._note)

    def status(self, timeout: float) -> str:
        """Wait until the node listens, and return what it says of its microphone and voice."""

        def ready() -> bool:
            return bool(self._status and self._recordings.get_subscription_count())

        self._client.wait(ready, timeout, "the speech node")
        return self._status

    def play(self, recording: Samples, timeout: float) -> Turn:
        """Let the robot hear a recording, and wait until it is idle or wants an answer."""
        self.status(timeout)
        self._turns.clear()
        self._transcripts = queue.SimpleQueue()
        self._recordings.publish(Float32MultiArray(data=array.array("f", recording.tobytes())))
        self._client.wait(self._transcripts.qsize, timeout, "the recording to be heard")
        transcript = self._transcripts.get()
        if not transcript.passed:
            said = (transcript.reply,) if transcript.reply else ()
            believed = self._client.believed(timeout)
            return Turn(heard=transcript.text, said=said, operators=(), believed=believed)

        def turn() -> Turn | None:
            return next((t for t in self._turns if transcript.passed.startswith(t.heard)), None)

        self._client.wait(turn, timeout, f"the end of {transcript.passed[:60]!r}")
        ended = turn()
        assert ended
        return ended.model_copy(update={"heard": transcript.text})

    def _note_status(self, status: String) -> None:
        self._status = status.data

    def _note(self, message: Message) -> None:
        if isinstance(message, Transcript):
            self._transcripts.put(message)
        elif isinstance(message, Turn):
            self._turns.append(message)
