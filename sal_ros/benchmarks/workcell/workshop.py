"""How long four things take to move, in the scene that the manual shows."""

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.errands import Errand
from sal_ros.benchmarks.workcell.witness import Witness
from sal_ros.resources import share
from sal_ros.simulation.scene import load_scene

COMMAND = "put the jug, the cup and all the blocks on the stool"
MOVED = ("oil jug", "cup", "red block", "blue block")


def workshop_trial(cell: Cell, seed: int) -> Record:
    def act(witness: Witness) -> Record:
        turn = witness.robot.client.say(COMMAND, TURN_TIMEOUT)
        record, truth = (
            witness.verdict(Errand("on", MOVED[0], "stool"), turn),
            witness.robot.truth(),
        )
        met = all(truth.things[name].on == "stool" for name in MOVED)
        claimed = turn.status == "done"
        return record | {"completed": claimed and met, "false_claim": claimed and not met}

    return cell.judge(load_scene(share() / "worlds/scenes/workshop.yaml"), seed, act)
