import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros import innerese
from sal_ros.innerese import InnereseError, name_of, read, spell, write

words = st.text("abcé-1", min_size=1, max_size=5)
expressions = st.recursive(words, lambda parts: st.lists(parts, max_size=4).map(tuple))


@given(expressions)
def test_what_is_written_reads_back(expression):
    assert read(write(expression)) == expression


@given(st.text("ab() \n", max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        expression = read(text)
    except InnereseError as error:
        assert str(error).endswith(".")
    else:
        assert "".join(write(expression).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("", "found 0"),
        ("a b", "found 2"),
        ("(a", "never closed"),
        ("a)", "closes nothing"),
        ("(" * 5000, "deeper"),
        ("a" * (innerese.MAX_LENGTH + 1), "longer"),
    ],
)
def test_a_malformed_expression_is_refused_with_its_fault(text, trouble):
    with pytest.raises(InnereseError, match=trouble):
        read(text)


def test_constituents_are_distinct_and_follow_their_parts():
    found = innerese.constituents(read("((on a b) (want i (on a b)))"))
    assert [*map(write, found)][:7] == [
        *["on", "a", "b"],
        "(on a b)",
        "want",
        "i",
        "(want i (on a b))",
    ]
    assert len(found) == 8


def test_substitution_replaces_whole_constituents():
    renamed = innerese.substitute(read("(on (oil jug) jug)"), {("oil", "jug"): "can"})
    assert write(renamed) == "(on can jug)"


def test_conjunctions_flatten():
    facts = innerese.conjuncts(read("(and (on a b) (and (on b c) (on c d)))"))
    assert write(innerese.conjoin(facts)) == "(and (on a b) (on b c) (on c d))"
    assert innerese.conjoin(facts[:1]) == facts[0]


def test_a_name_loses_case_accents_and_punctuation():
    assert name_of(" Café  (Cup)! ") == name_of("cafe\u0301 cup") == ("cafe", "cup")


@given(st.text(max_size=20))
def test_any_name_is_stable_innerese(text):
    name = name_of(f"{text} x")
    assert read(write(name)) == name == name_of(spell(name))
