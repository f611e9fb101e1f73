"""CSV in which a spreadsheet finds no formula, number or date where a person wrote text."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from sal_ros.studies.turns import COLUMNS, Row

# Where a comma is the decimal sign, a spreadsheet begins a new cell after each semicolon.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_DATE_WORD = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|[ap]m"
)
_VALUE = re.compile(
    rf"(?i)\s*(?:true|false|#n/a|#[a-z/0]+[!?])\s*|(?=.*\d)(?:[\d\s.,:/%$£€¥()e+-]|{_DATE_WORD})+"
)
_UNHARMED = re.compile(r"0|[1-9]\d{0,8}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def write_csv(rows: Iterable[Row], file: TextIO) -> None:
    writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {key: as_text(it) if isinstance(it, str) else it for key, it in row.items()}
        )


def as_text(text: str) -> str:
    """On one line, and after an apostrophe if it would be taken for something else."""
    line = _FORMULA.sub("'", _CONTROL.sub(" ", text))
    return f"'{line}" if _VALUE.fullmatch(line) and not _UNHARMED.fullmatch(line) else line
