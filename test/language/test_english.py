import pytest

from sal_ros.innerese import read
from sal_ros.language import english


@pytest.mark.parametrize(
    ("say", "innerese", "expected"),
    [
        (english.noun, "(block a)", "block a"),
        (english.fact, "(on tire (left gripper))", "the tire is in my left gripper"),
        (english.fact, "(on nothing stool)", "nothing is on the stool"),
        (english.fact, "(want i (holding i tire))", "I want to hold the tire"),
        (english.fact, "(remember i (pick tire))", "I remember that I picked up the tire"),
        (
            english.fact,
            "(remember i (remember i externalize))",
            "I remember that I remember that I asked for help",
        ),
        (english.facts, "((in jug bin) (in tire bin))", "the jug and the tire are in the bin"),
        (english.facts, "((beside jug cup) (beside cup jug))", "the jug is beside the cup"),
        (english.imperative, "(on (oil jug) stool)", "put the oil jug on the stool"),
        (
            english.past,
            "(then (pick jug) (place (in jug bin)))",
            "picked up the jug, then put the jug in the bin",
        ),
        (english.gerund, "(holding i tire)", "picking up the tire"),
    ],
)
def test_innerese_becomes_english(say, innerese, expected):
    assert say(read(innerese)) == expected


def test_lists():
    assert [english.listing("abc"[:n]) for n in range(4)] == [
        "nothing",
        "a",
        "a and b",
        "a, b and c",
    ]
