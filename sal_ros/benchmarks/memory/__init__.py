"""`sal bench memory`: recall, questions, crashes and scale."""

from sal_ros.benchmarks.memory.crashes import crashes
from sal_ros.benchmarks.memory.episodes import episodes
from sal_ros.benchmarks.memory.questions import questions
from sal_ros.benchmarks.memory.speed import speed

PARTS = {"episodes": episodes, "questions": questions, "crashes": crashes, "speed": speed}
