from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.language.meaning import meaning
from sal_ros.language.reader import read
from sal_ros.language.words import spoken, words_of
from sal_ros.reply import RefusedError

STOW = "Stow the jug means put the jug on the stool."


@pytest.mark.parametrize(
    ("definition", "line", "expected"),
    [
        ("stash means put", "Stash the jug in the bin", "put the jug in the bin"),
        ("stash means put", "pick up the stash box", "pick up the stash box"),
        (STOW, "stow the tire", "put the tire on the stool"),
        (STOW, "Could you stow it, please?", "could you put it on the stool, please?"),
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
def test_a_definition_generalises(book, definition, line, expected):
    book.teach(definition)
    assert book.reword(line) == expected


def test_a_word_is_refused_until_it_is_taught_and_again_once_forgotten(book):
    assert book.reword("Park the tire") == "park the tire"
    lesson = book.teach("park the jug means put the jug on the stool")
    assert meaning(book.reword("Park the tire")) == ("place", ("on", "tire", "stool"))
    assert book.forget("tire") == ()
    assert book.forget("park") == (lesson,)
    assert book.lessons == ()
    assert book.reword("Park the tire") == "park the tire"


def test_lessons_build_on_each_other_and_the_chain_names_them(book):
    stow, park = book.teach(STOW, "Ann"), book.teach("park means stow", "Bo")
    assert book.used_in(words_of("park the tire")) == [park, stow]
    assert [(lesson.text, lesson.teacher) for lesson in book.lessons] == [
        ('"stow X" means "put X on the stool"', "Ann"),
        ('"park" means "stow"', "Bo"),
    ]


def test_a_new_definition_replaces_the_old(book):
    book.teach(STOW)
    book.teach("stow the box means put the box in the bin")
    assert book.reword("stow the tire") == "put the tire in the bin"
    assert len(book.lessons) == 1


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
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
def test_an_unsafe_rule_is_refused_with_the_reason(book, definition, reason):
    assert reason in book.refusal(definition)
    assert not book.lessons
    assert not book.changes()


def test_a_loop_through_several_rules_is_refused(book):
    book.teach("foo means qux")
    book.teach("qux means baz")
    assert "loop" in book.refusal("baz means foo")


@pytest.mark.parametrize("sides", [("halt", "pick up the jug"), ("desist", "stop")])
def test_a_stop_is_never_reworded(book, sides):
    with pytest.raises(RefusedError, match="rewords-stop"):
        book.define(*map(words_of, sides))


def test_no_rule_may_alter_a_confirmed_sentence_until_its_lesson_is_forgotten(book):
    book.teach(STOW)
    book.confirm("Please grab the tire", ("holding", "i", "tire"))
    book.confirm("stow the box", ("on", "box", "stool"))
    for definition in ("grab means drop", "tire means jug", "stow it means put it in the bin"):
        assert "confirmed" in book.refusal(definition)
    book.teach("grab means pick up")
    book.forget("stow")
    assert book.teach("stow it means put it in the bin") in book.lessons


WORDS = "stow put grab the jug it on and then not never stop , . ? please x up do no"
lines = st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join)


@given(st.lists(st.tuples(lines, lines), max_size=6), lines)
def test_whatever_is_taught_negations_and_confirmed_sentences_stand(make_book, definitions, line):
    book = make_book()
    book.confirm("grab the jug", ("holding", "i", "jug"))
    for sides in [("stow", "put it on the stool"), *definitions]:
        book.propose(*sides)
        with suppress(RefusedError):
            book.define(*map(words_of, sides))
    assert meaning(book.reword("grab the jug")) == ("pick", "jug")
    assert {"not", "never", "no"} & set(line.split()) <= set(words_of(book.reword(line)))


@pytest.mark.parametrize(
    ("line", "kind", "phrases"),
    [
        ("OK, 'stash' is another word for put!", "define", ["stash", "put"]),
        ("alright, stash means put", "define", ["stash", "put"]),
        ("what does stow mean?", "meaning", ["stow"]),
        ("What have I taught you?", "lessons", []),
        ("Please forget what stow means.", "forget", ["stow"]),
        ("forget that stash means put", "forget", ["stash"]),
    ],
)
def test_the_lines_that_define_list_and_forget(line, kind, phrases):
    [part] = read(line)
    assert (part.kind, list(map(spoken, part.readings[0].parts))) == (kind, phrases)
