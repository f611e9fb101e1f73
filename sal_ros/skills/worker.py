"""The process in which a lab's functions run. It reads calls and writes answers, as JSON Lines.

It imports only the standard library, so that it starts at once after a stop or a crash.
"""

import asyncio
import inspect
import json
import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, TextIO

TIME_LIMIT, MAX_TIME_LIMIT = 60.0, 150.0
GRACE = 1.0
"""Seconds in which a function that is cancelled may tidy up."""
MAX_REASON = 200

Lending = Callable[[], AbstractContextManager[object]]
"""Gives a function its `node` for the length of one call."""


def serve(file: Path, arities: Mapping[str, int], lend: Lending = nullcontext) -> None:
    """The first answer has the time limit, or the `fault` in the file. Ends when stdin does."""
    calls, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _cancel)
    waiting: queue.SimpleQueue[list[str]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[calls, waiting], daemon=True).start()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            names = _load(file)
            functions = {name: _function(names, name, count) for name, count in arities.items()}
            print(json.dumps({"limit": _time_limit(names)}), file=answers)
        except (Exception, SystemExit) as error:
            print(json.dumps({"fault": _blame(file, error)}), file=answers)
            return
        while True:
            name, *arguments = waiting.get()
            print(json.dumps({"reason": _call(functions[name], arguments, lend)}), file=answers)


def _cancel(*_: object) -> None:
    """Only once, so that nothing cuts short the function's `finally`."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _listen(calls: TextIO, waiting: "queue.SimpleQueue[list[str]]") -> None:
    for line in calls:
        waiting.put(json.loads(line))
    # The robot is gone, and nothing may go on moving without it.
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(GRACE)
    os._exit(1)


def _load(file: Path) -> dict[str, Any]:
    sys.path.insert(0, str(file.parent))
    sys.dont_write_bytecode = True
    spec = spec_from_file_location(file.stem, file)
    assert spec and spec.loader
    sys.modules[file.stem] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return vars(module)


class _UnfitError(Exception):
    """The file runs, but is not what the domain asks for."""


def _function(names: Mapping[str, Any], action: str, count: int) -> Callable[..., object]:
    """An action may have hyphens, or be called `raise`, which a function cannot."""
    wanted = action.replace("-", "_")
    found = [it for name, it in names.items() if name.lower() in (wanted, f"{wanted}_")]
    if not (function := next(filter(callable, found), None)):
        raise _UnfitError(f"there is no function {wanted}() for the action '{action}'")
    try:
        inspect.signature(function).bind(*range(count), **_node_for(function, None))
    except TypeError as error:
        raise _UnfitError(
            f"{wanted}() must take one name for each of {count} parameters"
        ) from error
    return function


def _node_for(function: Callable[..., object], node: object) -> dict[str, object]:
    return {"node": node} if "node" in inspect.signature(function).parameters else {}


def _time_limit(names: Mapping[str, Any]) -> float:
    limit = names.get("TIME_LIMIT", TIME_LIMIT)
    if not (isinstance(limit, int | float) and 0 < limit <= MAX_TIME_LIMIT):
        raise _UnfitError(f"TIME_LIMIT must be above 0 and at most {MAX_TIME_LIMIT:g} seconds")
    return float(limit)


def _blame(file: Path, error: BaseException) -> str:
    if isinstance(error, _UnfitError):
        return f"{file}: {error}."
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}."
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
    return f"{file}{''.join(lines[-1:])}: {type(error).__name__}: {_clause(error)}."


def _call(function: Callable[..., object], arguments: list[str], lend: Lending) -> str:
    """Why it failed, as a clause; empty if it did not."""
    try:
        with lend() as node:
            result = function(*arguments, **_node_for(function, node))
            if inspect.iscoroutine(result):
                asyncio.run(result)
    except Exception as error:
        traceback.print_exc()
        return _clause(error)
    return ""


def _clause(error: BaseException) -> str:
    words = " ".join(str(error).split())[:MAX_REASON].rstrip(".")
    if words[:2].istitle() and words[:2] not in ("I ", "I'"):
        words = words[0].lower() + words[1:]
    return words or f"it raised {type(error).__name__}"


if __name__ == "__main__":
    serve(Path(sys.argv[1]), json.loads(sys.argv[2]))
