"""The steps that people have told the robot, as they are kept under its home."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.errors import SalError
from sal_ros.files import replace_file
from sal_ros.innerese import Expr
from sal_ros.innerese.fields import Innerese, Value

MAX_LESSONS = 300
"""Older ones give way, so that learning from a new one stays quick."""


class Lesson(Value):
    """A step that a person gave as help and that worked, with the problem it was given for."""

    facts: tuple[Innerese, ...]
    fixed: tuple[Innerese, ...]
    containers: tuple[Innerese, ...]
    want: Innerese
    memories: tuple[Innerese, ...]
    operator: Innerese
    goal: str
    """The id of the goal, by which the helper can have it erased."""

    @property
    def task(self) -> Task:
        world = Workbench.from_facts(self.facts, self.fixed, self.containers)
        return Task(world, self.want, self.memories)

    @classmethod
    def of(
        cls, world: Workbench, want: Expr, memories: tuple[Expr, ...], operator: Expr, goal: str
    ) -> "Lesson":
        return cls(
            facts=world.facts,
            fixed=world.fixed,
            containers=world.sorts["container"],
            want=want,
            memories=memories,
            operator=operator,
            goal=goal,
        )


class _Contents(Value):
    version: Literal[1]
    lessons: tuple[Lesson, ...]


@dataclass(frozen=True)
class Notebook:
    """A blank robot's files are apart from those of one with a trained policy."""

    home: Path
    blank: bool

    @property
    def path(self) -> Path:
        return self.home / f"help-{'blank' if self.blank else 'trained'}.json"

    @property
    def weights(self) -> Path:
        """The policy learned from these lessons, which can always be learned again."""
        return self.path.with_suffix(".safetensors")

    def read(self) -> list[Lesson]:
        """Raises SalError if the file is damaged or newer."""
        try:
            return list(_Contents.model_validate_json(self.path.read_bytes()).lessons)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise SalError(f"Cannot read {self.path}: {error.strerror}.") from error
        except ValidationError as error:
            raise SalError(f"{self.path} is damaged, or is from a newer sal_ros.") from error

    def write(self, lessons: list[Lesson]) -> None:
        contents = _Contents(version=1, lessons=tuple(lessons))
        replace_file(self.path, contents.model_dump_json().encode())


def without(goals: Collection[str], lessons: list[Lesson]) -> list[Lesson]:
    return [lesson for lesson in lessons if lesson.goal not in goals]


def forget(home: Path, goals: Collection[str]) -> None:
    """Remove the help given with these goals, and the weights that learned from it."""
    for notebook in (Notebook(home, blank=True), Notebook(home, blank=False)):
        lessons = notebook.read()
        if (kept := without(goals, lessons)) != lessons:
            notebook.weights.unlink(missing_ok=True)
            notebook.write(kept)
