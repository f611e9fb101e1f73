"""Have things described beside the loop, by a process that starts on first need."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from sal_ros.errors import SalError
from sal_ros.perception.appearance.appearances import Appearance
from sal_ros.perception.appearance.crops import Crop


class Describer:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the models come from the model hub."""
        self._command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(folder or "")]
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1)

    def submit(self, crops: Sequence[Crop]) -> Future[list[Appearance]]:
        """Returns at once. The future raises SalError if the networks cannot be had."""
        if not self._process or self._process.poll() is not None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe)
        return self._thread.submit(_ask, self._process, crops)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._thread.shutdown(cancel_futures=True)
            self._process.communicate()


def _ask(process: subprocess.Popen[bytes], crops: Sequence[Crop]) -> list[Appearance]:
    assert process.stdin and process.stdout
    try:
        pickle.dump(crops, process.stdin)
        process.stdin.flush()
        answer: list[Appearance] | SalError = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        raise SalError("The process that names things has ended; see the log.") from error
    if isinstance(answer, SalError):
        raise answer
    return answer
