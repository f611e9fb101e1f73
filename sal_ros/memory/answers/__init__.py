"""Answers, a function for each kind of question. Each reads the record, and none guesses."""

from collections.abc import Callable

from sal_ros.innerese import Expr
from sal_ros.memory.answers import (
    again,
    conversation,
    credit,
    doubts,
    encounters,
    history,
    identity,
    manners,
    mental,
    physical,
    places,
    reasons,
    reminiscence,
    social,
    travels,
)
from sal_ros.memory.answers.reply import Enquiry, Reply
from sal_ros.memory.mind import Mind
from sal_ros.memory.query import Query, UnanswerableError, understand

Answerer = Callable[[Query, Mind], Reply | Enquiry]

QUESTIONS: dict[str, Answerer] = {
    "name": identity.name,
    "who-named": identity.who_named,
    "age": identity.age,
    "character": identity.character,
    "self": identity.whole_self,
    "holding": physical.holding,
    "body": physical.body,
    "abilities": physical.abilities,
    "reach": physical.reach,
    "doing": mental.doing,
    "next": mental.next_step,
    "imagine": mental.imagine,
    "feeling": mental.feeling,
    "why": reasons.why,
    "why-not": reasons.why_not,
    "sure": reasons.sure,
    "considered": doubts.considered,
    "unsure": doubts.unsure,
    "recap": history.recap,
    "replay": history.replay,
    "when": history.at_what_time,
    "how-often": history.how_often,
    "how-long": history.how_long,
    "whether": history.whether,
    "what-moved": history.what_moved,
    "after": history.after,
    "before": history.before,
    "where": places.where_is,
    "where-was": places.where_was,
    "where-put": places.where_put,
    "was-there": places.was_there,
    "since-when": places.since_when,
    "trail": places.trail,
    "who-moved": places.who_moved,
    "what-was-on": places.what_was_on,
    "usual": places.usual,
    "usually-on": places.usually_on,
    "reminds": reminiscence.reminds,
    "wander": reminiscence.wander,
    "asked": conversation.asked,
    "said": conversation.said,
    "why-said": conversation.why_said,
    "who-am-i": social.who_am_i,
    "who-told": credit.who_told,
    "who-taught": credit.who_taught,
    "lessons": credit.lessons,
    "requests": credit.requests,
    "thinks": social.thinks,
    "regard": social.regard,
    "opinion": social.opinion,
    "people": social.people,
    "here": social.here,
    "met": social.met,
    "company": encounters.company,
    "where-met": encounters.where_met,
    "whereabouts": travels.whereabouts,
    "destinations": travels.destinations,
    "travels": travels.travels,
    "been": travels.been,
    "how-far": travels.how_far,
    "why-went": travels.why_went,
    "changes": manners.changes,
}
"""These change nothing, so a follow-up may ask them again of something else."""

ANSWERS: dict[str, Answerer] = {
    **QUESTIONS,
    "christen": identity.christen,
    "i-am": manners.i_am,
    "returned": manners.returned,
    "hello": manners.hello,
    "goodbye": manners.goodbye,
    "praise": manners.remark,
    "blame": manners.remark,
    "thanks": manners.remark,
    "forget-me": manners.forget_me,
    "back": again.back,
    "again": again.again,
}

# These speak of the present or of a whole life, and would mislead if asked about "yesterday".
_UNDATED = {"holding", "doing", "thinks", "regard", "opinion", "usual", "trail", "character"}
# These read where things were seen to rest, which says nothing of their neighbours.
_RESTING = {"was-there", "what-was-on", "since-when", "usually-on", "thinks"}


def answer(question: tuple[Expr, ...], speaker: str, now: float, mind: Mind) -> Reply | Enquiry:
    if question[0] not in ANSWERS:
        return Reply("I do not know how to answer that")
    try:
        query = understand(question, speaker, now, mind)
        if query.kind in _UNDATED and query.period.end < now:
            return Reply(f"I cannot tell you that for{query.period.words.removeprefix(' on')}")
        if query.kind in _RESTING and query.relation:
            return Reply("I remember what things were on or in, but not what they stood beside")
        return ANSWERS[query.kind](query, mind)
    except UnanswerableError as unknown:
        return Reply(str(unknown))


__all__ = ["ANSWERS", "QUESTIONS", "Enquiry", "Reply", "answer"]
