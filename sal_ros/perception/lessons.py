"""The file in which the names that people have taught are kept."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field, PositiveFloat, TypeAdapter

from sal_ros.errors import SalError
from sal_ros.files import replace_file
from sal_ros.innerese.fields import Innerese, Value
from sal_ros.perception.appearance.signatures import LENGTH

VERSION = 2
"""Version 1 had no signatures. Such lessons go by colour and size, until they gain one."""

Share = Annotated[float, Field(ge=0, le=1)]
Signature = Annotated[str, Field(pattern=f"^[0-9a-f]{{{2 * LENGTH}}}$")]
"""In hexadecimal."""


class LessonsError(SalError):
    """The file is damaged, newer than this program, or cannot be written."""


class Lesson(Value):
    """What a thing looked like when it was given its name."""

    name: Innerese
    rgb: tuple[Share, Share, Share]
    size: tuple[PositiveFloat, PositiveFloat, PositiveFloat]
    round: bool
    air: Share
    printed: Share = 0.35
    marker: int | None = None
    replaces: Innerese | None = None
    """The name in the profile that the thing had before."""
    views: tuple[Signature, ...] = ()
    """Of each showing and each yes, oldest first."""
    denied: tuple[Signature, ...] = ()
    """Of things that a person has said are not this one."""


def load_lessons(path: Path) -> list[Lesson]:
    """None yet if there is no file. Raises LessonsError."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise LessonsError(f"{path} was written by a newer sal_ros.")
        return TypeAdapter(list[Lesson]).validate_python(stored["lessons"])
    except FileNotFoundError:
        return []
    except OSError as error:
        raise LessonsError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise LessonsError(f"{path} is damaged; mend it, or move it away to start anew.") from error


def save_lessons(path: Path, lessons: Sequence[Lesson]) -> None:
    """Atomically, and private to the user. Raises LessonsError."""
    stored = {"version": VERSION, "lessons": [lesson.model_dump(mode="json") for lesson in lessons]}
    try:
        replace_file(path, json.dumps(stored, indent=1).encode())
    except SalError as error:
        raise LessonsError(str(error)) from error
