"""Files with one checked JSON object on each line."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from sal_ros.errors import SalError

M = TypeVar("M", bound=BaseModel)


def read_lines(path: Path, model: type[M]) -> list[M]:
    """Blank lines are passed over. Raises SalError, naming the line that is at fault."""
    try:
        lines = path.expanduser().read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise SalError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise SalError(f"{path} is not plain text in UTF-8; save it as that.") from error
    found = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                found.append(model.model_validate_json(line))
        except ValidationError as error:
            fault = error.errors()[0]
            key = "".join(f"'{key}': " for key in fault["loc"])
            raise SalError(f"{path}, line {number}: {key}{fault['msg']}.") from error
    return found
