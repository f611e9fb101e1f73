import json
import resource
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from sal_ros import cli
from sal_ros.benchmarks.memory.crashes import crash
from sal_ros.memory.event import Event
from sal_ros.memory.faculty import RETRY, Memory
from sal_ros.memory.journal import FILE_NAME, Journal, JournalError, events_in
from sal_ros.memory.lock import HomeInUseError
from sal_ros.messages.dialogue import Heard
from sal_ros.messages.memory import Lessons, Notice, Taught


@pytest.fixture
def path(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        for number in range(300):
            journal.append(Event(number, "heard", detail={"text": f"line {number} " * 10}))
        journal.flush()
    return tmp_path / FILE_NAME


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


@contextmanager
def files_limited_to(size):
    """As good as a full disk, to SQLite."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


DAMAGE = {
    "emptied": (lambda path: path.write_bytes(b""), "damaged"),
    "overwritten": (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
    "holed": (
        lambda path: path.write_bytes((b := path.read_bytes())[:12_288] + bytes(4096) + b[16_384:]),
        "damaged",
    ),
    "foreign": (lambda path: execute(path, "PRAGMA application_id = 7"), "damaged"),
    "newer": (lambda path: execute(path, "PRAGMA user_version = 2"), "newer"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_newer_journal_is_reported_and_left_alone(path, damage):
    spoil, complaint = DAMAGE[damage]
    spoil(path)
    before = path.read_bytes()
    for _ in range(2):
        with pytest.raises(JournalError, match=f"{FILE_NAME}.*{complaint}"):
            Memory(path.parent)
    assert path.read_bytes() == before


def test_a_second_robot_is_refused_until_the_first_has_gone(tmp_path):
    with closing(Memory(tmp_path)), pytest.raises(HomeInUseError):
        Memory(tmp_path)
    Memory(tmp_path).close()


def test_files_are_private(tmp_path):
    with closing(Memory(tmp_path)) as memory:
        list(memory.receive(Heard(text="hello")))
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert f"{FILE_NAME}-wal" in modes and set(modes.values()) == {0o600}


def test_a_full_disk_is_reported_once_and_nothing_is_lost_or_called_stored_meanwhile(path):
    lesson = Taught(key="k", text="x" * 100_000)
    with closing(Memory(path.parent)) as memory:
        with files_limited_to(50_000):
            notice, lessons = memory.receive(lesson)
            assert not list(memory.tick(lesson.stamp + 2 * RETRY))
        assert isinstance(notice, Notice) and FILE_NAME in notice.text
        assert isinstance(lessons, Lessons) and lessons.id == lesson.id and not lessons.stored
        [relief] = memory.tick(lesson.stamp + 4 * RETRY)
        assert "again" in relief.text
        assert [event.kind for event in events_in(path.parent)][299:] == ["heard", "woke", "taught"]


def test_what_was_acknowledged_survives_a_kill(tmp_path):
    kept = set()
    records = [crash(tmp_path, seed, kept) for seed in range(3)]
    assert kept and not any(record["lost"] for record in records)


def test_export_gives_every_event_even_while_the_robot_runs(robot, capsys):
    robot.say("I am José", "put the jug on the stool")
    assert cli.run(["memory", "export", "--home", str(robot.home)]) == 0
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [record["number"] for record in records] == list(range(1, len(records) + 1))
    [placed] = (record for record in records if record["kind"] == "placed")
    assert (placed["what"], placed["person"]) == ("(on (oil jug) stool)", "José")


def test_export_makes_no_journal_where_there_is_none(tmp_path, capsys):
    assert cli.run(["memory", "--home", str(tmp_path), "export"]) == 2
    assert "no journal" in capsys.readouterr().err and not list(tmp_path.iterdir())
