"""Writing a file that must not be left half done."""

import os
import tempfile
from pathlib import Path

from sal_ros.errors import SalError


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
