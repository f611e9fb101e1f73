"""Perception, on still scenes in Gazebo and on real frames."""

from sal_ros.benchmarks.seeing.calibrating import calibration
from sal_ros.benchmarks.seeing.changes import changes
from sal_ros.benchmarks.seeing.naming import nouns, showing
from sal_ros.benchmarks.seeing.separating import separation
from sal_ros.benchmarks.seeing.still_scenes import beliefs, speed

PARTS = {"beliefs": beliefs, "calibration": calibration, "speed": speed}
DATA_PARTS = {"separation": separation, "changes": changes, "nouns": nouns, "showing": showing}
