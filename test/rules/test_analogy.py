from hypothesis import given
from hypothesis import strategies as st

from sal_ros.rules import analogies

THINGS = {"jug", "tire", "cup", "stool", "bin"}


def widest(source, target, known=()):
    known = [(tuple(said.split()), [tuple(meant.split())]) for said, meant in known]
    return next(analogies(tuple(source.split()), tuple(target.split()), THINGS, known))


def test_one_example_gives_a_rule_for_other_members():
    rule = widest("cap jug with cup", "put cup on jug")
    assert rule.apply(("cap", "bin", "with", "tire")) == ("put", "tire", "on", "bin")


def test_a_counterexample_narrows_the_rule_and_a_like_one_adds_evidence():
    assert (
        widest("park jug", "put jug on stool", [("park cup", "put cup on stool")]).evidence.hits
        == 2
    )
    narrow = widest("park jug", "put jug on stool", [("park cup", "put cup in bin")])
    assert narrow.apply(("park", "tire")) is None


sequences = st.lists(st.sampled_from("abcdXY"), min_size=1, max_size=5).map(tuple)


@given(sequences, sequences)
def test_every_rule_accounts_for_its_example_whatever_the_symbols(source, target):
    rules = list(analogies(source, target, {"a", "b", "X"}))
    assert all(rule.apply(source) == target for rule in rules)
    assert bool(rules) == (source != target)
