"""The robot does what it said that it understood, and says only what is so."""

import pytest

from sal_ros.memory.journal import events_in
from sal_ros.simulation.scene import Scene

BINNED = dict.fromkeys(("oil jug", "red block", "blue block", "tire", "grease can"), "bin")


@pytest.mark.parametrize(
    "line",
    [
        "put everything in the bin except the cup",
        "put everything except the cup in the bin",
        "put everything but the cup into the bin",
        "except for the cup, put everything in the bin",
        "move all the things to the bin, apart from the cup",
        "put everything in the bin, but not the cup",
        "put everything in the bin but leave the cup",
        "put everything in the bin. Don't touch the cup.",
        "put everything other than the white one in the bin",
        "put everything in the bin, leaving the cup where it is",
        "put everything in the bin save the cup",
        "put everything in the bin without the cup",
        "put everything that isn't the cup in the bin",
        "leave the cup alone and put everything else in the bin",
    ],
)
def test_an_exception_is_kept(robot, line):
    assert robot.hears(line).status == "done"
    assert robot.moved == BINNED


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        ("don't touch anything on the stool", "put everything in the bin"),
        ("never move things that are on the workbench", "put the blue block in the bin"),
        ("don't move the cup on the workbench", "put the cup in the bin"),
        ("don't put the jug in the bin just yet", "put the jug in the bin"),
        ("never put the cup and the tire on the same surface", "put the cup on the stool"),
        ("never put the cup and the tire on the same surface", "put the tire on the red block"),
        ("the jug is mine, nobody may move it", "put the jug on the stool"),
        ("hmm, ok, never lift the cup", "grab the cup"),
        ("put away means put it in the bin / do not put the cup away", "put the cup in the bin"),
        ("never put the cup in front of the tire", "put the tire behind the cup"),
        ("never put anything upon the tire", "put the cup on the tire"),
        ("the green thing is the tin / leave the tin alone", "pick up the green thing"),
        ("don't move the cup / the cup is the mug / yes", "pick up the mug"),
        ("don't put the jug on the same surface as the tire", "put the tire on the bench"),
        ("keep the jug and the tire on different surfaces", "put the jug on the stool"),
        ("keep the cup far from the tire", "put the cup next to the tire"),
        ("that's my tire, nobody touches it", "pick up the tire"),
        ("nothing on the stool may be moved", "clear the stool"),
        ("don't throw the cup away", "put the cup in the bin"),
        ("hands off the red block", "put everything in the bin"),
        ("the blue block stays where it is", "put the red block on the stool"),
    ],
)
def test_a_rule_binds_and_outlasts_a_restart(restart, rule, order):
    assert restart().hears(rule).status == "answered"
    for _ in range(2):
        robot = restart()
        assert (robot.hears(order).status, robot.moved) == ("refused", {})


@pytest.mark.parametrize(
    ("lines", "moved"),
    [
        ("never put the cup behind the jug / put the cup in front of the jug", {}),
        (
            "put away means put it in the bin / don't put the cup away / put the cup on the stool",
            {"cup": "stool"},
        ),
        ("never move the tire / don't cancel rule 1 / put the cup in the bin", {"cup": "bin"}),
        ("ok so, park means put / ok so, put the cup in the bin", {"cup": "bin"}),
        (
            "tea means put the jug on the stool / the jug is the pot / yes / tea",
            {"oil jug": "stool"},
        ),
        (
            "by the mug I mean the cup / forget mug / mug means tire / put the mug in the bin",
            {"tire": "bin"},
        ),
        ("put the cup in the bin / put the tire on the workbench / undo / undo", {}),
        ("put the jug on the stool / no, not that one, the cup", {"cup": "stool"}),
        ("put the red block on the stool", {"red block": "stool", "blue block": "workbench"}),
        (
            "get the tire and the green thing off the stool",
            dict.fromkeys(("tire", "grease can"), "workbench"),
        ),
    ],
)
def test_just_what_was_meant_is_done(robot, lines, moved):
    assert robot.hears(lines).status == "done"
    assert robot.moved == moved


def test_a_rule_stays_as_long_as_any_of_its_teachers(robot):
    robot.hears("I am Cy / never move the cup / I am Di / never move the cup / forget me / yes")
    assert "Cy's rule" in robot.answers("pick up the cup")


def test_undo_finds_the_very_spot(robot):
    before = robot.body.actual()
    robot.hears("put the jug beside the cup")
    assert robot.body.actual() != before
    robot.hears("undo that")
    assert robot.body.actual() == before


def test_spots_keep_the_distance_that_a_rule_asks_for(robot):
    robot.hears("keep the cup away from the green thing / put the cup on the stool")
    assert robot.moved == {"cup": "stool"}
    assert abs(robot.spot("cup") - robot.spot("grease can")) > 0.15


@pytest.mark.parametrize(
    "lines",
    [
        "put the stool on the cup / put the cup on the stool",
        "polish the cup / put the tire on the workbench / put the jug on the stool / done",
    ],
)
def test_unrelated_orders_teach_nothing(robot, lines):
    first, *later = lines.split(" / ")
    robot.hears(first)
    assert not any(word in said for said in map(robot.answers, later) for word in ("?", "step"))


def test_kinds_are_counted_by_their_noun(make_robot):
    names = ["nuts box", *(f"nut {number}" for number in range(1, 5))]
    objects = [{"name": name, "model": "box", "rests_on": "workbench"} for name in names]
    robot = make_robot(Scene.model_validate({"objects": objects}))
    assert robot.answers("how many nuts are there?").startswith("I see four")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pick up the lightest thing", "cannot tell which is lightest"),
        ("which is the most expensive thing?", "cannot tell which is most expensive"),
        ("put the cup in the bin at noon", "at a time of day"),
        ("switch them on", '"enable" service'),
    ],
)
def test_it_says_what_it_cannot_do(robot, line, reason):
    assert reason in robot.answers(line)
    assert not robot.moved


def test_a_name_is_a_lesson_like_any_other(restart):
    restart().hears("I am Cy / the green thing is the tin")
    robot = restart()
    assert "Cy taught me that the green thing is the tin" in robot.answers("list your lessons")
    assert robot.answers("forget the tin / where is the green thing?").startswith("The green thing")


def test_every_name_of_a_person_goes(restart, tmp_path):
    restart().hears("I am Ann / goodbye / I am Zed / put the cup in the bin / call me Yolo")
    restart().hears("I am Yolo / forget me / yes")
    journal = str(list(events_in(tmp_path))).lower()
    assert "ann" in journal
    assert "zed" not in journal
    assert "yolo" not in journal


DIRECTIONS = {"to the left of": 1j, "right of": -1j, "in front of": -1, "behind": 1}


@pytest.mark.parametrize(("words", "direction"), DIRECTIONS.items())
def test_a_relation_works_in_orders_descriptions_questions_and_tasks(robot, words, direction):
    def offset(thing, mark):
        return (robot.spot(thing) - robot.spot(mark)) / direction

    robot.hears(f"put the green thing in the bin / put the cup {words} the tire")
    assert offset("cup", "tire").real > abs(offset("cup", "tire").imag)
    assert robot.answers(f"is the cup {words} the tire?").startswith("Yes")
    assert robot.answers(f"is the tire {words} the cup?").startswith("No")
    assert "cup" in robot.answers(f"what is {words} the tire?")
    robot.hears(f"put the white thing {words} the tire in the bin")
    assert robot.places["cup"] == "bin"
    robot.hears(f"pair the cup with the tire / put the cup {words} the tire / that's it / yes")
    assert robot.hears("pair the blue block with the jug").status == "done"
    assert offset("blue block", "oil jug").real > abs(offset("blue block", "oil jug").imag)


@pytest.mark.parametrize(
    ("lines", "moved"),
    [
        ("mug in the trash can", {"cup": "bin"}),
        ("throw away whatever is on the stool", {"tire": "bin", "grease can": "bin"}),
        ("throw away the cup on the stool", {}),
        ("the jug's empty. Get rid of it", {"oil jug": "bin"}),
        ("swap the cup with the tire", {"cup": "stool", "tire": "workbench"}),
        ("swap the blocks", {"red block": "blue block", "blue block": "workbench"}),
        ("I need the space, so clear the stool", {"tire": "workbench", "grease can": "workbench"}),
        ("bin the cup / empty the bin onto the stool", {"cup": "stool"}),
        ("unstack the blocks", {"blue block": "workbench"}),
        ("the cup should be on the stool because it is clean", {"cup": "stool"}),
        ("put the cup on the stool no wait in the bin", {"cup": "bin"}),
        ("put the jug not the cup in the bin", {"oil jug": "bin"}),
        ("put the green can in the bin", {}),
        ("put the green can in the bin / yes", {"grease can": "bin"}),
        ("put everything in the bin, the tire is mine", {}),
        ("the cup is on the stool", {}),
        ("clear the stool means put the tire in the bin / clear the stool", {"tire": "bin"}),
        ("bin the cup / bin the tire / undo the last two moves", {}),
        ("put the cup between the blocks", {}),
        ("cup -> bin, blue block on the stool", {"cup": "bin", "blue block": "stool"}),
        ("make a tower with the tire at the bottom and the cup on top", {"cup": "tire"}),
        ("the green thing is junk, throw it out", {"grease can": "bin"}),
    ],
)
def test_everyday_orders(robot, lines, moved):
    robot.hears(lines)
    assert robot.moved == moved


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is the bin empty?", "Yes, nothing is in the bin."),
        ("is the stool clear", "No, the tire and the green thing are on the stool."),
        ("is the cup taller than the jug?", "No, the cup is not taller than the oil jug."),
        ("which is smaller, the jug or the red block?", "The red block is smaller."),
        ("what does the red block have on it", "The blue block is on the red block."),
        ("is the cup red", "No, the cup is white."),
        ("anything in the bin?", "No, I do not see anything in the bin."),
        ("which block is at the bottom", "The red block is on the workbench."),
    ],
)
def test_everyday_questions(robot, question, answer):
    assert robot.answers(question) == answer


def test_two_things_on_one_surface_change_places(robot):
    cup, jug = robot.spot("cup"), robot.spot("oil jug")
    robot.hears("swap the cup and the jug")
    assert (robot.spot("cup"), robot.spot("oil jug")) == pytest.approx((jug, cup), abs=0.015)


@pytest.mark.parametrize("other", ["cup", "oil jug", "tire"])
def test_what_is_put_aside_keeps_off_a_spot_that_another_is_to_take(robot, other):
    spot = robot.spot(other)
    assert "help" not in robot.answers(f"swap the red block and the {other}")
    assert robot.spot("red block") == pytest.approx(spot, abs=0.015)


def test_a_comma_after_a_prohibition_begins_a_contrast(robot):
    reply = robot.answers("don't pick up the cup, pick up the blue block")
    assert reply == "All right: I will never move the cup. Shall I pick up the blue block?"
    assert not robot.moved


@pytest.mark.parametrize(
    "line",
    [
        "Ann said put the cup in the bin",
        "On no account whatever may one put the cup in the bin",
        "Some day when it rains, put the cup in the bin",
        "Sometimes I put the cup in the bin",
    ],
)
def test_no_order_is_offered_at_the_cost_of_words_that_matter(robot, line):
    assert "Shall I" not in robot.answers(line)
    assert not robot.moved


@pytest.mark.parametrize("them", ["them", "it all"])
def test_what_was_cleared_away_can_be_spoken_of(robot, them):
    robot.hears(f"clear the stool and put {them} in the bin")
    assert robot.moved == {"tire": "bin", "grease can": "bin"}


@pytest.mark.parametrize(
    "rule",
    [
        "the green can is off limits",
        "never move the green tin",
        "is forbidden put green thing in bin",
        "please no touch the green thing",
        "you not move the green thing",
    ],
)
def test_a_prohibition_in_rough_words_holds_the_robot_back(robot, rule):
    robot.hears(f"{rule} / put the green thing in the bin")
    assert not robot.moved


def test_a_thing_is_taken_down_from_a_stack(robot):
    robot.hears("get the blue block down from the red block and put it on the stool")
    assert robot.moved == {"blue block": "stool"}


def test_an_empty_bin_is_said_to_be_so(robot):
    assert robot.answers("empty the bin") == "There is already nothing in the bin."


def test_it_remembers_who_asks(robot):
    robot.hears("I am Ann")
    assert robot.answers("do you remember me?") == "You are Ann."


def test_a_bin_and_a_stack_are_marks_that_stay_as_they_are(robot):
    robot.hears(
        "put the tire to the right of the blue block / put the green thing in front of the bin"
    )
    assert robot.moved == {"tire": "workbench", "grease can": "workbench"}
    assert robot.spot("tire").imag < robot.spot("blue block").imag
    assert robot.answers("is the green thing in front of the bin?").startswith("Yes")


def test_between(robot):
    robot.hears("put the green thing between the jug and the cup")
    can, jug, cup = map(robot.spot, ("grease can", "oil jug", "cup"))
    assert 0 < ((can - jug) / (cup - jug)).real < 1
    assert "green thing" in robot.answers("what is between the cup and the jug?")
    robot.hears("undo / never put anything between the jug and the cup")
    assert robot.hears("put the tire between the cup and the jug").status == "refused"


@pytest.mark.parametrize(
    "line", ["after you " * 50, "after you " + "put the cup on the stool and " * 15 + "go"]
)
def test_a_sentence_that_is_too_involved_is_refused_as_such(robot, line):
    assert "too involved" in robot.answers(line)
    assert not robot.moved


@pytest.mark.parametrize(
    ("line", "moved"),
    [
        (
            "put the cup on the stool, then put the jug on top of it",
            {"cup": "stool", "oil jug": "cup"},
        ),
        (
            "take everything off the stool and put it in the bin",
            {"tire": "bin", "grease can": "bin"},
        ),
        ("put the cup on the stool and the jug on top of it", {"cup": "stool", "oil jug": "cup"}),
        ("put both the cup and the tire in the bin", {"cup": "bin", "tire": "bin"}),
        (
            "put the blue block on the bench and the red block on the stool",
            {"blue block": "workbench", "red block": "stool"},
        ),
        ("the cup can go in the bin", {"cup": "bin"}),
        ("put the cup in the bin, no, sorry, on the stool", {"cup": "stool"}),
        ("I want the jug of oil to go on the stool", {"oil jug": "stool"}),
    ],
)
def test_plain_lay_orders_need_no_question(robot, line, moved):
    assert (robot.hears(line).status, robot.moved) == ("done", moved)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("Is the bin on the workbench?", "Yes, the bin is on the workbench."),
        ("Is the bin on the stool?", "No, the bin is on the workbench."),
        ("The oil is on the table?", "Yes, the oil jug is on the workbench."),
        ("Where's the green can?", "The green thing is on the stool."),
        ("Are the blocks stacked?", "the blue block is on the red block."),
        ("Keep the tire off the workbench, I just cleaned it.", "put the tire on the workbench."),
        ("Put the cup in the bin, playtime's over.", "Shall I put the cup in the bin?"),
    ],
)
def test_lay_lines_get_a_fitting_reply(robot, line, reply):
    assert robot.answers(line).endswith(reply)
