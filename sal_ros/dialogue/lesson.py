"""A lesson under way: the task, and the stages that the scene has gone through since it began."""

from dataclasses import dataclass, field
from typing import Literal

from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import Move, Moves
from sal_ros.innerese import Expr
from sal_ros.language import Scene
from sal_ros.teaching.calls import Call
from sal_ros.teaching.tasks import Demonstration
from sal_ros.teaching.terms import Arguments


@dataclass(frozen=True)
class Stage:
    scene: Scene
    operators: tuple[Expr, ...] = ()
    """Those that led here from the stage before."""
    line: Line | None = None


@dataclass(eq=False)
class Guidance:
    call: Call
    arguments: Arguments
    start: Scene
    asked: Line
    footing: Literal["offered", "agreed", "unaided"]
    """The robot asked to be shown; or the person said they would; or it thinks that it knows how,
    and this becomes a lesson only if they correct it."""
    stages: list[Stage] = field(default_factory=list)
    told: int = 0
    """How many of the person's commands have been carried out."""
    undoing: Line | None = None
    """The latest line that took a step back."""

    @property
    def steps(self) -> tuple[Expr, ...]:
        return tuple(operator for stage in self.stages for operator in stage.operators)

    def record(self, stage: Stage) -> None:
        """Steps that lead back to an earlier stage are no part of the lesson."""
        self.told += stage.line is not self.asked
        if self.stages and self.stages[-1].line is stage.line:
            stage = Stage(stage.scene, self.stages.pop().operators + stage.operators, stage.line)
        scenes = [self.start, *(earlier.scene for earlier in self.stages)]
        adjoined = any(step[0] == "place" and step[1][0] == "beside" for step in stage.operators)
        again = [at for at, scene in enumerate(scenes) if not _moves_to(scene, stage.scene)]
        if again and (stage.line is self.undoing or not adjoined):
            del self.stages[again[-1] :]
        else:
            self.stages.append(stage)

    def way_back(self, scene: Scene) -> Moves:
        """What would take back the latest stage."""
        return _moves_to(self.stages[-2].scene if self.stages[1:] else self.start, scene)

    def demonstration(self, scene: Scene) -> Demonstration:
        return Demonstration.of(self.start, scene, self.arguments, self.steps)


def _moves_to(earlier: Scene, now: Scene) -> Moves:
    moves = []
    for thing in now.movable:
        for was in earlier.with_ids([thing.id]):
            support = now.with_ids(place.id for place in earlier.below(was)[:1])
            if was in earlier.held and thing not in now.held:
                moves.append(Move(thing))
            elif support and support != now.below(thing)[:1]:
                moves.append(Move(thing, "in" if support[0].container else "on", support[0]))
    return tuple(moves)
