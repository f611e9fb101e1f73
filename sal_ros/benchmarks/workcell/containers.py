"""A tray or a bowl is filled, carried to the stool, and has something taken out again."""

from contextlib import suppress

import numpy as np

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.errands import Errand
from sal_ros.benchmarks.workcell.witness import TOPPLED, Witness
from sal_ros.simulation.layout import LayoutError, lay_out
from sal_ros.simulation.random_scenes import COLOURS
from sal_ros.simulation.scene import Item, Scene

UNKNOWN = 0.2
"""The share of things whose names the robot is not told."""


def container_scene(seed: int) -> Scene:
    """The container comes first, then a thing that is not in it, and then perhaps one that is."""
    rng = np.random.default_rng(seed)
    kind = ("tray", "bowl")[seed % 2]
    while True:
        pieces = [(kind, kind, rng.uniform((0.15, 0.13, 0.03), (0.18, 0.15, 0.05)), "workbench")]
        for number, support in enumerate(["workbench", kind][: rng.integers(1, 3)]):
            width, height = rng.uniform(0.028, (0.04, 0.06))
            model = str(rng.choice(["box", "cylinder", "can"]))
            pieces.append((f"item {number}", model, np.array([width, width, height]), support))
        items = [
            Item(
                name=name,
                model=model,
                size=size.round(3).tolist(),
                rests_on=support,
                colour=colour,
                known=rng.random() > UNKNOWN,
            )
            for (name, model, size, support), colour in zip(
                pieces, rng.permutation(COLOURS).tolist(), strict=False
            )
        ]
        with suppress(LayoutError):
            lay_out(scene := Scene(objects=tuple(items)), seed)
            return scene


def container_trial(cell: Cell, seed: int, orders: int = 3) -> Record:
    """After the second order, all that was in it must still be, and upright."""
    scene = container_scene(seed)
    container, *things = (item.name for item in scene.objects)
    errands = (
        Errand("in", things[0], container),
        Errand("on", container, "stool"),
        Errand("on", things[0], "workbench"),
    )

    def act(witness: Witness) -> Record:
        robot, record, operators = witness.robot, Record(), list[str]()
        for errand in errands[:orders]:
            command = errand.wording(robot.simulation.layout, witness.first)
            turn = robot.client.say(command, TURN_TIMEOUT)
            record, truth = witness.verdict(errand, turn, tuple(things)), robot.truth()
            inside = [truth.things[it] for it in things if errand is not errands[-1]]
            spilt = any(it.on != container or it.tilt > TOPPLED for it in inside)
            done, operators = turn.status == "done", operators + record["operators"]
            record |= {
                "operators": operators,
                "completed": done and errand.met(truth) and not (spilt or record["toppled"]),
                "false_claim": done and not errand.met(truth),
                "spilt": done and spilt,
            }
            if not record["completed"]:
                break
        return record

    return cell.judge(scene, seed, act)
