import pytest

from sal_ros.memory.event import Event
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Goal
from sal_ros.messages.memory import Lessons, Taught

DAY = 86400
JUG = "put the oil jug on the stool"


def test_it_remembers_across_a_restart(robot):
    robot.say("your name is Robbie")
    assert [m.name for m in robot.messages if isinstance(m, Lessons)] == ["Robbie"]
    robot.say(JUG)
    assert robot.say("where was the oil jug?").startswith("The oil jug was on the workbench until")
    robot.restart(later=DAY)
    assert "Robbie" in robot.say("who are you?")
    assert robot.say("what did you do?") == "Yesterday at 10:00 I put the oil jug on the stool."
    assert robot.say("what did you do today?") == "I do not remember doing anything today."
    assert robot.say("where was the oil jug?").startswith("The oil jug was on the stool, where I")


def test_before_that_goes_back_one_place_at_a_time(robot):
    robot.say(JUG, "put the jug on the shelf", "put the jug on the tire")
    assert "was on the shelf" in robot.say("where was the jug?")
    assert "was on the stool" in robot.say("where was it before that?")
    assert "was on the workbench" in robot.say("and before that?")
    assert robot.say("and before that?").startswith("I do not know")
    assert "was on the shelf" in robot.say("where is the jug?", "where was it before that?")


def test_a_day_s_places_leave_out_where_the_day_before_ended(robot):
    robot.say(JUG)
    robot.restart(later=DAY)
    robot.say("put the jug on the shelf")
    answer = robot.say("where was the jug today?")
    assert answer == "Today the oil jug was on the workbench, then on the shelf."


def test_why_gives_the_recorded_goal_facts_and_values(robot):
    robot.say("I am Ann", "put the red block on the stool")
    step, *later = (message for message in robot.messages if isinstance(message, Step))
    robot.restart()
    answer = robot.say("why did you move the blue block?")
    assert "Ann asked me to put the red block on the stool" in answer
    assert "the blue block was on the red block" in answer
    assert f"at {step.candidates[0].value:.2f}" in answer
    placing = next(it for it in later if it.operator[1][1] == ("blue", "block"))
    assert f"{placing.confidence:.0%}" in robot.say("how sure were you?")
    assert robot.say("who told you to move the blue block?").startswith("Nobody")


def test_why_not_gives_the_reason_for_a_refusal(robot):
    assert "fixed" in robot.say("put the stool on the tire", "why not?")
    robot.say(JUG, "did you move the tire?")
    assert robot.say("why not?").startswith("Nobody asked for that")


def test_help_is_credited_to_whoever_gave_it(robot):
    robot.restart(blank=True)
    robot.say("I am Ann", "pick up the tire")
    assert "waiting for help" in robot.say("what are you doing?")
    robot.say("I am Bob", "pick up the tire")
    assert "Bob told me to pick up the tire" in robot.say("I am Carol", "who taught you that?")
    assert "not my own choice" in robot.say("how sure were you?")


def test_imagining_moves_nothing(robot):
    answer = robot.say(f"what would you do if I asked you to {JUG}?")
    assert answer == "I would pick up the oil jug, then put the oil jug on the stool."
    assert robot.place_of("oil jug") == "workbench"


def test_putting_back_reaches_decision_as_a_goal_with_a_memory(robot):
    robot.say(JUG, "put it back")
    [goal] = (message for message in robot.messages if isinstance(message, Goal))
    assert goal.memories == (("remember", "i", ("on", ("oil", "jug"), "workbench")),)
    assert robot.place_of("oil jug") == "workbench"


@pytest.mark.parametrize(
    "lines",
    [
        [f"{JUG} and then put it back"],
        [JUG, "undo that"],
        ["pick up the jug", "put it back"],
        [JUG, "put the jug on the shelf", "put everything back"],
    ],
)
def test_other_ways_to_put_back(robot, lines):
    before = robot.body.actual()
    robot.say(*lines)
    assert robot.body.actual() == before
    assert robot.say("did you pick up the jug?").startswith("Yes")


def test_do_that_again_after_a_restart(robot):
    robot.say(JUG)
    robot.restart()
    robot.say("do that again")
    assert robot.place_of("oil jug") == "stool"


def test_whoever_left_believes_the_old_place_and_is_told_on_return(robot):
    robot.say("I am Bob", "I am Ann", "goodbye", "I am Bob", JUG)
    assert "Ann thinks the oil jug is on the workbench" in robot.say("where does Ann think it is?")
    assert "You think the oil jug is on the stool" in robot.say("where do I think the jug is?")
    robot.say("I am Ann")
    assert "the oil jug went from the workbench to the stool" in robot.messages[-2].text
    assert "Ann thinks the oil jug is on the stool" in robot.say(
        "I am Bob", "where does Ann think the jug is?"
    )


def test_a_nested_view_holds_what_both_saw_together(robot):
    robot.say("I am Ann", "I am Bob", "bye", "I am Ann", JUG, "bye")
    robot.say("I am Bob", "put the jug on the shelf")
    assert "is on the stool" in robot.say("where does Ann think the jug is?")
    assert "is on the workbench" in robot.say("where does Ann think Bob thinks the jug is?")


def test_feelings_follow_events_and_wear_off(robot):
    robot.say("I am Ann", JUG, "bad robot")
    assert robot.say("how do you feel, and why?") == "I feel unhappy, because you blamed me."
    assert "poor opinion" in robot.say("what do I think of you?")
    robot.now += DAY
    assert "calm" in robot.say("how do you feel?")


def test_it_is_reminded_of_a_like_episode_until_that_fades(robot):
    robot.say("I am Ann", JUG, "put the tire on the shelf")
    robot.restart()
    robot.say(JUG)
    assert "Ann asked me to put the oil jug on the stool" in robot.say(
        "what does this remind you of?"
    )
    for _ in range(230):
        robot.now += DAY
        robot.memory.mind.experience(Event(robot.now, "heard"))
    robot.restart()
    robot.say(JUG)
    assert "nothing" in robot.say("what does this remind you of?")
    assert "3 times" in robot.say("how often did you move the jug?")


def test_wandering_passes_through_different_episodes(robot):
    robot.say(JUG, "put the tire on the shelf", "good job", "put the jug on the shelf")
    answer = robot.say("let your mind wander")
    assert answer.index("tire on the shelf") < answer.index("jug on the shelf")
    assert answer.count("the time") == 3


def test_a_thing_keeps_its_past_when_it_is_named(robot):
    robot.say("put the green thing on the stool", "the green thing is a mug")
    assert "was on the shelf" in robot.say("where was the mug?")
    robot.say("put the mug back")
    assert robot.place_of("cup") == "shelf"


def test_who_taught_names_the_teacher_of_a_standing_lesson(robot):
    robot.post(Taught(key="k", text="stash means put", speaker="Ann"))
    robot.post(Taught(key="confirmed:1", text="a sentence", speaker="Bob"))
    robot.restart()
    assert "Ann taught me that stash means put" in robot.say("who taught you that?")


def test_it_gives_the_grounds_of_its_last_answer(robot):
    robot.say(JUG, "when did you move the jug?")
    assert 'You said "when did you move the jug?"' in robot.say("what did I just ask?")
    assert "journal says that I put the oil jug on the stool" in robot.say(
        "why did you answer that?"
    )


@pytest.mark.parametrize(
    "line",
    [
        "where was the banana?",
        "why did you move the tire?",
        "when did you last drop the jug?",
        "where does Zed think the jug is?",
        "who am I?",
        "what do I think of you?",
        "what did you do last week?",
        "where was the jug yesterday?",
        "put the tire back",
    ],
)
def test_what_it_does_not_know_it_says_that_it_does_not(robot, line):
    robot.say(JUG)
    assert robot.say(line).startswith(("I do not know", "I do not remember"))
    assert not any(isinstance(message, Goal) for message in robot.messages)
