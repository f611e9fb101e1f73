"""The mental self: its goal, its plans and its feelings."""

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.memory.answers import again, travels
from sal_ros.memory.answers.reply import Enquiry, Reply
from sal_ros.memory.appraisal import FEELINGS, SPAN, mood
from sal_ros.memory.event import Event
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, told, who
from sal_ros.memory.periods import ALWAYS, HOUR
from sal_ros.memory.query import Query
from sal_ros.messages.decision import Imagined
from sal_ros.messages.dialogue import Imagine

_IMAGINED = "I ran my policy in my head, without moving"
_SILENCE = "I do not know: I cannot think it through just now"


def doing(query: Query, mind: Mind) -> Reply:
    goals, walk = _goals(mind), travels.under_way(query, mind)
    if not goals:
        return walk or Reply(
            "I am doing nothing; I am waiting for a task", grounds="I have no goal"
        )
    present = goals[-1]
    text = f"I am trying to {english.imperative(present.about)}"
    text += f", because {who(present.person, query.speaker)} asked" if present.person else ""
    choice, step = mind.artself.belief("mental", "choice"), ""
    if problem := mind.artself.belief("mental", "problem"):
        step = f"I am waiting for help{f': {problem.reason}' if problem.reason else ''}"
    elif choice and choice.goal == present.goal:
        step = f"My present step is to {english.imperative(choice.about)}"
    return Reply(
        sentences(text, step, walk.text if walk else ""),
        [present],
        told(present, query.speaker),
    )


def next_step(query: Query, mind: Mind) -> Reply | Enquiry:
    goals = _goals(mind)
    if not goals:
        idle = Reply("Nothing, until I am given a task", grounds="I have no goal")
        return travels.under_way(query, mind) or idle
    present = goals[-1]
    task = english.imperative(present.about)
    if mind.artself.belief("mental", "problem"):
        return Reply(f"I do not know: I am waiting for help to {task}", [present])

    def tell(plan: Imagined) -> Reply:
        text = f"I expect to {_steps(plan)}" if plan.operators else f"I am trying to {task}"
        doubt = "" if plan.solved else "I do not know yet how to go on from there"
        return Reply(sentences(text, doubt), [present], _IMAGINED)

    return Enquiry(Imagine(want=present.about), Imagined, tell, _SILENCE)


def imagine(query: Query, mind: Mind) -> Enquiry:
    want: Expr = query.parts.get("order") or _wish(query, mind)

    def tell(plan: Imagined) -> Reply:
        if plan.solved:
            already = f"I would do nothing, because {english.fact(want)} already"
            text = f"I would {_steps(plan)}" if plan.operators else already
        elif plan.operators:
            text = f"I would {_steps(plan)}, and then I would not know how to go on"
        else:
            text = f"I do not see how to {english.imperative(want)} without help"
        return Reply(text, grounds=_IMAGINED)

    return Enquiry(Imagine(want=want), Imagined, tell, _SILENCE)


def feeling(query: Query, mind: Mind) -> Reply:
    felt = mind.life.recall(FEELINGS, period=query.period)[-SPAN:]
    bygone = query.period is not ALWAYS and query.period.end < query.now
    if bygone and not felt:
        return Reply(f"I do not remember feeling anything{query.period.words}")
    state = mood(felt, felt[-1].stamp if bygone else query.now)
    verb = (
        f"I felt {state.word} in the end{query.period.words}" if bygone else f"I feel {state.word}"
    )
    if state.word != "calm":
        causes = dict.fromkeys(told(event, query.speaker) for event in state.causes)
        return Reply(f"{verb}, because {english.listing(causes)}", state.causes)
    mixed = len({event.feeling > 0 for event in felt[-3:] if query.now - event.stamp < HOUR}) > 1
    reason = "good and bad have evened out" if mixed else "nothing much has happened lately"
    return Reply(f"{verb}, because {reason}", grounds=reason)


def _wish(query: Query, mind: Mind) -> Expr:
    """The goal of "if I asked for the tire", "…wanted it on the stool" or "…said put it back"."""
    for name, recall in (("back", again.back), ("again", again.again)):
        if name in query.flags:
            return recall(query, mind).goal or ()
    thing = query.thing or ""
    if not query.to:
        return ("holding", "i", thing)
    if query.relation:
        return (query.relation, thing, query.to)
    return mind.world.resting(thing, query.to)


def _goals(mind: Mind) -> list[Event]:
    return list(mind.artself.beliefs("mental", "wanted").values())


def _steps(plan: Imagined) -> str:
    return english.imperative(("then", *plan.operators))
