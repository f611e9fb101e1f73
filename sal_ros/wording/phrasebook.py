"""All that the robot has learned about how its people talk."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import MAX_LINE, Words, words_of
from sal_ros.rules import Evidence, no_counterexample
from sal_ros.wording import generalising
from sal_ros.wording.lessons import (
    LESSON_KEY,
    SENTENCE_KEY,
    Lesson,
    Record,
    Sentence,
    WordingError,
    load,
    spoken,
)
from sal_ros.wording.rewriting import Rewriter, Rewritten
from sal_ros.wording.safeguards import Parser, check_rule, check_words, meaning_of, rewritten

MAX_SENTENCES = 300
"""The latest that are kept."""


class Phrasebook:
    """Rewrites lines by its lessons, and learns new ones. Its owner stores them: see `changes`."""

    def __init__(self, parse: Parser) -> None:
        self._parse = parse
        self._lessons: dict[str, Lesson] = {}
        self._sentences: dict[str, Sentence] = {}
        self._rewriter = Rewriter(())
        self._unreadable: dict[str, WordingError] = {}
        self._offered: set[tuple[str, str]] = set()
        self._declined: set[str] = set()
        self._changes: dict[str, Lesson | Sentence | None] = {}

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        """Oldest first."""
        return tuple(self._lessons.values())

    def rewrite(self, text: str) -> Rewritten:
        """The line by what was taught. A stop is never rewritten. Raises WordingError on a loop."""
        if not self._lessons or len(text) > MAX_LINE or stop_request(text) is not None:
            return Rewritten(text)
        chain = self._rewriter.chain(words_of(text))
        return Rewritten(spoken(chain[-1].result) if chain else text, chain)

    def define(self, phrase: str, meaning: str, teacher: str = "") -> Lesson:
        """Learn that the phrase means the meaning. Raises WordingError with the reason not to."""
        said, meant = _trimmed(phrase), _trimmed(meaning)
        check_words(said, meant)
        lesson = replace(self._generalise(said, meant), teacher=teacher)
        self.keep(lesson)
        return lesson

    def propose(self, unknown: str, rephrasing: str, teacher: str = "") -> Lesson | None:
        """A safe rule that would have made the first line the second, unless it was offered before.

        It is not kept: ask the person, then call `keep` or `decline`.
        """
        said, meant = _core(unknown), _core(rephrasing)
        lesson = generalising.by_difference(said, meant) if self._meaning(meant) else None
        if lesson is None or not self._meaning(lesson.rule.apply(said) or ()):
            return None
        return self._offer(replace(lesson, source="rephrasing", teacher=teacher))

    def confirm(
        self, text: str, result: Expr, teacher: str = "", *, understood: bool = True
    ) -> Lesson | None:
        """Note that the line rightly led to this goal, fact or `(and ...)`.

        If it was `understood`, no later rule may change its meaning. If not, and other such lines
        fit the same rule and none goes against it, that rule is given, once, to `keep`.
        """
        sentence = Sentence(_core(text), result, understood, teacher)
        if not sentence.words or sentence.key in self._unreadable:
            return None
        known = self._sentences.get(sentence.key)
        if known is None or known.understood < understood or not (known.understood or understood):
            self._sentences[sentence.key] = self._changes[sentence.key] = sentence
        for key in list(self._sentences)[:-MAX_SENTENCES]:
            self._drop(key)
        return None if understood else self._from_experience(sentence)

    def keep(self, lesson: Lesson) -> None:
        """Add the lesson, in place of any for the same phrase. Raises WordingError if unsafe."""
        self._check(lesson)
        self._lessons[lesson.key] = self._changes[lesson.key] = lesson
        self._rewriter = Rewriter(self.lessons)

    def decline(self, lesson: Lesson) -> None:
        """The person said no, so experience will not bring this rule up either."""
        self._declined.add(lesson.text)

    def forget(self, phrase: str) -> tuple[Lesson, ...]:
        """Remove the lessons for a phrase, such as "stow" or "stow the jug", and give them."""
        words = _trimmed(phrase)
        tests = (
            lambda lesson: words in (lesson.words, words_of(spoken(lesson.phrase))),
            lambda lesson: words == lesson.words[: len(words)],
            lambda lesson: lesson.rule.apply(words) is not None,
        )
        found = (tuple(filter(test, self.lessons)) for test in tests if words)
        gone: tuple[Lesson, ...] = next(filter(None, found), ())
        before = self._rewriter
        for lesson in gone:
            self._drop(lesson.key)
        self._rewriter = Rewriter(self.lessons)
        # What rested on a lesson would otherwise hold back, or bring back, a rule for its phrase.
        for key, sentence in list(self._sentences.items()):
            with suppress(WordingError):
                if any(step.rule in gone for step in before.chain(sentence.words)):
                    self._drop(key)
        return gone

    def changes(self) -> dict[str, Lesson | Sentence | None]:
        """What to store under each key, or None to remove it, since this was last called."""
        changes, self._changes = self._changes, {}
        return changes

    def restore(self, records: Iterable[Record]) -> list[str]:
        """Stand on these stored records alone, passing over keys that are not about wording.

        Gives a sentence for each that is newly found damaged or too new. Its key is never reused.
        """
        reported, self._unreadable = self._unreadable, {}
        items = []
        for record in records:
            try:
                if record.key.startswith((LESSON_KEY, SENTENCE_KEY)):
                    items.append(load(record))
            except WordingError as error:
                self._unreadable[record.key] = error
        self._lessons = {item.key: item for item in items if isinstance(item, Lesson)}
        self._sentences = {item.key: item for item in items if isinstance(item, Sentence)}
        self._rewriter = Rewriter(self.lessons)
        return [str(error) for key, error in self._unreadable.items() if key not in reported]

    def _generalise(self, phrase: Words, meaning: Words) -> Lesson:
        """Whether the meaning is a verb, a clause or other words shows in where it can stand."""
        as_verb = ((*meaning, "X"), (*meaning, "X", "on", "Y"))
        if generalising.names_nothing(meaning) and any(map(self._meaning, as_verb)):
            if generalising.names_nothing(phrase):
                return Lesson(phrase, meaning, "verb")
            return generalising.by_clause(phrase, (*meaning, "it"))
        if self._meaning(clause := generalising.with_object(meaning)):
            return generalising.by_clause(phrase, clause)
        as_words = (("pick", "up", *meaning), ("put", "X", *meaning), ("put", "X", *meaning, "Y"))
        if generalising.is_fragment(meaning) and any(map(self._meaning, as_words)):
            return generalising.by_words(phrase, meaning)
        raise WordingError(f'I do not understand "{spoken(meaning)}" either.')

    def _from_experience(self, latest: Sentence) -> Lesson | None:
        """The equivalence learning-rule: what leads to the same result is the same."""
        puzzles = [sentence for sentence in self._sentences.values() if not sentence.understood]
        for lesson in self._explanations(latest):
            trial = Rewriter([lesson])
            with suppress(WordingError):
                fits = Counter(
                    lesson in self._explanations(puzzle)
                    for puzzle in puzzles
                    if trial.chain(puzzle.words)
                )
                if no_counterexample(Evidence(fits[True], fits[False])):
                    found = replace(lesson, source="experience", examples=fits[True])
                    return self._offer(replace(found, teacher=latest.teacher))
        return None

    def _explanations(self, puzzle: Sentence) -> Iterator[Lesson]:
        """Rules to the robot's own words for the result, and to others' words that led there."""
        alike = (s for s in self._sentences.values() if s.understood and s.result == puzzle.result)
        for words in (words_of(english.imperative(puzzle.result)), *(s.words for s in alike)):
            if lesson := generalising.by_difference(puzzle.words, words):
                yield lesson

    def _offer(self, lesson: Lesson) -> Lesson | None:
        offer = (lesson.text, lesson.source)
        if offer in self._offered or lesson.text in self._declined or lesson.key in self._lessons:
            return None
        try:
            self._check(lesson)
        except WordingError:
            return None
        self._offered.add(offer)
        return lesson

    def _check(self, lesson: Lesson) -> None:
        if lesson.key in self._unreadable:
            raise self._unreadable[lesson.key]
        check_rule(lesson, self._lessons, self._sentences.values(), self._parse)

    def _meaning(self, words: Words) -> object:
        return meaning_of(rewritten(words, self._rewriter), self._parse)

    def _drop(self, key: str) -> None:
        (self._lessons if key in self._lessons else self._sentences).pop(key)
        self._changes[key] = None


def _trimmed(text: str) -> Words:
    """The words, less the punctuation round them; full stops between clauses become "then"."""
    line = " ".join(words_of(text[:MAX_LINE])).strip(" ,.?")
    return tuple(line.replace(". then", "then").replace(".", "then").split())


def _core(text: str) -> Words:
    return _trimmed(" ".join(without_courtesies(words_of(text[:MAX_LINE]))))
