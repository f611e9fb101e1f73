from random import Random

import pytest

from sal_ros.language.inflection import GERUND, inflected, uninflected
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.procedures import plainly, steps_in
from sal_ros.language.steps import Step, flattened, outline, recited, spliced
from sal_ros.language.words import words_of

KNOWN = Lexicon(("scale", "stool", "tray", "bin", ("bolt", "1"), ("washer", "1")))
BY_WAY = "(1) for each washer, do steps 2 and 3; (2) put it on the scale; (3) put it in the tray"
PAUSED = "(1) put it on the scale; (2) wait 3 seconds; (3) put it in the tray"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("for every washer, put it on the scale, then put it in the tray", BY_WAY),
        ("put each washer on the scale. Then put it in the tray.", BY_WAY),
        ("put a washer on the scale and then in the tray; repeat for every washer", BY_WAY),
        ("put it on the scale for 3 seconds and then in the tray", PAUSED),
        ("first you put it on the scale, count to three, and finally put it in the tray", PAUSED),
        ("1. put it on the scale 2. give it three seconds 3. put it in the tray", PAUSED),
        (
            "pick up a bolt and put it in the tray until the stool is empty",
            "(1) do steps 2 and 3 until the stool is empty; (2) pick up a bolt; "
            "(3) put it in the tray",
        ),
        (
            "put a bolt in the tray, then if the scale is empty, put a washer on it",
            "(1) put a bolt in the tray; (2) if the scale is empty, put a washer on it",
        ),
        (
            "if it is red, put it in the bin, otherwise in the tray. Finally clear the scale",
            "(1) if it is red, put it in the bin, otherwise put it in the tray; "
            "(2) clear the scale",
        ),
        (
            "wait for the tray to be empty, put a bolt in it",
            "(1) wait until the tray is empty; (2) put a bolt in it",
        ),
    ],
)
def test_wordings(text, said):
    assert recited(steps_in(plainly(words_of(text), KNOWN), KNOWN)) == said


def random_steps(rng, numbers, depth=0):
    def step():
        if depth > 2 or rng.random() < 0.6:
            return Step(words=(f"s{next(numbers)}s",))
        kind = rng.choice(["if", "each", "until"])
        other = random_steps(rng, numbers, depth + 1) if kind == "if" and rng.random() < 0.5 else ()
        return Step(
            kind=kind, words=("c",), body=random_steps(rng, numbers, depth + 1), otherwise=other
        )

    return tuple(step() for _ in range(rng.randint(1, 3)))


@pytest.mark.parametrize("seed", range(20))
def test_each_order_is_said_once_and_can_be_changed_alone(seed):
    rng = Random(seed)
    steps = random_steps(rng, iter(range(999)))
    orders = [(at, it.words[0]) for at, it in enumerate(flattened(steps)) if it.kind == "do"]
    assert all(recited(steps).count(word) == 1 for _, word in orders)
    assert all(flattened(steps)[at].words[0] in text for at, text in outline(steps))
    index, word = rng.choice(orders)
    assert recited(spliced(steps, index, (Step(words=("new",)),))) == recited(steps).replace(
        word, "new"
    )
    left = {it.words[0] for it in flattened(spliced(steps, index, ())) if it.kind == "do"}
    assert left == {it for _, it in orders} - {word}


def test_a_verb_is_found_from_its_gerund():
    verbs = ["weigh", "prepare", "inspect", "dip", "assemble", "fill", "deliver", "rinse", "press"]
    assert [uninflected(inflected(verb, GERUND)) for verb in verbs] == verbs
