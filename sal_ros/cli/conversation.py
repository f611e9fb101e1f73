"""A conversation in the terminal: typed, piped or given with --say."""

import argparse
import asyncio
import contextlib
import io
import json
import shutil
import signal
import sys
import textwrap
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sal_ros.bringup.processes import ENDING_SIGNALS
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Said, Turn, transcript
from sal_ros.messages.speech import Transcript
from sal_ros.nodes.arming import switch
from sal_ros.nodes.client import Client

if TYPE_CHECKING:
    from sal_ros.nodes.speech_client import SpeechClient

WELCOME = "Try “what do you see?” or “help”. “stop” halts the robot, and Ctrl-C leaves."
SWITCHES = {"/enable": True, "/disable": False}
"""Lines that go to the guard, and not to the dialogue, which cannot arm the robot."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    script: dict[str, Any] = {"action": "append", "dest": "script", "default": []}
    parser.add_argument("--say", metavar="TEXT", help="say this, then exit; repeatable", **script)
    parser.add_argument(
        "--hear", metavar="WAV", type=_recording, help="as --say, for a recording", **script
    )
    parser.add_argument("--json", action="store_true", help="print the turns as one JSON object")
    parser.add_argument(
        "--timeout", type=seconds, default=300.0, help="seconds that one turn may take (300)"
    )


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def end_on_signals() -> None:
    """Make SIGTERM and a closed terminal unwind as Ctrl-C does, also in a background job."""

    def unwind(*_: object) -> None:
        # `ros2 launch` passes on a Ctrl-C that has already reached us.
        for number in ENDING_SIGNALS:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in ENDING_SIGNALS:
        signal.signal(number, unwind)


def converse(
    client: Client, options: argparse.Namespace, report: Callable[[], dict[str, Any]] = dict
) -> None:
    """Talk until the lines run out. `report` adds to the JSON."""
    if options.json:
        turns = list(_turns(client, options))
        believed = turns[-1].believed if turns else client.believed(options.timeout)
        print(json.dumps(transcript(turns, believed) | report(), ensure_ascii=False))
    elif options.script or not sys.stdin.isatty():
        for turn in _turns(client, options):
            replies = (f"robot> {text}" for text in turn.said)
            print(f"you> {turn.heard}", *replies, sep="\n", flush=True)
    else:
        asyncio.run(_chat(client))


def has_recordings(options: argparse.Namespace) -> bool:
    return not all(isinstance(entry, str) for entry in options.script)


@cache
def voice_of(client: Client) -> "SpeechClient":
    # Only the voice extra has the libraries for audio.
    from sal_ros.nodes.speech_client import SpeechClient

    return SpeechClient(client)


def _recording(path: str) -> object:
    from sal_ros.speech.audio import read_wav

    return read_wav(Path(path))


def _turns(client: Client, options: argparse.Namespace) -> Iterator[Turn]:
    for entry in options.script or _piped_lines():
        if not isinstance(entry, str):
            yield voice_of(client).play(entry, options.timeout)
        elif (armed := SWITCHES.get(entry.strip())) is None:
            yield client.say(entry, options.timeout)
        else:
            # A pipe may be fed by a recogniser, or by anything else.
            piped = armed and not options.script
            said = "Type /enable, or give it with --say." if piped else switch(client, armed)
            believed = client.believed(options.timeout)
            yield Turn(heard=entry, said=(said,), operators=(), believed=believed)


def _piped_lines() -> Iterable[str]:
    text = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    return (line.rstrip("\n") for line in text)


def _show(speaker: str, text: str) -> None:
    width, indent = shutil.get_terminal_size().columns, " " * len(f"{speaker}> ")
    print(textwrap.fill(f"{speaker}> {text}", width, subsequent_indent=indent))


async def _chat(client: Client) -> None:
    """The prompt stays open while the robot works, so that "stop" can always be typed."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.patch_stdout import patch_stdout

    session: PromptSession[str] = PromptSession("you> ")

    def show(message: Message) -> None:
        if isinstance(message, Said):
            _show("robot", message.text)
        elif isinstance(message, Transcript) and message.text:
            _show("you, aloud", message.text)
            if message.reply:
                _show("robot", message.reply)

    def throw(armed: bool) -> None:
        _show("guard", switch(client, armed))

    async def watch() -> None:
        try:
            while True:
                client.check()
                await asyncio.sleep(0.2)
        except Exception as error:
            session.app.exit(exception=error)

    print(WELCOME, file=sys.stderr)
    client.listeners.append(show)
    client.overhear("speech", show)
    watching = asyncio.create_task(watch())
    with patch_stdout(), contextlib.suppress(EOFError, KeyboardInterrupt):
        while True:
            line = await session.prompt_async()
            if (armed := SWITCHES.get(line.strip())) is None:
                client.send(line)
            else:
                threading.Thread(target=throw, args=[armed], daemon=True).start()
    watching.cancel()
