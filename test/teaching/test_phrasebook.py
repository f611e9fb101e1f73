from types import SimpleNamespace

import pytest

from sal_ros.language.meaning import meaning
from sal_ros.language.writer import say


@pytest.mark.parametrize(
    ("unknown", "rephrasing", "text"),
    [
        ("park the tire", "put the tire on the stool", '"park X" means "put X on the stool"'),
        ("Please heave the jug in the bin", "put the jug in the bin", '"heave" means "put"'),
        ("grab the lube", "pick up the oil jug", '"lube" means "oil jug"'),
    ],
)
def test_a_rephrasing_is_proposed_once_and_kept_only_on_request(book, unknown, rephrasing, text):
    lesson = book.propose(unknown, rephrasing, "Ann")
    assert (lesson.text, lesson.teacher, lesson.source) == (text, "Ann", "rephrasing")
    assert book.propose(unknown, rephrasing) is None
    assert not book.lessons
    book.keep(lesson)
    assert meaning(book.reword(unknown)) == meaning(rephrasing)


@pytest.mark.parametrize(
    "unknown",
    ["park the tire", "blah", "", "don't move the jug", "is the jug there", "lift the jug later"],
)
def test_nothing_is_proposed_for_a_change_of_mind_or_an_unsafe_rule(book, unknown):
    assert book.propose(unknown, "pick up the jug") is None


def test_two_wordings_that_led_to_the_same_kind_of_result_teach_a_rule(book):
    assert book.confirm("park the tire", ("on", "tire", "stool"), understood=False) is None
    assert book.confirm("park the tire", ("on", "tire", "stool"), understood=False) is None
    lesson = book.confirm("park the jug", ("on", ("oil", "jug"), "stool"), understood=False)
    assert (lesson.source, lesson.examples) == ("experience", 2)
    book.keep(lesson)
    assert book.reword("park a box") == "put a box on the stool"


@pytest.mark.parametrize("declined", [False, True])
def test_experience_brings_up_a_rule_that_was_ignored_but_not_one_that_was_declined(book, declined):
    proposal = book.propose("park the tire", "put the tire on the stool")
    if declined:
        book.decline(proposal)
    book.confirm("park the tire", ("on", "tire", "stool"), understood=False)
    lesson = book.confirm("park the jug", ("on", "jug", "stool"), understood=False)
    assert (lesson is None) == declined


def test_a_counterexample_holds_back_a_rule_from_experience(book):
    for thing, place in (("box", "workbench"), ("tire", "stool"), ("jug", "stool")):
        assert book.confirm(f"park the {thing}", ("on", thing, place), understood=False) is None


def test_lessons_and_confirmed_sentences_survive_a_restart(book, make_book):
    book.teach("stow the jug means put the jug on the stool", "Ann")
    book.confirm("grab the tire", ("holding", "i", "tire"), "Bo")
    journal = [
        SimpleNamespace(key=key, body=item.body, teacher=item.teacher)
        for key, item in book.changes().items()
    ]
    assert "Ann" not in journal[0].body
    again = make_book()
    assert again.restore([*journal, SimpleNamespace(key="task:tidy", body="", teacher="")]) == []
    assert again.lessons == book.lessons
    assert again.reword("stow it") == "put it on the stool"
    assert "confirmed" in again.refusal("grab means drop")
    again.forget("stow")
    assert again.changes() == {"wording:stow X": None}


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('{"version": 2}', "newer"),
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"version": 1, "phrase": ["a"], "meaning": ["X"], "scope": "verb"}', "damaged"),
    ],
)
def test_an_unreadable_lesson_is_reported_once_and_never_overwritten(book, body, complaint):
    records = [SimpleNamespace(key="wording:stash", body=body, teacher="")]
    [report] = map(say, book.restore(records))
    assert complaint in report
    assert "wording:stash" in report
    assert book.restore(records) == []
    assert complaint in book.refusal("stash means put")
