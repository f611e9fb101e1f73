"""`sal bench NAME`: reproduce a figure in the docs."""

import argparse
import importlib
from pathlib import Path

from sal_ros.benchmarks import BENCHMARKS
from sal_ros.benchmarks.run import Run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = parser.add_subparsers(metavar="NAME", dest="name", required=True)
    for name, benchmark in BENCHMARKS.items():
        options = names.add_parser(name, help=benchmark.summary, description=benchmark.summary)
        if benchmark.data:
            count = "?" if benchmark.optional else None
            options.add_argument(
                "data", nargs=count, type=Path, metavar="PATH", help=benchmark.data
            )
        options.add_argument("--quick", action="store_true", help="run a small sample")
        options.add_argument("--part", default="", help="run only the part of this name")
        options.add_argument(
            "--out", type=Path, default=Path("bench-results"), help="folder for the raw data"
        )


def run(options: argparse.Namespace) -> int:
    module = importlib.import_module(f"sal_ros.benchmarks.{options.name}")
    bench = Run(
        options.out / options.name,
        quick=options.quick,
        part=options.part,
        data=getattr(options, "data", None),
    )
    given = bench.data and BENCHMARKS[options.name].optional
    bench.perform(module.DATA_PARTS if given else module.PARTS)
    return 0
