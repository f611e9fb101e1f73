"""`sal memory`: export the life journal, copy a home, or erase a person."""

import argparse
import json
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from sal_ros.decision import lessons as help_given
from sal_ros.errors import SalError
from sal_ros.home import default_home
from sal_ros.innerese import Expr, read, write
from sal_ros.manipulation.belongings import Belongings
from sal_ros.memory.erasure import erase, names_of
from sal_ros.memory.homes import copy_home
from sal_ros.memory.journal import FILE_NAME, VERSION, Journal, events_in
from sal_ros.perception.lessons import load_lessons, save_lessons
from sal_ros.studies.pseudonyms import Pseudonyms
from sal_ros.studies.spreadsheet import write_csv
from sal_ros.studies.turns import rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", dest="action", required=True)
    export = actions.add_parser("export", help="print every event as a line of JSON")
    export.add_argument("--csv", action="store_true", help="print a table of the turns instead")
    export.add_argument(
        "--pseudonyms", action="store_true", help="with --csv: numbers for people's names"
    )
    export.add_argument("homes", nargs="*", type=Path, metavar="HOME", help="with --csv: several")
    copy = actions.add_parser("copy", help="copy the home, as for each participant of a study")
    copy.add_argument("copies", nargs="+", type=Path, metavar="NEW_HOME")
    forget = actions.add_parser("forget", help="erase a person, and what they said and taught")
    forget.add_argument("name", nargs="+", metavar="NAME")
    # Accepted before the action and after it.
    for options in (parser, export, copy, forget):
        options.add_argument(
            "--home",
            type=Path,
            action="append",
            default=argparse.SUPPRESS,
            metavar="DIR",
            help="the robot's home",
        )


def run(options: argparse.Namespace) -> int:
    named = [*getattr(options, "home", ()), *getattr(options, "homes", ())]
    homes = list(dict.fromkeys(home.expanduser() for home in named or [default_home()]))
    for home in homes:
        if not (home / FILE_NAME).exists():
            raise SalError(f"There is no journal in {home}; name the robot's home with --home.")
    if homes[1:] and not getattr(options, "csv", False):
        raise SalError("Only `export --csv` takes several homes.")
    home = homes[0]
    if options.action == "forget":
        _forget(home, " ".join(options.name))
    elif options.action == "copy":
        copy_home(home, options.copies)
        print(*options.copies, sep="\n")
    elif options.csv:
        _tabulate(homes, options.pseudonyms)
    elif options.pseudonyms:
        raise SalError("--pseudonyms goes with --csv; the full journal always has people's names.")
    else:
        _export(home)
    return 0


def _tabulate(homes: list[Path], pseudonyms: bool) -> None:
    table = [row for home in homes for row in rows(events_in(home))]
    if pseudonyms:
        # Read second, so that on a running robot it knows every name that the table has.
        table = list(map(Pseudonyms(chain(*map(events_in, homes))).row, table))
    write_csv(table, sys.stdout)


def _export(home: Path) -> None:
    for event in events_in(home):
        record = {
            "format": VERSION,
            "number": event.number,
            "time": datetime.fromtimestamp(event.stamp, UTC).isoformat(timespec="milliseconds"),
            "kind": event.kind,
            "what": event.what and write(event.what),
            "person": event.person,
            "goal": event.goal,
            "feeling": event.feeling,
            "detail": event.detail,
        }
        print(json.dumps(record, ensure_ascii=False))


def _forget(home: Path, name: str) -> None:
    with closing(Journal(home)) as journal:
        names = names_of(journal, name)
        erased = (erase(journal, each, time.time(), announced=False) for each in names)
        if not (erasures := list(filter(None, erased))):
            raise SalError(f"The journal in {home} knows nobody called '{name}'.")
        # Now, since the next start may be far off, or may have no perception to hear of it.
        for erasure in erasures:
            help_given.forget(home, erasure.detail["goals"])
            given = set(map(read, erasure.detail["names"]))
            _forget_names(home / "names.json", given)
            Belongings(home).forget(given)
    print(f"Erased {' and '.join(names)}.")


def _forget_names(path: Path, names: set[Expr]) -> None:
    lessons = load_lessons(path)
    if (kept := [lesson for lesson in lessons if lesson.name not in names]) != lessons:
        save_lessons(path, kept)
