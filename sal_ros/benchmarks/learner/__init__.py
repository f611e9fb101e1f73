"""`sal bench learner`: how well and how fast SAL learns, chooses and asks."""

import torch

from sal_ros.benchmarks.learner.asking import asking, online
from sal_ros.benchmarks.learner.introspection import introspection
from sal_ros.benchmarks.learner.solving import solving
from sal_ros.benchmarks.learner.speed import speed
from sal_ros.benchmarks.learner.teachers import blank, teachers

torch.set_num_threads(1)

PARTS = {
    "solving": solving,
    "blank": blank,
    "teachers": teachers,
    "introspection": introspection,
    "asking": asking,
    "online": online,
    "speed": speed,
}
