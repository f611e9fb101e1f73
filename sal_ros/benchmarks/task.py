"""The spoken task, end to end, through the same processes as `sal sim`."""

import json
import random
import string
import subprocess
import sys
from functools import partial

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot
from sal_ros.errors import RobotFailedError
from sal_ros.innerese import write
from sal_ros.resources import share

# Scene, the thing asked for, and the most moves allowed.
TASKS = {"thesis": ("oil jug", 2), "three_blocks": ("red block", 12)}


def _attempt(scene: str, seed: int) -> Record:
    thing, most_moves = TASKS[scene]
    try:
        with trial_robot(scene=share() / "worlds" / "scenes" / f"{scene}.yaml", seed=seed) as robot:
            turn = robot.client.say(f"put the {thing} on the stool", TURN_TIMEOUT)
            actual = robot.actual()
    except RobotFailedError as error:
        return {"done": False, "operators": [], "said": [str(error)]}
    return {
        "done": actual[thing]["on"] == "stool" and len(turn.operators) <= most_moves,
        "operators": [write(operator) for operator in turn.operators],
        "said": turn.said,
        "actual": actual,
    }


def _in_gazebo(scene: str, run: Run) -> None:
    trials = run.trials(scene, range(20), partial(_attempt, scene), quick=2)
    moves = trials.mean(lambda it: len(it["operators"]), 1)
    row = {"On the stool": trials.proportion("done"), "Moves": moves}
    run.tabulate(f"{scene}.yaml, by Gazebo's truth", row)


def _random_problem(rng: random.Random) -> Record:
    def word() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=7))

    fixed = [word(), word()]
    names = [rng.choice([word(), f"({word()} {word()})"]) for _ in range(rng.randint(3, 6))]
    clear, state = list(fixed), []
    for name in names:
        support = rng.choice(clear)
        state.append(f"(on {name} {support})")
        clear = [other for other in clear if other != support or other in fixed] + [name]
    goals = [f"(on {a} {b})" for a in names for b in names + fixed if a != b]
    return {
        "state": state,
        "fixed": fixed,
        "goal": rng.choice([g for g in goals if g not in state]),
    }


def solve(run: Run) -> None:
    count = run.size(500, quick=50)
    problems = [_random_problem(random.Random(seed)) for seed in range(count)]
    file = run.folder / "problems.jsonl"
    file.write_text("".join(f"{json.dumps(problem)}\n" for problem in problems))
    answers = subprocess.check_output([sys.executable, "-m", "sal_ros", "solve", file]).splitlines()
    trials = run.trials("solve", range(count), lambda index: json.loads(answers[index]))
    title = "`sal solve`, one fact, 3 to 6 objects with random names"
    run.tabulate(title, {"Solved": trials.proportion("solved")})


PARTS = {
    "thesis": partial(_in_gazebo, "thesis"),
    "tower": partial(_in_gazebo, "three_blocks"),
    "solve": solve,
}
