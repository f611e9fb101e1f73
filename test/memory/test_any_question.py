"""Whatever the grammar can read, memory can answer, at any point in a life."""

from random import Random

import pytest

from sal_ros.language.notation import frames
from sal_ros.language.stopping import stop_request
from sal_ros.memory.answers import ANSWERS

FILLERS = {
    "NOUN": ["the jug", "the tire", "the stool", "the blue block", "the banana", "the mug"],
    "SEEN": ["jug", "tire"],
    "IT": ["it"],
    "NUMBER": ["2", "9999"],
    "WORDS": ["pick up the tire"],
    "POSSESSOR": ["Ann's"],
    "ORDERS": ["pick up the tire", "put it back"],
    "PLAIN": ["well"],
    "RELATION": ["beside", "behind"],
}


def generate(choice, rng):
    for item in rng.choice(choice):
        if isinstance(item, frozenset):
            yield rng.choice(sorted(item))
        elif isinstance(item, tuple):
            yield from generate(item, rng)
        elif item in frames().rules:
            yield from generate(frames().rules[item].choice, rng)
        else:
            yield rng.choice(FILLERS.get(item, ["Ann", "Bob"]))


def test_every_kind_of_answer_has_its_wording():
    assert set(ANSWERS) - {"where"} <= set(frames().rules)


@pytest.mark.parametrize("seed", range(2))
def test_no_line_of_the_grammar_makes_memory_stumble(robot, caplog, seed):
    rng = Random(seed)
    orders = ["put the jug on the stool", "pick up the tire", "put the red block on the shelf"]
    for kind in rng.sample(sorted(set(ANSWERS) - {"where"}) * 4, 4 * len(ANSWERS) - 4):
        if rng.random() < 0.1:
            robot.say(rng.choice([*orders, "the green thing is a mug"]))
        if rng.random() < 0.02:
            robot.restart(later=86400, blank=rng.random() < 0.3)
        words = list(generate(((kind,),), rng))
        words += generate(frames().rules["time"].choice, rng) if rng.random() < 0.2 else []
        line = " ".join(words)
        if stop_request(line) is None:
            assert robot.say(line), line
            assert not caplog.records, line
