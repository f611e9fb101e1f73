"""Carries out a lab's own skills."""

from pathlib import Path

from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.spin import spin
from sal_ros.skills.faculty import Skills
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.runner import Runner


class SkillsNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("skills")
        folder = SkillsFolder(Path(self.parameter("skills", "")))
        place = self.get_namespace(), self.parameter("body", "arms")
        program = "-m", "sal_ros.nodes.skill_worker"
        runner = Runner(folder.functions, folder.skillset.domain, program, *place)
        runner.check()
        self.host(Skills(folder.skillset, runner))


def main() -> None:
    spin(SkillsNode)


if __name__ == "__main__":
    main()
