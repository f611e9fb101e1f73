"""Why, why not and how sure: from the goal, facts and values recorded at each decision."""

from dataclasses import replace

from sal_ros.innerese import Expr, read
from sal_ros.language import english
from sal_ros.memory.answers import conversation, travels
from sal_ros.memory.answers.deeds import choice_of, deed, phrase, request_for, verb_of
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import DEEDS, TRIPS, Event, placements
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, told, was, who
from sal_ros.memory.query import Query, UnanswerableError, understand

_SETBACKS = ("declined", "failed", "dropped", "stuck", "stopped", "replaced")
_SURENESS = ((0.9, "very sure"), (0.7, "fairly sure"), (0.0, "not very sure"))


def why(query: Query, mind: Mind) -> Reply:
    problem = mind.artself.belief("mental", "problem")
    if problem and query.flags <= {"halt"} and not query.thing:
        return _setback(problem, query, mind)
    if not (query.flags or query.thing) and conversation.last_was_talk(mind):
        return conversation.why_said(query, mind)
    if trip := travels.reason(query, mind):
        return trip
    event = deed(query, mind)
    if event.kind in TRIPS:
        return travels.account(event, query, mind)
    if event.kind in _SETBACKS:
        return _setback(event, query, mind)
    request, choice = request_for(event, mind), _choice(event, query, mind)
    if choice is None:
        if request is None:
            return Reply("I did not record a reason for that", [event])
        return Reply(f"Because {told(request, query.speaker)}", [event])
    if request is None:
        request = replace(choice, kind="asked", what=choice.expression("want"))
    cause = f"Because {told(request, query.speaker)}"
    if obstacle := _obstacle(choice):
        cause += f", and {obstacle}"
    return Reply(sentences(cause, _weighed(choice, query)), [request, choice, event])


def why_not(query: Query, mind: Mind) -> Reply:
    life = mind.life
    if not (query.flags or query.thing) and (question := conversation.denied(mind)):
        query = understand(tuple(question), query.speaker, query.now, mind)
    if query.thing is None:
        stuck = mind.artself.belief("mental", "problem")
        if verb_of(query) in ("", "move") and not stuck and conversation.last_was_talk(mind):
            return conversation.refusal(None, mind) or conversation.why_said(query, mind)
        if not stuck and (trip := travels.reason(query, mind)):
            return trip
        event = life.recall((*_SETBACKS, "done")).last
        if event is None:
            return Reply("I have not been asked to do anything")
        if event.kind == "done":
            return Reply(f"Nothing went wrong last time: {told(event, query.speaker)}", [event])
        return _setback(event, query, mind)
    kinds = {"pick": ["picked"], "place": ["placed"], "skill": ["used"]}.get(verb_of(query), DEEDS)
    did = life.recall(kinds, thing=query.thing, place=query.to).last
    setback = life.recall(_SETBACKS, thing=query.thing, place=query.to).last
    latest = life.recall(["asked"]).last
    if setback and not (did and did.number > setback.number):
        return _setback(setback, query, mind)
    if did and latest and did.goal == latest.goal:
        return Reply(f"But I did: {dated(did, query)}", [did])
    if refusal := conversation.refusal(query.thing, mind):
        return refusal
    if latest is None:
        return Reply("I have not been asked to")
    task = told(latest, query.speaker)
    if (query.thing, query.to) in {(t, query.to and p) for t, p in placements(latest.what)}:
        waiting = latest.goal in mind.artself.beliefs("mental", "wanted")
        return Reply(
            f"{task}, and {'I am not done yet' if waiting else 'it was so already'}", [latest]
        )
    passed = f"nobody asked for that{' this time' if did else ''}; {task}"
    return Reply(sentences(passed, _passed_over(query, latest, mind)), [latest])


def sure(query: Query, mind: Mind) -> Reply:
    """Of a decision, and of the last answer too where the question may mean either."""
    if not verb_of(query) and (problem := mind.artself.belief("mental", "problem")):
        return Reply(f"Not sure at all: {told(problem, query.speaker)}", [problem])
    of_answer = ""
    if not (verb_of(query) or "do" in query.flags) and conversation.last_was_answer(mind):
        of_answer = "Of that answer I am as sure as of my senses and my journal"
        if not mind.artself.belief("mental", "choice"):
            return Reply(of_answer)
    choice = _meant_choice(query, mind)
    step, confidence = english.imperative(choice.about), choice.detail["confidence"]
    words = next(words for least, words in _SURENESS if confidence >= least)
    text = f"I was {words} when I chose to {step}: my confidence was {confidence:.0%}"
    if choice.detail["told"]:
        text = f"It was not my own choice to {step}: I was told to"
    return Reply(sentences(of_answer, text), [choice])


def considered(query: Query, mind: Mind) -> Reply:
    choice = _meant_choice(query, mind)
    if not _rivals(choice):
        return Reply(f"I recorded no other choice than to {english.imperative(choice.about)}")
    weighed = f"I also weighed whether {options(_rivals(choice))}"
    return Reply(sentences(told(choice, query.speaker), weighed), [choice])


def options(valued: list[tuple[Expr, float]]) -> str:
    """The best few, such as "to pick up the cup (0.89) or to ask for help (0.70)"."""
    few = (f"to {english.imperative(operator)} ({value:.2f})" for operator, value in valued[:3])
    return english.listing(few, "or")


def _meant_choice(query: Query, mind: Mind) -> Event:
    choice = None
    if verb_of(query) or (mind.topic and mind.subject):
        choice = _choice(deed(query, mind), query, mind)
    if not (choice or verb_of(query)):
        choice = mind.artself.belief("mental", "choice")
    if choice:
        return choice
    about = f" about {phrase(query, gerund=True)}" if verb_of(query) else ""
    raise UnanswerableError(f"I have made no choice{about} to be sure of")


def _choice(event: Event, query: Query, mind: Mind) -> Event | None:
    """The decision behind an event. To move a thing was decided when it was picked up."""
    if event.kind == "placed" and verb_of(query) == "move" and not query.to:
        pick = mind.life.recall(["picked"], thing=event.things[0], before=event.number).last
        event = pick if pick and pick.goal == event.goal else event
    return None if event.kind == "asked" else choice_of(event, mind)


def _obstacle(choice: Event) -> str:
    """How the chosen thing lay on something that the goal names, if it did."""
    facts = map(read, choice.detail["facts"])
    supports = {fact[1]: fact for fact in facts if fact[0] in ("on", "in")}
    wanted = placements(choice.expression("want"))
    thing = next(iter(choice.things), "")
    if thing in (mover for mover, _ in wanted):
        return ""
    chain: list[Expr] = []
    while (fact := supports.get(thing)) and fact not in chain:
        chain.append(fact)
        thing = fact[2]
        cleared = ("", thing) in wanted
        if cleared or (thing in supports and any(thing in pair for pair in wanted)):
            return english.listing(map(was, chain))
    return ""


def values(choice: Event) -> list[tuple[Expr, float]]:
    return [(read(one["operator"]), one["value"]) for one in choice.detail["candidates"]]


def _rivals(choice: Event) -> list[tuple[Expr, float]]:
    return [(operator, value) for operator, value in values(choice) if operator != choice.what]


def _weighed(choice: Event, query: Query) -> str:
    if choice.detail["told"]:
        helper = who(choice.person, query.speaker)
        return f"I needed help, and {helper} told me to {english.imperative(choice.about)}"
    value, rivals = dict(values(choice)).get(choice.about), _rivals(choice)
    if value is None:
        return ""
    text = f"I valued {english.gerund(choice.about)} at {value:.2f}"
    if rivals:
        text += f", against {rivals[0][1]:.2f} for {english.gerund(rivals[0][0])}"
    return text


def _passed_over(query: Query, request: Event, mind: Mind) -> str:
    """How a step with this thing fared against the chosen one, if it was among the best."""
    for choice in mind.life.episode(request.goal).of_kind("chose"):
        chosen = dict(values(choice)).get(choice.about)
        for operator, value in _rivals(choice):
            thing, place = placements(operator)[0]
            if chosen is not None and thing == query.thing and query.to in (None, place):
                return (
                    f"I valued {english.gerund(operator)} at {value:.2f}, "
                    f"against {chosen:.2f} for {english.gerund(choice.about)}"
                )
    return ""


def _setback(event: Event, query: Query, mind: Mind) -> Reply:
    """Its recorded reason, and that of the last failed step before it if that says more."""
    if event.reason:
        text = f"{told(replace(event, detail={}), query.speaker)}, because {event.reason}"
    elif event.kind == "stopped":
        text = f"I was told to stop before I could {english.imperative(event.about)}"
    else:
        text = told(event, query.speaker)
    failures = mind.life.episode(event.goal).of_kind("failed")[:]
    drops = [e for e in failures if e.number > event.number][:1] if event.kind == "dropped" else []
    for failure in drops or failures[-1:]:
        if failure.reason not in text and event.kind in ("declined", "stuck", "dropped"):
            text = sentences(text, _setback(failure, query, mind).text)
    return Reply(text, [event])
