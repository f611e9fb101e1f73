"""The looks of those who have introduced themselves: a private file each, of features alone.

With a file for each person, erasing one needs none of them to be readable.
"""

import json
from pathlib import Path
from typing import Annotated

from pydantic import Field

from sal_ros.errors import SalError
from sal_ros.files import replace_file
from sal_ros.innerese.fields import Value
from sal_ros.memory.names import words_in

FOLDER = "people"
VERSION = 2
"""Version 1 had no faces, and reads as someone whose face is not known yet."""

Share = Annotated[float, Field(ge=0, le=1)]
Rows = tuple[tuple[Share, ...], ...]


class AlbumError(SalError):
    """A file is damaged, newer than this program, or cannot be written."""


class Looks(Value):
    person: str = Field(min_length=1)
    views: Rows = ()
    """The colouring in each view that was learned, oldest first."""
    faces: Rows = ()
    """Likewise the code of the face."""
    denied: Share = 0.0
    """The best match in colouring of anyone who has said that they are not this person."""
    face_denied: Share = 0.0


def load_looks(home: Path, features: int, code: int) -> list[Looks]:
    """Everyone's, each view and each face having so many numbers. Raises AlbumError."""
    return [_load(path, features, code) for path in sorted((home / FOLDER).glob("*.json"))]


def save_looks(home: Path, looks: Looks) -> None:
    """Whole or not at all. Raises SalError."""
    try:
        (home / FOLDER).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise AlbumError(f"Cannot write {home / FOLDER}: {error.strerror}.") from error
    stored = {"version": VERSION, **looks.model_dump()}
    replace_file(_path(home, looks.person), json.dumps(stored).encode())


def erase_looks(home: Path, person: str) -> bool:
    """Whether there were any. Raises AlbumError."""
    path = _path(home, person)
    try:
        path.unlink()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise AlbumError(f"Cannot erase {path}: {error.strerror}.") from error
    return True


def _path(home: Path, person: str) -> Path:
    return home / FOLDER / f"{'_'.join(words_in(person))[:60]}.json"


def _load(path: Path, features: int, code: int) -> Looks:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise AlbumError(f"{path} was written by a newer sal_ros.")
        looks = Looks.model_validate(stored)
        lengths = [(len(row), features) for row in looks.views] + [
            (len(row), code) for row in looks.faces
        ]
        whole = lengths and all(length == due for length, due in lengths)
        # Under another name, the file would outlive its person's erasure.
        if not whole or path != _path(path.parents[1], looks.person):
            raise ValueError
    except OSError as error:
        raise AlbumError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise AlbumError(f"{path} is damaged; move it away to learn those looks anew.") from error
    return looks
