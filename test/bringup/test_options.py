from argparse import ArgumentParser

import pytest

from sal_ros.bringup.hardware import HardwareOptions
from sal_ros.bringup.options import SimOptions


@pytest.mark.parametrize(
    ("kind", "launched"),
    [
        (SimOptions, {"seed": "3", "gui": "true", "blank": "false", "participant": "-a b"}),
        (HardwareOptions, {"profile": "my lab.yaml", "dry_run": "true", "half": "body"}),
    ],
)
def test_a_launch_files_arguments_reach_the_command_that_it_runs(kind, launched):
    options, parser = kind.parse(launched), ArgumentParser()
    kind.add_arguments(parser)
    assert kind.parse(vars(parser.parse_args(options.arguments()))) == options
