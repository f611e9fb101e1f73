"""A goal that a person states: "clear the stool means that nothing is on the stool"."""

from collections.abc import Sequence

from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.calls import Call, Span, call_with, name_spans
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import bare
from sal_ros.language.words import Words
from sal_ros.world.actions import is_skill_clause
from sal_ros.world.goals import selectors_in, swapped, with_selectors
from sal_ros.world.naming import words_in
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import EVERYTHING, Selector, head_of, notes_of, rewritten, that

_RESTING = ("on", "in", "to", "at")
_STATED = (*RELATIONS, "holding", "at", "clear", "off", "flat", "tower")
_ALL = {("all", noun) for noun in ("thing", "things", "object", "objects", "item", "items")}


def stated_goal(phrase: Words, meaning: Sequence[Part]) -> tuple[Call, Expr] | None:
    """The call and its goal, if each part of the meaning states one. What both name is a slot."""
    found = [part.of_kind("state", "order", "placing")[:1] for part in meaning]
    if not all(found):
        return None
    clauses = [clause for (reading,) in found for clause in conjuncts(reading.parts[0])]
    clauses = [
        each
        for it in clauses
        for each in conjuncts(swapped(*it[1:]) if it[0] == "swap" and len(it) == 3 else it)
    ]
    clauses = [("at", *it[1:]) if it[0] in _RESTING else it for it in clauses]
    if not all(clause[0] in _STATED or is_skill_clause(clause) for clause in clauses):
        return None
    trial = _Slots(phrase, list(name_spans(phrase)))
    trial.goal(clauses)
    slots = _Slots(phrase, sorted(trial.used))
    return slots.call, slots.goal(clauses)


def is_plain(meaning: Sequence[Part]) -> bool:
    """Whether it could be said as it stands, and so is a wording rather than a task."""
    for part in meaning:
        readings = part.of_kind("state", "order", "placing")[:1]
        if not readings or not part.of_kind("order"):
            return False
        if any(
            it[0] in ("at", "clear", "off", "tower", "flat")
            for it in conjuncts(readings[0].parts[0])
        ):
            return False
    return True


class _Slots:
    def __init__(self, phrase: Words, spans: list[Span]) -> None:
        self.call = call_with(phrase, spans)
        self.used: set[Span] = set()
        self._subject: Selector = ""
        """That of the clause before: what "it" means, until an argument has been spoken of."""
        slots: list[Selector] = [
            ("$", str(slot), str(at), str(len(members))) if members[1:] else ("$", str(slot))
            for slot, members in enumerate(self.call.arguments)
            for at in range(len(members))
        ]
        self._arguments = [
            (span, bare(phrase[slice(*span)]), slot)
            for span, slot in zip(spans, slots, strict=True)
        ]

    def goal(self, clauses: Sequence[Expr]) -> Expr:
        slotted = []
        for clause in clauses:
            slotted.append(with_selectors(clause, lambda it: rewritten(it, self._slot)))
            self._subject = selectors_in(slotted[-1])[0]
        return conjoin(slotted)

    def _slot(self, selector: Selector) -> Selector | None:
        head = head_of(selector)
        if head in ("it", "them") and self._subject and not self.used:
            return self._subject
        if head in ("it", "them") and self._arguments:
            self.used.update(span for span, _, slot in self._arguments if slot[1] == "0")
            return ("$", "0")
        if head in _ALL:
            return rewritten(that(EVERYTHING, *notes_of(selector)), self._slot)
        words = bare(words_in(head))
        for span, name, slot in self._arguments if not notes_of(selector) else ():
            if name == words[-len(name) :] or (name, head) == (("something",), "something"):
                self.used.add(span)
                return slot
        return None
