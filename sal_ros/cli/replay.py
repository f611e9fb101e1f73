"""`sal replay`: run written conversations on the symbolic body, each with a new robot."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from pydantic import BaseModel, Field

from sal_ros.client import SymbolicRobot
from sal_ros.errors import SalError
from sal_ros.json_lines import read_lines
from sal_ros.memory.homes import copy_files
from sal_ros.memory.journal import FILE_NAME
from sal_ros.simulation.scene import load_scene

MAX_LINES = 10_000


class _Conversation(BaseModel):
    say: list[str] = Field(max_length=MAX_LINES)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help='a {"say": ["…", "…"]} on each line')
    parser.add_argument("--scene", type=Path, metavar="FILE", help="a scene file")
    parser.add_argument("--seed", type=_seed, default=0, help="for the layout and the choices (0)")
    parser.add_argument("--home", type=Path, metavar="DIR", help="start each from a copy of this")
    parser.add_argument("--skills", type=Path, metavar="DIR", help="a lab's own skills")
    parser.add_argument("--language-model", default="", metavar="URL", help="as for `sal sim`")


def run(options: argparse.Namespace) -> int:
    conversations = read_lines(options.file, _Conversation)
    scene = load_scene(options.scene)
    torch.set_num_threads(1)  # The network is too small to gain from more.
    for conversation in conversations:
        with (
            _copy(options.home) as home,
            SymbolicRobot(
                scene,
                home,
                options.seed,
                skills=options.skills,
                language_model=options.language_model,
            ) as robot,
        ):
            print(json.dumps(robot.converse(conversation.say), ensure_ascii=False), flush=True)
    return 0


def _seed(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


@contextmanager
def _copy(home: Path | None) -> Iterator[Path | None]:
    if home is None:
        yield None
        return
    if not (home.expanduser() / FILE_NAME).exists():
        raise SalError(f"There is no journal in {home}; name a robot's home with --home.")
    with tempfile.TemporaryDirectory(prefix="sal_ros-") as folder:
        copy_files(home.expanduser(), Path(folder, "home"))
        yield Path(folder, "home")
