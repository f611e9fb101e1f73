"""One run of a benchmark: its trials' raw data on disk, and its report on stdout."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from sal_ros.benchmarks.trials import Record, Trials
from sal_ros.errors import SalError

__all__ = ["Record", "Run"]

T = TypeVar("T")
Trial = Callable[[Any], Record]


class Run:
    """Takes up the latest run with the same options if that has no report yet, else starts anew."""

    def __init__(
        self, parent: Path, *, quick: bool = False, part: str = "", data: Path | None = None
    ) -> None:
        self.quick = quick
        self.data = data
        self._part = part
        words = [part, data.stem if data else "", "quick" if quick else "full"]
        label = "-".join(filter(None, words))
        number = 1
        while (parent / f"{label}-{number}" / "report.md").exists():
            number += 1
        self.folder = parent / f"{label}-{number}"
        self._report: list[str] = []

    def perform(self, parts: Mapping[str, Callable[["Run"], None]]) -> None:
        if self._part and self._part not in parts:
            raise SalError(f"There is no part '{self._part}'; choose from {', '.join(parts)}.")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SalError(f"Cannot write to {self.folder}: {error.strerror}.") from error
        for name in [self._part] if self._part else parts:
            parts[name](self)
        (self.folder / "report.md").write_text("\n".join(self._report))
        print(f"Raw data: {self.folder}", file=sys.stderr)

    @property
    def path(self) -> Path:
        """`data`, for a part that runs only when that is given."""
        assert self.data
        return self.data

    def size(self, full: T, quick: T) -> T:
        return quick if self.quick else full

    def trials(
        self, name: str, keys: Iterable[Any], trial: Trial, quick: int | None = None
    ) -> Trials:
        """`trial(key)` for each key, or in a quick run for the first `quick` of them.

        They are kept in NAME.jsonl, and those already there are not run again.
        """
        path = self.folder / f"{name}.jsonl"
        # An interrupt can leave a last line unfinished.
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        path.write_text("".join(f"{line}\n" for line in lines))
        done = {record["key"]: record for record in map(json.loads, lines)}
        listed = list(keys)[: self.size(None, quick)]
        for count, key in enumerate(listed, 1):
            if str(key) not in done:
                line = json.dumps({"key": str(key), **trial(key)})
                with path.open("a") as file:
                    file.write(f"{line}\n")
                done[str(key)] = json.loads(line)
                print(f"{name}: {count} of {len(listed)}", end="\r", file=sys.stderr, flush=True)
        return Trials(done[str(key)] for key in listed)

    def groups(
        self, name: str, keys: Sequence[Any], trials: Mapping[T, Trial], quick: int | None = None
    ) -> dict[T, Trials]:
        """The same for each of several labelled trials."""
        return {
            label: self.trials(f"{name}-{number}", keys, trial, quick)
            for number, (label, trial) in enumerate(trials.items())
        }

    def tabulate(self, title: str, *rows: Mapping[str, object]) -> None:
        """A table of rows whose cells stand under their headings. With no rows, there is none."""
        if rows:
            self.table(title, list(rows[0]), ([row.get(it, "") for it in rows[0]] for row in rows))

    def table(self, title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Print a Markdown table and add it to the report."""
        cells = [header, ["---"] * len(header), *rows]
        body = "".join(f"| {' | '.join(map(str, row))} |\n" for row in cells)
        self._report.append(f"### {title}\n\n{body}")
        print(self._report[-1], flush=True)
