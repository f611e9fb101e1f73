"""The dialogue node: English on `dialogue/in` and `dialogue/out`."""

from std_msgs.msg import Empty, String

from sal_ros.dialogue import Dialogue
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Listening, Said
from sal_ros.nodes.faculty_node import QUEUE_DEPTH, FacultyNode
from sal_ros.nodes.spin import spin
from sal_ros.nodes.state_topic import LATCHED


class DialogueNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("dialogue")
        self._dialogue = Dialogue(
            connected=False, remembers=True, patience=self.parameter("patience", 10.0)
        )
        self._out = self.create_publisher(String, "dialogue/out", QUEUE_DEPTH)
        self._ready = self.create_publisher(Empty, "dialogue/ready", LATCHED)
        self.host(self._dialogue)
        self.create_subscription(String, "dialogue/in", self._hear, QUEUE_DEPTH)

    def publish(self, message: Message) -> None:
        if isinstance(message, Said):
            self._out.publish(String(data=message.text))
        elif isinstance(message, Listening):
            self._ready.publish(Empty())
        super().publish(message)

    def tick(self) -> None:
        super().tick()
        if self.roll_call.complete and not self._dialogue.listening:
            self.send(self._dialogue.connect())

    def _hear(self, line: String) -> None:
        self.send(self._dialogue.hear(line.data))


def main() -> None:
    spin(DialogueNode)


if __name__ == "__main__":
    main()
