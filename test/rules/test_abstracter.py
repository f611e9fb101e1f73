from dataclasses import replace

from sal_ros.rules import (
    Abstracter,
    AbstractGoal,
    Evidence,
    RuleIndex,
    Theory,
    TransformationRule,
    Variable,
    equivalents,
)
from sal_ros.rules.abstracter import MAX_SEQUENCES

NUMBER = Variable("N", frozenset("0123456789"), shortest=1)
COPY = AbstractGoal.giving((NUMBER, "="), (NUMBER,))


def rules(*texts):
    sides = (map(tuple, text.split(">")) for text in texts)
    return tuple(TransformationRule.replacing(*pair, Evidence()) for pair in sides)


def test_it_reduces_the_expression_of_figure_4_5_and_gives_the_chain():
    theory = Theory("", rules("2*5>10", "10*4>40", "(1+2)>3", "40*3>120"), (COPY,))
    answer = Abstracter([theory], {}).search(tuple("2*5*4*(1+2)="))
    assert answer.output == tuple("120")
    assert len(answer.chain) == 4
    assert answer.chain[-1].result == tuple("120=")
    assert Abstracter([replace(theory, depth=3)], {}).search(tuple("2*5*4*(1+2)=")) is None


def test_it_finds_a_sequence_that_the_solver_knows():
    abstracter = Abstracter([Theory("", rules("3*4>4*3"))], {tuple("4*3="): ("1", "2")})
    assert abstracter.search(tuple("3*4=")).output == ("1", "2")


def test_the_highest_reward_wins_unless_an_earlier_one_is_enough():
    poor = replace(AbstractGoal.giving((NUMBER, "="), "?"), reward=0.5)
    theories = [Theory("", goals=(poor, replace(COPY, reward=0.9)))]
    assert Abstracter(theories, {}).search(tuple("7=")).output == ("7",)
    assert Abstracter(theories, {}, enough=0.5).search(tuple("7=")).output == ("?",)


def test_rules_that_grow_without_end_do_not_make_the_search_do_so():
    found = list(equivalents(("a",), RuleIndex(rules("a>ab", "a>ca", "b>bb", "c>dc")), depth=50))
    assert len(found) == MAX_SEQUENCES + 1
