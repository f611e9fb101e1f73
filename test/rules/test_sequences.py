from hypothesis import given
from hypothesis import strategies as st

from sal_ros.rules import AbstractSequence, Evidence, Image, RuleIndex, TransformationRule, Variable

NUMBER = Variable("N", frozenset("0123456789"), shortest=1)
EQUALITY = AbstractSequence((NUMBER, "=", NUMBER))
runs = st.lists(st.sampled_from("ab"), max_size=6).map(tuple)


def test_a_variable_is_the_same_run_throughout():
    assert EQUALITY.match(tuple("12=12")) == {"N": ("1", "2")}
    assert EQUALITY.match(tuple("12=13")) is None
    assert EQUALITY.match(tuple("x=x")) is None


def test_a_variable_keeps_to_its_lengths():
    pattern = AbstractSequence((Variable("V", shortest=2, longest=3),))
    assert [n for n in range(6) if pattern.match(("a",) * n) is not None] == [2, 3]


def test_a_partial_match_is_flagged_and_can_be_completed():
    [match] = EQUALITY.matches(tuple("34="), partial=True)
    assert match.partial
    assert EQUALITY.fill(match.bindings) == tuple("34=34")
    assert not list(EQUALITY.matches(tuple("34=4"), partial=True))


def test_every_way_to_match_is_found():
    pattern = AbstractSequence((Variable("X"), "a", Variable("Y")))
    assert [match.bindings["X"] for match in pattern.matches(tuple("aba"))] == [(), ("a", "b")]


def test_an_image_reverses_and_translates():
    word = Variable("W", frozenset("ab"))
    image = Image(word, backwards=True, dictionary=(("a", ("x",)), ("b", ("y", "y"))))
    assert AbstractSequence((word, ":", image)).match(tuple("ab:yyx")) == {"W": ("a", "b")}


@given(runs, runs)
def test_what_is_filled_in_matches_and_so_partly_does_each_start(first, second):
    pattern = AbstractSequence((Variable("X"), "-", Variable("Y"), Variable("X")))
    whole = pattern.fill({"X": first, "Y": second})
    assert {"X": first, "Y": second} in [match.bindings for match in pattern.matches(whole)]
    assert all(pattern.fill(match.bindings) == whole for match in pattern.matches(whole))
    assert all(any(pattern.matches(whole[:end], partial=True)) for end in range(len(whole)))


def test_a_rule_replaces_its_first_match_and_prints_its_evidence():
    rule = TransformationRule.replacing(tuple("1+1"), ("2",), Evidence(5, 1))
    assert rule.apply(tuple("11+11=1+1")) == tuple("121=1+1")
    assert str(rule) == "<X…> 1 + 1 <Y…> → <X…> 2 <Y…> (5 for, 1 against)"


@given(runs.filter(bool), runs, runs)
def test_the_index_agrees_with_the_matcher(old, new, sequence):
    rule = TransformationRule.replacing(old, new, Evidence())
    results = [rewrite.result for rewrite in RuleIndex([rule]).rewrites(sequence)]
    assert (results or [None]) == [rule.apply(sequence)]
