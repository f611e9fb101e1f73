from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sal_ros.innerese import read, write
from sal_ros.innerese.spelling import is_slip
from sal_ros.language import english, lexicon, reader
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.meaning import meaning
from sal_ros.language.stopping import stop_request
from sal_ros.language.writer import say
from sal_ros.reply import RefusedError

JUG_ON_STOOL = "(place (on jug stool))"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pick up the oil jug", "(pick (oil jug))"),
        ("put the oil jug on the stool", "(place (on (oil jug) stool))"),
        ("drop the red block in the bin", "(place (in (red block) bin))"),
        ("grab the cup that is on the shelf", "(pick (that cup (on shelf)))"),
        ("take the tire and set it on the stool", "(then (pick tire) (place (on tire stool)))"),
        ("pick oil jug", "(pick (oil jug))"),
        ("place a on b", "(place (on a b))"),
        ("pick it up", "(pick it)"),
        ("Pick a jug up off of the shelf there.", "(pick (that jug (from shelf)))"),
        ("put the jug down", "(place (on jug somewhere))"),
        ("put all the blocks into the bin", "(place (in (all blocks) bin))"),
        ("carry a slice of the pie to the table", "(place (to (slice of pie) table))"),
        ("put the cup on the far end of the sofa", "(place (on cup (that sofa (part (far end)))))"),
        ("get the cup left of the pot", "(pick (that cup (left-of pot)))"),
        ("get the cup between the pot and the pan", "(pick (that cup (between pot pan)))"),
        ("put the cup and the pot next to each other", "(place (beside cup pot))"),
        ("put a on b and c in d", "(then (place (on a b)) (place (in c d)))"),
        ("put the cup and the pot on b", "(then (place (on cup b)) (place (on pot b)))"),
        ("pick up the jug put it on the stool", f"(then (pick jug) {JUG_ON_STOOL})"),
        ("get the red and blue box", "(pick (red blue box))"),
        ("get the red and the blue box", "(then (pick (red box)) (pick (blue box)))"),
        ("where's the tire?", "(where tire)"),
        ("the green thing is the grease can", "(call (green thing) (grease can))"),
        ("stop!", "stop"),
    ],
)
def test_english_becomes_innerese(text, expected):
    assert write(meaning(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Hey robot, um, could you please put the jug on the stool for me? Thanks!",
        "PUT THE JUG ON THE STOOL!!!",
        "I\u2019d like you to put \u201cthe jug\u201d on top of the stool.",
        "would you mind putting the jug on the stool",
        "if you can, set the jug down on the stool",
        "put the jug back on the stool if you don't mind",
        "plcae teh jug on the stool",
        "on the stool, put the jug",
        "the jug should go on the stool",
        "put\tthe  júg on the stool\r",
    ],
)
def test_wording_does_not_change_the_meaning(text):
    assert write(meaning(text)) == JUG_ON_STOOL


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("", "empty"),
        ("?!", "no words"),
        ("x" * 2001, "2,000"),
        ("park the tire", '"park"'),
        ("don\u2019t put the jug on the stool", "not to do"),
        ("put the jug on the stool without moving the tire", "not to do"),
        ("did you put the jug on the stool", "question"),
        ("put the jug on the stool?", "question"),
        ("put the jug on the stool!?", "question"),
        ("the jug goes on the stool?", "question"),
        ("if you can pick up the jug, put it on the stool", "condition"),
        ("put the jug on the stool when it rains", "condition"),
        ("put the jug on the stool or the bench", '"or"'),
        ("open the box and put the jug in it", '"open"'),
        ("leave the jug there", "not to do"),
        ("move the jug", "where"),
        ("take the box on the table on the couch", "could mean"),
        ("pick up the jug with both of those hands", "one hand"),
        ("put a" + " on b" * 9, "too many parts"),
        ("pick up a. " * 21, "20 commands"),
    ],
)
def test_a_refusal_names_the_trouble(text, trouble):
    with pytest.raises(RefusedError) as refusal:
        meaning(text)
    assert trouble in say(refusal.value.reply)


def test_every_attachment_is_kept():
    [part] = reader.read("put the block on the box on the stool")
    assert [write(reading.parts[0]) for reading in part.of_kind("order")] == [
        "(on block (that box (on stool)))",
        "(on (that block (on box)) stool)",
    ]


def test_a_name_in_the_scene_may_hold_function_words():
    name = ("salt", "and", "pepper")
    assert meaning("pick up the salt and pepper", Lexicon((name,))) == ("pick", name)


@pytest.mark.parametrize(
    "text",
    ["STOP", "stoooop", "stpo", "no no no", "wait!", "please hold on", "oh dear, stop that now"],
)
def test_stops(text):
    assert stop_request(text) is not None


@pytest.mark.parametrize(
    "text", ["why did you stop?", "don't stop", "pick up the stop sign", "hold on to the jug"]
)
def test_not_stops(text):
    assert stop_request(text, [("stop", "sign")]) is None


def test_a_slip_is_not_another_word():
    assert all(is_slip(typed, "stool") for typed in ("stol", "sotol", "stoool", "stoil"))
    others = [("mug", "jug"), ("clock", "block"), ("black", "block"), ("tile", "tire")]
    assert not any(is_slip(typed, meant) for typed, meant in others)


words = st.text("bcdfgklmz", min_size=4, max_size=6)
names = words | st.tuples(words, words)
steps = st.tuples(st.just("pick"), names) | st.tuples(
    st.just("place"),
    st.tuples(st.sampled_from(["on", "in", "beside", "left-of", "behind"]), names, names),
)
operators = steps | st.tuples(st.just("then"), steps, steps)


@given(operators)
def test_what_the_robot_says_it_can_read(operator):
    assert meaning(english.imperative(operator)) == operator


@given(operators, st.sampled_from(["don't {}", "never {}", "if it rains, {}", "why {}?", "{}?"]))
def test_a_mention_is_not_a_command(operator, frame):
    with pytest.raises(RefusedError):
        meaning(frame.format(english.imperative(operator)))


TABLES = (lexicon.VERBS, lexicon.PREPOSITIONS, lexicon.DETERMINERS, *lexicon.OTHER_CLASSES.values())
PHRASES = sorted({" ".join(phrase) for table in TABLES for phrase in table})


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from([*PHRASES, *["jug", "left"] * 40])).map(" ".join))
def test_any_text_is_read_or_refused(text):
    for line in (text, f"put {text}"):
        with suppress(RefusedError):
            assert read(write(meaning(line))) == meaning(line)
