"""Procedures, standing orders and prerequisites, in the scene kitting.yaml."""

from random import Random

import pytest

from sal_ros.benchmarks.teaching import procedure_pupil
from sal_ros.benchmarks.teaching.cell import EXERCISES
from sal_ros.innerese import name_of, spell
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Goal, Progress, Said, Stop, Turn
from sal_ros.messages.memory import Taught
from sal_ros.resources import share
from sal_ros.simulation.scene import Scene, load_scene

SCENE = share() / "worlds/scenes/kitting.yaml"
KITTING = load_scene(SCENE)
WEIGH = "to weigh a washer, put it on the scale, wait two seconds, then put it back"
PACK = "to pack a tray, put two bolts in it, then put a washer in it"
WATCH = "whenever a bolt is on the workbench, put it in the left tray / yes"
DUTY = f"{WEIGH} / always weigh a washer before it goes in a tray"


@pytest.fixture
def robot(make_robot):
    return make_robot(KITTING)


def placings(turn):
    """Such as "washer 1>scale, washer 1>stool"."""
    facts = (it[1] for it in turn.operators if it[0] == "place")
    return ", ".join(f"{spell(fact[1])}>{spell(fact[2])}" for fact in facts)


def by_hand(robot, thing, place):
    """Someone else moves a thing. Gives what the robot says."""
    robot.body.world = robot.body.world.after(("on", name_of(thing), name_of(place)))
    robot.loop.post(robot.body.status(), robot.body)
    return " ".join(it.text for it in robot.loop.settle() if isinstance(it, Said))


def cut_short(robot, line, steps):
    """Stop it once the body has been sent so many steps."""
    robot.loop.post(robot.dialogue.hear(line), robot.dialogue)
    while steps:
        steps -= isinstance(robot.loop.step(), Step)
    robot.hear("stop")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "put each washer on the scale and then in the left tray",
            "washer 1>scale, washer 1>left tray, washer 2>scale, washer 2>left tray",
        ),
        (
            "put a washer on the scale, then in the left tray, and repeat until none are left",
            "washer 1>scale, washer 1>left tray, washer 2>scale, washer 2>left tray",
        ),
        ("if there is no washer in the left tray, put one in", "washer 1>left tray"),
        (
            "if both trays are empty, put a bolt in each of them",
            "bolt 1>left tray, bolt 2>right tray",
        ),
        (f"{WEIGH} / weigh bolt 1 / do the same with washer 2", "washer 2>scale, washer 2>stool"),
        (
            "a pair is a bolt and a washer / to start a tray, put a pair in it, then wait for me, "
            "then put a bolt on the scale / start the left tray / ok",
            "bolt 2>scale",
        ),
        (
            "pack x means two bolts are in x / pack the left tray / pack the right tray",
            "bolt 3>right tray, bolt 4>right tray",
        ),
        ("if the left tray is not empty, empty it. Then put a bolt in it", "bolt 1>left tray"),
        ("for each washer, put it on the scale and wait for me", "washer 1>scale"),
        ("empty the left tray and put a bolt in it", "bolt 1>left tray"),
        (
            "washers must be put on the scale before they go in a tray / washer 1 in left tray",
            "washer 1>scale, washer 1>left tray",
        ),
        ("for each tray, put a washer in it", "washer 1>left tray, washer 2>right tray"),
        (
            "put a bolt in the left tray / keep adding bolts to the left tray until it has two",
            "bolt 2>left tray",
        ),
        (
            "while there are washers on the stool, put one in the right tray",
            "washer 1>right tray, washer 2>right tray",
        ),
        (
            "put a bolt in the left tray / do that two more times",
            "bolt 2>left tray, bolt 3>left tray",
        ),
        (
            "if there are more than 3 bolts on the stool, put one of them on the scale",
            "bolt 1>scale",
        ),
        ("put a bolt in the left tray / put a washer in the left tray if it is empty", ""),
        ("put a washer on the scale, if it is blue, put it in the left tray", "washer 1>scale"),
        (
            "put a bolt in the left tray / move a bolt from the left tray to the stool",
            "bolt 1>stool",
        ),
        (
            f"{WEIGH} / weigh both washers and then put them in the left tray",
            "washer 1>scale, washer 1>stool, washer 2>scale, washer 2>stool, "
            "washer 1>left tray, washer 2>left tray",
        ),
    ],
)
def test_loops_and_branches(robot, lines, expected):
    assert placings(robot.hears(lines)) == expected


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("put a washer on the scale. If it is heavy, put it in the left tray", "cannot tell"),
        ("put bolts in the left tray until it is full", "give me a limit"),
        ("put bolt 1 on the stool until the left tray has a washer", "no nearer"),
        ("put a bolt on the scale, wait two hours, then put it back", "at most an hour"),
        ("put a bolt in the left tray 500 times", "at most 100"),
        ("put a bolt on the scale, then in the left tray; do that 5 times", "short of a bolt"),
        (f"a tray holds two things at most / {PACK} / pack the left tray", "more than two"),
        (f"{WEIGH} / change step 3 to weigh it", "step of itself"),
        (f"{WEIGH} / remove step 4", "no such step"),
    ],
)
def test_what_could_not_end_well_is_refused_before_anything_moves(robot, lines, reason):
    turn = robot.hears(lines)
    assert (turn.status, robot.moved) == ("refused", {})
    assert reason in " ".join(turn.said)


def test_a_finished_tray_is_not_robbed_by_way_of_the_scale(robot):
    robot.hears("to load a tray, put a washer on the scale, then put it in the tray")
    robot.hears("put both washers in the left tray")
    assert robot.answers("load the right tray").startswith("I am short of a washer")


def test_a_line_behind_a_procedure_gets_what_that_leaves(robot):
    robot.hears(PACK)
    robot.loop.post(robot.dialogue.hear("pack the left tray"), robot.dialogue)
    robot.hears("put two bolts in the right tray")
    assert sorted(robot.moved.values()) == ["left tray"] * 3 + ["right tray"] * 2


def test_a_pause_keeps_its_turn_open_until_it_is_over(robot):
    dialogue = robot.dialogue
    sent = dialogue.hear("in five seconds, put a bolt on the scale")
    sent += [*dialogue.tick(100.0), *dialogue.tick(104.9)]
    assert not [it for it in sent if isinstance(it, Goal | Turn)]
    assert [it.state for it in sent if isinstance(it, Progress)] == ["waiting"]
    assert [it for it in dialogue.tick(105.0) if isinstance(it, Goal)]


def test_it_waits_for_the_word_and_does_other_things_meanwhile(robot):
    assert robot.hears("put a bolt in the left tray when I say go").status == "asked"
    assert "step 1 of 2" in robot.answers("where are you up to?")
    robot.hears("go? / ok / go put washer 1 on the scale")
    assert robot.moved == {"washer 1": "scale"}
    assert placings(robot.hears("ok, go!")) == "bolt 1>left tray"


def test_undo_takes_back_what_moved_last_though_it_was_asked_for_first(robot):
    robot.hears("put a bolt in the left tray when I say go / put washer 1 on the scale / go")
    robot.hears("undo that")
    assert robot.moved == {"washer 1": "scale"}


@pytest.mark.parametrize("ending", ["stop", "never mind", "put a washer on the stool instead"])
def test_a_wait_that_was_ended_moves_nothing_later(robot, ending):
    robot.hears(f"when I say go, put a bolt in the left tray / {ending} / go")
    assert not robot.moved


def test_a_line_that_begins_with_wait_is_a_stop_and_then_an_offer(robot):
    sent = robot.hear("wait until there is a washer on the scale, then put it in the left tray")
    assert isinstance(sent[0], Stop)
    robot.hears("yes")
    assert by_hand(robot, "washer 2", "scale") == "Washer 2 is in the left tray."


@pytest.mark.parametrize("steps", range(1, 6))
def test_after_a_stop_it_goes_on_with_the_same_parts(robot, steps):
    robot.hears(PACK)
    cut_short(robot, "pack the left tray", steps)
    assert "of how to pack the left tray" in robot.answers("which step are you on?")
    robot.hears("what do you see? / carry on / yes")
    assert robot.moved == dict.fromkeys(["bolt 1", "bolt 2", "washer 1"], "left tray")


@pytest.mark.parametrize(
    ("mending", "washer"),
    [
        ("lift all rules / carry on", "left tray"),
        ("change step 3 to put a washer in the right tray / carry on", "right tray"),
        ("skip this step", "stool"),
    ],
)
def test_it_goes_on_after_a_failed_step(robot, mending, washer):
    robot.hears(
        "to pack a tray, put a bolt in it, wait for me, add a washer to it, "
        "then put a bolt on the scale"
    )
    robot.hears("pack the left tray / never put a washer in the left tray")
    turn = robot.hears("ready")
    assert "I have stopped at step 3 of 4" in turn.said[-1]
    robot.hears(f"{mending} / yes")
    assert (robot.places["washer 1"], robot.places["bolt 2"]) == (washer, "scale")


def test_progress_follows_each_call(robot):
    robot.hears(WEIGH)
    told = [it for it in robot.hear("weigh the washers") if isinstance(it, Progress)]
    assert told[0].steps == ("put washer 1 on the scale", "wait 2 seconds", "put it back")
    expected = [(f"weigh washer {number}", step) for number in (1, 2) for step in range(3)]
    assert [(it.procedure, it.step) for it in told] == [*expected, ("", 0)]


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("in step 2, wait ten seconds instead", "(2) wait 10 seconds; (3) put it back."),
        ("step 3 should be put the washer in the left tray", "(3) put X in the left tray."),
        ("change the wait to half a minute", "(2) wait 30 seconds"),
        ("remove the second step", "(1) put X on the scale; (2) put it back."),
        ("before step 1, clear the scale", "(1) clear the scale; (2) put X on the scale"),
        ("add a step at the end: put a bolt on the scale", "(4) put a bolt on the scale."),
        ("when weighing, use the workbench instead of the scale", "(1) put X on the workbench"),
    ],
)
def test_one_step_is_changed(robot, line, steps):
    assert steps in robot.answers(f"{WEIGH} / {line} / how do you weigh a washer?")


def test_a_shown_stop_that_does_not_matter_is_left_out(robot):
    robot.hears("let me show you how to start the left tray / put bolt 2 on the scale")
    asked = robot.answers("put it in the left tray / put washer 1 on the scale / no / that's it")
    assert asked == "Bolt 2 stopped on the scale on the way. Does that matter?"
    assert robot.answers("no") == 'Does "start X" mean: put a bolt in X?'


def test_a_second_lesson_tells_a_number_from_all_of_them(robot, tmp_path):
    lesson = (
        "let me show you how to gather up / put washer 1 in the left tray / and washer 2 / done"
    )
    assert "every washer" in robot.answers(lesson)
    robot.hears("yes")
    (tmp_path / "more.yaml").write_text(SCENE.read_text().replace("count: 2", "count: 3"))
    robot.enter(load_scene(tmp_path / "more.yaml"))
    assert "two washers" in robot.answers(lesson)


def test_a_prerequisite_is_done_for_each_thing_that_still_needs_it(robot):
    robot.hears(f"{DUTY} / weigh washer 1")
    turn = robot.hears("put the washers in the left tray")
    assert (
        placings(turn) == "washer 2>scale, washer 2>stool, washer 2>left tray, washer 1>left tray"
    )


def test_decision_holds_any_other_goal_to_a_prerequisite(robot):
    robot.hears(DUTY)
    robot.loop.post([Goal(goal="g", want=("in", ("washer", "1"), ("left", "tray")))])
    robot.loop.settle()
    assert not robot.moved


def test_a_standing_order_takes_a_yes_and_sleeps_after_a_stop(robot):
    robot.hears(WATCH.replace("yes", "no"))
    assert by_hand(robot, "bolt 1", "workbench") == ""
    assert placings(robot.hears(WATCH)) == "bolt 1>left tray"
    assert by_hand(robot, "bolt 1", "workbench").endswith("Bolt 1 is in the left tray.")
    assert "asleep" in robot.answers("stop")
    assert by_hand(robot, "bolt 2", "workbench") == ""
    assert placings(robot.hears("wake up / yes")) == "bolt 2>left tray"
    robot.hears("forget the standing order")
    assert by_hand(robot, "bolt 3", "workbench") == ""


def test_standing_orders_that_undo_each_other_end(robot):
    robot.hears(f"{WATCH} / whenever a bolt is in the left tray, put it on the workbench / yes")
    turn = robot.hears("put bolt 1 on the workbench")
    assert "without end" in turn.said[-1]
    assert len(turn.operators) == 6


def test_all_outlasts_a_restart_and_goes_with_its_teacher(make_robot, tmp_path):
    with make_robot(KITTING, tmp_path) as robot:
        robot.hears(f"I am Ann / {DUTY} / {WATCH}")
    with make_robot(KITTING, tmp_path) as robot:
        turn = robot.hears("put bolt 1 on the workbench")
        assert (placings(turn), "asleep" in turn.said[0]) == ("bolt 1>workbench", True)
        robot.hears("put washer 1 in the left tray")
        assert robot.slept == [pytest.approx(2, abs=1)]
        assert robot.answers("what have I taught you?").count("Ann taught me") == 3
        robot.hears("I am Ann / forget me / yes")
        assert robot.answers("what are your standing orders?") == "I have no standing orders."


@pytest.mark.parametrize("key", ["task:weigh _", "order:1"])
def test_one_that_is_too_new_is_reported_and_never_run(robot, key):
    body = '{"version": 9, "phrase": ["weigh", "_"], "condition": ["x"], "steps": [{}]}'
    robot.loop.post([Taught(key=key, text="it is so", body=body)])
    assert "too new" in " ".join(it.text for it in robot.loop.settle() if isinstance(it, Said))


def test_a_ban_on_a_taught_swap_is_not_about_the_places_of_the_moment(robot):
    robot.hears("trade x and y means x is where y was and y is where x was")
    robot.hears("put bolt 1 in the left tray / don't trade bolt 1 and bolt 2")
    assert robot.hears("trade bolt 1 and bolt 2").status == "proposed"
    assert robot.hears("put bolt 1 on the stool / yes").status == "done"


CHATTER = [
    *(WEIGH, PACK, "always weigh a washer before it goes in a tray", "forget how to weigh"),
    *("weigh the washers", "pack the left tray", "empty the left tray", "put a bolt on the scale"),
    *("put a washer in the right tray when I say go", "go", "do that twice", "wait 3 seconds"),
    *("once the scale is empty, put a bolt on it", "whenever a bolt is on the scale, weigh it"),
    *("yes", "yes", "no", "stop", "carry on", "skip this step", "wake up", "undo that"),
    *("remove step 1", "which step are you on?", "let me show you how to prime bolt 1", "done"),
]


@pytest.mark.parametrize("seed", range(4))
def test_every_line_gets_a_turn_and_nothing_moves_after_a_stop(robot, seed):
    rng = Random(seed)
    robot.hears(f"{WEIGH} / {PACK}")
    for line in rng.choices(CHATTER, k=25):
        if rng.random() < 0.2:
            robot.loop.post(robot.dialogue.hear(line), robot.dialogue)
            for _ in range(rng.randrange(30)):
                robot.loop.step()
            line = "stop"
        assert robot.turn(line).heard == line
    robot.hears("stop")
    before = robot.places
    robot.hears("go")
    by_hand(robot, "bolt 4", "workbench")
    assert robot.places == before | {"bolt 4": "workbench"}


@pytest.mark.parametrize("name", [it for it in EXERCISES if "shown" in it or "stock" in it])
def test_the_benchmark_s_procedures_are_learned(name, monkeypatch):
    monkeypatch.setattr("sal_ros.benchmarks.teaching.PRACTICE", 1)
    assert procedure_pupil(EXERCISES[name], 1, 0)["done"] == [True]


def test_a_name_that_begins_with_an_arguments_noun_is_another_thing(make_robot):
    tray = {"name": "bolt tray", "model": "bin", "rests_on": "workbench"}
    bolts = {"name": "bolt", "model": "box", "rests_on": "stool", "count": 2}
    robot = make_robot(Scene.model_validate({"objects": [tray, bolts]}))
    robot.hears("to store a bolt, put it on the workbench, then in the bolt tray / store bolt 2")
    assert robot.moved == {"bolt 2": "bolt tray"}


def test_a_standing_order_is_not_forgotten_for_a_part_of_a_word(robot):
    robot.hears("whenever a bolt is on the scale, put it in the left tray / yes")
    assert robot.hears("forget the standing order about the ale").status == "refused"
    assert robot.answers("forget the standing order about bolts").startswith("I have forgotten")


def test_a_procedure_cannot_call_itself_by_another_word(robot):
    robot.hears("to weigh a washer, put it on the scale, wait a second, then put it back")
    assert "never end" in robot.answers("check means weigh / change step 3 to check it")


def test_a_bin_in_a_condition_is_the_it_of_its_steps(robot):
    robot.hears("if there are fewer than two bolts in the right tray, put a bolt in it")
    assert list(robot.moved.values()) == ["right tray"]


def test_a_loop_over_nothing_is_passed_by(robot):
    robot.hears("for each bolt on the scale, put it on the stool. Put washer 1 on the scale")
    assert robot.moved == {"washer 1": "scale"}


def test_no_guess_drops_a_condition(robot):
    assert robot.hears("unless the left tray has a bolt, put one in it").status != "proposed"


def test_a_procedure_is_done_with_the_hand_that_is_named(robot):
    robot.hears("to fetch a washer, put it on the scale, wait a second, then pick it up")
    robot.hears("fetch washer 1 with your right hand")
    assert robot.moved == {"washer 1": "right gripper"}
