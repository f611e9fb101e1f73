"""How fast the whole simulation runs while both bodies work."""

import math
import time
from queue import SimpleQueue

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot
from sal_ros.messages import Message
from sal_ros.messages.decision import Result

TASKS = ("put the oil jug on the stool", "put the oil jug on the workbench")


def _timed(seed: int) -> Record:
    """The arms carry the jug there and back while the humanoid explores."""
    watch = Stopwatch(time.monotonic)
    with trial_robot(seed=seed, humanoid=True) as robot:
        ready = watch.seconds
        results: SimpleQueue[Message] = SimpleQueue()
        robot.client.overhear(
            "decision", lambda m: results.put(m) if isinstance(m, Result) else None
        )
        robot.client.send("explore")
        first, watch = robot.truth(), Stopwatch(time.monotonic)
        for task in TASKS:
            robot.client.send(task)
            robot.client.wait(results.qsize, TURN_TIMEOUT, "the arms")
            results.get()
        last, seconds = robot.truth(), watch.seconds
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
