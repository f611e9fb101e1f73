"""Chooses every step, asks for help and learns from it."""

from pathlib import Path

from sal_ros.home import open_home
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.spin import spin
from sal_ros.skills.folder import SkillsFolder
from sal_ros.study import Study


class DecisionNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("decision")
        # Only now: DDS can take a second to find the other nodes, and does so while torch loads.
        import torch

        from sal_ros.decision.faculty import Decision
        from sal_ros.learner.checkpoint import SHIPPED
        from sal_ros.skills.policy import policy_in

        # The networks are small, and the other cores are needed for seeing and moving.
        torch.set_num_threads(1)
        study = Study.declared(self.parameter)
        skills = self.parameter("skills", "")
        self.host(
            Decision(
                open_home(self.parameter("home", "")),
                blank=self.parameter("blank", False),
                seed=self.parameter("seed", 0),
                policy=Path(self.parameter("policy", "") or SHIPPED).expanduser(),
                remembers=True,
                study=study,
                skilled=policy_in(SkillsFolder(Path(skills))) if skills else None,
            )
        )
        if study.approval:
            self.listen_to("console")


def main() -> None:
    spin(DecisionNode)


if __name__ == "__main__":
    main()
