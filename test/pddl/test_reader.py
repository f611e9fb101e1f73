import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sal_ros.pddl.grounding import ground
from sal_ros.pddl.model import PddlError
from sal_ros.pddl.reader import read_domain, read_problem


def changed(source, tmp_path, old, new):
    text = source.read_text()
    assert old in text
    (tmp_path / source.name).write_text(text.replace(old, new, 1))
    return tmp_path / source.name


def test_case_comments_layout_and_variable_names_make_no_difference(courier, domain, tmp_path):
    text = (courier / "domain.pddl").read_text().replace("?p ", "?thing ").replace("?p)", "?thing)")
    text = text.replace("\n", " ; (:durative-action ü\r\n").replace(" ?", "?").upper()
    (tmp_path / "domain.pddl").write_text(text, encoding="utf-8-sig")
    assert read_domain(tmp_path / "domain.pddl").fingerprint == domain.fingerprint


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("(:action open", "(:durative-action open", 12, "durative actions"),
        ("(here hall)", "(heer hall)", 14, "not a declared predicate; did you mean 'here'?"),
        ("(here hall)", "(here hal)", 14, "did you mean 'hall'?"),
        ("(here hall)", "(here ?x)", 14, "'?x' is not a parameter"),
        ("(here hall)", "(here)", 14, "takes 1 argument, not 0"),
        ("(here hall)", "(carrying hall)", 14, "of type room, where 'carrying' takes parcel"),
        ("(here hall)", "(or (here hall) (laden))", 14, "disjunctions"),
        ("(here hall)", "(forall (?x) (laden))", 14, "quantifiers"),
        ("(here hall)", "(not (and (laden)))", 14, "single fact"),
        (":effect (not (shut ?r))", ":effect (when (laden) (shut ?r))", 15, "conditional effects"),
        (":effect (not (shut ?r))", ":effect (increase (total-cost) 1)", 15, "numbers and costs"),
        (":effect (not (shut ?r))", ":effects (laden)", 15, "did you mean ':effect'?"),
        ("(?r - room)", "(?r - rom)", 13, "not a declared type"),
        ("(?r - room)", "(?r - (either room parcel))", 13, "'either'"),
        ("(?r - room)", "(r - room)", 13, "a variable"),
        (":typing", ":typng", 3, "did you mean ':typing'?"),
        ("room parcel)", "room - parcel parcel - room)", 4, "a kind of itself"),
        ("(:action open", "(:action go", 12, "two actions"),
        ("(not (laden)))))", "(not (laden))))", 23, "')' missing"),
        ("(not (laden)))))", "(not (laden))))))", 23, "closes nothing"),
        ("(here hall)", "(" * 5000 + ")" * 5000, 14, "nest"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_in_a_domain_gets_its_file_and_line(courier, tmp_path, old, new, line, words):
    path = changed(courier / "domain.pddl", tmp_path, old, new)
    with pytest.raises(PddlError, match=f"domain.pddl, line {line}: .*{re.escape(words)}"):
        read_domain(path)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("courier", "ferry", 1, "is for 'ferry'"),
        ("(shut lab)", "(shut labb)", 3, "did you mean 'lab'?"),
        ("(shut lab)", "(= (fuel) 3)", 3, "numbers"),
        ("(:goal", "(:metric minimize (total-time)) (:goal", 4, "numbers"),
        ("box - parcel", "box lab - parcel", 2, "of type room already"),
    ],
)
def test_and_so_does_one_in_a_problem(courier, domain, tmp_path, old, new, line, words):
    path = changed(courier / "training/two.pddl", tmp_path, old, new)
    with pytest.raises(PddlError, match=f"two.pddl, line {line}: .*{re.escape(words)}"):
        read_problem(path, domain)


@settings(
    max_examples=100,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(data=st.data())
def test_a_mangled_file_is_read_or_gets_one_sentence(courier, tmp_path, data):
    files = [courier / "domain.pddl", courier / "training/two.pddl"]
    which = data.draw(st.integers(0, 1))
    words = re.findall(r"[()\n]|[^\s()]+", files[which].read_text())
    at, length = data.draw(st.integers(0, len(words))), data.draw(st.integers(0, 3))
    words[at : at + length] = data.draw(st.lists(st.sampled_from([*words, "()", "?"]), max_size=2))
    files[which] = tmp_path / "mangled.pddl"
    files[which].write_text(" ".join(words))
    try:
        assert ground(read_problem(files[1], read_domain(files[0]))).start.any()
    except PddlError as error:
        assert re.fullmatch(r".*\.pddl, line \d+: .*[.?]", str(error))
