"""What SAL is unsure about, from the values that it gave when it asked or chose."""

from sal_ros.innerese import read
from sal_ros.language import english
from sal_ros.memory.answers import reasons
from sal_ros.memory.answers.deeds import verb_of
from sal_ros.memory.answers.reply import Reply
from sal_ros.memory.event import Event
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences
from sal_ros.memory.query import Query

TOLD_STEPS = 4
"""Of those that it foresaw."""


def unsure(_query: Query, mind: Mind) -> Reply:
    if problem := mind.artself.belief("mental", "problem"):
        task, values = english.imperative(problem.about), reasons.values(problem)
        best = ""
        if values:
            step, confidence = english.imperative(values[0][0]), problem.detail["confidence"]
            best = f"{_where(problem)} my best idea is to {step}, with a confidence of "
            best += f"{confidence:.0%}"
        return Reply(sentences(f"How to {task}", best, problem.reason), [problem])
    latest = mind.artself.belief("mental", "choice")
    choices = mind.life.episode(latest.goal).of_kind("chose")[:] if latest else []
    if not (own := [choice for choice in choices if not choice.detail["told"]]):
        return Reply("Nothing: I am not waiting for help, and have no choice of my own to doubt")
    choice = min(own, key=lambda it: it.detail["confidence"])
    least = (
        f"In my latest task I was least sure when I chose to {english.imperative(choice.about)}: "
        f"my confidence was {choice.detail['confidence']:.0%}"
    )
    return Reply(sentences("Nothing now", least), [choice])


def considered(query: Query, mind: Mind) -> Reply:
    """While it waits for help, that is what it weighed before it asked."""
    problem = mind.artself.belief("mental", "problem")
    if not problem or verb_of(query):
        return reasons.considered(query, mind)
    if not (values := reasons.values(problem)):
        return Reply(sentences("I weighed nothing before I asked", problem.reason), [problem])
    return Reply(f"{_where(problem)} I weighed whether {reasons.options(values)}", [problem])


def _where(problem: Event) -> str:
    """The point, in what it foresaw, at which the trouble lies."""
    steps = tuple(map(read, problem.detail["foreseen"]))
    if len(steps) > TOLD_STEPS:
        return f"I would {english.imperative(steps[0])} and take {len(steps) - 1} more steps. There"
    return f"I would {english.imperative(('then', *steps))}. There" if steps else "Here"
