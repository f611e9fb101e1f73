"""What a newcomer might say next, given the scene and what has been said."""

from collections.abc import Iterator
from itertools import islice

from sal_ros.console.watch import Watch
from sal_ros.language import Scene, english
from sal_ros.messages.decision import Problem, Result
from sal_ros.studies.study import Study

MOST = 4
END_OF_LESSON = "that's it"


def suggestions(watch: Watch, study: Study) -> tuple[str, ...]:
    """None while the robot is starting or busy, and no question twice."""
    busy = watch.deliberation and not isinstance(watch.deliberation, Problem | Result)
    if busy or not (watch.listening and watch.percept):
        return ()
    scene = Scene(watch.percept.things, watch.percept.facts)
    if isinstance(watch.deliberation, Problem):
        return (*islice(_steps(scene), MOST - 1), "never mind")
    last = watch.talk[-1].text if watch.talk and watch.talk[-1].own else ""
    if last.rpartition(". ")[2].startswith(("Shall I ", "Does ")):
        return ("yes", "no")
    if f'"{END_OF_LESSON}"' in last:
        return (*islice(_moves(scene), MOST - 2), END_OF_LESSON, "never mind")
    said = {remark.text.lower() for remark in watch.talk}
    fresh = (line for line in _tour(watch, scene, study) if line.lower() not in said)
    return (*islice(_moves(scene), 1), *islice(fresh, MOST - 1))


def _moves(scene: Scene) -> Iterator[str]:
    """Of a thing to furniture that it is not on; of what is in hand first."""
    for thing in (*scene.held, *scene.movable):
        for place in scene.things:
            if place.fixed and place not in scene.below(thing):
                relation = "in" if place.container else "on"
                yield english.imperative((relation, thing.name, place.name))


def _steps(scene: Scene) -> Iterator[str]:
    if scene.held:
        yield from _moves(scene)
    for thing in scene.movable:
        if thing not in scene.held and not scene.above(thing):
            yield english.imperative(("pick", thing.name))


def _tour(watch: Watch, scene: Scene, study: Study) -> Iterator[str]:
    if isinstance(watch.deliberation, Result) and watch.deliberation.operators:
        yield from ["why did you do that?"] * study.explaining
        yield "what did you do?"
    yield "what do you see?"
    if watch.located:
        yield "come here"
        elsewhere = [it for it in watch.located.places if it not in ("start", watch.located.place)]
        yield from (f"go to {english.noun(place)}" for place in elsewhere[-1:])
    yield from (f"where is {english.noun(thing.name)}?" for thing in scene.movable[-1:])
    yield "help"
    if study.learning and scene.movable:
        yield "stash means put"
        yield "what have I taught you?"
    yield "who are you?"
