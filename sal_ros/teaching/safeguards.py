"""What no rule may do: touch a stop or a negation, loop, or change what a sentence meant."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from sal_ros.language import lexicon
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import Phrases, Words, phrases, spoken
from sal_ros.reply import RefusedError
from sal_ros.teaching.rewriting import Rewriter
from sal_ros.teaching.wordings import SLOTS, Sentence, Wording

Parser: TypeAlias = Callable[[str], object]
"""What a line means in any world, as a value that compares; None if it is not understood."""

MAX_WORDINGS = 500
LONGEST_PHRASE = 12
LONGEST_MEANING = 100
"""In words."""

_THINGS = dict(zip(SLOTS, ("widget", "gadget", "sprocket", "gizmo"), strict=True))
_EXCLUSIONS = Phrases(lexicon.NEGATIONS, phrases("except, apart from, other than, alone"))
# With these a person can always be understood, and can undo any lesson.
_BASICS = sorted(
    phrases(
        "yes, help, never mind, that is it, forget widget, widget means gadget, "
        "what have i taught you, do not move the widget, pick up the widget, "
        "put the widget on the gadget, put the widget in the gadget, "
        "put the widget beside the gadget"
    )
)


def meaning_of(words: Words, parse: Parser) -> object:
    """What the words mean, with a made-up thing in each slot; None if they are not understood."""
    return parse(spoken(example(words)))


def example(words: Words) -> Words:
    return tuple(
        w for word in words for w in (("the", _THINGS[word]) if word in SLOTS else (word,))
    )


def rewritten(words: Words, rewriter: Rewriter) -> Words:
    chain = rewriter.chain(words)
    return chain[-1].result if chain else words


def check_words(phrase: Words, meaning: Words) -> None:
    """Raises RefusedError if the two could not be the sides of any rule."""
    if not phrase or not meaning:
        raise RefusedError("half-a-definition")
    if len(phrase) > LONGEST_PHRASE or len(meaning) > LONGEST_MEANING:
        raise RefusedError("long-definition", phrase=LONGEST_PHRASE, meaning=LONGEST_MEANING)
    if any("stop" in side or stop_request(spoken(side)) is not None for side in (phrase, meaning)):
        raise RefusedError("rewords-stop")
    if words := _EXCLUSIONS.first_in(phrase) or lexicon.NEGATIONS.first_in(meaning):
        raise RefusedError("rewords-negation", words=words)
    if words := lexicon.CONDITIONS.first_in(phrase):
        raise RefusedError("rewords-condition", words=words)
    if not without_courtesies(phrase):
        raise RefusedError("rewords-courtesy", words=phrase)
    asks = [side[:1] in lexicon.QUESTION_WORDS and side[0] != "do" for side in (phrase, meaning)]
    if asks == [True, False]:
        raise RefusedError("rewords-question")


def check_rule(
    lesson: Wording, standing: Mapping[str, Wording], sentences: Iterable[Sentence], parse: Parser
) -> None:
    """Raises RefusedError unless the lesson can safely join, or replace, those that stand."""
    check_words(lesson.phrase, lesson.meaning)
    lessons = {**standing, lesson.key: lesson}.values()
    if len(lessons) > MAX_WORDINGS:
        raise RefusedError("too-many-lessons", most=MAX_WORDINGS, what="wordings")
    before, after = Rewriter(standing.values()), Rewriter(lessons)
    try:
        for each in (lesson, *lessons):
            after.chain(example(each.phrase))
    except RefusedError:
        raise RefusedError("rewords-in-a-loop", lesson=lesson) from None

    def changes(words: Words) -> bool:
        old, new = rewritten(words, before), rewritten(words, after)
        meant = meaning_of(old, parse) if old != new else None
        return old != new and (meant is None or meant != meaning_of(new, parse))

    for sentence in sentences:
        if sentence.understood and changes(sentence.words):
            raise RefusedError("rewords-confirmed", words=sentence.words)
    if any(map(changes, _BASICS)):
        raise RefusedError("phrase-taken", phrase=spoken(lesson.phrase))
