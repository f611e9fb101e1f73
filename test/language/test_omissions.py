from random import Random

import pytest

from sal_ros.language.omissions import left_out
from sal_ros.language.words import spoken, words_of

ASIDES = ("upside down", "very quietly", "without spilling", "if it rains", "facing north")


@pytest.mark.parametrize(
    "said",
    ["could you pop the cup into the bin, please", "stash the cup in the bin", "cup bin"],
)
def test_another_wording_leaves_nothing_out(said):
    assert left_out(words_of(said), words_of("put the cup in the bin")) == []


def test_a_manner_or_a_condition_is_found_wherever_it_stands_and_whatever_the_verb():
    rng = Random(0)
    for _ in range(100):
        thing, aside = rng.choice(("the cup", "the oil jug")), rng.choice(ASIDES)
        pieces = [f"{rng.choice(('put', 'place', 'stash'))} {thing}", "on the stool"]
        at = rng.randrange(3)
        pieces.insert(at, aside if at else f"{aside},")
        found = left_out(words_of(" ".join(pieces)), words_of(f"put {thing} on the stool"))
        assert list(map(spoken, found)) == [aside], pieces
