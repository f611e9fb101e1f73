"""The learning-rule for algebraic laws (asked for in the thesis, 7.11.1).

It searches for the notation under which the examples agree best about the operators' tables,
works out the cells that no example states, and tests laws that fill the rest.
"""

from sal_ros.rules.learning.algebra.search import algebra

__all__ = ["algebra"]
