"""Innerese as English. Only `sentence` adds a capital and a full stop."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from sal_ros.innerese import Expr, conjuncts, spell, the
from sal_ros.language.inflection import GERUND, IMPERATIVE, PARTICLES, PAST, inflected
from sal_ros.world.actions import (
    IS,
    SHUT,
    is_action,
    is_state,
    state_in_words,
    things_in,
    words_for,
)
from sal_ros.world.comparisons import COMPARISONS
from sal_ros.world.handlings import HANDLINGS, handling_of, pushed_to
from sal_ros.world.naming import NUMBERS
from sal_ros.world.relations import RELATIONS, converse_of, is_placement
from sal_ros.world.skills import SKILLS

_BARE = {"it", "them", "you", "me", "nothing", "something", "everything", "there", "here"}
_WAYS: dict[Expr, str] = {"left": "to the left", "right": "to the right", "back": "backward"}
_REFLECTIVE = {
    "externalize": ("ask for help", "asked for help", "asking for help"),
    "internalize": ("follow advice", "followed advice", "following advice"),
    "remember": ("remember", "remembered", "remembering"),
    "forget": ("forget", "forgot", "forgetting"),
}


def sentence(text: str) -> str:
    """The text with a capital and, unless it has a closing mark, a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    """Items as in "a, b and c", or "nothing"."""
    *others, last = list(items) or ["nothing"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def clauses(items: Iterable[str]) -> str:
    """A listing, with a comma before the last where they have an "and" of their own."""
    *others, last = list(items) or ["nothing"]
    if others and any(" and " in clause for clause in (*others, last)):
        return f"{', '.join(others)}, and {last}"
    return listing([*others, last])


def noun(name: Expr) -> str:
    """A name in a sentence: "the oil jug", "my left gripper"."""
    if is_gripper(name):
        return f"my {spell(name)}"
    return spell(name) if name in _BARE else the(name)


def is_gripper(name: Expr) -> bool:
    return name in ("gripper", ("left", "gripper"), ("right", "gripper"))


def names(things: Iterable[Expr], conjunction: str = "and") -> str:
    return listing(map(noun, things), conjunction)


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def preposition(relation: Expr) -> str:
    word = spell(relation)
    if word.startswith("than-"):
        return next(
            f"{it} than"
            for it in COMPARISONS
            if it.endswith("er") and word == f"than-{COMPARISONS[it]}"
        )
    return RELATIONS[word].words if word in RELATIONS else word


def place(placement: Expr) -> str:
    """Where a fact has its thing: "on the stool", "in my left gripper"."""
    relation = "in" if is_gripper(placement[-1]) else preposition(placement[0])
    return f"{relation} {names(placement[2:])}"


def fact(expression: Expr) -> str:
    """A fact, a want or a memory as a clause: "the tire is on the stool"."""
    match expression:
        case ("and", *_):
            return listing(map(fact, conjuncts(expression)))
        case ("want", "i", wanted):
            return f"I want {goal(wanted)}"
        case ("will", "i", operator):
            return f"I will {imperative(operator)}"
        case ("remember", "i", memory):
            return f"I remember that {_recalled(memory)}"
    return facts([expression])


def facts(expressions: Iterable[Expr], already: bool = False) -> str:
    """Several facts as one clause, with the things that share a place named together."""
    sharing: dict[Expr, list[Expr]] = {}
    held: list[Expr] = []
    told: set[Expr] = set()
    adverb, states = "already " if already else "", []
    for it in expressions:
        if handling_of(it):
            states.append(f"I {past(it)}")
        elif is_state(it):
            states.append(_state(it, f"is {adverb}".strip()))
        elif it[:2] == ("holding", "i"):
            held.append(it[2])
        elif isinstance(it, str) or len(it) < 3:
            sharing[it] = []
        elif not (is_placement(it) and converse_of(it) in told):
            told.add(it)
            sharing.setdefault((it[0], "", *it[2:]), []).append(it[1])
    said = [f"I am {adverb}holding {names(held)}"] if held else []
    for where, things in sharing.items():
        if not things:
            said.append(spell(where))
        elif already and things == ["nothing"]:
            said.append(f"there is already nothing {place(where)}")
        else:
            said.append(f"{names(things)} {'are' if things[1:] else 'is'} {adverb}{place(where)}")
    return clauses([*states, *said])


def goal(wanted: Expr) -> str:
    """What follows "I want": "the oil jug on the stool", "to hold the tire"."""
    match wanted:
        case ("want", "i", inner):
            return goal(inner)
        case ("and", *_):
            return listing(map(goal, conjuncts(wanted)))
        case _ if is_state(wanted):
            return _state(wanted, "")
        case _ if handling_of(wanted):
            return f"to {imperative(wanted)}"
        case ("holding", "i", thing):
            return f"to hold {noun(thing)}"
        case (_, thing, _, *_):
            return f"{noun(thing)} {place(wanted)}"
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
            return clauses(_acts(conjuncts(operator), form))
        case ("pick", thing) | ("holding", "i", thing):
            return f"{SKILLS['pick'].english[form]} {noun(thing)}"
        case ("on" | "in", "nothing", support):
            return f"{('clear', 'cleared', 'clearing')[form]} {noun(support)}"
        case ("place", wanted):
            return f"{SKILLS['place'].english[form]} {goal(wanted)}"
        case _ if is_placement(operator):
            return _act(("place", operator), form)
        case (sign, (predicate, thing)) if is_state(operator) and predicate == SHUT:
            return f"{inflected('shut' if sign == IS else 'open', form)} {noun(thing)}"
        case _ if is_state(operator):
            return f"{inflected('make', form)} {goal(operator)}"
        case (verb, thing, *way) if handling_of(operator):
            words = deed(verb, [noun(thing)], form)
            if fact := pushed_to(operator):
                return f"{words} {place(fact)}"
            return " ".join([words, *(_WAYS.get(it, spell(it)) for it in way)])
        case (verb, *things) if is_action(operator):
            return deed(verb, list(map(noun, things)), form)
        case ("remember" | "forget" as verb, *_, memory):
            return f"{_REFLECTIVE[verb][form]} that {_recalled(memory)}"
        case str(verb) | (str(verb), *_) if verb in _REFLECTIVE:
            return _REFLECTIVE[verb][form]
    return spell(operator)


def _acts(goals: Iterable[Expr], form: int) -> Iterator[str]:
    """With the things that are to go to one place named together."""
    for where, run in groupby(
        goals, lambda it: is_placement(it) and it[1] != "nothing" and place(it)
    ):
        if where:
            yield f"{SKILLS['place'].english[form]} {names(it[1] for it in run)} {where}"
        else:
            yield from (_act(it, form) for it in run)


def deed(action: Expr, things: list[str], form: int = IMPERATIVE) -> str:
    """A handling or a lab's own action on these things: "wiped the stool with the cloth"."""
    if action in HANDLINGS and not things[1:]:
        return HANDLINGS[str(action)].english[form].format(*things or ["anything"])
    verb, *ending = inflected(words_for(action), form).split()
    # "Press-button" of the red button is "press the red button".
    ending = [word for word in ending if not things or word not in things[0].split()]
    if ending and ending[0] not in PARTICLES:
        ending = ["the", *ending, *(["of"] if things else [])]
    others = f"with {listing(things[1:])}" if things[1:] else ""
    return " ".join(filter(None, (verb, *ending, *things[:1], others)))


def _state(state: Expr, verb: str) -> str:
    return state_in_words(state, list(map(noun, things_in(state))), verb)


def _recalled(memory: Expr) -> str:
    is_fact = is_placement(memory) or is_state(memory)
    is_fact |= memory[:2] in (("remember", "i"), ("want", "i"))
    return fact(memory) if is_fact else f"I {past(memory)}"
