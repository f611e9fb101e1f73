"""What comes to mind unasked for: being reminded, and wandering."""

from itertools import islice

from sal_ros.language import english
from sal_ros.memory.answers.deeds import request_for
from sal_ros.memory.answers.reply import Reply
from sal_ros.memory.event import ENDINGS, Event
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, told
from sal_ros.memory.periods import when
from sal_ros.memory.query import Query

STRIDE = 3
"""How many memories one wandering passes through."""


def reminds(query: Query, mind: Mind) -> Reply:
    if query.thing:
        ending = mind.autobiography.most_felt(query.thing)
        grounds = "of my episodes with it, that is the one that I felt most"
        if ending is None:
            ending = mind.life.recall(ENDINGS, place=query.thing).last
            grounds = "that is the last episode in which something was to go there"
        if ending is None:
            return Reply(f"I remember no task with {english.noun(query.thing)}")
    else:
        present = mind.life.recall(["asked"]).last
        ending = present and mind.autobiography.like(present.goal)
        if ending is None:
            return Reply("It reminds me of nothing: I remember no other task like it")
        grounds = "that episode shares the most events with my latest one"
    cue = english.noun(query.thing) if query.thing else "it"
    return Reply(f"{cue} reminds me of {_episode(ending, query, mind)}", [ending], grounds)


def wander(query: Query, mind: Mind) -> Reply:
    """From the episode last spoken of, or else from the one that was felt most."""
    start = mind.topic if mind.topic and mind.topic.goal else None
    endings = []
    if start is None and (start := mind.autobiography.most_felt(query.thing)):
        endings.append(start)
    if start:
        endings += islice(mind.autobiography.wander(start, mind.rng), STRIDE - len(endings))
    if not endings:
        return Reply("Nothing else comes to mind")
    first, *others = (_episode(ending, query, mind) for ending in endings)
    texts = [f"I think of {first}", *(f"That brings back {other}" for other in others)]
    return Reply(sentences(*texts), endings, "each of those memories was the cue for the next")


def _episode(ending: Event, query: Query, mind: Mind) -> str:
    request = request_for(ending, mind)
    moment = f"the time, {when(ending.stamp, query.now)}, when"
    if request is None:
        return f"{moment} {told(ending, query.speaker)}"
    outcome = {"done": "I did it", "declined": "I could not"}.get(ending.kind, "I did not finish")
    return f"{moment} {told(request, query.speaker)}, and {outcome}"
