"""How fast the whole simulation runs while both bodies work."""

import math
import time

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot
from sal_ros.messages.executor import Outcome

TASKS = ("put the oil jug on the stool", "put the oil jug on the workbench")


def _timed(seed: int) -> Record:
    """The arms carry the jug there and back while the humanoid explores."""
    began = time.monotonic()
    with trial_robot(seed=seed, humanoid=True) as robot:
        ready = time.monotonic() - began
        operators: list[object] = []
        robot.client.overhear(
            "executor", lambda m: operators.append(m) if isinstance(m, Outcome) else None
        )
        for line in ("explore", *TASKS):
            robot.client.send(line)
        first, began = robot.truth(), time.monotonic()
        robot.client.wait(lambda: len(operators) >= 2 * len(TASKS), TURN_TIMEOUT, "the arms")
        last, seconds = robot.truth(), time.monotonic() - began
    assert first.humanoid and last.humanoid
    return {
        "ready": ready,
        "real_time_factor": (last.time - first.time) / seconds,
        "simulated": last.time - first.time,
        "strayed": math.dist(first.humanoid[:2], last.humanoid[:2]),
    }


def speed(run: Run) -> None:
    (trial,) = run.trials("speed", [1], _timed)
    header = ("Ready (s)", "Real-time factor", "Over (simulated s)", "The humanoid moved (m)")
    row = [f"{trial[key]:.2f}" for key in ("ready", "real_time_factor", "simulated", "strayed")]
    run.table("Both bodies at work", header, [row])
