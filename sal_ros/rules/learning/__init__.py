"""The learning-rules. None knows a symbol: each sees only which symbols are equal."""

from functools import partial

from sal_ros.rules.evidence import no_counterexample
from sal_ros.rules.learning.algebra import algebra
from sal_ros.rules.learning.classes import classes
from sal_ros.rules.learning.copying import copying
from sal_ros.rules.learning.equivalence import equivalence
from sal_ros.rules.learning.patterns import patterns
from sal_ros.rules.learning.states import states
from sal_ros.rules.rule_former import LearningRule

THESIS_RULES: tuple[LearningRule, ...] = (partial(equivalence, test=no_counterexample),)
# Equivalences are tested one by one and can go wrong in long chains, so they are the last resort.
ALL_RULES: tuple[LearningRule, ...] = (copying, algebra, classes, patterns, states, equivalence)
