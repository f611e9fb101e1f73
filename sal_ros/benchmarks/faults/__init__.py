"""Stops, crashes and long runs."""

from sal_ros.benchmarks.faults.endurance import hour, tasks
from sal_ros.benchmarks.faults.kills import kills

PARTS = {"kills": kills, "tasks": tasks, "hour": hour}
