"""A whole robot on the symbolic body, in one process and without ROS."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sal_ros.decision.faculty import Decision
from sal_ros.dialogue import Dialogue
from sal_ros.guard.guard import Guard
from sal_ros.loop import Loop
from sal_ros.memory.faculty import Memory
from sal_ros.messages.dialogue import Turn, transcript
from sal_ros.simulation.scene import Scene
from sal_ros.study import NO_STUDY, Study
from sal_ros.symbolic_body import SymbolicBody


class SymbolicRobot:
    """Without a home it keeps nothing. Raises SalError for a home that is damaged or in use."""

    def __init__(
        self,
        scene: Scene | None = None,
        home: Path | None = None,
        seed: int = 0,
        study: Study = NO_STUDY,
    ) -> None:
        self.body = SymbolicBody(scene, seed)
        self.dialogue = Dialogue(remembers=True, study=study)
        decision = Decision(home, seed=seed, remembers=True, study=study)
        self.mind = (self.dialogue, decision, Memory(home, seed=seed, study=study), Guard())
        self.loop = Loop([*self.mind, self.body])
        self.loop.settle()

    def turn(self, text: str) -> Turn:
        """Say a line, and let the robot do all that comes of it."""
        self.loop.post(self.dialogue.hear(text), self.dialogue)
        return [message for message in self.loop.settle() if isinstance(message, Turn)][-1]

    def converse(self, lines: Iterable[str]) -> dict[str, Any]:
        """The object that `sal sim --body symbolic --json` prints."""
        turns = list(map(self.turn, lines))
        believed = turns[-1].believed if turns else self.body.world.facts
        return transcript(turns, believed) | {"actual": self.body.actual()}

    def close(self) -> None:
        self.loop.close()
