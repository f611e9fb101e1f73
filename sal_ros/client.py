"""For programs: give a robot a line of English, and get what came of it.

`SymbolicRobot` is a whole robot in this process, without ROS. `connect` reaches one that runs.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sal_ros.dialogue import Dialogue
from sal_ros.dialogue.callers import Call, Callers, Result
from sal_ros.faculty import Faculty
from sal_ros.guard.guard import Guard
from sal_ros.language.language_model import LanguageModel
from sal_ros.loop import Loop
from sal_ros.memory.faculty import Memory
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Turn, transcript
from sal_ros.messages.perception import Percept
from sal_ros.simulation.scene import Scene, load_scene
from sal_ros.simulation.setting import setting_for
from sal_ros.skills.beliefs import Believing
from sal_ros.skills.faculty import Skills
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.runner import Runner
from sal_ros.study import NO_STUDY, Study
from sal_ros.symbolic_body import SymbolicBody
from sal_ros.world.actions import NO_SKILLS

if TYPE_CHECKING:
    from sal_ros.nodes.do_client import RemoteRobot

__all__ = ["Result", "SymbolicRobot", "connect"]


def connect(namespace: str = "", timeout: float = 60.0) -> "AbstractContextManager[RemoteRobot]":
    """The robot that runs in this ROS namespace. Raises SalError if none answers in time."""
    from sal_ros.nodes.do_client import remote_robot

    return remote_robot(namespace, timeout)


class SymbolicRobot:
    """Without a home it keeps nothing. Raises SalError for a faulty file, or a home in use."""

    def __init__(
        self,
        scene: Scene | Path | str | None = None,
        home: Path | str | None = None,
        seed: int = 0,
        study: Study = NO_STUDY,
        skills: Path | str | None = None,
        clock: Callable[[], float] = time.time,
        body: SymbolicBody | None = None,
        sleep: Callable[[float], None] = time.sleep,
        language_model: str = "",
    ) -> None:
        """`body` takes the place of a plain one in the scene. A procedure's pauses `sleep`."""
        # A program that only connects does without torch.
        from sal_ros.decision.faculty import Decision
        from sal_ros.skills.learning import learned

        scene = scene if isinstance(scene, Scene) else load_scene(Path(scene) if scene else None)
        home = Path(home).expanduser() if home else None
        self._seed, self._clock, self._skillset, skilled = seed, clock, NO_SKILLS, None
        self._skills: list[Faculty] = []
        self._sleep = sleep
        if skills:
            folder = SkillsFolder(Path(skills))
            self._skillset, setting = folder.skillset, setting_for(folder, scene)
            runner = Runner(folder.functions, self._skillset.domain)
            runner.check()
            self._skills = [Skills(self._skillset, runner, guarded=False)]
            skilled = learned(folder, setting)
        self.dialogue = Dialogue(
            remembers=True, study=study, has_language_model=bool(language_model)
        )
        restating = [LanguageModel(language_model)] if language_model else []
        self._callers = Callers(self.dialogue)
        self.memory = Memory(home, seed=seed, study=study, clock=clock)
        decision = Decision(home, seed=seed, remembers=True, study=study, skilled=skilled)
        self._mind = (self.dialogue, decision, self.memory, Guard(), *restating)
        self._embody(scene, body)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def do(self, text: str, speaker: str = "") -> Result:
        """Say a line, and let the robot do all that comes of it."""
        results: list[Result] = []
        for message in self._send(self._callers.add(Call(text, speaker, results.append))):
            self._callers.follow(message)
        return results[0]

    def tell(self, fact: str) -> None:
        """Correct a fact of a lab's own predicates, as its sensors would. Raises SalError."""
        self.loop.post(self._senses.correct(fact), self._senses)
        self.loop.settle()

    def hear(self, text: str) -> list[Message]:
        """Say a line, and get every message that comes of it."""
        return self._send(self.dialogue.hear(text))

    def turn(self, text: str) -> Turn:
        return [message for message in self.hear(text) if isinstance(message, Turn)][-1]

    def converse(self, lines: Iterable[str]) -> dict[str, Any]:
        """The object that `sal sim --body symbolic --json` prints."""
        turns, world = list(map(self.turn, lines)), self.dialogue.talk.world
        believed = turns[-1].believed if turns else (*world.facts, *world.states)
        return transcript(turns, believed) | {"actual": self.body.actual()}

    def enter(self, scene: Scene | None) -> None:
        """Clear the room, and set out another. The robot keeps what it has learned."""
        for faculty in self._mind:
            list(faculty.receive(Percept(facts=(), things=())))
        self._embody(scene or load_scene(), None)

    def close(self) -> None:
        self.loop.close()

    def _embody(self, scene: Scene, body: SymbolicBody | None) -> None:
        self.body = body or SymbolicBody(scene, self._seed)
        self._senses = Believing(self.body, self._skillset, scene.starting_facts)
        self.loop = Loop([*self._mind, self._senses, *self._skills], self._clock)
        self.loop.settle()

    def _send(self, messages: Iterable[Message]) -> list[Message]:
        self.loop.post(messages, self.dialogue)
        delivered = self.loop.settle()
        while (alarm := self.dialogue.alarm) is not None:
            self._sleep(max(alarm - self._clock(), 0.0))
            self.loop.post(self.dialogue.tick(alarm), self.dialogue)
            delivered += self.loop.settle()
        return delivered
