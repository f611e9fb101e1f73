import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sal_ros.messages.dialogue import Goal, Heard, Turn


def test_a_command_is_a_goal_and_one_brief_turn(robot):
    robot.say("put the oil jug on the stool")
    [turn] = robot.sent(Turn)
    assert turn.said == ("The oil jug is on the stool.",)
    assert robot.operators == ["(pick (oil jug))", "(place (on (oil jug) stool))"]
    assert ("on", ("oil", "jug"), "stool") in turn.believed
    assert [type(message) for message in robot.recent[:2]] == [Heard, Goal]


@pytest.mark.parametrize(
    ("lines", "wants"),
    [
        (["take the tire and set it on the workbench"], ["(on tire workbench)"]),
        (
            ["move the tire to the bin, then grab the jug"],
            ["(in tire bin)", "(holding i (oil jug))"],
        ),
        (["put the blocks in the bin"], ["(and (in (red block) bin) (in (blue block) bin))"]),
        (["put a block on the workbench"], ["(on (blue block) workbench)"]),
        (["put a block on another block"], ["(on (blue block) (red block))"]),
        (["put the block on the stool in the bin"], ["(in (blue block) bin)"]),
        (["put the jug on the stool next to the tire"], ["(beside (oil jug) tire)"]),
        (["pick up the green thing on the stool"], ["(holding i (green thing))"]),
        (["pick up the tire", "put it down"], ["(on tire stool)"]),
        (["pick up the red block", "put the block in the bin"], ["(in (red block) bin)"]),
        (["where is the tire?", "pick it up"], ["(holding i tire)"]),
        (["put the tire in the bin", "put the jug there too"], ["(in (oil jug) bin)"]),
        (["put the tire in the bin, sorry, the workbench"], ["(on tire workbench)"]),
        (["put the tire in the bin", "no, on the workbench"], ["(on tire workbench)"]),
        (["put the jug on the red block", "no, the blue one"], ["(on (oil jug) (blue block))"]),
        (
            ["pick up the red block", "no, the other one"],
            ["(on (red block) workbench)", "(holding i (blue block))"],
        ),
    ],
)
def test_the_scene_and_the_talk_so_far_decide_what_is_meant(robot, lines, wants):
    for line in lines:
        robot.say(line)
    assert robot.wants == wants


@pytest.mark.parametrize(
    ("line", "question", "answer", "want"),
    [
        ("grab the block", "the red block or the blue block?", "blue", "(holding i (blue block))"),
        ("grab the block", "Which", "the first", "(holding i (red block))"),
        ("grab the block", "Which", "the one on the stool", "(holding i (blue block))"),
        ("move the tire", "Where shall I put the tire?", "in the bin", "(in tire bin)"),
        ("put the tire in the jug", "Shall I", "yes please", "(on tire (oil jug))"),
        ("take the jug on the stool", "Shall I", "yes", "(on (oil jug) stool)"),
        ("put the tire on the stool and the jug in the bin", "(2)?", "1", None),
    ],
)
def test_in_doubt_it_asks_first(robot, line, question, answer, want):
    assert question in robot.say(line)
    assert robot.sent(Turn)
    assert not robot.wants
    robot.say(answer)
    assert robot.wants == [want or "(and (on tire stool) (in (oil jug) bin))"]


@pytest.mark.parametrize("reply", ["no", "never mind", "what do you see?"])
def test_a_question_lapses(robot, reply):
    robot.say("put the tire in the jug")
    robot.say(reply)
    robot.say("yes")
    assert not any(isinstance(message, Goal) for message in robot.log)


@pytest.mark.parametrize(
    ("line", "trouble"),
    [
        ("put the banana on the stool", "banana"),
        ("put the jug on the shelf", "shelf"),
        ("pick up the jug on the stool", "jug on the stool"),
        ("put the jug on the stool and then pick up the mug", "mug"),
        ("colourless ideas sleep", "colourless"),
        ("", "empty"),
        ("pick up the jug " * 200, "2,000"),
        ("pick up the stool", "fixed"),
        ("pick it up", '"it"'),
        ("put it down", "not holding"),
        ("put the jug on the jug", "itself"),
        ("put the jug under the tire", "under"),
        ("put the blocks on the tire", "Only one"),
        ("pick up everything", "two"),
        ("put the jug on the stool, not yet", "not"),
        ("no putting the jug on the stool", "never"),
        ("if it rains, actually, pick up the jug", "condition"),
        ("no, the tire", "no command"),
    ],
)
def test_bad_input_gets_one_sentence_and_no_goal(robot, line, trouble):
    robot.say(line)
    [turn] = robot.sent(Turn)
    [sentence] = turn.said
    assert trouble in sentence
    assert ". " not in sentence
    assert not robot.wants


@pytest.mark.parametrize("aside", ["where is the jug?", "pick up the banana"])
def test_a_correction_does_not_reach_back_past_other_talk(robot, aside):
    for line in ("put the jug in the bin", aside, "no, the tire"):
        robot.say(line)
    assert not robot.wants


def test_mid_task_a_command_is_queued(robot):
    robot.decision.paused = True
    robot.say("put the jug on the stool")
    assert "queued" in robot.say("put the tire in the bin")
    assert not robot.sent(Turn)
    robot.decision.paused = False
    robot.post([])
    assert [turn.said[-1] for turn in robot.sent(Turn)] == [
        "The oil jug is on the stool.",
        "The tire is in the bin.",
    ]


@pytest.mark.parametrize("line", ["put the tire in the bin instead", "no, the tire"])
def test_or_it_replaces_the_task(robot, line):
    robot.decision.paused = True
    robot.say("put the jug in the bin and then pick up the red block")
    robot.say("no, put the jug in the bin")
    assert robot.say(line) == "I will put the tire in the bin instead."
    robot.decision.paused = False
    robot.post([])
    assert robot.operators == ["(pick tire)", "(place (in tire bin))"]


def test_a_queued_command_may_count_on_the_pick_before_it(robot):
    robot.decision.paused = True
    robot.say("pick up the tire")
    robot.say("then put it down")
    robot.decision.paused = False
    robot.post([])
    assert robot.wants == ["(on tire stool)"]


def test_a_declined_clause_cancels_those_after_it(robot):
    robot.say("put the jug on the tire")
    said = robot.say("put the tire in the bin, then pick up the red block")
    assert said.startswith("I cannot put the tire in the bin: the oil jug is on the tire.")
    assert said.endswith("So I will not pick up the red block.")
    assert robot.wants == ["(in tire bin)"]


BITS = (
    "put/pick up/take/drop/the jug/the block/it/them/everything/a block/other/the red one/on/in/to/"
    "next to/of/the stool/the bin/the left/and/,/no/not/instead/is/where is/what is/down/there/"
    "except/yes/stop/the/that is/you/call/?/between/both/each other/else/with/your hand"
)
lines = st.lists(st.sampled_from(BITS.split("/")), max_size=7).map(" ".join)


@settings(max_examples=100)
@given(st.lists(lines | lines.map("put the {}".format) | lines.map("no, {}".format), max_size=6))
def test_every_line_gets_an_answer_and_one_turn(make_robot, said):
    robot = make_robot()
    for line in ["put the jug on the red block", *said]:
        assert robot.say(line)
        assert [turn.heard for turn in robot.sent(Turn)] == [line]
