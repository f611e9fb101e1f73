"""A copy of a prepared home for each participant."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sal_ros.errors import SalError
from sal_ros.memory.journal import FILE_NAME, Journal

# SQLite makes the shared-memory file again from the write-ahead log.
_LEFT_BEHIND = shutil.ignore_patterns("logs", "journal.lock", f"{FILE_NAME}-shm", ".saving-*")


def copy_home(home: Path, copies: Sequence[Path]) -> None:
    """Each copy is private, is made whole or not at all, and shares no file with the home.

    Raises SalError, before copying anything, if a robot runs on the home, if its journal is
    damaged, or if a copy would overwrite something.
    """
    places = [copy.expanduser().resolve() for copy in copies]
    for copy, place in zip(copies, places, strict=True):
        if place.exists():
            raise SalError(f"{copy} exists already; a copy needs a new folder.")
        if sum(map(place.is_relative_to, (home.resolve(), *places))) > 1:
            raise SalError(f"{copy} is named twice, or lies inside the home or another copy.")
    with closing(Journal(home)):
        for place in places:
            copy_files(home, place)


def copy_files(home: Path, place: Path) -> None:
    """It only reads the home, and checks nothing. Raises SalError."""
    try:
        _copy(home, place)
    except OSError as error:
        raise SalError(f"Cannot copy to {place}: {error.strerror or error}.") from error


def _copy(home: Path, place: Path) -> None:
    place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=place.parent, prefix=".copying-") as folder:
        draft = shutil.copytree(home, Path(folder, "home"), ignore=_LEFT_BEHIND)
        for path in (draft, *draft.rglob("*")):
            path.chmod(0o700 if path.is_dir() else 0o600)
        draft.rename(place)
