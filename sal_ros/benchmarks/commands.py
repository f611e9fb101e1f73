"""Other people's commands, read as `sal parse` reads them and scored against their labels."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.errors import SalError
from sal_ros.innerese import Expr, spell, write
from sal_ros.json_lines import read_lines
from sal_ros.language.meaning import meaning
from sal_ros.language.words import phrases, words_of
from sal_ros.language.writer import say
from sal_ros.reply import RefusedError
from sal_ros.world.selectors import head_of

QUICK = 100
MAX_NAME = 5
SIDES = ("left", "right")
PREPOSITIONS = phrases(
    "about, above, across, against, along, around, at, atop, behind, below, beneath, beside, "
    "between, by, for, from, in, inside, into, near, next, off, on, onto, out, over, to, toward, "
    "towards, under, underneath, upon, with, within"
)


class Labelled(BaseModel):
    text: str
    act: Literal["pick", "place"] = "place"
    theme: str
    """What is moved."""
    target: str | None = None
    relation: str | None = None
    """Only `left` and `right` are scored."""


def load(path: Path) -> dict[str, list[Labelled]]:
    """The commands of a JSON Lines file, or of each in a folder. Raises SalError."""
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
    corpora = {file.stem: read_lines(file, Labelled) for file in files}
    if not any(corpora.values()):
        raise SalError(f"{path} holds no commands.")
    return corpora


def is_right(reading: Expr, label: Labelled) -> bool:
    """Its act agrees, and each name is bare and contains the last word of its label."""
    steps = list(_steps(reading))
    places = [step[1] for step in steps if step[0] == "place"]
    if label.act == "pick":
        return not places and steps[0][0] == "pick" and _names(steps[0][1], label.theme)
    if not places or (label.relation in SIDES and places[0][0] != f"{label.relation}-of"):
        return False
    return _names(places[0][1], label.theme) and _names(places[0][2], label.target)


def _steps(reading: Expr) -> Iterator[Expr]:
    if reading[0] == "then":
        for part in reading[1:]:
            yield from _steps(part)
    else:
        yield reading


def _names(description: Expr, label: str | None) -> bool:
    name = spell(head_of(description)).split()
    bare = len(name) <= MAX_NAME and not any((word,) in PREPOSITIONS for word in name)
    return bare and set(words_of(label or "")[-1:]) <= set(name)


def _judge(label: Labelled, guessing: bool) -> Record:
    try:
        reading = meaning(label.text, guessing=guessing)
    except RefusedError as refusal:
        return {"text": label.text, "verdict": "refused", "reading": f"? {say(refusal.reply)}"}
    verdict = "right" if is_right(reading, label) else "wrong"
    return {"text": label.text, "verdict": verdict, "reading": write(reading)}


def _corpora(run: Run) -> dict[str, list[Labelled]]:
    return {
        name: commands[:: run.size(1, quick=max(1, len(commands) // QUICK))]
        for name, commands in load(run.path).items()
    }


def accuracy(run: Run, guessing: bool = False) -> None:
    def row(corpus: str, commands: list[Labelled]) -> dict[str, str]:
        name = f"{corpus}-guessed" if guessing else corpus
        trials = run.trials(name, range(len(commands)), lambda at: _judge(commands[at], guessing))
        verdicts = trials.of("verdict")
        headings = {"right": "Right", "refused": "Refused", "wrong": "Read wrongly"}
        return {"Corpus": corpus} | {
            heading: intervals.proportion(it == verdict for it in verdicts)
            for verdict, heading in headings.items()
        }

    title = "Commands, with guesses" if guessing else "Commands, by the grammar alone"
    run.tabulate(title, *(row(*corpus) for corpus in _corpora(run).items()))


def speed(run: Run) -> None:
    commands = list({c.text: c for corpus in _corpora(run).values() for c in corpus}.values())

    def timed(at: int) -> Record:
        watch = Stopwatch(time.perf_counter)
        _judge(commands[at], guessing=True)
        return {"ms": watch.ms}

    trials = run.trials("speed", range(len(commands)), timed)
    row = [trials.percentile("ms", rank, digits=2) for rank in (50, 99)]
    run.table("Time to read a line (ms)", ["Median", "99th percentile"], [row])


# Speed comes first, while the parser's cache is still empty.
PARTS = {"speed": speed, "accuracy": accuracy, "guessing": partial(accuracy, guessing=True)}
