"""What was just said, by either side, and on what grounds."""

from dataclasses import dataclass

from sal_ros.innerese import Expr, spell
from sal_ros.language.words import words_of
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import DEEDS, ENDINGS, TRIPS, Event
from sal_ros.memory.life import END
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import quoted, told, who
from sal_ros.memory.periods import ALWAYS
from sal_ros.memory.query import Query, UnanswerableError

_OUTCOMES = ("stuck", *ENDINGS, *TRIPS)
_REPEATED = "that is what I had said before"
_SIGHTED = ("see", "where", "which", "count", "exists", "colour", "whether")


@dataclass(frozen=True)
class Exchange:
    """A person's line and what followed it, up to the next."""

    line: Event
    said: str
    answer: Event | None
    """Memory's own record, if it was memory that answered."""
    outcome: Event | None
    """The latest word on the goal that it set, if it set one."""


def asked(query: Query, mind: Mind) -> Reply:
    exchange = _exchange(mind, query)
    line = exchange.line
    # An introduction is heard before its speaker is known.
    person = exchange.answer.person if exchange.answer else line.person
    speaker = "you" if person == query.speaker else who(person, query.speaker)
    text = f"{speaker} said {quoted(line.text)}"
    if exchange.said:
        text += f", and I answered {quoted(exchange.said)}"
    # "And why did you answer that?" then asks about the answer that is quoted here.
    return Reply(text, [line], _grounds(exchange, query, mind))


def said(query: Query, mind: Mind) -> Reply:
    exchange = _exchange(mind, query)
    if not exchange.said:
        return Reply(f"I said nothing to {quoted(exchange.line.text)}", [exchange.line])
    return Reply(
        f"I said {quoted(exchange.said)}", [exchange.line], _grounds(exchange, query, mind)
    )


def why_said(query: Query, mind: Mind) -> Reply:
    grounds = _grounds(_exchange(mind), query, mind)
    return Reply(f"Because {grounds}", [mind.topic] if mind.topic else (), grounds)


def last_was_talk(mind: Mind) -> bool:
    """Whether the line before this one set no goal, and was not answered with a deed."""
    exchange = _previous(mind)
    acted = mind.topic and mind.topic.kind in (*DEEDS, *_OUTCOMES, "failed", "dropped")
    about_deed = exchange and exchange.answer and exchange.answer.detail["kind"] != "feeling"
    return bool(exchange and not exchange.outcome and not (acted and about_deed))


def last_was_answer(mind: Mind) -> bool:
    """Whether the line before this one was a question about something other than a decision."""
    exchange = _previous(mind)
    if not (exchange and last_was_talk(mind)) or (mind.topic and mind.topic.kind == "chose"):
        return False
    return bool(exchange.answer.detail["evidence"]) if exchange.answer else _looked(exchange.line)


def last_was_sight(mind: Mind) -> bool:
    """Whether the line before this one asked about the present scene."""
    exchange = _previous(mind)
    return bool(exchange and _looked(exchange.line))


def refusal(thing: Expr | None, mind: Mind) -> Reply | None:
    """The last line, if it was turned down before it became a goal, and named any such thing."""
    exchange = _previous(mind)
    if (
        exchange
        and exchange.answer
        and exchange.answer.detail["grounds"] == _REPEATED
        and not thing
    ):
        return Reply(exchange.said, [exchange.line], _REPEATED)
    if not exchange or exchange.outcome or exchange.answer or _looked(exchange.line):
        return None
    if thing and spell(thing).split()[-1] not in words_of(exchange.line.text):
        return None
    return Reply(f"As I said: {exchange.said}", [exchange.line], _REPEATED)


def denied(mind: Mind) -> Expr | None:
    """The question before this one, if it was whether something was done and the answer was no."""
    exchange = _previous(mind)
    if exchange and exchange.answer and exchange.answer.detail["kind"] == "whether":
        return (
            exchange.line.expression("meaning")
            if exchange.answer.detail.get("verdict") is False
            else None
        )
    return None


def _looked(line: Event) -> bool:
    return spell(line.expression("meaning")).partition(" ")[0] in _SIGHTED


def _previous(mind: Mind, query: Query | None = None) -> Exchange | None:
    """The exchange before the present line or, if the query says when, at that time."""
    life = mind.life
    lines = life.recall(["heard"])
    present = int(lines.numbers[-1]) if lines else END
    if query:
        further = query.period is not ALWAYS or query.flags & {"first", "earlier"}
        person = query.speaker if further and query.speaker else None
        if "before-that" in query.flags and mind.topic:
            present = min(present, mind.topic.number)
        lines = life.recall(["heard"], person=person, period=query.period, before=present)
    else:
        lines = life.recall(["heard"], before=present)
    if not lines:
        return None
    line = lines[0] if query and "first" in query.flags else lines[-1]
    end = int(min(life.recall(["heard"], after=line.number).numbers, default=END))
    request = life.recall(["asked", "helped", "bidden"], after=line.number, before=end).last
    return Exchange(
        line,
        " ".join(event.text for event in life.recall(["said"], after=line.number, before=end)[:]),
        life.recall(["answered"], after=line.number, before=end).last,
        request and (life.episode(request.goal).of_kind(*_OUTCOMES).last or request),
    )


def _exchange(mind: Mind, query: Query | None = None) -> Exchange:
    if exchange := _previous(mind, query):
        return exchange
    period = query.period.words if query else ""
    raise UnanswerableError(f"I do not remember you saying anything{period or ' before this'}")


def _grounds(exchange: Exchange, query: Query, mind: Mind) -> str:
    if exchange.outcome:
        return told(exchange.outcome, query.speaker)
    if exchange.answer is None:
        if _looked(exchange.line):
            return "that is what I saw at the time"
        return f"that is what I made of {quoted(exchange.line.text)}, without consulting my memory"
    if grounds := exchange.answer.detail["grounds"]:
        return str(grounds)
    evidence = [mind.life.event(n) for n in exchange.answer.detail["evidence"][-2:]]
    records = [dated(e, query) for e in evidence if e.stamp]
    return (
        f"my journal says that {', and that '.join(records)}"
        if records
        else "my journal holds nothing more about it"
    )
