"""The dialogue node: English on `dialogue/in` and `dialogue/out`."""

import math
import threading
import time
from collections import deque

from std_msgs.msg import Empty, String

from sal_ros.dialogue import Dialogue
from sal_ros.dialogue.callers import Callers
from sal_ros.dialogue.intake import Intake
from sal_ros.language.language_model import LanguageModel
from sal_ros.language.reader import read
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Listening, Restate, Said, Turn
from sal_ros.nodes.do_server import DoServer, is_built
from sal_ros.nodes.faculty_node import FacultyNode, drain
from sal_ros.nodes.qos import LATCHED, QUEUE_DEPTH
from sal_ros.nodes.spin import spin
from sal_ros.robot.bodies import Bodies
from sal_ros.study import Study


class DialogueNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("dialogue")
        url = self.parameter("language_model", "")
        self._language_model = LanguageModel(url) if url else None
        self._restated: deque[Message] = deque()
        self._dialogue = Dialogue(
            connected=False,
            remembers=True,
            patience=self.parameter("patience", 10.0),
            bodies=Bodies.declared(self.parameter),
            study=Study.declared(self.parameter),
            has_language_model=bool(url),
        )
        self._out = self.create_publisher(String, "dialogue/out", QUEUE_DEPTH)
        self._ready = self.create_publisher(Empty, "dialogue/ready", LATCHED)
        self._listening = False
        self._intake = Intake(self._dialogue)
        self._callers = Callers(self._dialogue)
        self._do: DoServer | None = None
        self._looked = -math.inf
        self._more = self.create_guard_condition(self._serve)
        # The grammars are compiled for the first line, and now decision is still loading torch.
        read("put the cup on the stool", self._dialogue.talk.lexicon)
        self.host(self._dialogue)
        self.listen_to("console")
        self._lines = self.create_subscription(String, "dialogue/in", self._hear, QUEUE_DEPTH)

    def publish(self, message: Message) -> None:
        if isinstance(message, Restate):
            threading.Thread(target=self._restate, args=[message], daemon=True).start()
            return
        if isinstance(message, Said):
            self._out.publish(String(data=message.text))
        elif isinstance(message, Listening) and not self._listening:
            # Only once, so that a client can take another for a restart.
            self._listening = True
            self._ready.publish(Empty())
        super().publish(message)
        self._callers.follow(message)
        if isinstance(message, Turn):
            self._more.trigger()

    def deliver(self, message: Message) -> None:
        self._callers.follow(message)
        super().deliver(message)
        self._connect()

    def tick(self) -> None:
        # Either may take up a line that has waited.
        with self.surviving():
            super().tick()
            self._connect()
            self._offer_action()
        self._serve()

    def _connect(self) -> None:
        if not self._dialogue.connected and self.handshake.complete:
            self.send(self._dialogue.connect())

    def _offer_action(self) -> None:
        """Under `./sal` it is the first caller's import that builds the action's type."""
        if self._listening and not self._do and time.monotonic() > self._looked + 1:
            self._looked = time.monotonic()
            self._do = DoServer(self, self._callers) if is_built() else None

    def _restate(self, request: Restate) -> None:
        assert self._language_model
        self._restated += self._language_model.receive(request)
        self._more.trigger()

    def _hear(self, line: String) -> None:
        """Take every line that has come, so that a stop among them waits for no other."""
        for each in (line, *drain(self._lines)):
            with self.surviving():
                self.send(self._intake.hear(each.data, time.monotonic()))
        self._serve()

    def _serve(self) -> None:
        """One line at a time, with the node's other callbacks in between."""
        with self.surviving():
            while self._restated:
                self.deliver(self._restated.popleft())
            self.send(self._intake.serve(time.monotonic()))
            self.send(self._callers.proceed())
        if self._intake.ready:
            self._more.trigger()


def main() -> None:
    spin(DialogueNode, sought=True)


if __name__ == "__main__":
    main()
