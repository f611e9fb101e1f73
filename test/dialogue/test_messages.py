"""How dialogue keeps its turns when the other nodes' messages come late, early or never."""

import pytest

from sal_ros.dialogue import Dialogue
from sal_ros.innerese import read
from sal_ros.messages.decision import Problem, Result
from sal_ros.messages.dialogue import Goal, Heard, Help, Listening, Question, Said, Stop, Turn
from sal_ros.messages.executor import Grip, Outcome
from sal_ros.messages.guard import Halted
from sal_ros.messages.memory import Answer, Notice, Taught
from sal_ros.messages.perception import Percept
from sal_ros.world.things import Thing

THINGS = (
    Thing(id="1", name="bench", fixed=True),
    Thing(id="2", name="stool", fixed=True),
    Thing(id="3", name="jug"),
)
WANT, PICK = read("(on jug stool)"), read("(pick jug)")
BEFORE = Percept(facts=("(on jug bench)", "(on nothing stool)"), things=THINGS)
AFTER = Percept(facts=(WANT,), things=THINGS)


def kinds(messages):
    return [type(message) for message in messages]


def one(kind, messages):
    [message] = [message for message in messages if isinstance(message, kind)]
    return message


@pytest.fixture
def dialogue():
    dialogue = Dialogue()
    dialogue.receive(BEFORE)
    return dialogue


@pytest.fixture
def goal(dialogue):
    return one(Goal, dialogue.hear("put the jug on the stool")).goal


@pytest.fixture
def problem(goal):
    memories = ("(remember i externalize)",)
    return Problem(
        goal=goal, want=WANT, facts=BEFORE.facts, memories=memories, reason="I am unsure"
    )


def test_lines_wait_for_the_graph_and_the_first_percept():
    dialogue = Dialogue(connected=False)
    assert dialogue.hear("pick up the jug") + dialogue.receive(BEFORE) + dialogue.status() == []
    assert kinds(dialogue.connect()) == [Listening, Heard, Goal]
    assert kinds(dialogue.status()) == [Listening]


def test_stop_goes_first_and_drops_what_waits():
    dialogue = Dialogue()
    dialogue.hear("pick up the jug")
    stop = dialogue.hear("no, stop that!")[0]
    assert isinstance(stop, Stop)
    later = dialogue.receive(BEFORE) + dialogue.receive(Halted(id=stop.id, voided=()))
    assert kinds(later) == [Listening, Said, Turn, Turn]


@pytest.mark.parametrize("line", ["no", "cancel", "don't move the jug", "not the jug!"])
def test_an_objection_in_mid_task_is_a_stop(dialogue, goal, line):
    assert isinstance(dialogue.hear(line)[0], Stop)


def test_a_command_after_a_stop_is_only_offered(robot):
    assert robot.say("stop, and pick up the tire") == "Stopped. Shall I pick up the tire?"
    assert robot.say("yes") == "I am holding the tire."


def test_a_stopped_turn_lists_what_was_done(dialogue, goal):
    stop = dialogue.hear("stop")[0]
    assert kinds(dialogue.receive(Halted(id=stop.id, voided=(goal,)))) == [Said]
    first, second = dialogue.receive(
        Result(goal=goal, want=WANT, status="stopped", operators=(PICK,))
    )
    assert (first.operators, second.said) == ((PICK,), ("Stopped.",))


def test_a_result_waits_for_the_percept_that_it_overtook(dialogue, goal):
    assert not dialogue.receive(Result(goal=goal, want=WANT, status="done", seen=AFTER.id))
    assert one(Turn, dialogue.receive(AFTER)).believed == AFTER.facts


def test_but_not_for_ever(dialogue, goal):
    dialogue.receive(Result(goal=goal, want=WANT, status="done", seen="lost"))
    assert kinds(dialogue.tick(0.0) + dialogue.tick(3.0)) == [Said, Taught, Turn]


def test_a_drop_is_told_once(robot):
    [tire] = [
        thing.id for thing in robot.dialogue.talk.world.things.values() if thing.name == "tire"
    ]
    robot.decision.paused = True
    robot.say("pick up the tire")
    [goal] = robot.sent(Goal)
    slip = Grip(gripper=("left", "gripper"), thing=tire, held=False)
    failure = {"done": False, "moved": True, "reason": "I dropped the tire"}
    outcome = Outcome(goal=goal.goal, operator=("pick", "tire"), **failure)
    assert robot.post([slip, outcome]) == "I dropped the tire."


def test_a_problem_is_explained(dialogue, problem):
    assert one(Turn, dialogue.receive(problem)).said == (
        "The jug is on the bench and nothing is on the stool. I want the jug on the stool. "
        "I remember that I asked for help. I am unsure. Can you help? Tell me what to do next.",
    )


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("pick jug", PICK),
        ("no, pick up the jug", PICK),
        ("put the jug on the stool", ("then", PICK, ("place", WANT))),
        ("I don't know", None),
    ],
)
def test_the_answer_to_a_problem_is_help(dialogue, problem, line, step):
    dialogue.receive(problem)
    dialogue.hear("what do you see?")
    sent = dialogue.hear(line)
    assert kinds(sent) == [Heard, Help]
    assert (sent[1].id, sent[1].goal, sent[1].step) == (problem.id, problem.goal, step)


def test_each_turn_lists_only_its_own_operators(dialogue, problem):
    dialogue.receive(problem.model_copy(update={"operators": (PICK,)}))
    dialogue.hear("put the jug on the stool")
    done = Result(goal=problem.goal, want=WANT, status="done", operators=(PICK, ("place", WANT)))
    assert one(Turn, dialogue.receive(done)).operators == (("place", WANT),)


def test_mishaps_halts_and_notices_are_told(dialogue, goal):
    news = [
        Outcome(goal=goal, operator=PICK, done=False, moved=True, reason="it slipped"),
        Halted(voided=(goal,), reason="my motors were disabled"),
        Notice(text="My disk is full."),
    ]
    assert [one(Said, dialogue.receive(message)).text for message in news] == [
        "I failed to pick up the jug: it slipped.",
        "I have stopped: my motors were disabled.",
        "My disk is full.",
    ]


def test_a_silent_node_does_not_hang_the_turn(dialogue):
    dialogue.hear("where is the tire?")
    dialogue.tick(0.0)
    assert one(Turn, dialogue.tick(11.0)).said == ("My memory does not answer.",)


def test_later_lines_wait_for_memory_and_carry_the_speaker(dialogue):
    question = one(Question, dialogue.hear("where is the tire?"))
    assert question.after == (BEFORE.id,)
    assert not dialogue.hear("pick up the jug")
    sent = dialogue.receive(Answer(id=question.id, text="Hello.", person="Ann"))
    assert one(Goal, sent).speaker == "Ann"


def test_a_recalled_goal_is_pursued_unless_a_stop_came_first(dialogue):
    first = one(Question, dialogue.hear("put the jug back"))
    goal = one(Goal, dialogue.receive(Answer(id=first.id, text="", content=WANT)))
    assert goal.want == WANT
    dialogue.receive(Result(goal=goal.goal, want=WANT, status="done"))
    second = one(Question, dialogue.hear("put the jug back"))
    dialogue.hear("stop")
    assert not dialogue.receive(Answer(id=second.id, text="", content=WANT))


def test_memory_can_have_a_question_confirmed(dialogue):
    question = one(Question, dialogue.hear("where is the tire?"))
    dialogue.receive(Answer(id=question.id, text="Are you sure?", confirm="erase"))
    assert one(Question, dialogue.hear("yes")).question == "erase"


def test_a_stop_is_told_once_and_in_its_turn_though_decision_reports_it_first(dialogue, goal):
    why = "my decision node is silent"
    turn = one(Turn, dialogue.receive(Result(goal=goal, want=WANT, status="stopped", reason=why)))
    assert (turn.status, turn.said) == ("stopped", (f"I have stopped: {why}.",))
    assert dialogue.receive(Halted(voided=(goal,), reason=why)) == []
