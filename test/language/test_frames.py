import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.innerese import read, write
from sal_ros.language import reader
from sal_ros.language.intents import MOVING
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.notation import Grammar, frames
from sal_ros.language.open_classes import OpenClasses
from sal_ros.language.parsing import Parse

NAMES = [("oil", "jug"), "tire", "stool", ("blue", "block"), ("first", "aid", "kit")]

MEANINGS = {
    "Why'd you move the blue block?": "(why move (thing (blue block)))",
    "could you tell me why you picked it up": "(why pick (thing it))",
    "why did you put it on the stool": "(why place (thing it) (to (thing stool)))",
    "why haven't you moved the jug yet": "(why-not move (thing jug))",
    "Yesterday morning, what did you do?": "(recap (time (yesterday morning)))",
    "when's the last time you moved it": "(when move (thing it) (time last))",
    "where was the first aid kit": "(where-was (thing (first aid kit)))",
    "whre was the jug before that": "(where-was (thing jug) (time before-that))",
    "Robbie, what are you holding?": "(holding)",
    "How do you feel, and why?": "(and (feeling) (why))",
    "where does Ann think Bob thinks it is": "(thinks (person (ann)) (person (bob)) (thing it))",
    "on whose behalf did you move the tire": "(who-told move (thing tire))",
    "Hi Robbie, I'm Mary Jane": "(i-am (mary jane))",
    "the tire: its usual spot?": "(usual (thing tire))",
    "who was it that taught you that": "(who-taught)",
    "how come the jug isn't on the stool": "(why-not (to (thing stool)) (thing jug))",
    "can't you reach the tire?": "(reach (thing tire))",
    "i am ann": "(i-am (ann))",
    "we'll call you Gus, ok?": "(christen (gus))",
    "good work Robbie": "(praise)",
    "could you put the jug back?": "(back (thing jug))",
}


def parts(line):
    return reader.read(line, Lexicon(tuple(NAMES)))


def recognise(line):
    """What its last part asks of memory, if anything."""
    reading = parts(line)[-1].readings[0]
    if reading.kind in ("recall", "social"):
        return reading.parts[0]
    return reading.meaning if reading.kind == "back" else None


@pytest.mark.parametrize("line", MEANINGS)
def test_wordings(line):
    assert write(recognise(line)) == MEANINGS[line]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "put the jug back on the stool",
        "can you pick up the tire?",
        "where is the tire?",
        "what do you see?",
        "I am tired",
        "I'm confused",
        "I am not Ann",
        "I am Ann's friend",
        "this is a cup",
        "forget stow",
        "don't forget me",
        "why is the sky blue?",
        "why " * 600,
    ],
)
def test_other_lines_are_left_to_others(line):
    assert recognise(line) is None


@pytest.mark.parametrize(
    "line",
    [
        "don't put the jug back",
        "put the jug back?",
        "put the jug back tomorrow",
        "never do that again",
        "When I leave, put the jug back",
        "if you hear the bell, then put it back",
        "why did you pick up the jug and put it on the stool",
        "what would you do, put the jug back?",
        "did you pick up the tire and put it back",
    ],
)
def test_no_part_of_a_question_condition_or_negation_is_an_order(line):
    found = parts(line)
    assert any(part.kind == "unread" for part in found) or not any(
        part.kind in MOVING for part in found
    )


@pytest.mark.parametrize(
    "pieces",
    [
        ("Hi, I'm Ann.", " ", "Put the jug on the stool."),
        ("well done", ", ", "now pick up the tire"),
        ("put the jug on the stool", " and then ", "put it back"),
        ("pick up the tire.", " ", "What are you holding?"),
        ("I am Bob", " and ", "your name is Robbie"),
    ],
)
def test_a_line_of_several_things_is_cut(pieces):
    assert tuple(part.text for part in parts("".join(pieces))) == pieces[::2]


@given(
    st.lists(st.sampled_from([*sorted(frames().vocabulary), *",.?"]), max_size=12).map(" ".join)
    | st.text()
)
def test_any_text_has_a_reading_and_each_question_is_well_formed_innerese(text):
    for part in parts(text):
        assert part.readings
        for question in (reading.parts[0] for reading in part.of_kind("recall", "social")):
            assert read(write(question)) == question


def test_every_rule_that_is_used_is_defined_and_every_one_defined_is_used():
    def used(choice):
        for item in (item for sequence in choice for item in sequence):
            yield from (
                [item] if isinstance(item, str) else used(item) if isinstance(item, tuple) else []
            )

    rules = frames().rules
    referred = {name for rule in rules.values() for name in used(rule.choice)}
    classes = {name for name in referred if name.isupper()}
    assert referred - classes | {
        "utterance",
        "way.pushed",
        "handle.forbidden",
        "remark",
        "condition",
        "look-for.loose",
        "gist.any",
        "time.period",
    } == set(rules)
    assert all(hasattr(OpenClasses, "_" + name.lower().replace("-", "_")) for name in classes)


def test_no_two_rules_have_one_name():
    folder = Path(reader.__file__).with_name("frames")
    text = "\n".join(file.read_text() for file in folder.iterdir())
    names = re.findall(r"^([\w.-]+)(?::| =)", text, re.MULTILINE)
    assert len(names) == len(set(names))


def test_the_notation():
    small = Grammar(
        "line: [please] <verb> (it | that one)\n    <go.fast>\nverb = go/run\ngo.fast: zoom"
    )

    def readings(*words):
        return Parse(small, words, None).whole("line", [0], [len(words)])

    assert readings("run", "that", "one") == [("line",)]
    assert readings("zoom") == [(("line", "go"),)]
    assert not readings("please", "zoom")
