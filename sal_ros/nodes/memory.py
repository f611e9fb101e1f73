"""Keeps the journal, and answers questions about the robot's self, past and people."""

from sal_ros.home import open_home
from sal_ros.memory.faculty import Memory
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.spin import spin


class MemoryNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("memory")
        home = open_home(self.parameter("home", ""))
        pictures, seed = self.parameter("pictures", True), self.parameter("seed", 0)
        self.host(Memory(home, pictures=pictures, seed=seed))


def main() -> None:
    spin(MemoryNode)


if __name__ == "__main__":
    main()
