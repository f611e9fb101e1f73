"""What a newcomer might say next, given the scene and what has been said."""

from collections.abc import Iterator
from itertools import islice

from sal_ros.console.watch import Watch
from sal_ros.language import english
from sal_ros.messages.decision import Problem, Result
from sal_ros.study import Study
from sal_ros.world.rules import Rulebook
from sal_ros.world.state import World

MOST = 4
END_OF_LESSON = "that's it"


def suggestions(watch: Watch, study: Study) -> tuple[str, ...]:
    """None while the robot is starting, busy or waiting for a yes, and no question twice."""
    busy = watch.deliberation and not isinstance(watch.deliberation, Problem | Result)
    if busy or watch.expects == "verdict" or not (watch.listening and watch.percept):
        return ()
    world, rules = watch.standing.named(watch.percept.world()), watch.standing.rulebook
    if isinstance(watch.deliberation, Problem):
        return (*islice(_steps(world, rules), MOST - 1), "never mind")
    if watch.expects == "step":
        return (*islice(_moves(world, rules), MOST - 2), END_OF_LESSON, "never mind")
    said = {remark.text.lower() for remark in watch.talk}
    fresh = (line for line in _tour(watch, world, study) if line.lower() not in said)
    return (*islice(_moves(world, rules), 1), *islice(fresh, MOST - 1))


def _moves(world: World, rules: Rulebook) -> Iterator[str]:
    return map(english.imperative, rules.moves(world))


def _steps(world: World, rules: Rulebook) -> Iterator[str]:
    if world.held:
        yield from _moves(world, rules)
    for pick in (("pick", thing) for thing in world.movable):
        if not (world.refusal(pick) or rules.against(pick, world)):
            yield english.imperative(pick)


def _tour(watch: Watch, world: World, study: Study) -> Iterator[str]:
    if isinstance(watch.deliberation, Result) and watch.deliberation.operators:
        if study.explaining:
            yield "why did you do that?"
        yield "what did you do?"
    yield "what do you see?"
    if watch.located:
        yield "come here"
        elsewhere = [it for it in watch.located.places if it not in ("start", watch.located.place)]
        yield from (f"go to {english.noun(place)}" for place in elsewhere[-1:])
    yield from (f"where is {english.noun(thing)}?" for thing in world.movable[-1:])
    yield "help"
    if study.learning and world.movable:
        yield "stash means put"
        yield "what have I taught you?"
    yield "who are you?"
