"""The rule-based sequence learner of Pihlgren and Lallo (2018), with further learning-rules.

>>> model = Model()
>>> model.train((f"{word} twice".split(), [word, word]) for word in "abcdefgh")
>>> model.answer(["z", "twice"]).output
('z', 'z')
"""

from sal_ros.rules.abstracter import Abstracter, Theory, equivalents
from sal_ros.rules.evidence import Evidence, no_counterexample, statistical
from sal_ros.rules.goals import AbstractGoal, Answer
from sal_ros.rules.learning import ALL_RULES, THESIS_RULES
from sal_ros.rules.learning.analogy import analogies
from sal_ros.rules.model import ExampleError, Model
from sal_ros.rules.rule_former import LearningRule, RuleFormer
from sal_ros.rules.sequences import END, GIVES, AbstractSequence, Image, Symbols, Variable
from sal_ros.rules.solver import Plan, Solver
from sal_ros.rules.transformations import Rewrite, RuleIndex, TransformationRule

__all__ = [
    "ALL_RULES",
    "END",
    "GIVES",
    "THESIS_RULES",
    "AbstractGoal",
    "AbstractSequence",
    "Abstracter",
    "Answer",
    "Evidence",
    "ExampleError",
    "Image",
    "LearningRule",
    "Model",
    "Plan",
    "Rewrite",
    "RuleFormer",
    "RuleIndex",
    "Solver",
    "Symbols",
    "Theory",
    "TransformationRule",
    "Variable",
    "analogies",
    "equivalents",
    "no_counterexample",
    "statistical",
]
