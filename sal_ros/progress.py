"""Shows on stderr how far a long job has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

Progress = Callable[[str, float], None]
"""Is told what is being done, and the share of that which is done."""


@contextmanager
def stages() -> Iterator[Progress]:
    """A bar for each stage on a terminal, and elsewhere a line for each quarter of it."""
    console = Console(stderr=True)
    tasks: dict[str, rich.progress.TaskID] = {}
    quarters: set[tuple[str, int]] = set()

    def report(stage: str, share: float) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage, total=1.0)
        bars.update(tasks[stage], completed=share)
        if not console.is_terminal and (stage, int(4 * share)) not in quarters:
            quarters.add((stage, int(4 * share)))
            console.print(f"{stage}: {share:.0%}")

    with rich.progress.Progress(console=console, disable=not console.is_terminal) as bars:
        yield report
