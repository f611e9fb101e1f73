"""Selectors, goals and rules in English, so that a person can tell whether they are right."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.language import english
from sal_ros.world.actions import DO, IS, SHUT, is_skill_clause, state_in_words
from sal_ros.world.comparisons import COMPARISONS
from sal_ros.world.goals import is_place_of
from sal_ros.world.naming import words_in
from sal_ros.world.rules import ANYTHING, Rule, limit_of
from sal_ros.world.selectors import ANYWHERE, EVERYTHING, Scope, Selector, head_of, notes_of
from sal_ros.world.state import World

_SUPERLATIVES = {comparison: word for word, comparison in reversed(COMPARISONS.items())}
_QUANTIFIERS = {"all": "all the", "both": "both", "any": "any"}
_SORTING = ("kind", "colour", "most", "stacked")
_ORDERS = {
    "any": ", in any order",
    "big": ", by size with the biggest at the bottom",
    "small": ", by size with the smallest at the bottom",
    "named": ", in that order from the bottom up",
    "backwards": ", in that order from the top down",
    "same": ", in the same order as before",
    "inverted": ", in the reverse of their order before",
}
_PLACES = {
    "place-of": "where {} was",
    "floor-of": "the furniture that {} stood on",
    "opposite": "the other surface from {}",
    "matching": "the furniture of the same colour as {}",
}
_OWN_PLACES = {
    "opposite": "the other surface from where it was",
    "matching": "the bin or surface of its own colour",
}
_NOTES = {
    "part": "at its {}",
    "side": "at the {}",
    "is": "that is {}",
    "but": "but {}",
    "nearest": "nearest to {}",
    "farthest": "farthest from {}",
    "like-kind": "of the same kind as {}",
    "like-colour": "of the same colour as {}",
}


@dataclass(frozen=True)
class Describer:
    scope: Scope = field(default_factory=lambda: Scope(World()))
    slots: Sequence[Sequence[str]] | None = None
    """In a task, what to call the members of each slot. Its selectors then speak of the past."""

    def noun(self, selector: Selector) -> str:
        """Such as "the cup on the shelf" or "every block that was on the stool"."""
        head, notes = head_of(selector), notes_of(selector)
        if head == ANYWHERE and notes and notes[0][0] in _PLACES:
            kind, mark = spell(notes[0][0]), notes[0][1]
            own = _OWN_PLACES.get(kind) if mark == "each" else None
            return own or _PLACES[kind].format(self.noun(mark))
        if (head, notes) == (EVERYTHING, (("on", "gripper"),)) and self.slots is not None:
            return "what I was holding"
        if head == EVERYTHING and notes[:1] and notes[0][0] == "among" and not notes[1:]:
            return english.listing(map(self.noun, notes[0][1:]))
        sorts = {note[0]: spell(note[1]) for note in notes if note[0] in _SORTING}
        others = [self._note(note) for note in notes if note[0] not in _SORTING]
        return " ".join([self._sorted(head, sorts) if sorts else self._head(head), *others])

    def any_such(self, selector: Selector) -> str:
        """What follows "I do not see": "any cup on the shelf"."""
        words = [it for it in words_in(head_of(selector)) if it not in (*_QUANTIFIERS, "@")]
        if words[:1] in (["#"], ["$"]):
            return self.noun(selector)
        general = words in (["thing"], ["things"], [ANYTHING], [EVERYTHING])
        notes = map(self._note, notes_of(selector))
        return " ".join(["anything" if general else f"any {' '.join(words)}", *notes])

    def goal(self, goal: Expr) -> str:
        """As a clause: "nothing is on the stool"."""
        *others, last = map(self._clause, conjuncts(goal))
        return f"{', '.join(others)}, and {last}" if others else last

    def task(self, phrase: str, goal: Expr) -> str:
        return f'"{phrase}" means that {self.goal(goal)}'

    def deed(self, clause: Expr) -> str:
        """What follows "never"."""
        things = self._any(clause[1])
        if is_skill_clause(clause):
            kind, word = clause[0][0], clause[0][1]
            names = [self._any(it) for it in clause[1:] if it != ANYWHERE]
            if kind == DO or word == SHUT:
                return english.deed(word if kind in (DO, IS) else "open", names)
            return f"make {state_in_words((kind, (word,)), names, '')}"
        if clause[0] == "holding":
            return f"move {things}"
        if (most := limit_of(clause)) is not None:
            counted = f"{english.number(most)} {spell(head_of(clause[1]))}"
            return f"have more than {counted} {self._at(clause[2])}"
        marks = ("another thing" if it == ANYTHING else self._any(it) for it in clause[2:])
        relation = self._resting(clause[2]) if clause[0] == "at" else english.preposition(clause[0])
        return f"put {things} {relation} {english.listing(marks)}"

    def rule(self, rule: Rule) -> str:
        """As a clause: "I must never move the tire"."""
        if rule.doubted:
            return f'I must ask before I go against "{rule.doubted}", which I did not understand'
        if rule.first:
            return f"before I {self.deed(rule.never)}, I must {rule.first}"
        return rule.unreadable or f"I must never {self.deed(rule.never)}"

    def _head(self, head: Selector) -> str:
        match head:
            case ("$", str(slot)) if self.slots:
                return english.listing(self.slots[int(slot)])
            case ("$", str(slot), str(at), str(count)) if self.slots:
                members = self.slots[int(slot)]
                if len(members) == int(count):
                    return members[int(at)]
                return f"{'the other' if int(at) else 'one'} of {english.listing(members)}"
            case (">", *_):
                return "the next thing named"
            case "each" | ("$", *_):
                return "it"
            case ("#", *_):
                return english.names(self.scope.select(head) or ["it"])
            case ("@", *words):
                return english.names(self.scope.select(head) or [tuple(words)])
            case ("all", *words) if not spell(tuple(words)).endswith("s"):
                return f"every {spell(tuple(words))}"
            case (str(first), *words) if first in _QUANTIFIERS:
                return f"{_QUANTIFIERS[first]} {spell(tuple(words))}"
        world = self.scope.world
        renamed = [it for it in world.names if head in world[it].aliases and head not in world]
        return english.names(renamed[:1] or [head])

    def _sorted(self, head: Selector, sorts: dict[str, str]) -> str:
        """Such as "every red block" and "the smallest one of the jug and the cup"."""
        if list(sorts) == ["stacked"]:
            return "the stacked things"
        most = _SUPERLATIVES.get(sorts.get("most", ""))
        if most and head[0] == "$" and len(sorts) == 1:
            return f"the {most} one of {self._head(head)}"
        stacked = "stacked" if "stacked" in sorts else ""
        words = [f"the {most}" if most else "every", sorts.get("colour"), stacked]
        among = "" if head == EVERYTHING else f"among {self._head(head)}"
        return " ".join(filter(None, [*words, sorts.get("kind", "thing"), among]))

    def _note(self, note: Expr) -> str:
        kind = spell(note[0])
        if kind in ("part", "side", "is", "but"):
            return _NOTES[kind].format(spell(note[1]))
        marks = english.listing(map(self.noun, note[1:]))
        if kind in _NOTES:
            return _NOTES[kind].format(marks)
        if kind == "except":
            return f"except {marks.replace('every ', 'any ', 1) if notes_of(note[1]) else marks}"
        if kind in ("on", "in", "from"):
            kind = self._resting(note[1], "in" if kind == "in" else "on")
            loose = note[1] == EVERYTHING or notes_of(note[1]) == (("stacked", "anyhow"),)
            marks = "another thing" if loose and self.slots is not None else marks
        then = "that was " if self.slots is not None and kind != "among" else ""
        return f"{then}{english.preposition(kind)} {marks}"

    def _any(self, selector: Selector) -> str:
        head = head_of(selector)
        if head in (ANYTHING, EVERYTHING, "things") and not self._is_listing(selector):
            return " ".join(["anything", *map(self._note, notes_of(selector))])
        said = self.noun(selector)
        return said.replace("all the", "any of the", 1) if head[0] == "all" else said

    def _is_listing(self, selector: Selector) -> bool:
        return [note[0] for note in notes_of(selector)] == ["among"]

    def _clause(self, clause: Expr) -> str:
        things, several = self.noun(clause[1]), self._is_several(clause[1])
        are = f"{things} {'are' if several else 'is'}"
        if is_skill_clause(clause):
            kind, word = clause[0][0], clause[0][1]
            nouns = [self.noun(it) for it in clause[1:] if it != ANYWHERE]
            if kind == DO:
                return f"I have {english.deed(word, nouns, english.PAST)}"
            return state_in_words((kind, (word,)), nouns, "are" if several else "is")
        match clause:
            case ("at", _, ("that", _, ("place-of", (">", str(slot), str(step), str(count))))):
                names = (self.slots or ())[int(slot)]
                if len(names) != int(count):
                    return (
                        f"each of {things} is where the {'other' if count == '2' else 'next'} was"
                    )
                others = (*names[int(step) :], *names[: int(step)])
                pairs = zip(names, others, strict=True)
                return english.listing(f"{name} is where {other} was" for name, other in pairs)
            case ("at" | "on" | "in", _, target):
                each = several and notes_of(target)[-1:] and notes_of(target)[-1][-1] == "each"
                return f"{f'each of {things} is' if each else are} {self._at(target)}"
            case ("holding", _):
                return f"I am holding {things}"
            case ("clear", place):
                return f"nothing is {self._at(place)}"
            case ("off", _, place):
                off = "out of" if self._resting(place) == "in" else "off"
                return f"{are} {off} {self.noun(place)}"
            case ("tower", _, str(order), base):
                where = "" if base == ANYWHERE else f" {self._at(base)}"
                return f"{are} in one tower{where}{_ORDERS[order]}"
            case ("flat" | "down", _):
                return f"{are} directly on the furniture, not on another thing"
        marks = english.listing(map(self.noun, clause[2:]))
        return f"{are} {english.preposition(clause[0])} {marks}"

    def _is_several(self, selector: Selector) -> bool:
        head, kinds = head_of(selector), [note[0] for note in notes_of(selector)]
        if kinds in (["stacked"], ["among"]):
            return True
        if "most" in kinds or head in (EVERYTHING, ANYWHERE) or set(kinds) & set(_SORTING):
            return False
        if head[0] == "$" and not head[2:] and self.slots:
            members = self.slots[int(spell(head[1]))]
            return len(members) > 1 or _is_plural(members[0])
        return head[0] not in ("$", "@") and _is_plural(spell(head))

    def _at(self, place: Selector) -> str:
        said = self.noun(place)
        return said if is_place_of(place) else f"{self._resting(place)} {said}"

    def _resting(self, place: Selector, otherwise: str = "on") -> str:
        if english.is_gripper(place) or notes_of(place) == (("matching", "each"),):
            return "in"
        known = self.scope.arguments or self.slots is None or head_of(place)[0] != "$"
        found = self.scope.select(place) if known else ()
        if not found:
            return "in" if words_in(head_of(place))[-1] == "bin" else otherwise
        return "in" if self.scope.world.containers.issuperset(found) else "on"


def whose(rule: Rule) -> str:
    return f"{rule.teacher}'s rule" if rule.teacher else "a rule from someone who gave no name"


def cited(rule: Rule, world: World) -> str:
    """The rule as the reason for not doing something."""
    describer = Describer(Scope(world))
    if rule.unreadable:
        return f"I cannot read {whose(rule)} ({rule.unreadable}), so I dare not move"
    if rule.doubted:
        return describer.rule(rule)
    if rule.teacher:
        return f"{whose(rule)} is that {describer.rule(rule)}"
    if rule.first:
        return f"I was told that {describer.rule(rule)}"
    return f"I was told never to {describer.deed(rule.never)}"


def _is_plural(words: str) -> bool:
    return words.endswith("s") and not words.endswith("ss")
