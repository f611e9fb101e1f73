import pytest

from sal_ros.innerese import name_of, read
from sal_ros.language import Scene, words_of
from sal_ros.language.reference import fitting
from sal_ros.messages.perception import Thing


def thing(key, name, x, y, size, **more):
    return Thing(id=key, name=name_of(name), position=(x, y, 0.8), size=(size,) * 3, **more)


SCENE = Scene(
    things=(
        thing("W", "workbench", 0.5, 0.2, 0.5, fixed=True),
        thing("S", "stool", 0.45, -0.3, 0.3, fixed=True, colour="brown"),
        thing("j", "oil jug", 0.4, 0.1, 0.08, colour="amber"),
        thing("r", "red block", 0.55, 0.35, 0.06, colour="red"),
        thing("b", "blue block", 0.45, -0.3, 0.045, colour="blue"),
        thing("y", "yellow block", 0.45, -0.3, 0.03, colour="yellow"),
        thing("g", "green thing", 0.4, 0.0, 0.05, colour="green", known=False),
    ),
    facts=tuple(
        read(
            "((on (oil jug) workbench) (on (red block) workbench) (on (green thing) workbench)"
            " (on (blue block) stool) (on (yellow block) (blue block)))"
        )
    ),
    focus=("r",),
)


@pytest.mark.parametrize(
    ("phrase", "ids"),
    [
        ("the jug", "j"),
        ("the amber one", "j"),
        ("the brown one", "S"),
        ("the block", "rby"),
        ("it", "r"),
        ("the other blocks", "by"),
        ("the red cube", "r"),
        ("the blue blcok", "b"),
        ("the table", "W"),
        ("the smallest block", "y"),
        ("the big block on the workbench", "r"),
        ("the leftmost one", "r"),
        ("the block on the left", "r"),
        ("the thing closest to you", "g"),
        ("the top block", "y"),
        ("the block at the bottom", "b"),
        ("the block on the stool", "b"),
        ("everything on the stool", "by"),
        ("the block under the yellow block", "b"),
        ("the thing near the jug", "g"),
        ("the block to the left of the jug", "r"),
        ("the thing between the red block and the green thing", "j"),
        ("all blocks except the red one", "by"),
        ("the green thing on the workbench", "g"),
        ("the mug", ""),
        ("the black block", ""),
        ("the red jug", ""),
        ("the broken jug", ""),
        ("the jug on the stool", ""),
        ("the block on my left", ""),
    ],
)
def test_descriptions(phrase, ids):
    assert "".join(found.id for found in fitting(words_of(phrase), SCENE)) == ids


def test_without_positions_there_is_no_telling_which_is_leftmost():
    things = tuple(thing.model_copy(update={"position": None}) for thing in SCENE.things)
    assert len(fitting(words_of("the leftmost block"), Scene(things, SCENE.facts))) == 3


@pytest.mark.parametrize(
    ("phrase", "ids"),
    [
        ("the green thing", "g"),
        ("the green thing on the stool", "k"),
        ("the green one", "gk"),
        ("the green things", "gk"),
    ],
)
def test_an_unknown_things_exact_name_wins_over_a_named_thing_of_its_colour(phrase, ids):
    cup = thing("k", "cup", 0.4, -0.3, 0.05, colour="green")
    scene = Scene((*SCENE.things, cup), (*SCENE.facts, read("(on cup stool)")))
    assert "".join(found.id for found in fitting(words_of(phrase), scene)) == ids


def test_one_of_two_unknown_things_can_be_chosen_by_the_name_under_which_it_was_offered():
    twin = thing("k", "second green thing", 0.4, 0.3, 0.05, colour="green", known=False)
    scene = Scene((*SCENE.things, twin), SCENE.facts)
    offered = fitting(words_of("the green thing"), scene)
    assert [each.id for each in offered] == ["g", "k"]
    assert [each.id for each in fitting(words_of("the green thing"), scene, offered)] == ["g"]
