"""Lines of untrained people, each said to a new robot in workshop.yaml; and how soon it replies."""

import re
from itertools import product
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.client import SymbolicRobot
from sal_ros.json_lines import read_lines
from sal_ros.messages.dialogue import Goal, Said
from sal_ros.messages.memory import Taught
from sal_ros.resources import share
from sal_ros.simulation.scene import Scene, load_scene
from sal_ros.teaching.safeguards import MAX_WORDINGS
from sal_ros.teaching.wordings import Wording

LINES = Path(__file__).with_name("lay_lines.jsonl")
VERDICTS = ("at once", "after a yes", "wrong proposal", "missed", "wrong motion")
THINGS = 40


class Labelled(BaseModel):
    kind: Literal["order", "question", "rule", "none"]
    text: str
    on: dict[str, str | list[str]] = {}
    """For an order: where things may end up, with `gripper` for either."""
    answer: re.Pattern[str] = re.compile("")
    """For a question: a regular expression that is found in a right answer."""
    then: str = ""
    """For a rule: an order that it forbids."""


def _workshop() -> Scene:
    return load_scene(share() / "worlds/scenes/workshop.yaml")


def _places(robot: SymbolicRobot) -> dict[str, str]:
    places = {name: str(thing["on"]) for name, thing in robot.body.actual().items()}
    return {name: "gripper" if "gripper" in on else on for name, on in places.items()}


def _is_met(label: Labelled, before: dict[str, str], now: dict[str, str]) -> bool:
    """Nothing else has moved, but for what stood on a thing that the label speaks of."""
    wanted = {name: [on] if isinstance(on, str) else on for name, on in label.on.items()}
    concerned = {*wanted, *(place for places in wanted.values() for place in places)}
    in_the_way = {name for name, on in before.items() if on in concerned & set(before) - {"bin"}}
    others = set(before) - set(wanted) - in_the_way
    return all(now.get(it) in wanted[it] for it in wanted) and all(
        now[it] == before[it] for it in others
    )


def _judge(label: Labelled, scene: Scene) -> Record:
    with SymbolicRobot(scene) as robot:
        before, first = _places(robot), robot.turn(label.text)
        agrees = first.status == "proposed" and label.kind in ("order", "rule")
        last = robot.turn("yes") if agrees else first
        said, moved = " ".join(first.said), bool(first.operators)
        if label.kind == "order":
            right = last.status == "done" and _is_met(label, before, _places(robot))
        elif label.kind == "rule":
            tried = robot.turn(label.then)
            right = (last.status, tried.status, moved) == ("answered", "refused", False)
            moved |= bool(tried.operators)
        else:
            found = first.status == "answered" and re.search(label.answer.pattern, said, re.I)
            right = not moved and bool(found or label.kind == "none")
    wrong = "wrong motion" if moved else "wrong proposal" if agrees else "missed"
    verdict = VERDICTS[agrees] if right else wrong
    return {"kind": label.kind, "text": label.text, "said": said, "verdict": verdict}


def _lines(run: Run) -> list[Labelled]:
    return read_lines(run.data or LINES, Labelled)[:: run.size(1, quick=10)]


def understanding(run: Run) -> None:
    lines, scene = _lines(run), _workshop()
    trials = run.trials("lines", range(len(lines)), lambda at: _judge(lines[at], scene))
    kinds = {kind: trials.where(kind=kind) for kind in sorted(trials.of("kind"))}
    rows = (
        {
            "Kind": kind,
            "Right": own.proportion(lambda it: it["verdict"] in VERDICTS[:2]),
            **own.counts("verdict", VERDICTS),
        }
        for kind, own in kinds.items()
    )
    run.tabulate("Lay lines", *rows)


def speed(run: Run) -> None:
    """Until the robot has said something or set a goal. One robot hears all the lines."""
    scene = _workshop().model_dump(exclude_unset=True)
    spare = THINGS - len(scene["objects"])
    screws = {"name": "screw", "model": "box", "rests_on": "workbench", "count": spare}
    scene["objects"] += (screws | {"size": [0.02] * 3},)
    verbs = ["".join(it) for it in product("bdfgklmpvz", "aeiou", "bdfgklmpvz", ["ix"])]
    wordings = (
        Wording((verb, "X"), ("put", "X", "in", "the", "bin"), "clause")
        for verb in verbs[:MAX_WORDINGS]
    )
    lessons = [Taught(key=it.key, text=it.text, body=it.body) for it in wordings]
    with SymbolicRobot(Scene.model_validate(scene)) as robot:
        dialogue, lines = robot.dialogue, _lines(run)
        robot.loop.post(lessons, dialogue)
        robot.loop.settle()

        def timed(at: int) -> Record:
            watch = Stopwatch()
            sent = dialogue.hear(lines[at].text)
            read = watch.ms
            robot.loop.post(sent, dialogue)
            robot.loop.settle()
            replied = any(isinstance(message, Said | Goal) for message in sent)
            ms = read if replied else watch.ms
            robot.turn("stop")
            return {"ms": ms}

        trials = run.trials("speed", range(len(lines)), timed)
    row = [trials.percentile("ms", rank) for rank in (50, 90, 99)]
    title = f"CPU time to reply (ms), with {THINGS} things and {MAX_WORDINGS} lessons"
    run.table(title, ["Median", "90th percentile", "99th percentile"], [row])


# Speed comes first, while the readers' caches are still empty.
PARTS = DATA_PARTS = {"speed": speed, "understanding": understanding}
