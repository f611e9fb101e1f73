import base64
from contextlib import closing

import cv2
import numpy as np
import pytest

from sal_ros.memory.faculty import PATIENCE, Memory
from sal_ros.memory.journal import events_in
from sal_ros.messages import Hello
from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Goal, Question
from sal_ros.messages.guard import Arming
from sal_ros.messages.memory import Answer, Lessons, Portray, Reach, Taught, Untaught
from sal_ros.messages.perception import Percept, Picture
from sal_ros.world.things import Thing

WANT = ("on", "jug", "stool")


def percept(place, x=0.0):
    things = [Thing(id=name, name=name, fixed=True) for name in ("stool", "workbench")]
    jug = Thing(id="1", name="jug", position=(x, 0, 0))
    return Percept(facts=(("on", "jug", place),), things=(*things, jug))


def send(memory, *messages):
    return [reply for message in messages for reply in memory.receive(message)]


@pytest.fixture
def memory(tmp_path):
    with closing(Memory(tmp_path)) as memory:
        send(memory, percept("workbench"))
        yield memory


def test_repeats_are_not_journalled(memory, tmp_path):
    goal = Goal(goal="g", want=WANT)
    send(memory, Hello(node="guard", heard=(), settled=True), percept("workbench", x=0.001))
    send(memory, Arming(armed=True), Arming(armed=True), goal, goal, Arming(armed=False))
    kinds = [event.kind for event in events_in(tmp_path)]
    assert kinds == ["woke", "percept", "saw", "arming", "asked", "arming"]


def test_an_answer_waits_for_the_percept_that_the_question_follows(memory):
    moved = percept("stool")
    assert not send(memory, Question(question=("where", ("thing", "jug")), after=(moved.id,)))
    [answer] = send(memory, moved)
    assert answer.text == "The jug is on the stool."


def test_a_message_that_never_comes_is_waited_for_only_once(memory):
    question = Question(question=("name",), after=("lost",))
    assert not send(memory, question)
    assert list(memory.tick(question.stamp + PATIENCE + 1))
    assert send(memory, Question(question=("name",), after=("lost",)))


def test_a_silent_body_gives_no_guess(memory):
    question = Question(question=("reach", ("thing", "jug")))
    [request] = send(memory, question)
    assert isinstance(request, Reach) and not list(memory.tick(question.stamp + 1))
    [answer] = memory.tick(question.stamp + PATIENCE + 1)
    assert answer.id == question.id and answer.text.startswith("I do not know")


def test_a_goal_whose_end_is_heard_first_is_not_pursued_for_ever(memory):
    send(memory, Result(goal="g", want=WANT, status="done"), Goal(goal="g", want=WANT))
    assert "nothing" in send(memory, Question(question=("doing",)))[0].text


@pytest.mark.parametrize(
    "question", [(), "and", ("and",), ("christen",), ("why", ("thing", ())), (("x",),)]
)
def test_a_malformed_question_is_answered(memory, question):
    [answer] = send(memory, Question(question=question))
    assert isinstance(answer, Answer) and answer.text.startswith("I ")


def test_lessons_are_acknowledged_and_replayed_after_a_restart(memory, tmp_path):
    taught = Taught(key="a", text="stash means put", body="{}", speaker="Ann")
    assert send(memory, taught)[0].id == taught.id
    send(memory, Taught(key="b", text="stow means put"), Untaught(key="b"))
    memory.close()
    with closing(Memory(tmp_path)) as restarted:
        [status] = restarted.status()
    assert isinstance(status, Lessons)
    assert [(one.key, one.body, one.teacher) for one in status.lessons] == [("a", "{}", "Ann")]


@pytest.mark.parametrize("pictures", [True, False])
def test_an_episode_has_a_picture_unless_that_is_turned_off(tmp_path, pictures):
    jpeg = base64.b64encode(cv2.imencode(".jpg", np.full((8, 8, 3), 255, np.uint8))[1]).decode()
    done = Result(goal="g", want=WANT, status="done", operators=(("pick", "jug"),))
    with closing(Memory(tmp_path, pictures=pictures)) as memory:
        asked = send(memory, percept("stool"), done, Picture(goal="g", jpeg=jpeg))
    assert [m.things for m in asked if isinstance(m, Portray)] == [("1",)] * pictures
    assert [e.detail["jpeg"] for e in events_in(tmp_path) if e.kind == "pictured"] == [
        jpeg
    ] * pictures
    with closing(Memory(tmp_path)) as memory:
        brightness = memory.mind.autobiography.network.readout(0, "picture").mean()
    assert brightness == pytest.approx(1.0 if pictures else 0.5, abs=0.02)
