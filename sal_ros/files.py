"""Reading a text file that a person wrote, and writing one that must not be left half done."""

import os
import tempfile
from pathlib import Path

from sal_ros.errors import SalError


def read_text(path: Path, limit: int | None = None, errors: str = "strict") -> str:
    """At most `limit` characters of UTF-8; `errors` is as for `open`. Raises SalError."""
    not_text = SalError(f"{path} is not plain text in UTF-8; save it as that.")
    try:
        with path.open(encoding="utf-8-sig", errors=errors) as file:
            text = file.read(limit and limit + 1)
    except OSError as error:
        raise SalError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    if limit and len(text) > limit:
        raise SalError(f"{path} is longer than {limit:,} characters.")
    return text


def replace_file(path: Path, content: bytes) -> None:
    """Write a private file, whole or not at all. Raises SalError."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
            draft = Path(folder, path.name)
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise SalError(f"Cannot write {path}: {error.strerror}.") from error
