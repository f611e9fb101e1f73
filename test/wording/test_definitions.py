import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.language import LanguageError, readings
from sal_ros.wording import Phrasebook, WordingError, asks_for_list, defined, to_forget

STOW = "Stow the jug means put the jug on the stool."


@pytest.mark.parametrize(
    ("definition", "line", "expected"),
    [
        ("stash means put", "Stash the jug in the bin", "put the jug in the bin"),
        ("stash means put", "pick up the stash box", "pick up the stash box"),
        (STOW, "stow the tire", "put the tire on the stool"),
        (STOW, "Could you stow it, please?", "could you put it on the stool, please?"),
        (STOW, "don't stow the tire", "do not put the tire on the stool"),
        (STOW, "stow the jug and the tire", "put the jug and the tire on the stool"),
        (STOW, "stow it and stow a box", "put it on the stool and put a box on the stool"),
        (STOW, "stow it then grab a box", "put it on the stool then grab a box"),
        ("stow jug means put the oil jug on the stool", "stow a box", "put a box on the stool"),
        ("to nab something means to pick it up", "nab the jug", "pick the jug up"),
        ("bin means put in the bin", "bin the jug", "put the jug in the bin"),
        ("cap x with y means put y on x", "cap the jug with a box", "put a box on the jug"),
        ("put it away means put it in the bin", "put the jug away", "put the jug in the bin"),
        ("tidy up means put the jug in the bin", "tidy up now", "put the jug in the bin now"),
        ("tidy up means put the jug in the bin", "tidy up the stool", "tidy up the stool"),
        ("by \u201cthe lube\u201d I mean the oil jug", "grab the lube", "grab the oil jug"),
        ("when I say home, I mean on the stool", "put it home", "put it on the stool"),
    ],
)
def test_a_definition_generalises(book, teach, definition, line, expected):
    teach(definition)
    assert book.rewrite(line).text == expected


def test_a_word_is_refused_until_it_is_taught_and_again_once_forgotten(book, teach):
    assert book.rewrite("Park the tire").text == "Park the tire"
    with pytest.raises(LanguageError):
        readings("Park the tire")
    lesson = teach("park the jug means put the jug on the stool")
    assert readings(book.rewrite("Park the tire").text) == (("place", ("on", "tire", "stool")),)
    assert book.forget("tire") == ()
    assert book.forget("park") == (lesson,)
    assert book.lessons == book.rewrite("Park the tire").chain == ()


def test_lessons_build_on_each_other_and_the_chain_names_them(book, teach):
    stow, park = teach(STOW, "Ann"), teach("park means stow", "Bo")
    assert [step.rule for step in book.rewrite("park the tire").chain] == [park, stow]
    assert [(lesson.text, lesson.teacher) for lesson in book.lessons] == [
        ('"stow X" means "put X on the stool"', "Ann"),
        ('"park" means "stow"', "Bo"),
    ]


def test_a_new_definition_replaces_the_old(book, teach):
    teach(STOW)
    teach("stow the box means put the box in the bin")
    assert book.rewrite("stow the tire").text == "put the tire in the bin"
    assert len(book.lessons) == 1


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ("stop means pick up the jug", "stop"),
        ("halt means pick up the jug", "stop"),
        ("desist means stop", "stop"),
        ("never means please", "negation"),
        ("nah means not", "negation"),
        ("except means and", "negation"),
        ("unless means and", "condition"),
        ("is it there means pick it up", "question"),
        ("please means pick up the jug", "in passing"),
        ("jug means oil jug", "loop"),
        ("put means pick up", "keep the meaning"),
        ("help means pick up the jug", "keep the meaning"),
        ("blip the jug means juggle the jug", "do not understand"),
        ("blip " * 13 + "means put", "up to 12 words"),
    ],
)
def test_an_unsafe_rule_is_refused_with_the_reason(book, teach, definition, reason):
    with pytest.raises(WordingError, match=reason):
        teach(definition)
    assert not book.lessons
    assert not book.changes()


def test_a_loop_through_several_rules_is_refused(teach):
    teach("foo means bar")
    teach("bar means baz")
    with pytest.raises(WordingError, match="loop"):
        teach("baz means foo")


def test_a_stop_is_never_rewritten(book, teach):
    teach("stash means put")
    assert not book.rewrite("stash the jug, no, stop").chain


def test_no_rule_may_alter_a_confirmed_sentence_until_its_lesson_is_forgotten(book, teach):
    teach(STOW)
    book.confirm("Please grab the tire", ("holding", "i", "tire"))
    book.confirm("stow the box", ("on", "box", "stool"))
    for definition in ("grab means drop", "tire means jug", "stow it means put it in the bin"):
        with pytest.raises(WordingError, match="confirmed"):
            teach(definition)
    teach("grab means pick up")
    book.forget("stow")
    assert teach("stow it means put it in the bin") in book.lessons


WORDS = "stow put grab the jug it on and then not never stop , . ? please x up do no"
lines = st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join)


@given(st.lists(st.tuples(lines, lines), max_size=6), lines)
def test_whatever_is_taught_negations_and_confirmed_sentences_stand(definitions, line):
    book = Phrasebook(readings)
    book.confirm("grab the jug", ("holding", "i", "jug"))
    for phrase, meaning in [("stow", "put it on the stool"), *definitions]:
        book.propose(phrase, meaning)
        try:
            book.define(phrase, meaning)
        except WordingError:
            continue
    assert readings(book.rewrite("grab the jug").text) == (("pick", "jug"),)
    for step in book.rewrite(line).chain:
        assert {"not", "never", "no"} & set(line.split()) <= set(step.result)


def test_the_lines_that_define_list_and_forget():
    assert defined("OK, 'stash' is another word for put!") == ("stash", "put")
    assert defined("what does stow mean?") is None
    assert defined("put the jug on the stool") is None
    assert asks_for_list("What have I taught you?")
    assert not asks_for_list("what have you done?")
    assert to_forget("Please forget what stow means.") == to_forget("forget stow") == "stow"
    assert defined("forget that stash means put") is None
