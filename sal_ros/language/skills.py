"""A lab's own skills in English. An action's name is a verb, and a predicate's an adjective.

It reads orders ("rinse the cup"), wishes ("I want the cup clean and in the drawer"), statements,
questions ("is the cup clean?") and rules ("keep the drawer shut").
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from sal_ros.innerese import Expr, conjoin
from sal_ros.language import clauses, lexicon
from sal_ros.language.inflection import GERUND, IMPERATIVE, PARTICLES, PAST, inflected
from sal_ros.language.intents import Intent
from sal_ros.language.lexicon import Lexicon, leads, tails, without
from sal_ros.language.words import Phrases, Words, phrases
from sal_ros.world.actions import DO, IS, NOT, SHUT, Skillset, is_skill_clause, words_for
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import ANYWHERE, Selector

MAX_WORDS = 30
MAX_READINGS = 8

Clauses = tuple[Expr, ...]

_LINKS = ("with", "using", "in", "into", "on", "onto", "to", "at", "over", "under", "from")
_SAME = {"shut": "close", "close": "shut"}
_WISHING = phrases("i want, i need, i would like, make, make sure, make sure that, get, have")
_BEING = phrases(
    "is, are, to be, should be, must be, will be, needs to be, need to be, has to be, have to be, "
    "ends up, end up"
)
_STAYING = phrases(
    "stays, stay, remains, must stay, must remain, should stay, should remain, has to stay"
)
_WHICH = phrases("what is, what are, which is, which are, which things are, what things are")


class SkillReader:
    def __init__(self, known: Lexicon) -> None:
        self._known = known
        self._vocabulary = vocabulary(known.skills)

    def orders(self, words: Words, negated: bool) -> list[Intent]:
        """Of words that have no courtesies."""
        words = self._bare(words)
        if not words:
            return []
        goals = [*self._deeds(words, negated)]
        if (wish := _WISHING.at(words)) and not goals:
            goals += self._states(words[len(wish) :], _BEING, ())
        return [Intent("order", (conjoin(goal),)) for goal in _few(goals)]

    def others(self, words: Words) -> list[Intent]:
        """Questions, rules and statements."""
        words = words[leads(words)[-1] :]
        if not (words := self._bare(words[: tails(words)[-1]])):
            return []
        first, rest, found = words[0], words[1:], list[Intent]()
        if which := _WHICH.at(words):
            about = _few(self._qualities(words[len(which) :], (ANYWHERE,)))
            found = [Intent("which-so", goal) for goal in about if _are_states(goal)]
        elif first in ("is", "are"):
            goals = (it for it in self._states(rest, ()) if all(map(_is_askable, it)))
            found = [Intent("whether-so", goal) for goal in goals]
        elif kept := self._kept(words):
            found = [Intent("forbid", (("steps", kept),))]
        else:
            found = [Intent("state", (conjoin(goal),)) for goal in self._states(words, _BEING)]
        return found

    def _bare(self, words: Words) -> Words:
        """Nothing at all unless a word of the skills' is among them."""
        if len(words) > MAX_WORDS or self._vocabulary.words.isdisjoint(words):
            return ()
        words = without(words, lexicon.FILLERS, (self._known.names,))
        commas = (
            at for at, word in enumerate(words) if word == "," and "and" not in words[at:][:2]
        )
        listed = set(commas)
        return tuple(
            "and" if at in listed else w for at, w in enumerate(words) if w != "," or at in listed
        )

    def _kept(self, words: Words) -> tuple[Intent, ...]:
        """ "Keep the drawer shut" forbids making it otherwise."""
        keeping = words[0] in ("keep", "leave") or words[:2] == ("always", "keep")
        start = 2 if words[0] == "always" else 1
        goals = self._states(words[start:], ()) if keeping else self._states(words, _STAYING)
        return tuple(
            Intent("order", (conjoin((_opposite(it[0]), *it[1:]) for it in goal),))
            for goal in goals
            if _are_states(goal)
        )

    def _deeds(self, words: Words, negated: bool) -> Iterator[Clauses]:
        if negated and words[1:2] in (("or",), ("nor",)):  # "open or shut the drawer"
            for cut in range(3, 5):
                firsts = self._deeds((words[0], *words[cut:]), True)
                yield from map(_both, product(firsts, self._deeds(words[2:], True)))
        forms = (IMPERATIVE, GERUND) if negated else (IMPERATIVE,)
        for verb, action, form in self._vocabulary.verbs.get(words[0], ()):
            rest = _after(verb, words)
            if rest is not None and form in forms:
                rest = tuple("and" if negated and it in ("or", "nor") else it for it in rest)
                found = self._arguments(rest) if rest else [(ANYWHERE,)]
                yield from (tuple(((DO, action), *it) for it in _each(each)) for each in found)

    def _arguments(self, words: Words) -> Iterator[tuple[Expr, ...]]:
        """Some things, then any others, one after each preposition: the most arguments first."""
        for at in (at for at, word in enumerate(words[:-1]) if at and word in _LINKS):
            for first, others in product(self._nouns(words[:at]), self._arguments(words[at + 1 :])):
                if not others[0][1:]:
                    yield (first, *others[0], *others[1:])
        yield from ((things,) for things in self._nouns(words))

    def _nouns(self, words: Words) -> list[tuple[Selector, ...]]:
        if words == ("anything",):
            words = ("something",)
        groups = clauses.noun_phrases(words, self._known) if words else ()
        return list(islice(product(*groups), MAX_READINGS)) if groups else []

    def _states(self, words: Words, *links: "Phrases | tuple[()]") -> list[Clauses]:
        """Things, a link and their qualities, once or more. At least one is a lab's own."""
        goals = self._statements(words, links)
        return _few([goal for goal in goals if any(map(is_skill_clause, goal))])

    def _statements(
        self, words: Words, links: "tuple[Phrases | tuple[()], ...]"
    ) -> Iterator[Clauses]:
        for at in range(1, len(words)):
            said = (link.at(words, at) or None if link else () for link in links)
            for start in (at + len(it) for it in said if it is not None):
                if not self._is_quality_at(words, start) or words[at - 1] in ("not", "and"):
                    continue
                if not links[0] or start > at or not _BEING.first_in(words[:at]):
                    for things in self._nouns(words[:at]):
                        yield from self._said_of(words[start:], things, links)

    def _said_of(
        self, words: Words, things: tuple[Selector, ...], links: "tuple[Phrases | tuple[()], ...]"
    ) -> Iterator[Clauses]:
        for at in (at for at, word in enumerate(words) if word == "and"):
            later = _few(self._statements(words[at + 1 :], links))
            yield from map(
                _both, product(_few(self._qualities(words[:at], things)) if later else (), later)
            )
        yield from self._qualities(words, things)

    def _is_quality_at(self, words: Words, at: int) -> bool:
        word = words[at] if words[at:] else ""
        return word in ("not", *self._vocabulary.openers) or bool(
            lexicon.PREPOSITIONS.at(words, at)
        )

    def _qualities(self, words: Words, things: tuple[Selector, ...]) -> Iterator[Clauses]:
        for at in (at for at, word in enumerate(words) if word == "and"):
            later = _few(self._qualities(words[at + 1 :], things))
            yield from map(_both, product(_few(self._quality(words[:at], things)), later))
        yield from self._quality(words, things)

    def _quality(self, words: Words, things: tuple[Selector, ...]) -> Iterator[Clauses]:
        denied = words[:1] == ("not",)
        words = words[1:] if denied else words
        for adjective, (head, marks) in self._vocabulary.adjectives.items():
            if words[: len(adjective)] == adjective:
                head, rest = _opposite(head) if denied else head, words[len(adjective) :]
                rest = rest[1:] if rest[1:] and rest[0] in ("of", *_LINKS) else rest
                for found in self._nouns(rest) if rest else [()]:
                    if len(found) == marks:
                        yield tuple((head, thing, *found) for thing in things)
        if words and not denied and self._vocabulary.openers.isdisjoint(words[-1:]):
            for place in clauses.places_in(words, self._known):
                yield tuple((place[0], thing, *place[1:]) for thing in things)


class Vocabulary:
    def __init__(self, skills: Skillset) -> None:
        self.verbs: dict[str, list[tuple[Words, str, int]]] = defaultdict(list)
        """By its first word: each wording of an action, the action, and the form of the verb."""
        self.adjectives: dict[Words, tuple[Expr, int]] = {}
        """For each, the head of its clause and how many marks follow it."""
        for action in skills.domain.actions:
            first, *rest = words_for(action.name).split()
            # "Press the red button" is press-button, but "turn it" is neither turn-on nor turn-off.
            endings = [rest, *([[]] if rest and rest[0] not in PARTICLES else [])]
            for verb, ending, form in product({first, _SAME.get(first, first)}, endings, range(3)):
                word = inflected(verb, form)
                self.verbs[word].append(((word, *ending), action.name, form))
            (predicate, *terms), positive = action.effect[0]
            if not action.effect[1:] and terms == list(action.parameters)[:1] and terms:
                head = (IS if positive else NOT, predicate)
                self.adjectives[inflected(first, PAST), *rest] = head, 0
        if skills:
            self.adjectives |= {("open",): ((NOT, SHUT), 0), ("closed",): ((IS, SHUT), 0)}
            for name, kinds in skills.predicates.items():
                words = tuple(words_for(name).removeprefix("is ").split())
                self.adjectives[words] = (IS, name), max(len(kinds) - 1, 0)
        self.openers = frozenset(words[0] for words in self.adjectives)
        self.words = self.openers | set(self.verbs)

    @property
    def commanding(self) -> frozenset[str]:
        """The words with which an order may begin."""
        return frozenset(
            w for w, found in self.verbs.items() if any(it[2] == IMPERATIVE for it in found)
        )

    def actions_in(self, words: Words) -> list[str]:
        """Those that the words are, in any tense."""
        found = self.verbs.get(words[0], ())
        words = (words[0], *words[2:]) if words[1:2] == ("the",) and words[2:] else words
        return list(dict.fromkeys(action for verb, action, _ in found if verb == words))


@cache
def vocabulary(skills: Skillset) -> Vocabulary:
    return Vocabulary(skills)


def _after(verb: Words, words: Words) -> Words | None:
    """What is left of an order without the verb: "switch the lamp on", "ring the bell"."""
    ending, rest = verb[1:], words[1:]
    for candidate in (rest, rest[1:] if rest[:1] == ("the",) else rest):
        if candidate[: len(ending)] == ending and (candidate is rest or candidate == ending):
            return candidate[len(ending) :]
    if ending[0] in PARTICLES and rest[-len(ending) :] == ending:
        return rest[: -len(ending)]
    return None


def _each(arguments: tuple[Expr, ...]) -> Iterator[tuple[Selector, ...]]:
    """The first argument is a list of things, each of which takes a clause of its own."""
    if arguments == (ANYWHERE,):
        yield arguments
    else:
        yield from ((thing, *arguments[1:]) for thing in arguments[0])


def _opposite(head: Expr) -> Expr:
    return (NOT if head[0] == IS else IS, head[1])


def _are_states(goal: Clauses) -> bool:
    return all(map(is_skill_clause, goal))


def _is_askable(clause: Expr) -> bool:
    return is_skill_clause(clause) or clause[0] in RELATIONS


def _both(pair: tuple[Clauses, ...]) -> Clauses:
    return pair[0] + pair[1]


def _few(goals: "Iterator[Clauses] | list[Clauses]") -> list[Clauses]:
    return list(dict.fromkeys(islice(goals, MAX_READINGS)))
