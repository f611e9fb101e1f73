"""`sal bench learner`: how well and how fast SAL learns, chooses and asks."""

from functools import partial

import torch

from sal_ros.benchmarks.learner.asking import asking
from sal_ros.benchmarks.learner.blocksworld import blocksworld
from sal_ros.benchmarks.learner.bodies import bodies
from sal_ros.benchmarks.learner.helping import helping
from sal_ros.benchmarks.learner.introspection import introspection
from sal_ros.benchmarks.learner.solving import solving
from sal_ros.benchmarks.learner.speed import speed
from sal_ros.benchmarks.learner.teachers import alone, blank, teachers

torch.set_num_threads(1)

PARTS = {
    "solving": solving,
    "bodies": bodies,
    "blank": blank,
    "teachers": teachers,
    "alone": alone,
    "introspection": introspection,
    "asking": asking,
    "helping": helping,
    "speed": speed,
}
DATA_PARTS = {
    "one-hand": partial(blocksworld, grippers=1),
    "two-hands": partial(blocksworld, grippers=2),
}
