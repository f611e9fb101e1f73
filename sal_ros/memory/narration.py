"""Events as English, in the past tense, told to the person who asks."""

import re
from collections.abc import Iterable
from textwrap import shorten

from sal_ros.innerese import Expr, name_of, spell
from sal_ros.language import english
from sal_ros.language.english import GERUND, IMPERATIVE, PAST
from sal_ros.language.trips import doing, place_name
from sal_ros.language.words import words_of
from sal_ros.memory.event import Event

LONGEST_QUOTE = 400

_NAME = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_TOLD = {
    "woke": "I was started",
    "arrived": "{who} came",
    "left": "{who} said goodbye",
    "praised": "{who} praised me",
    "blamed": "{who} blamed me",
    "thanked": "{who} thanked me",
    "heard": "{who} said {quote}",
    "said": "I said {quote}",
    "answered": "I answered {quote}",
    "christened": "{who} named me {text}",
    "taught": "{who} taught me that {text}",
    "untaught": "{who} took back a lesson",
    "asked": "{asked} to {imperative}",
    "chose": "I chose to {imperative}",
    "placed": "I {past}",
    "used": "I {past}",
    "failed": "I failed to {imperative}{reason}",
    "stuck": "I needed help to {imperative}{reason}",
    "done": "I managed to {imperative}",
    "declined": "I could not {imperative}{reason}",
    "stopped": "I was stopped before I could {imperative}{reason}",
    "replaced": "I was given another task before I could {imperative}",
}
_OUTCOMES = {
    "done": "I {past}",
    "failed": "I could not {imperative}{reason}",
    "stopped": "I was stopped while {gerund}",
    "replaced": "I was asked for something else while {gerund}",
}


def told(event: Event, listener: str) -> str:
    """A clause: "Ann asked me to put the tire on the stool"."""
    teller = who(event.person, listener)
    match event.kind, event.what:
        case "picked", (_, "i", thing):
            return f"I picked up {english.noun(thing)}"
        case "picked", (_, thing, place):
            return f"I picked up {english.noun(thing)} from {english.noun(place)}"
        case "dropped", (_, _, thing):
            return f"I dropped {english.noun(thing)}"
        case "saw", (_, thing, _) as fact:
            return f"I saw {english.noun(thing)} {english.place(fact)}"
        case "lost", (_, thing, _):
            return f"I lost sight of {english.noun(thing)}"
        case "renamed", (_, old, new):
            return f"I learnt that {english.noun(old)} is {english.noun(new)}"
        case "helped", None:
            return f"{teller} told me to give up"
        case "helped", step if step:
            return f"{teller} told me to {english.imperative(step)}"
        case "bidden", _:
            asked = f"{teller} asked me" if event.person else "I was asked"
            return f"{asked} to {trip(event, IMPERATIVE, listener)}"
        case "walked" | "gestured", _:
            return _OUTCOMES[event.detail["status"]].format(
                past=trip(event, PAST, listener),
                imperative=trip(event, IMPERATIVE, listener),
                gerund=trip(event, GERUND, listener),
                reason=f" ({event.reason})" if event.reason else "",
            )
        case "visited", (_, place):
            return f"I came by {place_name(place)}"
        case "met" | "parted", _:
            verb = "saw" if event.kind == "met" else "lost sight of"
            return f"I {verb} {teller}{near(event.what and event.about[1]).removeprefix(',')}"
    return _TOLD[event.kind].format(
        who=teller,
        asked=f"{teller} asked me" if event.person else "I was asked",
        text=event.text,
        quote=quoted(event.text),
        imperative=english.imperative(event.about) if event.what else "",
        past=english.past(event.about) if event.what else "",
        reason=f" ({event.reason})" if event.reason else "",
    )


def task_of(request: Event, listener: str) -> str:
    """What an `asked` or a `bidden` was for, as an order."""
    if request.kind == "bidden":
        return trip(request, IMPERATIVE, listener)
    return english.imperative(request.about)


def trip(event: Event, form: int, listener: str) -> str:
    """The humanoid's command, in one of the verb's forms: "go to the stool"."""
    target = place_name(event.about[1]) if event.what else ""
    if (whom := event.detail["whom"]) is not None:
        target = "you" if whom == listener else whom or "someone"
    return doing(event.detail["verb"], target, event.detail["amount"], form)


def near(place: Expr | None) -> str:
    """Such as ", by the stool", to end a clause; empty for no place."""
    return f", by {place_name(place)}" if place else ""


def story(events: Iterable[Event], listener: str) -> str:
    """Clauses in order, joined by "then"."""
    return ", then ".join(told(event, listener) for event in events)


def who(person: str, listener: str) -> str:
    return "someone" if not person else "you" if person == listener else person


def was(fact: Expr) -> str:
    """Such as "the tire was on the stool"."""
    return f"{english.noun(fact[1])} was {english.place(fact)}"


def sentences(*clauses: str) -> str:
    """Each clause that is not empty as a sentence."""
    return " ".join(english.sentence(clause) for clause in clauses if clause)


def quoted(text: str) -> str:
    """In quotation marks, without its full stop, and cut short if it is long."""
    return '"' + shorten(text, LONGEST_QUOTE, placeholder=" …").removesuffix(".") + '"'


def title(name: Expr, line: str) -> str:
    """A person's name as they typed it in this line, with capitals if it had none."""
    typed = {spell(name_of(word)): word for word in _NAME.findall(line) if words_of(word)}
    words = [typed.get(word, word) for word in spell(name).split()]
    return " ".join(word.title() if word.islower() or line.isupper() else word for word in words)
