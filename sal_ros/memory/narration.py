"""Events as English, in the past tense, told to the person who asks."""

import re
from collections.abc import Iterable
from textwrap import shorten

from sal_ros.innerese import Expr, name_of, spell
from sal_ros.language import english, words_of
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
    "failed": "I failed to {imperative}{reason}",
    "stuck": "I needed help to {imperative}{reason}",
    "done": "I managed to {imperative}",
    "declined": "I could not {imperative}{reason}",
    "stopped": "I was stopped before I could {imperative}{reason}",
    "replaced": "I was given another task before I could {imperative}",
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
            return f"I saw {english.noun(thing)} {place_of(fact)}"
        case "lost", (_, thing, _):
            return f"I lost sight of {english.noun(thing)}"
        case "renamed", (_, old, new):
            return f"I learnt that {english.noun(old)} is {english.noun(new)}"
        case "helped", None:
            return f"{teller} told me to give up"
        case "helped", step if step:
            return f"{teller} told me to {english.imperative(step)}"
    return _TOLD[event.kind].format(
        who=teller,
        asked=f"{teller} asked me" if event.person else "I was asked",
        text=event.text,
        quote=quoted(event.text),
        imperative=english.imperative(event.about) if event.what else "",
        past=english.past(event.about) if event.what else "",
        reason=f" ({event.reason})" if event.reason else "",
    )


def story(events: Iterable[Event], listener: str) -> str:
    """Clauses in order, joined by "then"."""
    return ", then ".join(told(event, listener) for event in events)


def who(person: str, listener: str) -> str:
    return "someone" if not person else "you" if person == listener else person


def place_of(fact: Expr) -> str:
    """Such as "on the stool" or "in my left gripper"."""
    return english.goal(fact).removeprefix(f"{english.noun(fact[1])} ")


def was(fact: Expr) -> str:
    """Such as "the tire was on the stool"."""
    return f"{english.noun(fact[1])} was {place_of(fact)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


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
