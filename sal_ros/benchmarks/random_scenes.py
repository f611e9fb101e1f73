"""The scenes that the workcell's benchmarks draw."""

from sal_ros.simulation.random_scenes import COLOURS, NOISE, random_scene

__all__ = ["COLOURS", "NOISE", "random_scene"]
