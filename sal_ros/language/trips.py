"""The humanoid's doings and its company, as English."""

import math

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.messages.people import Company

START = "start"
"""The humanoid's name for the place where it woke."""

_FORMS = {
    "go": ("go to", "went to", "going to"),
    "come": ("come to", "came to", "coming to"),
    "look": ("look at", "looked at", "looking at"),
    "point": ("point at", "pointed at", "pointing at"),
    "explore": ("explore", "explored", "exploring"),
    "turn": ("turn", "turned", "turning"),
    "step": ("walk", "walked", "walking"),
    "nod": ("nod", "nodded", "nodding"),
    "shake": ("shake my head", "shook my head", "shaking my head"),
}
"""By english.IMPERATIVE, PAST and GERUND."""


def place_name(place: Expr) -> str:
    return "my starting place" if place == START else english.noun(place)


def doing(verb: str, target: str, amount: float, form: int) -> str:
    """A Command's verb and amount with its target's English: "go to the stool", "turned left"."""
    words = _FORMS["come" if (verb, target) == ("go", "you") else verb][form]
    if verb == "turn":
        degrees = round(math.degrees(abs(amount)))
        side = "left" if amount > 0 else "right"
        target = {90: side, 180: "around"}.get(degrees, f"{side} by {degrees} degrees")
    elif verb == "step":
        target = f"{metres(abs(amount))} {'forward' if amount > 0 else 'back'}"
    return f"{words} {target}".strip()


def metres(length: float) -> str:
    if length < 0.95:
        return f"{round(100 * length)} centimetres"
    return "1 metre" if round(length, 1) == 1 else f"{round(length, 1):,g} metres"


def in_sight(company: Company, listener: str) -> str:
    """Such as "you, Bob and someone I do not recognise"; empty for nobody."""
    names = ["you" if person == listener else person for person in company.people]
    if count := company.strangers:
        unknown = "someone" if count == 1 else f"{english.number(count)} people"
        names.append(f"{unknown} I do not recognise")
    return english.listing(names) if names else ""
