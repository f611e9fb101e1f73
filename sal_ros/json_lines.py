"""Files with one checked JSON object on each line."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from sal_ros.errors import SalError
from sal_ros.files import read_text

M = TypeVar("M", bound=BaseModel)


def read_lines(path: Path, model: type[M]) -> list[M]:
    """Blank lines are passed over. Raises SalError, naming the line that is at fault."""
    found = []
    for number, line in enumerate(read_text(path.expanduser()).split("\n"), 1):
        try:
            if line.strip():
                found.append(model.model_validate_json(line))
        except ValidationError as error:
            fault = error.errors()[0]
            key = "".join(f"'{key}': " for key in fault["loc"])
            raise SalError(f"{path}, line {number}: {key}{fault['msg']}.") from error
    return found
