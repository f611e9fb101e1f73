"""All that the robot has learned about how its people talk."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.omissions import left_out
from sal_ros.language.words import Words, spoken, words_of
from sal_ros.messages.memory import SENTENCE_KEY, WORDING_KEY
from sal_ros.reply import RefusedError, Reply
from sal_ros.rules import no_counterexample
from sal_ros.teaching import generalising
from sal_ros.teaching.rewriting import Rewriter
from sal_ros.teaching.safeguards import Parser, check_rule, check_words, meaning_of, rewritten
from sal_ros.teaching.wordings import SLOTS, Record, Sentence, Wording, load

MAX_SENTENCES = 300
"""The latest that are kept."""


class Phrasebook:
    """Rewrites lines by its lessons, and learns new ones. Its owner stores them: see `changes`."""

    def __init__(self, parse: Parser) -> None:
        self._parse = parse
        self._lessons: dict[str, Wording] = {}
        self._sentences: dict[str, Sentence] = {}
        self._rewriter = Rewriter(())
        self._unreadable: dict[str, RefusedError] = {}
        self._loaded: dict[tuple[str, str, str], Wording | Sentence] = {}
        self._offered: set[tuple[str, str]] = set()
        self._declined: set[str] = set()
        self._changes: dict[str, Wording | Sentence | None] = {}

    @property
    def lessons(self) -> tuple[Wording, ...]:
        """Oldest first."""
        return tuple(self._lessons.values())

    def reword(self, words: Words) -> Words:
        """The words by what was taught. Raises RefusedError on a loop."""
        return rewritten(words, self._rewriter) if self._lessons else words

    def used_in(self, words: Words) -> list[Wording]:
        return [step.rule for step in self._rewriter.chain(words) if isinstance(step.rule, Wording)]

    def define(self, phrase: Words, meaning: Words, teacher: str = "") -> Wording:
        """Learn that the phrase means the meaning. Raises RefusedError with the reason not to."""
        said, meant = _trimmed(phrase), _trimmed(meaning)
        check_words(said, meant)
        lesson = replace(self._generalise(said, meant), teacher=teacher)
        self.keep(lesson)
        return lesson

    def propose(self, unknown: Words, rephrasing: Words, teacher: str = "") -> Wording | None:
        """A safe rule that would have made the first line the second, unless it was offered before.

        It is not kept: ask the person, then call `keep` or `decline`.
        """
        said, meant = _core(unknown), _core(rephrasing)
        lesson = self._learned(said, meant) if self._meaning(meant) else None
        if lesson is None or not self._meaning(lesson.rule.apply(said) or ()):
            return None
        return self._offer(replace(lesson, source="rephrasing", teacher=teacher))

    def learn(self, unknown: Words, meant: Words, result: Expr, teacher: str) -> Wording | None:
        """Keep an agreed guess as an example, and also the safe rule that it gives, if any."""
        lesson = self.propose(unknown, meant, teacher)
        self.confirm(unknown, result, teacher, understood=False)
        # Where only the scene was against the grammar's reading, that reading must stay.
        if not lesson or (lesson.scope != "words" and self._meaning(_core(unknown))):
            return None
        if lesson.phrase[0] in SLOTS and not lesson.words[1:]:
            return None  # "X up" would also take in "tidy up" and "give up".
        self.keep(lesson)
        return lesson

    def confirm(
        self, words: Words, result: Expr, teacher: str = "", *, understood: bool = True
    ) -> Wording | None:
        """Note that the line rightly led to this goal, fact or `(and ...)`.

        If it was `understood`, no later rule may change its meaning. If not, and other such lines
        fit the same rule and none goes against it, that rule is given, once, to `keep`.
        """
        sentence = Sentence(_core(words), result, understood, teacher)
        if not sentence.words or sentence.key in self._unreadable:
            return None
        known = self._sentences.get(sentence.key)
        if known is None or known.understood < understood or not (known.understood or understood):
            self._sentences[sentence.key] = self._changes[sentence.key] = sentence
        for key in list(self._sentences)[:-MAX_SENTENCES]:
            self._drop(key)
        return None if understood else self._from_experience(sentence)

    def keep(self, lesson: Wording) -> None:
        """Add the lesson, in place of any for the same phrase. Raises RefusedError if unsafe."""
        self._check(lesson)
        self._lessons[lesson.key] = self._changes[lesson.key] = lesson
        self._rewriter = Rewriter(self.lessons)

    def decline(self, lesson: Wording) -> None:
        """The person said no, so experience will not bring this rule up either."""
        self._declined.add(lesson.text)

    def forget(self, phrase: Words) -> tuple[Wording, ...]:
        """Remove the lessons for a phrase, such as "stow" or "stow the jug", and give them."""
        words = _trimmed(phrase)
        tests = (
            lambda lesson: words in (lesson.words, words_of(spoken(lesson.phrase))),
            lambda lesson: words == lesson.words[: len(words)],
            lambda lesson: lesson.rule.apply(words) is not None,
        )
        found = (tuple(filter(test, self.lessons)) for test in tests if words)
        return self.remove(next(filter(None, found), ()))

    def remove(self, gone: tuple[Wording, ...]) -> tuple[Wording, ...]:
        """Remove these lessons, and give them."""
        before = self._rewriter
        for lesson in gone:
            self._drop(lesson.key)
        self._rewriter = Rewriter(self.lessons)
        # What rested on a lesson would otherwise hold back, or bring back, a rule for its phrase.
        for key, sentence in list(self._sentences.items()):
            with suppress(RefusedError):
                if any(step.rule in gone for step in before.chain(sentence.words)):
                    self._drop(key)
        return gone

    def changes(self) -> dict[str, Wording | Sentence | None]:
        """What to store under each key, or None to remove it, since this was last called."""
        changes, self._changes = self._changes, {}
        return changes

    def restore(self, records: Iterable[Record]) -> list[Reply]:
        """Stand on these stored records alone, passing over keys that are not about wording.

        Gives a Reply for each that is newly found damaged or too new. Its key is never reused.
        """
        reported, self._unreadable = self._unreadable, {}
        loaded, self._loaded = self._loaded, {}
        for record in records:
            try:
                if record.key.startswith((WORDING_KEY, SENTENCE_KEY)):
                    stored = (record.key, record.body, record.teacher)
                    self._loaded[stored] = loaded.get(stored) or load(record)
            except RefusedError as error:
                self._unreadable[record.key] = error
        items, before = self._loaded.values(), self.lessons
        self._lessons = {item.key: item for item in items if isinstance(item, Wording)}
        self._sentences = {item.key: item for item in items if isinstance(item, Sentence)}
        if self.lessons != before:
            self._rewriter = Rewriter(self.lessons)
        return [error.reply for key, error in self._unreadable.items() if key not in reported]

    def _generalise(self, phrase: Words, meaning: Words) -> Wording:
        """Whether the meaning is a verb, a clause or other words shows in where it can stand."""
        as_verb = ((*meaning, "X"), (*meaning, "X", "on", "Y"))
        if generalising.names_nothing(meaning) and any(map(self._meaning, as_verb)):
            if generalising.names_nothing(phrase):
                return Wording(phrase, meaning, "verb")
            return generalising.defined(phrase, (*meaning, "it"))
        if self._meaning(clause := generalising.with_object(meaning)):
            return generalising.defined(phrase, clause)
        as_words = (("pick", "up", *meaning), ("put", "X", *meaning), ("put", "X", *meaning, "Y"))
        if generalising.is_fragment(meaning) and any(map(self._meaning, as_words)):
            return generalising.by_words(phrase, meaning)
        raise RefusedError("unknown-meaning", words=meaning)

    def _from_experience(self, latest: Sentence) -> Wording | None:
        """A rule that passes the thesis' test: several examples for it, and none against."""
        for meant in self._wordings_of(latest.result):
            lesson = self._learned(latest.words, meant)
            if lesson and no_counterexample(lesson.rule.evidence):
                return self._offer(replace(lesson, source="experience", teacher=latest.teacher))
        return None

    def _learned(self, unknown: Words, meant: Words) -> Wording | None:
        puzzles = (it for it in self._sentences.values() if not it.understood)
        examples = [(it.words, self._wordings_of(it.result)) for it in puzzles]
        return generalising.learned(unknown, meant, examples)

    def _wordings_of(self, result: Expr) -> list[Words]:
        """The robot's own, and those of people that led there."""
        alike = (
            it.words for it in self._sentences.values() if it.understood and it.result == result
        )
        return [words_of(english.imperative(result)), *alike]

    def _offer(self, lesson: Wording) -> Wording | None:
        offer = (lesson.text, lesson.source)
        if offer in self._offered or lesson.text in self._declined or lesson.key in self._lessons:
            return None
        if left_out(lesson.phrase, lesson.meaning):  # Only a definition may have words ignored.
            return None
        try:
            self._check(lesson)
        except RefusedError:
            return None
        self._offered.add(offer)
        return lesson

    def _check(self, lesson: Wording) -> None:
        if lesson.key in self._unreadable:
            raise self._unreadable[lesson.key]
        check_rule(lesson, self._lessons, self._sentences.values(), self._parse)

    def _meaning(self, words: Words) -> object:
        return meaning_of(rewritten(words, self._rewriter), self._parse)

    def _drop(self, key: str) -> None:
        (self._lessons if key in self._lessons else self._sentences).pop(key)
        self._changes[key] = None


def _trimmed(words: Words) -> Words:
    """The words, less the punctuation round them; full stops between clauses become "then"."""
    line = " ".join(words).strip(" ,.?")
    return tuple(line.replace(". then", "then").replace(".", "then").split())


def _core(words: Words) -> Words:
    return _trimmed(without_courtesies(words))
