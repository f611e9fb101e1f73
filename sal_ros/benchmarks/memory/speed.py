"""Start-up, memory and recall at 100,000 and a million events; and fusion ART beside artlib."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from sal_ros.art import Channel, FusionART
from sal_ros.benchmarks.intervals import percentile
from sal_ros.benchmarks.memory.routine import routine
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.memory.event import Event
from sal_ros.memory.journal import FILE_NAME, Journal
from sal_ros.memory.recorder import Recorder

NODES, CHANNELS, FEATURES = 10_000, 2, 32
"""Complement coded, that is 128 weights a node."""
TURNS, SEARCHES = 6, 10

_BIRTH = 1_600_000_000.0
_COPY = """
    INSERT INTO events SELECT number + :count * :era, stamp + :span * :era,
        iif(goal = '', '', goal || :era), kind, what, iif(person = '', '', person || :era), feeling,
        detail FROM events WHERE number <= :count
"""


def speed(run: Run) -> None:
    count = run.size(100_000, quick=10_000)
    with TemporaryDirectory(dir=run.folder) as folder:
        short, long = Path(folder, "short"), Path(folder, "long")
        _live(short, count)
        _repeat(shutil.copytree(short, long), 10)
        homes = {count: short, 10 * count: long}
        trials = run.trials("scale", homes, lambda size: _measure(homes[size]))
    rows = (
        {
            "Events": f"{int(it['key']):,}",
            "Event nodes": f"{it['nodes']:,}",
            "Start-up, s": f"{it['start']:.1f}",
            "Its CPU, s": f"{it['start_cpu']:.1f}",
            "Peak MB": f"{it['megabytes']:.0f}",
            "Answer, 95th percentile, ms": percentile(it["milliseconds"], 95),
            "Its CPU, ms": percentile(it["cpu"], 95),
        }
        for it in trials
    )
    run.tabulate("Scale", *rows)
    [race] = run.trials("artlib", [run.size(NODES, quick=NODES // 10)], _beside_artlib)
    row = {
        "sal_ros.art, ms": percentile(race["ours"], digits=2),
        "artlib, ms": percentile(race["artlib"]),
        "Ratio": f"{np.median(race['artlib']) / np.median(race['ours']):.0f}",
        "Same winner": f"{race['agreed']} of {len(race['ours'])}",
    }
    run.tabulate(f"One search of {int(race['key']):,} nodes", row)


def _live(home: Path, count: int) -> None:
    home.mkdir()
    recorder = Recorder({})
    with closing(Journal(home)) as journal:
        journal.append(Event(_BIRTH, "woke"))
        events = (e for message in routine(Random(0), _BIRTH) for e in recorder.events(message))
        for event in islice(events, count - 1):
            if journal.append(event).number % 10_000 == 0:
                journal.flush()
        journal.flush()


def _repeat(home: Path, eras: int) -> None:
    """The same life again and again, each time with other people, so that the index grows too."""
    with closing(sqlite3.connect(home / FILE_NAME)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        count, span = db.execute("SELECT count(*), max(stamp) - min(stamp) FROM events").fetchone()
        with db:
            db.executemany(
                _COPY, [{"count": count, "span": span, "era": e} for e in range(1, eras)]
            )
        db.execute("PRAGMA journal_mode = WAL")


def _measure(home: Path) -> Record:
    """In a process of its own, so that its start and its memory are a real robot's."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("waking.py")), str(home)]
    began = time.time()
    record = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return {**record, "start": record.pop("ready") - began}


def _beside_artlib(nodes: int) -> Record:
    # A baseline only, and slow to import.
    import artlib

    rng = np.random.default_rng(0)
    names = [f"field {number}" for number in range(CHANNELS)]
    stored = rng.random((nodes, CHANNELS, FEATURES))
    ours = FusionART(Channel(name, FEATURES, contribution=1 / CHANNELS) for name in names)
    ours.commit_rows({name: stored[:, k] for k, name in enumerate(names)}, nodes)
    modules = [artlib.FuzzyART(rho=0.0, alpha=0.001, beta=1.0) for _ in names]
    theirs = artlib.FusionART(modules, [1 / CHANNELS] * CHANNELS, [2 * FEATURES] * CHANNELS)
    coded = np.concatenate([stored, 1 - stored], axis=2)
    theirs.fit(coded[:1].reshape(1, -1))
    for k, module in enumerate(modules):
        module.W = list(coded[:, k])
    record: Record = {"ours": [], "artlib": [], "agreed": 0}
    # In turns, so that both meet the same moods of the machine.
    for cues in rng.random((TURNS, SEARCHES, CHANNELS, FEATURES)):
        winners, times = _timed(ours.search, [dict(zip(names, c, strict=True)) for c in cues])
        record["ours"] += times
        expected, times = _timed(theirs.step_pred, [np.hstack([c, 1 - c]).ravel() for c in cues])
        record["artlib"] += times
        record["agreed"] += int(np.equal(winners, expected).sum())
    return record


def _timed(search: Callable[[Any], Any], cues: Iterable[Any]) -> tuple[list[Any], list[float]]:
    """The winner for each cue, and the milliseconds of CPU time that it took."""
    winners, milliseconds = [], []
    for cue in cues:
        watch = Stopwatch(time.thread_time)
        winners.append(search(cue))
        milliseconds.append(watch.ms)
    return winners, milliseconds
