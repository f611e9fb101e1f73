import pytest

from sal_ros.innerese import name_of, read
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.words import words_of
from sal_ros.world.selectors import Scope
from sal_ros.world.state import World
from sal_ros.world.things import Thing


def thing(key, name, x, y, size, **more):
    return Thing(id=key, name=name_of(name), position=(x, y, 0.8), size=(size,) * 3, **more)


def fitting(phrase, world, among=None):
    """The ids of what it describes, once the red block has been spoken of."""
    readings = noun_phrase(words_of(phrase), Lexicon(world.names))
    found = (Scope(world, focus=("r",)).select(it, among=among) for it in readings)
    return "".join(world.ids(next(filter(None, found), ())))


WORLD = World().seeing(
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
    assert fitting(phrase, WORLD) == ids


def test_without_positions_there_is_no_telling_which_is_leftmost():
    things = tuple(thing.model_copy(update={"position": None}) for thing in WORLD.things.values())
    assert len(fitting("the leftmost block", World().seeing(things, WORLD.facts))) == 3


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
    world = World().seeing((*WORLD.things.values(), cup), (*WORLD.facts, read("(on cup stool)")))
    assert fitting(phrase, world) == ids


def test_one_of_two_unknown_things_can_be_chosen_by_the_name_under_which_it_was_offered():
    twin = thing("k", "second green thing", 0.4, 0.3, 0.05, colour="green", known=False)
    world = World().seeing((*WORLD.things.values(), twin), WORLD.facts)
    assert fitting("the green thing", world) == "gk"
    assert fitting("the green thing", world, world.with_ids("gk")) == "g"
