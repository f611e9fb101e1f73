"""Stops, crashes and long runs."""

from sal_ros.benchmarks.faults.endurance import hour, tasks
from sal_ros.benchmarks.faults.kills import kills
from sal_ros.benchmarks.faults.stopping import speed

PARTS = {"speed": speed, "kills": kills, "tasks": tasks, "hour": hour}
