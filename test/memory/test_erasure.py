import pytest

from sal_ros import cli
from sal_ros.decision.lessons import Lesson as Help
from sal_ros.decision.lessons import Notebook
from sal_ros.memory.journal import events_in
from sal_ros.messages.memory import Erased, Lessons, Taught
from sal_ros.perception.lessons import Lesson as Look
from sal_ros.perception.lessons import load_lessons, save_lessons


def on_disk(home):
    return b"".join(file.read_bytes() for file in home.iterdir()).lower()


def sent(robot, kind):
    return [message for message in robot.messages if isinstance(message, kind)]


@pytest.fixture
def acquainted(robot):
    robot.say("I am Zoë Quill", "put the jug on the stool", "my secret is xyzzy", "well done")
    robot.say("the green thing is a tire", "the green thing is a mug")
    robot.post(Taught(key="a", text="plugh means put", speaker="Zoë Quill"))
    robot.post(Taught(key="b", text="stow means put", speaker="Bob"))
    robot.say(
        "bye", "I am Bob", "where does ZOE QUILL think the jug is?", "who told you to move it?"
    )
    assert b"quill" in on_disk(robot.home)
    return robot


def assert_gone(robot):
    for trace in (b"quill", b"zoe", b"zo\\u00eb", "zoë".encode(), b"xyzzy", b"plugh"):
        assert trace not in on_disk(robot.home)
    assert [lesson.key for lesson in sent(robot, Lessons)[-1].lessons] == ["b"]
    assert sent(robot, Erased)[0].names == ("mug",)
    assert "Zoë Quill" not in robot.memory.mind.life.codebook
    assert robot.say("who do you know?") == "I know Bob."
    assert "I do not know by whom" in robot.say("who told you to move the jug?")


def test_forget_me_leaves_no_trace_on_disk_or_in_the_networks(acquainted):
    acquainted.say("I am zoe quill", "forget me", "yes")
    assert_gone(acquainted)


def test_the_command_does_the_same_and_tells_the_others_at_the_next_start(acquainted):
    command = ["memory", "forget", "zoe", "quill", "--home", str(acquainted.home)]
    assert cli.run(command) == 2, "the robot is running"
    acquainted.loop.close()
    assert [cli.run(command), cli.run(command)] == [0, 2]
    acquainted.start()
    assert_gone(acquainted)
    acquainted.restart()
    assert not sent(acquainted, Erased)


@pytest.mark.parametrize("reply", ["no", "what did you do?"])
def test_nothing_is_erased_without_a_yes(acquainted, reply):
    acquainted.say("I am Zoë Quill", "forget me", reply, "yes")
    assert acquainted.say("who am I?") == "You are Zoë Quill."


def test_erasing_a_person_does_not_rename_things(robot):
    robot.say("I am Bob", "put the red block on the stool", "my name is Red", "forget me", "yes")
    assert "was on the workbench" in robot.say("where was the red block?")
    assert not any(event.person == "Red" for event in events_in(robot.home))


def test_whoever_was_forgotten_can_be_met_anew(acquainted):
    acquainted.say("I am Zoë Quill", "forget me", "yes")
    assert acquainted.say("I am Zoë Quill").startswith("Nice to meet you")
    assert acquainted.say("who do you know?") == "I know Bob and you."


def test_what_was_told_to_others_of_their_lessons_goes_too(acquainted):
    assert "plugh" in acquainted.say("what did Zoë Quill teach you?")
    acquainted.say("I am Zoë Quill", "forget me", "yes")
    assert_gone(acquainted)


def test_the_command_drops_their_help_and_names_at_once(acquainted):
    home = acquainted.home
    acquainted.restart(blank=True)
    acquainted.say("I am Zoë Quill", "put the tire on the shelf", "pick up the tire")
    [helped] = (event for event in events_in(home) if event.kind == "helped")
    acquainted.loop.close()
    notebook = Notebook(home, blank=True)
    step = (acquainted.body.world, ("on", "tire", "shelf"), (), ("pick", "tire"))
    notebook.write([Help.of(*step, goal) for goal in (helped.goal, "other")])
    look = {"rgb": (0, 1, 0), "size": (1, 1, 1), "round": True, "air": 0}
    save_lessons(home / "names.json", [Look(name=name, **look) for name in ("mug", "vase")])
    assert cli.run(["memory", "forget", "Zoë Quill", "--home", str(home)]) == 0
    assert [lesson.goal for lesson in notebook.read()] == ["other"]
    assert [lesson.name for lesson in load_lessons(home / "names.json")] == ["vase"]
    acquainted.start()
