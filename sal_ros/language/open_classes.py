"""What the frames cannot list: noun phrases, places, clauses, people's names and numbers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, pairwise, product

from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.innerese.spelling import is_slip
from sal_ros.language import clauses
from sal_ros.language.inflection import GERUND, PAST, inflected
from sal_ros.language.intents import Readings
from sal_ros.language.lexicon import (
    COMMON_VERBS,
    CONDITIONS,
    FILLERS,
    NEGATIONS,
    PREPOSITIONS,
    VERBS,
    Lexicon,
    leads,
    without,
)
from sal_ros.language.notation import frames
from sal_ros.language.parsing import Parse, Parts
from sal_ros.language.skills import SkillReader, vocabulary
from sal_ros.language.tagging import CLASSES, tag
from sal_ros.language.words import Words, phrases, unpunctuated
from sal_ros.world.naming import COUNTS, NUMBERS, words_in
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import head_of, notes_of, that
from sal_ros.world.things import COLOURS

MAX_NAME = 3
MAX_LETTERS = 60
MAX_READINGS = 6

Steps = Callable[[Words, bool], Readings]
"""Reads words as orders, under a negation or not. It gives the readings of each, if all are."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# What people say that they are, other than their name.
_STATES = _words(
    """afraid alive all almost alone alright amazed angry annoyed anxious asleep awake awesome awful
    bad better big blind bored boss busy calm careful certain clever clueless clumsy cold
    comfortable cool crazy cross curious dead deaf dizzy drunk dumb early excellent famous fat fed
    fantastic cheerful cheery chilly giddy gloomy goofy groggy jolly messy moody peckish queasy
    silly shaky sore sweaty tense tipsy upstairs downstairs aware able unable keen
    fine free friend friendly full funny furious glad gone good grateful great grumpy guilty happy
    healthy home hot human hungry hurt ill impatient important inside kind late lazy left lonely
    lost lucky mad miserable nervous new nice old only outside patient perfect pleased poor positive
    pretty proud quite rather ready real right sad safe serious short shy sick sleepy slow small
    smart sorry stuck stupid super sure tall terrible thirsty through tired uncertain unhappy unsure
    unwell upset warm weak well worse wrong young robot person one two three red green blue yellow
    black white broken empty heavy stop help true false correct maybe anyway thanks hello hi bye
    come look stay sit stand wait see listen move place drop set leave bring click sign start
    anywhere somewhere french english german american vegan vegetarian retired neutral same"""
)
_QUALITIES = _words(
    "rubbish trash garbage junk dirty clean useless fragile empty full broken heavy"
)
_ADJECTIVE_ENDINGS = ("ing", "ed", "ful", "less", "ous", "ble", "ish", "ive")
_OF_TIME = _words("last previous original initial usual latest first next back")
_AMOUNTS: dict[str, float] = {word: count for count, word in enumerate(NUMBERS) if count}
_AMOUNTS |= {"a": 1, "an": 1, "half": 0.5, "couple": 2, "few": 3, "eleven": 11, "twelve": 12}
_AMOUNTS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty-five": 45, "sixty": 60, "ninety": 90}
_AFTER_NO = {
    *((), (",",), (".",)),
    *phrases("the, that, on, in, into, onto, not, wait, i, sorry, actually, no"),
}
"""What follows a "no" that is an answer, unlike that of "no stacking" and "no blocks"."""
_OPEN = ("WORDS", "ORDERS", "DEEDS", "DOINGS", "PHRASE")
"""These alone may span a full stop."""
_CLAUSAL = ("STEP", "STEPS", "DOING", "CONDITION")
"""These may hold commas. Each gives its words, to be read again when their time comes."""
_BREAKING = phrases("finally, lastly, either way, in any case, in either case, at the end")
_WHILES = phrases("the moment, a moment")
_NO_ORDER = _words("is are has have not no of otherwise else or left to from")
_GOVERNING = _words("if unless until till while whenever otherwise")
_JOINTS = ("and", "then", "but")
_NOMINAL = (
    "NOUN",
    "NOUNS",
    "AMOUNTS",
    "THINGS",
    "ELSEWHERE",
    "COMPARED",
    "PLACE",
    "POINTED",
    "UNKNOWN",
    "NAME-OF-THING",
    "OWNED",
)


class OpenClasses:
    """For one row of words. The method `_noun` reads the class NOUN, and so on."""

    def __init__(self, marked: Words, known: Lexicon, capitalised: frozenset[str], steps: Steps):
        """`marked` has its punctuation still; `capitalised` are the words typed with a capital."""
        self.words = unpunctuated(marked)
        self._marked, self._known = marked, known
        self._capitalised, self._read_steps = capitalised, steps
        self.offsets = [at for at, word in enumerate(marked) if word not in ",.?"]
        """The place of each word among the marked ones."""
        self._places: dict[str, frozenset[int]] = {}
        self._read: dict[tuple[str, int, int], list[Parts]] = {}

    def places(self, name: str) -> frozenset[int]:
        if name not in self._places:
            every = range(len(self.words))
            if name in _NOMINAL:
                self._places[name] = frozenset(every) - self._strays
            elif name in (*_OPEN, *_CLAUSAL, "UNBROKEN", "UNMARKED", "TASK"):
                self._places[name] = frozenset(every)
            elif name == "RELATION":
                spans = ((at, PREPOSITIONS.at(self.words, at)) for at in every)
                self._places[name] = frozenset(at + n for at, it in spans for n in range(len(it)))
            else:
                self._places[name] = frozenset(at for at in every if self._admits(name, at))
        return self._places[name]

    def read(self, name: str, start: int, end: int) -> Sequence[Parts]:
        if (name, start, end) not in self._read:
            marked = self._marked[self.offsets[start] : self.offsets[end - 1] + 1]
            unbroken = (
                name in _OPEN or len(marked) == end - start or name in ("NOUNS", "AMOUNTS", "PLAIN")
            )
            reader = getattr(self, f"_{name.lower().replace('-', '_')}")
            if name == "UNBROKEN":  # All of what stands before a comma.
                after = self._marked[self.offsets[end - 1] + 1 :][:1]
                unbroken &= after in ((), (",",), (".",)) or "forget" in self.words[:start]
            if name in _CLAUSAL:
                unbroken = self._is_clause(name, start, end)
            if name in ("ORDERS", "STEPS") and unbroken and start and clauses.is_fronted(marked):
                unbroken = self._marked[self.offsets[start] - 1] == ","
            if name == "ORDERS" and self._is_within_a_phrase(end):
                unbroken = False
            found = reader(marked) if unbroken and (name in _OPEN or "." not in marked) else ()
            self._read[name, start, end] = list(islice(found, MAX_READINGS))
        return self._read[name, start, end]

    def _is_clause(self, name: str, start: int, end: int) -> bool:
        """Whether the words are a whole one, and in one sentence with what follows them."""
        words, rest = self.words[start:end], self.words[end:]
        between = self._marked[self.offsets[end - 1] + 1 :][:1]
        if words[-1] in (*_JOINTS, "pause", "wait") or _BREAKING.first_in(words[1:]):
            return False
        if name == "CONDITION":
            ends = not rest or between in ((",",), (".",))
            return ends or not (
                rest[0] in self._known.labels or rest[0] in ("the", "a", "is", "are")
            )
        # Each try is a whole reading, so words that cannot be an order are turned down here.
        lead = words[: leads(words)[-1]]
        first, *others = words if {"wait", "go", "look"} & {*lead} else words[len(lead) :] or words
        named = first in self._known.labels and not VERBS.at((first,)) and others[:1] != ["the"]
        if named or first in _NO_ORDER or CLASSES.get((first,)) in ("DETERMINER", "PRONOUN"):
            return False
        compound = not _GOVERNING.isdisjoint(words) or "then" in words[1:]
        if name != "STEPS" and (compound or (rest and between == (".",))):
            return False
        return not self._is_within_a_phrase(end) or rest[:2] in _WHILES

    def _is_within_a_phrase(self, cut: int) -> bool:
        """Whether no order can end here, since the words go on with no mark between."""
        if not self.words[cut:] or self.offsets[cut] > self.offsets[cut - 1] + 1:
            return False
        last, rest = self.words[cut - 1], self.words[cut:]
        goes_on = rest[0] in ("the", "a", "an", "of", *self._known.labels) and not VERBS.at(rest)
        return goes_on or last in ("the", "a", "an", "and", "of")

    @cached_property
    def _strays(self) -> frozenset[int]:
        """The places of the words that no noun phrase can hold."""
        ordering = VERBS.at(self.words) and self.words[0] not in self._known.labels
        strays, at = {0} if ordering else set(), 0
        while at < len(self.words):
            name, phrase = self._known.names.at(self.words, at), CLASSES.at(self.words, at)
            stray = len(phrase) >= len(name) and CLASSES.get(phrase) == "STRAY"
            # "Anything but cups" and "that is red" are settled by their neighbours.
            if stray and phrase != ("but",):
                strays.add(at)
            at += max(len(name), len(phrase), 1)
        return frozenset(strays)

    def _admits(self, name: str, at: int) -> bool:
        word = self.words[at]
        is_name = (word,) not in CLASSES and word not in _OF_TIME and (word,) not in VERBS
        match name:
            case "NAME":
                return (word,) not in CLASSES or word in ("will", "may")
            case "LIKELY-NAME":
                return is_name and word not in _STATES
            case "CAPITALISED-NAME" | "VOCATIVE":
                return is_name and word not in _STATES and word in self._capitalised
            case "POSSESSOR":
                return word.endswith("'s") and word.removesuffix("'s") not in self._known.labels
            case "SEEN":
                return word.removesuffix("'s") in self._known.labels
            case "IT":  # Unlike that of "who was it that".
                return word == "it" and self.words[at - 1 : at] not in (("is",), ("was",))
            case "NO" | "DENIAL":
                answers = self._marked[self.offsets[at] + 1 :][:1] in _AFTER_NO
                return word == "no" and answers == (name == "DENIAL")
            case "NUMBER":
                return word in _AMOUNTS or (word.replace(".", "", 1).isdecimal() and not word[7:])
            case "SKILL":
                verbs = vocabulary(self._known.skills).verbs.values()
                return any(word in (*verb, "the") for forms in verbs for verb, _, _ in forms)
            case "COLOUR":
                return word in COLOURS
            case "WORD":
                return word not in (*_JOINTS, "stop")
            case "PLAIN":
                return (word,) not in NEGATIONS and (word,) not in CONDITIONS
        return name == "ANY-WORD"

    def _noun(self, words: Words) -> Iterator[Parts]:
        # A word of time may stand anywhere in a question, and is no part of a name.
        timed = _OF_TIME.intersection(words) - self._known.labels - {"first", "next", "back"}
        if not timed and (words[-1] not in _OF_TIME or words[-2:-1] == ("the",)):
            bare = tuple(it if it in self._known.labels else it.removesuffix("'s") for it in words)
            yield from ((it,) for it in clauses.noun_phrase(bare, self._known))

    def _compared(self, words: Words) -> Iterator[Parts]:
        """ "The jug taller than the cup", as the thing and what is asked of it."""
        for selector in clauses.noun_phrase(words, self._known) if "than" in words else ():
            *own, last = notes_of(selector) or ("",)
            if spell(last).startswith("than-"):
                yield that(head_of(selector), *own), that("one", last)

    def _nouns(self, words: Words) -> Iterator[Parts]:
        ordering = any(("and", verb) in pairwise(words) for verb in COMMON_VERBS)
        if not ordering and (groups := clauses.noun_phrases(words, self._known)):
            yield from ((("things", *things),) for things in product(*groups))

    def _amounts(self, words: Words) -> Iterator[Parts]:
        """ "Two screws and a washer", as the words that they are."""
        groups = clauses.noun_phrases(words, self._known)
        heads = [words_in(head_of(readings[0])) for readings in groups]
        counted = all(head[0] in ("any", *COUNTS) and head[1:] for head in heads)
        if heads and counted and (heads[1:] or heads[0][0] in COUNTS):
            yield (words,)

    def _place(self, words: Words) -> Iterator[Parts]:
        return ((("place", *it),) for it in clauses.places_in(words, self._known))

    def _relation(self, words: Words) -> Iterator[Parts]:
        """A lateral one, by its name."""
        if (name := PREPOSITIONS.get(words)) in RELATIONS and RELATIONS[name].slack:
            yield (name,)

    def _skill(self, words: Words) -> Iterator[Parts]:
        """The verb of a lab's own action, in any tense."""
        yield from ((("skill", it),) for it in vocabulary(self._known.skills).actions_in(words))

    def _orders(self, words: Words, negated: bool = False) -> Iterator[Parts]:
        if steps := self._read_steps(words, negated):
            yield (("steps", *steps),)

    def _deeds(self, words: Words) -> Iterator[Parts]:
        """Only "or" makes a list of them: "do not take the cup, take the jug" is a contrast."""
        commas = (at for at, word in enumerate(words) if word == "," and VERBS.at(words, at + 1))
        if not any({"or", "nor"}.isdisjoint(words[at:]) for at in commas):
            yield from self._orders(words, negated=True)

    def _doings(self, words: Words) -> Iterator[Parts]:
        if words[0].endswith("ing"):
            yield from self._deeds(words)

    def _step(self, words: Words) -> Iterator[Parts]:
        if self._read_steps(words, False):
            yield (("body", *words),)

    _steps = _step

    def _elsewhere(self, words: Words) -> Iterator[Parts]:
        """The "in the bin" of "put it on the stool, otherwise in the bin"."""
        if clauses.places_in(words, self._known):
            yield (("body", "put", "it", *words),)

    def _doing(self, words: Words) -> Iterator[Parts]:
        """ "Weighing it" or "weighed", as the order "weigh it"."""
        if words[0] in self._imperatives:
            plain = as_orders(words, self._known)
            bare = not plain[1:] or PREPOSITIONS.at(plain, 1)
            yield from self._step((plain[0], "it", *plain[1:]) if bare else plain)

    @cached_property
    def _imperatives(self) -> dict[str, str]:
        return _uninflected(self._known.verbs)

    def _condition(self, words: Words) -> Iterator[Parts]:
        if conditions_in(words, self._known):
            yield (("test", *words),)

    def _things(self, words: Words) -> Iterator[Parts]:
        if clauses.noun_phrase(words, self._known):
            yield (("noun", *words),)

    def _word(self, words: Words) -> Iterator[Parts]:
        if len(words) <= MAX_NAME:
            yield (("word", *words),)

    def _task(self, words: Words) -> Iterator[Parts]:
        """The phrase of the taught task that "weighing a washer" or "the kit job" speaks of."""
        said = {self._imperatives.get(word, word) for word in words} - {"the", "a", "an"}
        if len(words) <= 2 * MAX_NAME and {"step", "instead", "use"}.isdisjoint(words):
            opening = [self._imperatives.get(it, it) for it in words if it not in ("the", "a")][:1]
            named = [it for it in self._known.tasks if opening and opening[0] in it]
            if named and not VERBS.first_in(tuple(it for it in words[1:] if it not in named[0])):
                yield (("task", *max(named, key=lambda it: len(said.intersection(it)))),)

    def _words(self, words: Words) -> Iterator[Parts]:
        yield (words,)

    _unbroken = _unmarked = _words

    def _phrase(self, words: Words) -> Iterator[Parts]:
        """Words to be defined. A comma among them is that of a list, and sets off no aside."""
        listed = "," not in words or "and" in words[words.index(",") :]
        if listed and "." not in words and words[0] not in ("what", "forget", "unlearn"):
            yield (words,)

    def _pointed(self, words: Words) -> Iterator[Parts]:
        """ "That" and "the green one", after which a name needs no article."""
        if words[-1] in ("it", "that", "this", "thing", "one", "object"):
            yield from self._noun(words)

    def _unknown(self, words: Words) -> Iterator[Parts]:
        if words[-1] in ("thing", "object"):
            yield from self._noun(words)

    def _name_of_thing(self, words: Words) -> Iterator[Parts]:
        if len(words) == 1 and words[0] in _QUALITIES:
            return
        if not words[5:] and all(it.type in ("WORD", "OF") for it in tag(words, Lexicon())):
            yield (words if words[1:] else words[0],)

    def _owned(self, words: Words) -> Iterator[Parts]:
        """ "Ann's mug", a name that needs no article."""
        if words[1:] and words[0].endswith("'s"):
            yield from self._name_of_thing(words)

    def _plain(self, _words: Words) -> Iterator[Parts]:
        """Words that are passed over, with no negation or condition among them."""
        yield ()

    def _no(self, words: Words) -> Iterator[Parts]:
        return self._any_word(words)

    def _denial(self, words: Words) -> Iterator[Parts]:
        return self._any_word(words)

    def _any_word(self, words: Words) -> Iterator[Parts]:
        if len(words) == 1:
            yield ()

    def _name(self, words: Words) -> Iterator[Parts]:
        if len(words) <= MAX_NAME and len("".join(words)) <= MAX_LETTERS:
            yield (words,)

    _capitalised_name = _possessor = _name

    def _likely_name(self, words: Words) -> Iterator[Parts]:
        """Tells "i am ann lee" from "i am tired"."""
        adjective = any(len(word) > 4 and word.endswith(_ADJECTIVE_ENDINGS) for word in words)
        spelt = len(words) <= 2 and "".join(words).replace("-", "").isalpha()
        if is_slip(words[0], "come"):  # "cmoe here"
            return
        if self._capitalised.issuperset(words) or (spelt and not adjective):
            yield from self._name(words)

    def _vocative(self, words: Words) -> Iterator[Parts]:
        return (() for _ in self._name(words))

    def _seen(self, words: Words) -> Iterator[Parts]:
        """A colour alone names a thing only as in "the blue one", not in "the sky is blue"."""
        bare = tuple(word.removesuffix("'s") for word in words)
        after_the = ("the", words[0]) in zip(self.words, self.words[1:], strict=False)
        if after_the or any(bare[-1] == name[-1] for name in self._known.names):
            yield (bare if bare[1:] else bare[0],)

    def _colour(self, words: Words) -> Iterator[Parts]:
        if len(words) == 1:
            yield words

    def _it(self, _words: Words) -> Iterator[Parts]:
        yield ("it",)

    def _number(self, words: Words) -> Iterator[Parts]:
        """The "a" of "a few" and of "half a metre" is no number of its own."""
        counted = [word for word in words if word not in ("a", "an")] or list(words)
        if len(counted) == 1:
            yield (f"{_AMOUNTS.get(counted[0]) or float(counted[0]):g}",)


@lru_cache(maxsize=256)
def conditions_in(words: Words, known: Lexicon) -> tuple[Expr, ...]:
    """The readings of the words as something that may be so or not: frames/procedures.grammar."""
    if "," in words and {"and", "or"}.isdisjoint(words[words.index(",") + 1 :][:1]):
        return ()
    if stated := [it for it in SkillReader(known).others(words) if it.kind == "state"]:
        return tuple(("so", ("stated", *conjuncts(it.parts[0]))) for it in stated)
    said = unpunctuated(without(words, FILLERS, (known.names,)))
    plain = tuple("them" if word == "they" else word for word in said)
    classes = OpenClasses(plain, known, frozenset(), lambda *_: ())
    found = Parse(frames(), plain, classes).whole("condition", [0], [len(plain)]) if plain else ()
    return tuple(parts[0] for parts in found)


def as_orders(words: Words, known: Lexicon) -> Words:
    """With "put" for the "putting" or the "you put" that begins a clause, and no bare "wait"."""
    verbs, kept = _uninflected(known.verbs), list[str]()
    for word, after in pairwise((*words, "")):
        opens = not kept or kept[-1] in (*_JOINTS, ",", ".", "first", "next", "finally")
        if not (opens and word == "you" and after in (*verbs.values(), "wait")):
            kept.append(verbs.get(word, word) if opens and word not in known.labels else word)
        if opens and word == "wait" and after in (*_JOINTS, ",", ".", ""):
            kept += ("for", "me")
    return tuple(kept)


@lru_cache(maxsize=4)
def _uninflected(taught: frozenset[str]) -> dict[str, str]:
    """Each verb by its gerund and its past."""
    verbs = {*taught, *(it[0] for it in VERBS), "swap", "clear", "empty", "fill", "pack", "wait"}
    verbs = verbs - {"i", "we"} | {"push", "nudge", "drag"}
    return {inflected(verb, form): verb for verb in sorted(verbs) for form in (PAST, GERUND)}
