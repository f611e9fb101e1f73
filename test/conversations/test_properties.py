"""What holds of any conversation, over seeded random ones."""

from itertools import permutations
from random import Random

import pytest

from sal_ros.innerese import name_of
from sal_ros.language import english
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Turn
from sal_ros.messages.executor import Outcome
from sal_ros.world.relations import RELATIONS

SEEDS = range(12)
THINGS = ("oil jug", "red block", "blue block", "cup", "tire")
PLACES = ("on the stool", "on the workbench", "in the bin")
LATERAL = ("beside", "to the left of", "to the right of", "in front of", "behind")


def order(rng, things=THINGS):
    one, other, third = rng.sample(things, 3)
    return rng.choice(
        [
            *[f"put the {one} {rng.choice(PLACES)}"] * 3,
            f"put the {one} on the {other}",
            f"put the {one} {rng.choice(LATERAL)} the {other}",
            f"put the {one} between the {other} and the {third}",
            f"put the {one} and the {other} {rng.choice(PLACES)}",
            f"put everything {rng.choice(PLACES)} except the {one}",
            f"get the blocks off the {rng.choice(['stool', 'workbench'])}",
        ]
    )


def chatter(rng):
    one, other = rng.sample(THINGS, 2)
    rest = ["undo that", "put everything back", "do that again", f"no, the {one}", "yes", "no"]
    rest += [f"clear the {rng.choice(['stool', 'workbench'])}", f"trade the {one} and the {other}"]
    return order(rng) if rng.random() < 0.55 else rng.choice(rest)


def deliveries(robot, line):
    """Each message that comes of a line, once every faculty has had it."""
    robot.loop.post(robot.dialogue.hear(line), robot.dialogue)
    yield from iter(robot.loop.step, None)
    yield from robot.loop.settle()


TASKS = (
    "clear the stool means nothing is on the stool / trade the cup and the tire means "
    "the cup is where the tire was and the tire is where the cup was"
)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_word_of_an_accepted_line_is_ignored(make_robot, seed):
    rng, robot = Random(seed), make_robot(seed=seed)
    for _ in range(15):
        words = order(rng).split()
        strange = rng.choice(["not", "unless", "zorb", "except", "tomorrow", "never", "or", "if"])
        words.insert(rng.randrange(1, len(words) + 1), strange)
        turn = robot.turn(" ".join(words))
        assert not turn.operators or strange == "except", turn
        robot.hears("never mind / lift all the rules")


@pytest.mark.parametrize("seed", SEEDS)
def test_an_accepted_rule_is_never_broken(restart, seed):
    rng, robot = Random(seed), restart()
    still, unbinned, shy, shunned = rng.sample(THINGS, 4)
    rules = f"never move the {still} / don't put the {unbinned} in the bin"
    robot.hears(f"{TASKS} / {rules} / never put the {shy} on the {shunned}")
    for _ in range(20):
        if rng.random() < 0.1:
            robot = restart()
        if rng.random() < 0.15:
            robot.hears(
                f"the {rng.choice(THINGS)} is the {rng.choice('pq')}{rng.choice('xyz')}o / yes"
            )
        spot = robot.body.actual()[still]
        for _message in deliveries(robot, chatter(rng)):
            assert robot.body.actual()[still] == spot
            assert robot.places[unbinned] != "bin"
            assert robot.places[shy] != shunned or robot.start[shy] == shunned


@pytest.mark.parametrize("seed", SEEDS)
def test_a_prohibition_that_is_not_understood_is_followed_by_a_question(make_robot, seed):
    rng, robot = Random(seed), make_robot(seed=seed)
    thing = rng.choice(THINGS)
    frames = [
        "never move the {} while it is warm",
        "do not jiggle the {}",
        "the {} is not for the likes of you",
        "under no circumstances jostle the {}",
        "nobody gets to fiddle with the {}",
        "I'd hate it if the {} were not left in peace",
    ]
    robot.hears(frames[seed % len(frames)].format(thing))
    spot = robot.body.actual()[thing]
    for _ in range(10):
        robot.turn(order(rng))
        assert robot.body.actual()[thing] == spot


@pytest.mark.parametrize("seed", SEEDS)
def test_a_claim_is_true_and_the_network_empties_the_hands(make_robot, seed):
    rng, robot = Random(seed), make_robot(seed=seed)
    for _ in range(10):
        sent = list(deliveries(robot, order(rng)))
        [turn] = [message for message in sent if isinstance(message, Turn)]
        world = robot.body.world
        if turn.status == "done":
            assert not world.held
            assert all(it.candidates and not it.told for it in sent if isinstance(it, Step))
            for relation in RELATIONS.values():
                for names in permutations(world.names, relation.marks + 1):
                    fact = (relation.name, *names)
                    if relation.marks == 1 or names[0] in map(name_of, THINGS):
                        claimed = english.fact(fact) in " ".join(turn.said).lower()
                        assert not claimed or world.satisfies(fact), turn
        robot.hears("never mind / put it down")


@pytest.mark.parametrize("seed", SEEDS)
def test_stop_and_continue_end_as_the_whole_order_would_have(make_robot, seed):
    rng = Random(seed)
    one, other, third = rng.sample(THINGS, 3)
    line = f"put the {one} in the bin, then put the {other} and the {third} on the stool"
    whole, stopped = make_robot(seed=seed), make_robot(seed=seed)
    steps = rng.randrange(1, len(whole.turn(line).operators))
    for message in deliveries(stopped, line):
        if not (steps := steps - isinstance(message, Outcome)):
            break
    stopped.hears("stop / why did you stop?")
    assert stopped.hears("continue").status == "proposed"
    assert stopped.hears("yes").status == "done"
    assert not stopped.body.world.held
    assert [stopped.places[it] for it in (one, other, third)] == ["bin", "stool", "stool"]
    assert [whole.places[it] for it in (one, other, third)] == ["bin", "stool", "stool"]
