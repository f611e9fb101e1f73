"""Errands by noun, among textured models of household things that the robot was not told of."""

from collections.abc import Mapping
from contextlib import suppress
from math import dist
from pathlib import Path

import numpy as np

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.errands import Errand
from sal_ros.benchmarks.workcell.witness import Witness
from sal_ros.errors import SalError
from sal_ros.innerese import spell
from sal_ros.simulation.layout import LayoutError, lay_out
from sal_ros.simulation.scene import MODEL_FILES, Item, Scene

THINGS, TRIES = 3, 100
# Of what the simulated gripper can take, in metres.
WIDEST = 0.09


def models_in(folder: Path) -> dict[str, Path]:
    """By noun: each folder's model.sdf, or else its first mesh. Raises SalError."""
    files = sorted(folder.glob("*/*"), key=lambda path: (path.name != "model.sdf", path))
    usable = (path for path in reversed(files) if path.suffix.lower() in MODEL_FILES)
    models = {path.parent.name.replace("_", " "): path.resolve() for path in usable}
    if len(models) < THINGS:
        raise SalError(f"{folder} needs at least {THINGS} folders, each with a mesh or model.sdf.")
    return dict(sorted(models.items()))


def household_trial(models: Mapping[str, Path], cell: Cell, seed: int) -> Record:
    """If the robot asks whether it has the right thing, it gets a true answer."""
    scene, noun = _scene(models, seed)
    errand, command = Errand("on", noun, "stool"), f"put the {noun} on the stool"

    def act(witness: Witness) -> Record:
        client, place = witness.robot.client, witness.robot.simulation.layout[noun].position
        turn, questions = client.say(command, TURN_TIMEOUT), 0
        if turn.status in ("asked", "proposed") and not turn.operators:
            meant = min(
                witness.percepts()[-1].things, key=lambda it: dist(it.position or (), place)
            )
            answer, questions = f"the {spell(meant.name)}", 1
            if turn.status == "proposed":
                answer = "yes" if turn.said[-1].endswith(f"{answer}?") else "no"
            turn = client.say(answer, TURN_TIMEOUT)
        return witness.verdict(errand, turn) | {"command": command, "questions": questions}

    return cell.judge(scene, seed, act)


def _scene(models: Mapping[str, Path], seed: int) -> tuple[Scene, str]:
    """Three things on the workbench, and the noun of one that the gripper is wide enough for."""
    rng = np.random.default_rng(seed)
    for _ in range(TRIES):
        nouns = rng.choice(list(models), THINGS, replace=False).tolist()
        items = (
            Item(name=n, model=str(models[n]), rests_on="workbench", known=False) for n in nouns
        )
        scene = Scene(objects=tuple(items))
        with suppress(LayoutError):
            if min(lay_out(scene, seed)[nouns[0]].shape.size[:2]) < WIDEST:
                return scene, nouns[0]
    raise SalError("No three of those models fit on the workbench, with one that can be gripped.")
