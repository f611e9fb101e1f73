"""Kill a busy memory at random moments, and look for all that it acknowledged."""

import multiprocessing
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sal_ros.benchmarks.memory.routine import routine
from sal_ros.benchmarks.run import Record, Run
from sal_ros.memory.event import DEEDS
from sal_ros.memory.faculty import Memory
from sal_ros.memory.journal import FILE_NAME, events_in
from sal_ros.messages.executor import Outcome
from sal_ros.messages.perception import Percept

MOST_EVENTS = 100
LONGEST_DELAY = 0.02
"""A kill comes up to this many seconds after up to so many acknowledgements."""


def crashes(run: Run) -> None:
    kept: set[str] = set()
    with TemporaryDirectory() as home:
        trials = run.trials("crashes", range(100), lambda it: crash(Path(home), it, kept), quick=10)
    row = {
        "Kills after which nothing was lost": trials.proportion(lambda it: not it["lost"]),
        "Events acknowledged": f"{trials.total('acknowledged'):,}",
        "Lost": trials.total("lost"),
    }
    run.tabulate("kill -9 at random moments, all on one journal", row)


def crash(home: Path, seed: int, kept: set[str]) -> Record:
    """One life and death. `kept` gathers what every life so far has acknowledged."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    robot = context.Process(target=_live, args=(home, seed, sender))
    robot.start()
    sender.close()
    rng, count = Random(seed), len(kept)
    # One kill in five does not wait for the start to be over.
    for _ in range(rng.randint(1, MOST_EVENTS) if seed % 5 else 0):
        kept.add(receiver.recv())
    time.sleep(rng.uniform(0, LONGEST_DELAY))
    robot.kill()
    robot.join()
    with suppress(EOFError):
        while True:
            kept.add(receiver.recv())
    found = set()
    if (home / FILE_NAME).exists():
        found = {f"{e.detail.get('id')} {e.kind in DEEDS}" for e in events_in(home)}
    return {"acknowledged": len(kept) - count, "lost": len(kept - found)}


def _live(home: Path, seed: int, parent: Connection) -> None:
    """An event is acknowledged once `receive` is through with its message."""
    memory = Memory(home)
    for message in routine(Random(seed), time.time()):
        list(memory.receive(message))
        # A percept may repeat the last, and an outcome has its step's id.
        if not isinstance(message, Percept):
            parent.send(f"{message.id} {isinstance(message, Outcome)}")
