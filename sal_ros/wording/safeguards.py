"""What no rule may do: touch a stop or a negation, loop, or change what a sentence meant."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from sal_ros.errors import SalError
from sal_ros.language import lexicon
from sal_ros.language.lexicon import longest
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import Words
from sal_ros.wording.lessons import SLOTS, Lesson, Sentence, WordingError, spoken
from sal_ros.wording.rewriting import Rewriter

Parser: TypeAlias = Callable[[str], object]
"""What a line means, whatever the scene, as a value that compares. It raises SalError, or gives
None, for a line that it does not understand."""

MAX_LESSONS = 500
LONGEST_PHRASE = 12
LONGEST_MEANING = 100
"""In words."""

_THINGS = dict(zip(SLOTS, ("widget", "gadget", "sprocket", "gizmo"), strict=True))
_EXCLUSIONS = lexicon.NEGATIONS | frozenset(lexicon.OTHER_CLASSES["EXCEPT"]) | {("alone",)}
# With these a person can always be understood, and can undo any lesson.
_BASICS = sorted(
    lexicon.phrases(
        "yes, help, never mind, that is it, forget widget, widget means gadget, "
        "what have i taught you, do not move the widget, pick up the widget, "
        "put the widget on the gadget, put the widget in the gadget, "
        "put the widget beside the gadget"
    )
)


def meaning_of(words: Words, parse: Parser) -> object:
    """What the words mean, with a made-up thing in each slot; None if they are not understood."""
    try:
        return parse(spoken(example(words)))
    except SalError:
        return None


def example(words: Words) -> Words:
    return tuple(
        w for word in words for w in (("the", _THINGS[word]) if word in SLOTS else (word,))
    )


def rewritten(words: Words, rewriter: Rewriter) -> Words:
    chain = rewriter.chain(words)
    return chain[-1].result if chain else words


def check_words(phrase: Words, meaning: Words) -> None:
    """Raises WordingError if the two could not be the sides of any rule."""
    if not phrase or not meaning:
        raise WordingError('I need both a phrase and its meaning, as in "stash means put".')
    if len(phrase) > LONGEST_PHRASE or len(meaning) > LONGEST_MEANING:
        raise WordingError(
            f"I learn phrases of up to {LONGEST_PHRASE} words, "
            f"and meanings of up to {LONGEST_MEANING}."
        )
    if any("stop" in side or stop_request(spoken(side)) is not None for side in (phrase, meaning)):
        raise WordingError('No rule may change how I am told to stop, so "stop" always works.')
    if word := _first(_EXCLUSIONS, phrase) or _first(lexicon.NEGATIONS, meaning):
        raise WordingError(f'No rule may add or change a negation such as "{word}".')
    if word := _first(lexicon.CONDITIONS, phrase):
        raise WordingError(f'No rule may change a condition such as "{word}".')
    if not without_courtesies(phrase):
        raise WordingError(f'People say "{spoken(phrase)}" in passing, so it must not be an order.')
    asks = [side[:1] in lexicon.QUESTION_WORDS - {("do",)} for side in (phrase, meaning)]
    if asks == [True, False]:
        raise WordingError("No rule may turn a question into something else.")


def check_rule(
    lesson: Lesson, standing: Mapping[str, Lesson], sentences: Iterable[Sentence], parse: Parser
) -> None:
    """Raises WordingError unless the lesson can safely join, or replace, those that stand."""
    check_words(lesson.phrase, lesson.meaning)
    lessons = {**standing, lesson.key: lesson}.values()
    if len(lessons) > MAX_LESSONS:
        raise WordingError(f"I keep at most {MAX_LESSONS} wordings; have me forget one first.")
    before, after = Rewriter(standing.values()), Rewriter(lessons)
    try:
        for each in (lesson, *lessons):
            after.chain(example(each.phrase))
    except WordingError:
        raise WordingError(f"If {lesson}, my rules would go round in a loop.") from None

    def changes(words: Words) -> bool:
        old, new = rewritten(words, before), rewritten(words, after)
        meant = meaning_of(old, parse) if old != new else None
        return old != new and (meant is None or meant != meaning_of(new, parse))

    for sentence in sentences:
        if sentence.understood and changes(sentence.words):
            raise WordingError(
                f'That would change what "{sentence.text}" meant, which was confirmed earlier.'
            )
    if any(map(changes, _BASICS)):
        raise WordingError(f'I need "{spoken(lesson.phrase)}" to keep the meaning that it has.')


def _first(phrases: frozenset[Words], words: Words) -> str:
    found = (longest(phrases, words, at) for at in range(len(words)))
    return " ".join(next(filter(None, found), ()))
