"""Innerese as English. Only `sentence` adds a capital and a full stop."""

import re
from collections.abc import Iterable

from sal_ros.innerese import Expr, conjuncts, spell, the
from sal_ros.messages.perception import Thing

_PREPOSITIONS = {
    "left-of": "to the left of",
    "right-of": "to the right of",
    "front-of": "in front of",
    "nearest": "nearest to",
    "farthest": "farthest from",
    "from": "on",
}
_BARE = {"it", "them", "you", "me", "nothing", "something", "everything", "there", "here"}
_QUANTIFIERS = {"all": "all the", "both": "both", "any": "any"}
_FORMS = {
    "pick": ("pick up", "picked up", "picking up"),
    "place": ("put", "put", "putting"),
    "externalize": ("ask for help", "asked for help", "asking for help"),
    "internalize": ("follow advice", "followed advice", "following advice"),
    "remember": ("remember", "remembered", "remembering"),
    "forget": ("forget", "forgot", "forgetting"),
}
IMPERATIVE, PAST, GERUND = range(3)


def sentence(text: str) -> str:
    """The text with a capital and, unless it has a closing mark, a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    """Items as in "a, b and c", or "nothing"."""
    *others, last = list(items) or ["nothing"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def noun(thing: Expr) -> str:
    """A name or a description: "the oil jug", "my left gripper", "the cup on the shelf"."""
    match thing:
        case ("that", head, *notes):
            return " ".join([noun(head), *map(_note, notes)])
        case ("left" | "right", "gripper") | "gripper":
            return f"my {spell(thing)}"
        case ("all", *words) if not spell(tuple(words)).endswith("s"):
            return f"every {spell(tuple(words))}"
        case (str(first), *words) if first in _QUANTIFIERS:
            return f"{_QUANTIFIERS[first]} {spell(tuple(words))}"
    return spell(thing) if thing in _BARE else the(thing)


def number(count: int) -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[count] if count < len(words) else str(count)


def names(things: Iterable[Thing], conjunction: str = "and") -> str:
    return listing((noun(thing.name) for thing in things), conjunction)


def any_such(description: Expr) -> str:
    """What follows "I do not see": "any cup on the shelf"."""
    said = re.sub(r"^(?:all the|every|the|both|any) ", "", noun(description))
    return re.sub(r"^any (?:things?|something|everything)\b", "anything", f"any {said}")


def preposition(relation: Expr) -> str:
    return _PREPOSITIONS.get(spell(relation), spell(relation))


def fact(expression: Expr) -> str:
    """A fact, a want or a memory as a clause: "the tire is on the stool"."""
    match expression:
        case ("and", *_):
            return listing(map(fact, conjuncts(expression)))
        case ("want", "i", wanted):
            return f"I want {goal(wanted)}"
        case ("will", "i", operator):
            return f"I will {imperative(operator)}"
        case (
            "remember",
            "i",
            ("remember" | "want", "i", _) | ("on" | "in" | "beside", _, _) as it,
        ):
            return f"I remember that {fact(it)}"
        case ("remember", "i", operator):
            return f"I remember that I {past(operator)}"
        case ("holding", "i", thing):
            return f"I am holding {noun(thing)}"
        case ("on", thing, (_, "gripper") as gripper):
            return f"{noun(thing)} is in {noun(gripper)}"
        case (relation, thing, *places) if places:
            return f"{noun(thing)} is {_note((relation, *places))}"
    return spell(expression)


def facts(expressions: Iterable[Expr]) -> str:
    """Several facts as one clause, with the things that share a place named together."""
    sharing: dict[Expr, list[Expr]] = {}
    held: list[Expr] = []
    for expression in expressions:
        match expression:
            case ("beside", thing, other) if thing in sharing.get(("beside", other), ()) or (
                other in sharing.get(("beside", thing), ())
            ):
                pass
            case ("on" | "in" | "beside" as relation, thing, place):
                sharing.setdefault((relation, place), []).append(thing)
            case ("holding", "i", thing):
                held.append(thing)
            case _:
                sharing[expression] = []
    clauses = [f"I am holding {listing(map(noun, held))}"] if held else []
    for place, things in sharing.items():
        if len(things) > 1:
            clauses.append(f"{listing(map(noun, things))} are {_note(place)}")
        else:
            clauses.append(fact((place[0], things[0], place[1]) if things else place))
    if len(clauses) > 1 and any(" and " in clause for clause in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listing(clauses)


def goal(wanted: Expr) -> str:
    """What follows "I want": "the oil jug on the stool", "to hold the tire"."""
    match wanted:
        case ("want", "i", inner):
            return goal(inner)
        case ("and", *_):
            return listing(map(goal, conjuncts(wanted)))
        case ("holding", "i", thing):
            return f"to hold {noun(thing)}"
        case (relation, thing, *places) if places:
            return f"{noun(thing)} {_note((relation, *places))}"
    return spell(wanted)


def imperative(operator: Expr) -> str:
    """An operator, or a goal as the order to reach it: "put the oil jug on the stool"."""
    return _act(operator, IMPERATIVE)


def past(operator: Expr) -> str:
    """What follows "I": "picked up the tire"."""
    return _act(operator, PAST)


def gerund(operator: Expr) -> str:
    """What follows "I am": "picking up the tire"."""
    return _act(operator, GERUND)


def _act(operator: Expr, form: int) -> str:
    match operator:
        case ("want" | "will", "i", inner):
            return _act(inner, form)
        case ("then", *steps):
            return ", then ".join(_act(step, form) for step in steps)
        case ("and", *_):
            return listing(_act(part, form) for part in conjuncts(operator))
        case ("pick", thing) | ("holding", "i", thing):
            return f"{_FORMS['pick'][form]} {noun(thing)}"
        case ("place", (_, thing, "somewhere")):
            return f"{_FORMS['place'][form]} {noun(thing)} down"
        case ("place", wanted) | (("on" | "in" | "beside", _, _) as wanted):
            return f"{_FORMS['place'][form]} {goal(wanted)}"
        case ("remember" | "forget" as verb, *_, ("remember" | "want", "i", _) as memory):
            return f"{_FORMS[verb][form]} that {fact(memory)}"
        case ("remember" | "forget" as verb, *_, ("on" | "in" | "beside", _, _) as memory):
            return f"{_FORMS[verb][form]} that {fact(memory)}"
        case ("remember" | "forget" as verb, *_, done):
            return f"{_FORMS[verb][form]} that I {past(done)}"
        case str(verb) | (str(verb), *_) if verb in _FORMS:
            return _FORMS[verb][form]
    return spell(operator)


def _note(note: Expr) -> str:
    match note:
        case ("part", region):
            return f"at its {spell(region)}"
        case ("side", region):
            return f"at the {spell(region)}"
        case ("is", quality):
            return f"that is {spell(quality)}"
        case ("on", "gripper" | (_, "gripper") as gripper):
            return f"in {noun(gripper)}"
        case (relation, *places):
            return f"{preposition(relation)} {listing(map(noun, places))}"
    return spell(note)
