"""Read the files of `sal rules`: one example, or one question, a line."""

import re
from pathlib import Path

from sal_ros.files import read_text
from sal_ros.rules.model import ExampleError
from sal_ros.rules.sequences import MAX_SYMBOLS, Symbols

MAX_CHARACTERS = 5_000_000
MAX_OUTPUT_COST = 50_000_000
"""The Q-table holds every start of every output; this bounds their symbols in all."""

_QUOTED = re.compile(r'"([^\s][^\t]*)"')


def read_examples(path: Path) -> list[tuple[Symbols, Symbols]]:
    """Lines of `input<TAB>output`. Raises SalError, naming the line at fault."""
    examples = []
    for number, line in _lines(path):
        fields = [tuple(field.split()) for field in line.split("\t") if field.strip()]
        if len(fields) != 2:
            if len(fields) > 2:
                fault = f"it has {len(fields)} columns"
            else:
                fault = "one of them is missing" if "\t" in line else "it has no tab"
            raise ExampleError(
                f"{path}, line {number}: expected an input, a tab and an output, but {fault}."
            )
        if max(map(len, fields)) > MAX_SYMBOLS:
            raise ExampleError(f"{path}, line {number}: more than {MAX_SYMBOLS:,} symbols.")
        examples.append((fields[0], fields[1]))
    if not examples:
        raise ExampleError(f"{path} has no examples.")
    if (
        sum(len(out) * (len(question) + len(out) // 2) for question, out in examples)
        > MAX_OUTPUT_COST
    ):
        raise ExampleError(f"{path} has too many long outputs to learn from; use fewer lines.")
    return examples


def read_questions(path: Path) -> list[Symbols]:
    """An input a line. Raises SalError, naming the line at fault."""
    questions = []
    for number, line in _lines(path):
        if "\t" in line.strip():
            raise ExampleError(
                f"{path}, line {number}: expected only an input, but it has a tab and more."
            )
        questions.append(tuple(line.split()))
    return questions


def _lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    text = read_text(path, MAX_CHARACTERS)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    # A spreadsheet may quote every cell. A quotation mark that is a symbol has a space after it.
    if all(_QUOTED.fullmatch(cell) for _, line in lines for cell in line.strip().split("\t")):
        return [(number, _QUOTED.sub(r"\1", line).replace('""', '"')) for number, line in lines]
    return lines
