"""The process in which a robot's networks run: crops in on stdin, appearances out on stdout."""

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

from sal_ros.errors import SalError


def main(folder: str) -> None:
    """Until stdin ends, as it does when the perception node does, however that dies."""
    # Both cores, but only as far as the nodes leave them idle.
    os.nice(10)
    os.environ.update(OMP_NUM_THREADS="2", MKL_NUM_THREADS="2", KMP_BLOCKTIME="0")
    # Whatever a library prints must not mix with the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    from sal_ros.perception.appearance.appearances import appearances
    from sal_ros.perception.appearance.encoders import Encoders

    encoders = Encoders(Path(folder) if folder else None)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            crops = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump(appearances(crops, encoders), answers)
            except SalError as error:
                pickle.dump(error, answers)
            answers.flush()


if __name__ == "__main__":
    main(sys.argv[1])
