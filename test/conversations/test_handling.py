import pytest

from sal_ros.simulation.scene import Scene


@pytest.mark.parametrize(
    "line",
    [
        "give me the red block",
        "could you hand me the red block?",
        "pick up the red block and put it in my hand",
    ],
)
def test_a_thing_is_uncovered_held_out_and_let_go_only_on_a_word(robot, line):
    turn = robot.hears(line)
    assert (turn.status, turn.said) == (
        "asked",
        ('Here is the red block. Take it, or say "let go".',),
    )
    assert robot.answers("where is the tire? / ok") and "gripper" in robot.places["red block"]
    turn = robot.hears("I've got it")
    assert (turn.status, turn.said) == ("done", ("I gave you the red block.",))
    assert "red block" not in robot.places and robot.places["blue block"] in ("workbench", "stool")
    assert "gave you the red block" in robot.answers("what did you do?")


@pytest.mark.parametrize(
    ("line", "place"),
    [("stop", "left gripper"), ("never mind", "left gripper"), ("put it in the bin", "bin")],
)
def test_a_thing_that_is_not_wanted_after_all_is_not_let_go(robot, line, place):
    robot.hears(f"give me the cup / {line}")
    assert robot.places["cup"] == place


def test_several_things_are_given_one_after_another(robot):
    robot.hears("give me the cup, the tire and the jug / let go / let go / let go")
    assert {"cup", "tire", "oil jug"}.isdisjoint(robot.places)


def test_a_thing_is_taken_from_a_person_with_a_hand_that_is_freed_for_it(robot):
    assert robot.hears("pick up the cup and the tire / take this").status == "asked"
    assert robot.answers("close") == "I took the new thing from you."
    robot.hears("put it in the bin")
    assert robot.places["new thing"] == "bin"


@pytest.mark.parametrize(
    "lines",
    [
        "pick up the cup with your right hand",
        "use your right hand to pick up the cup",
        "pick up the cup, use your right hand",
        "don't use your left hand / pick up the cup",
        "pick up the cup with your left hand / put it in your other hand",
        "use your right hand / pick up the red block / pick up the cup",
    ],
)
def test_the_hand_that_is_named_is_used(robot, lines):
    robot.hears(lines)
    assert {it for it, on in robot.places.items() if "gripper" in on} == {"cup"}
    assert robot.places["cup"] == "right gripper"


@pytest.fixture
def bench(make_robot):
    cup = {"name": "cup", "model": "cup", "rests_on": "workbench", "at": (0.0, 0.0)}
    tire = {"name": "tire", "model": "tire", "rests_on": "workbench", "at": (0.0, -0.2)}
    return make_robot(Scene.model_validate({"objects": [cup, tire]}))


@pytest.mark.parametrize(
    ("lines", "shift"),
    [
        ("slide the cup away from the tire", 0.06j),
        ("push the cup / to the right", -0.06j),
        ("move the cup a bit to the left / a bit more / the other way", 0.06j),
        ("push the cup left / right", 0.06j),
        ("would you mind nudging the tire forward and the cup to the right?", -0.06j),
        ("push the cup to the right and the tire forward", -0.06j),
        ("push the cup left twice / push it back", 0.06j),
    ],
)
def test_the_way_of_a_push_may_lean_on_another_thing_or_on_the_talk(bench, lines, shift):
    start = bench.spot("cup")
    bench.hears(lines)
    assert bench.spot("cup") - start == pytest.approx(shift)


def test_a_rule_against_one_handling_leaves_the_others_and_protects_from_a_clearing_push(bench):
    bench.hears("never push the cup")
    talk = bench.dialogue.talk
    assert talk.rulebook.protected(talk.world) == ("cup",)
    assert bench.hears("put the cup on the stool").status == "done"
    assert "lifted" in bench.answers("you may push the cup again")


def test_it_remembers_what_it_handled(bench):
    assert bench.answers("did you give me the cup?").startswith("No")
    bench.hears("push the cup left / give it to me / let go of the cup")
    assert bench.answers("did you give me the cup?").startswith("Yes")
    assert bench.answers("what did you push?") == "I pushed the cup to the left."
    assert bench.answers("where is the cup?").startswith("I gave you the cup")
    assert bench.answers("take it back / close") == "I took the cup from you."


@pytest.mark.parametrize(
    "lesson",
    [
        "to serve a thing, push it left, then give it to me",
        "let me show you how to serve the cup / push it left / give it to me / let go"
        " / that's it / yes",
    ],
)
def test_handlings_are_steps_of_a_procedure(bench, lesson):
    turn = bench.hears(f"{lesson} / serve the tire")
    assert turn.operators == (("push", "tire", "left"), ("pick", "tire"))
    assert bench.answers("let go") == "I gave you the tire."


def test_a_hand_does_not_close_or_open_on_a_mere_ok(robot):
    assert robot.hears("take this / ok").status == "asked"
    assert robot.hears("close / give me the cup / let go of the tire").status == "refused"
    assert robot.hears("don't let go").status == "asked"
    assert "gripper" in robot.places["cup"]


def test_the_wrong_thing_goes_back_before_the_right_one_is_held_out(robot):
    robot.hears("give me the cup / no, the tire / let go")
    assert "tire" not in robot.places and robot.places["cup"] == "workbench"


def test_a_push_goes_the_way_that_is_said_and_can_be_undone(bench):
    robot = bench
    start = robot.spot("cup")
    assert robot.answers("push the cup to the left") == "I pushed the cup to the left."
    assert robot.spot("cup") - start == pytest.approx(0.06j)
    assert robot.hears("undo that").status == "done"
    assert robot.spot("cup") == pytest.approx(start)
    assert robot.hears("slide the cup next to the tire").operators == (
        ("push", "cup", "beside", "tire"),
    )
    assert "too near the edge" in robot.answers("push the tire to the right")
    robot.hears("slide the cup onto the stool")
    assert robot.places["cup"] == "stool"


def test_a_fallen_thing_is_stood_up(make_robot):
    can = {"name": "can", "model": "can", "rests_on": "workbench", "lying": True}
    robot = make_robot(Scene.model_validate({"objects": [can]}))
    assert robot.answers("is the can standing?") == "No, the can is lying down."
    assert robot.answers("the can fell over, stand it up") == "I stood the can up."
    assert "is not lying on its side" in robot.answers("stand it up")


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("give me the stool", "fixed"),
        ("give me the banana", "do not see"),
        ("never move the cup / give me the cup", "never"),
        ("never move the cup / push the cup aside", "never"),
        ("never give me the cup / give me the cup", "never to give you the cup"),
        ("no pushing / nudge the cup to the left", "never to push anything"),
        ("don't take anything from me / take this", "never to take anything from you"),
        ("push the cup off the table", "it would fall"),
        ("knock the cup over", "cannot turn a thing over"),
        ("give Ann the cup", "whoever is by me"),
        ("push the cup towards me", "Which way"),
        ("push the cup 20 cm to the left", "6 centimetres at a time"),
        ("pick up the cup with both hands", "one hand"),
        ("give me the old cup", "Shall I give you the cup?"),
        ("here you go", "Shall I"),
        ("push the blue block to the left", "flat surface"),
        ("push the cup next to the tire", "same surface"),
        ("push the cup into the bin", "along its surface"),
        ("pick up the cup and the tire with your left hand", "only one thing"),
    ],
)
def test_what_cannot_or_must_not_be_done_moves_nothing(robot, lines, why):
    assert why in robot.answers(lines)
    assert not robot.moved


def test_a_polite_question_asks_for_a_thing_even_where_a_lesson_was_on_offer(robot):
    assert robot.answers("juggle the cup / can I have the tire?").startswith("Here is the tire.")


def test_what_is_taken_off_is_set_down_and_what_is_lifted_off_is_held(robot):
    robot.hears("take the tire off the stool / lift the blue block off the red block")
    assert robot.places["tire"] == "workbench" and "gripper" in robot.places["blue block"]
