"""The writer: a Reply as English. What it can say is in sayings.py."""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

from sal_ros.innerese import spell
from sal_ros.language import english, trips
from sal_ros.language.describing import Describer, whose
from sal_ros.language.sayings import AGREEING, DECLINING, SAYINGS
from sal_ros.language.words import spoken
from sal_ros.reply import Reply
from sal_ros.world.rules import Rule
from sal_ros.world.selectors import Scope
from sal_ros.world.state import World

LONGEST_WORD = 60


def say(reply: Reply, scope: Scope | None = None, explaining: bool = True) -> str:
    """`scope` gives things their present names. Unless it is `explaining`, it gives no reasons."""
    return english.sentence(_Writer(scope or Scope(World()), explaining).write(reply))


def verdict_of(reply: Reply) -> bool | None:
    """Whether it says yes or no, if either."""
    if reply.kind in AGREEING or reply.kind in DECLINING:
        return reply.kind in AGREEING
    return reply.parts.get("verdict")


class _Writer(Formatter):
    """In a saying, `{things:names}` is the part `things`, written by the form `names`."""

    def __init__(self, scope: Scope, explaining: bool) -> None:
        self._scope, self._explaining = scope, explaining
        self._parts: Mapping[str, Any] = {}

    def write(self, reply: Reply) -> str:
        outer, self._parts = self._parts, reply.parts
        try:
            return self.vformat(SAYINGS[reply.kind], (), reply.parts)
        finally:
            self._parts = outer

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in _FORMS:
            return _FORMS[format_spec](value)
        if format_spec and hasattr(self, f"_{format_spec}"):
            return str(getattr(self, f"_{format_spec}")(value))
        return self.write(value) if isinstance(value, Reply) else format(value, format_spec)

    @property
    def _describer(self) -> Describer:
        return Describer(self._scope, self._parts.get("slots"))

    def _because(self, reason: str) -> str:
        return f": {reason}" if reason and self._explaining else ""

    def _sentences(self, replies: Sequence[Reply]) -> str:
        return " ".join(english.sentence(self.write(reply)) for reply in replies)

    def _before(self, replies: Sequence[Reply]) -> str:
        return f"{self._sentences(replies)} " if replies else ""

    def _listed(self, replies: Sequence[Reply]) -> str:
        return english.listing(map(self.write, replies))

    def _joined(self, replies: Sequence[Reply]) -> str:
        return "; ".join(map(self.write, replies))

    def _then(self, replies: Sequence[Reply]) -> str:
        return ", then ".join(map(self.write, replies))

    def _numbered(self, replies: Sequence[Reply]) -> str:
        return english.listing(
            (f"{self.write(it)} ({at})" for at, it in enumerate(replies, 1)), "or"
        )

    def _selector(self, selector: Any) -> str:
        return self._describer.noun(selector)

    def _any(self, selector: Any) -> str:
        return self._describer.any_such(selector)

    def _deeds(self, clauses: Any) -> str:
        return english.listing(map(self._describer.deed, clauses), "or")

    def _rule(self, rule: Rule) -> str:
        return self._describer.rule(rule)

    def _rules(self, rules: Sequence[Rule]) -> str:
        told = (f"{self._rule(it)} ({whose(it)})" if it.teacher else self._rule(it) for it in rules)
        return " ".join(f"{at}: {text}." for at, text in enumerate(told, 1))

    def _lifted(self, rules: Sequence[Rule]) -> str:
        return english.listing(
            f"{whose(it) if it.teacher else 'the rule'} that {self._rule(it)}" for it in rules
        )

    def _company(self, company: Any) -> str:
        return trips.in_sight(company, self._parts["listener"]) or "nobody"

    def _command(self, command: Any) -> str:
        return trips.doing(command.verb, self._target(command), command.amount, english.IMPERATIVE)

    def _obeyed(self, command: Any) -> str:
        verb, target = command.verb, self._target(command)
        if verb == "go":
            return "here I am" if target == "you" else f"I am by {target}"
        if verb in ("look", "point"):
            return f"I am {trips.doing(verb, target, 0.0, english.GERUND)}"
        done = f"I {trips.doing(verb, target, command.amount, english.PAST)}"
        walked = f", and walked {trips.metres(self._parts['distance'])}"
        return done + walked if verb == "explore" else done

    def _target(self, command: Any) -> str:
        if command.person is not None:
            return "you" if command.person in ("", self._parts["listener"]) else str(command.person)
        if command.place is not None:
            return trips.place_name(command.place)
        things = self._scope.world.with_ids([command.thing])
        return english.names(things) if things else "it" if command.thing else ""


def _known_places(places: Sequence[Any]) -> str:
    return f"; the places that I know are {english.names(places)}" if places else ""


_FORMS: dict[str, Callable[[Any], str]] = {
    "noun": english.noun,
    "names": english.names,
    "either": lambda things: english.names(things, "or"),
    "are": lambda things: f"{english.names(things)} {'are' if things[1:] else 'is'}",
    "is": lambda things: f"{'are' if things[1:] else 'is'} {english.names(things)}",
    "people": english.listing,
    "anyone": lambda people: english.listing(people, "or"),
    "someone": lambda person: person or "someone",
    "facts": english.facts,
    "already": lambda facts: english.facts(facts, already=True),
    "fact": english.fact,
    "not": lambda fact: f"{english.noun(fact[1])} is not {english.place(fact)}",
    "place": english.place,
    "preposition": english.preposition,
    "goal": english.goal,
    "imperative": english.imperative,
    "number": english.number,
    "times": english.times,
    "lessons": lambda count: f"{english.number(count)} {'lessons' if count > 1 else 'lesson'}",
    "things": lambda count: f"{english.number(count)} {'things' if count > 1 else 'thing'}",
    "them": lambda count: "them" if count > 1 else "it",
    "thats": ", and that ".join,
    "whose": whose,
    "words": lambda words: spoken(words)[: 4 * LONGEST_WORD],
    "quoted": lambda stretches: english.listing(f'"{_FORMS["words"](it)}"' for it in stretches),
    "first": lambda words: words[0][:LONGEST_WORD],
    "word": lambda word: spell(word)[:LONGEST_WORD],
    "places": _known_places,
}
