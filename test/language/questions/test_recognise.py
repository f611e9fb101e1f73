import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.innerese import read, write
from sal_ros.language.questions import parts, recognise
from sal_ros.language.questions.notation import Chart, Grammar
from sal_ros.language.questions.open_classes import OpenClasses
from sal_ros.language.questions.recognition import classify, grammar

NAMES = [("oil", "jug"), "tire", "stool", ("blue", "block"), ("first", "aid", "kit")]

MEANINGS = {
    "Why'd you move the blue block?": "(why move (thing (the blue block)))",
    "could you tell me why you picked it up": "(why pick (thing it))",
    "why did you put it on the stool": "(why place (thing it) (to (thing (the stool))))",
    "why haven't you moved the jug yet": "(why-not move (thing (the jug)))",
    "Yesterday morning, what did you do?": "(recap (time (yesterday morning)))",
    "when's the last time you moved it": "(when move (thing it) (time last))",
    "where was the first aid kit": "(where-was (thing (the first aid kit)))",
    "whre was the jug before that": "(where-was (thing (the jug)) (time before-that))",
    "Robbie, what are you holding?": "(holding)",
    "How do you feel, and why?": "(and (feeling) (why))",
    "where does Ann think Bob thinks it is": "(thinks (person (ann)) (person (bob)) (thing it))",
    "if I asked you to pick it up, what would you do?": "(imagine (order (pick it up)))",
    "on whose behalf did you move the tire": "(who-told move (thing (tire)))",
    "Hi Robbie, I'm Mary Jane": "(i-am (mary jane))",
    "the tire: its usual spot?": "(usual (thing (tire)))",
    "who was it that taught you that": "(who-taught)",
    "how come the jug isn't on the stool": "(why-not (to (thing (stool))) (thing (jug)))",
    "can't you reach the tire?": "(reach (thing (the tire)))",
    "i am ann": "(i-am (ann))",
    "we'll call you Gus, ok?": "(christen (gus))",
    "good work Robbie": "(praise)",
    "could you put the jug back?": "(back (thing (the jug)))",
}


@pytest.mark.parametrize("line", MEANINGS)
def test_wordings(line):
    assert write(recognise(line, NAMES)) == MEANINGS[line]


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
    assert recognise(line, NAMES) is None


@pytest.mark.parametrize(
    "line",
    [
        "don't put the jug back",
        "put the jug back?",
        "put the jug back tomorrow",
        "never do that again",
        "When I leave, put the jug back",
        "if you see the tire, then put it back",
        "why did you pick up the jug and put it on the stool",
        "what would you do, put the jug back?",
        "did you pick up the tire and put it back",
        "put the jug bakc",
    ],
)
def test_no_part_of_a_question_condition_or_negation_is_an_order(line):
    assert parts(line, NAMES) == (line,)
    assert (classify(line, NAMES) or [""])[0] != "request"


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
    assert parts("".join(pieces), NAMES) == pieces[::2]


@pytest.mark.parametrize("line", ["hello, pick up the tire", "pick up the tire, thanks"])
def test_a_courtesy_stays_with_its_command(line):
    assert parts(line, NAMES) == (line,)


@given(
    st.lists(st.sampled_from([*sorted(grammar().vocabulary), *",.?"]), max_size=12).map(" ".join)
    | st.text()
)
def test_any_text_gives_well_formed_innerese_or_none(text):
    for part in parts(text, NAMES):
        meaning = recognise(part, NAMES)
        assert meaning is None or read(write(meaning)) == meaning


def test_every_rule_that_is_used_is_defined_and_every_one_defined_is_used():
    def used(choice):
        for item in (item for sequence in choice for item in sequence):
            yield from (
                [item] if isinstance(item, str) else used(item) if isinstance(item, tuple) else []
            )

    rules = grammar().rules
    classes = OpenClasses(frozenset(), frozenset()).by_name()
    starts = {
        "question",
        "statement",
        "request",
        "polite-request",
        "gist.any",
        "time",
        "time.period",
    }
    assert {name for rule in rules.values() for name in used(rule.choice)} | starts == {
        *rules,
        *classes,
    }


def test_the_notation():
    small = Grammar(
        "line: [please] <verb> (it | that one)\n    <go.fast>\nverb = go/run\ngo.fast: zoom"
    )
    assert Chart(small, ("run", "that", "one"), {}).parses("line") == {3: ("line",)}
    assert Chart(small, ("zoom",), {}).parses("line") == {1: (("line", "go"),)}
    assert not Chart(small, ("please", "zoom"), {}).parses("line")
