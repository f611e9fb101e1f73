"""What perception and the symbolic body share: they alone say what the robot believes."""

from collections.abc import Sequence
from pathlib import Path

from std_msgs.msg import String

from sal_ros.errors import SalError
from sal_ros.faculty import Faculty
from sal_ros.messages import Message, MessageError
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.qos import QUEUE_DEPTH
from sal_ros.nodes.state_topic import StateTopic
from sal_ros.skills.beliefs import Believing
from sal_ros.skills.folder import SkillsFolder
from sal_ros.world.actions import NO_SKILLS


class SensesNode(FacultyNode):
    faculty: Believing

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._state = StateTopic(self)

    def host_senses(self, senses: Faculty, facts: Sequence[str]) -> None:
        """`facts` are those of a lab's own predicates that hold at the start."""
        folder = self.parameter("skills", "")
        skillset = SkillsFolder(Path(folder)).skillset if folder else NO_SKILLS
        self.host(Believing(senses, skillset, facts))
        self.create_subscription(String, "facts", self._correct, QUEUE_DEPTH)

    def publish(self, message: Message) -> None:
        self._state.follow(message)
        super().publish(message)

    def _correct(self, fact: String) -> None:
        with self.surviving():
            try:
                self.send(self.faculty.correct(fact.data))
            except SalError as error:
                raise MessageError(f"On the topic `facts`: {error}") from error
