"""`sal parse`: English lines on stdin, and for each its Innerese, or `?` and the reason."""

import argparse
import io
import sys

from sal_ros.innerese import write
from sal_ros.language.meaning import meaning
from sal_ros.language.writer import say
from sal_ros.reply import RefusedError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--guess", action="store_true", help="also print what it would only offer")


def run(options: argparse.Namespace) -> int:
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        try:
            answer = write(meaning(line.removesuffix("\n"), guessing=options.guess))
        except RefusedError as refusal:
            answer = f"? {say(refusal.reply)}"
        print(answer, flush=True)
    return 0
