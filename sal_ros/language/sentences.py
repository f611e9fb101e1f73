"""Cut a line into clauses, and refuse it if any part is a question, a negation or a condition."""

import re
from collections.abc import Container, Iterator

from sal_ros.language import lexicon
from sal_ros.language.lexicon import longest
from sal_ros.language.tagging import COMMON_VERBS, tag, verb_at
from sal_ros.language.words import LanguageError, Words, unpunctuated

_COURTESIES = lexicon.OPENERS | lexicon.FILLERS | {(",",), (".",)}
_COURTESIES |= {(*hedge, ",") for hedge in lexicon.HEDGES}
_JOINTS = lexicon.phrases("and, then, after that, afterwards") | {(",",)}
_YOU = r"(?:you (?:have )?|(?=\w+ing ))"
_ORDERINGS = (
    rf"after {_YOU}(?P<first>[^,]+) , (?P<second>.+)",
    rf"before {_YOU}(?P<second>[^,]+) , (?P<first>.+)",
    rf"(?P<second>.+?) (?:, )?(?:(?:but )?(?:only )?after {_YOU}|but first (?:, )?)(?P<first>.+)",
    rf"(?P<first>.+?) (?:, )?before {_YOU}(?P<second>.+)",
)


def orders_in(words: Words, names: frozenset[Words], verbs: Container[str] = ()) -> Iterator[Words]:
    """Each clause, less its courtesies. `verbs` are taught ones. Raises LanguageError."""
    for sentence in _sentences(words):
        _check_mood(sentence, names)
        yield from filter(None, map(without_courtesies, _split(sentence, verbs)))


def in_order(words: Words) -> str | None:
    """ "B, then A" for "A after you B", "before you A, B" and "A, but first B"."""
    if not {"after", "before", "first"}.intersection(words):
        return None
    text = " ".join(without_courtesies(words))
    for ordering in _ORDERINGS:
        found = re.fullmatch(ordering, text)
        if found and all(verb_at(tuple(clause.split())) for clause in found.groups()):
            return f"{found['first']} , then {found['second']}"
    return None


def without_courtesies(words: Words) -> Words:
    """The words less the "well, could you please" before them and the "thanks" after."""
    while opener := longest(_COURTESIES, words):
        words = words[len(opener) :]
    for at in range(len(words) - 1, max(0, len(words) - 16), -1):
        tail = words[at:]
        closes = tail in lexicon.CLOSERS and words[at - 1] == ","
        if closes or tail in lexicon.FILLERS or tail in lexicon.HEDGES or not unpunctuated(tail):
            words = words[:at]
    return words


def _sentences(words: Words) -> Iterator[Words]:
    start = 0
    for at, word in enumerate(words, 1):
        if word in ".?" or at == len(words):
            if unpunctuated(words[start:at]):
                yield words[start:at]
            start = at


def _check_mood(sentence: Words, names: frozenset[Words]) -> None:
    """Raises LanguageError for a question, a negation or a condition."""
    core = without_courtesies(sentence)
    harmless = names.union(lexicon.FILLERS, lexicon.OPENERS, lexicon.OTHER_CLASSES["EXCEPT"])
    at = 0
    while at < len(core):
        if skipped := longest(harmless, core, at):
            at += len(skipped)
        elif longest(lexicon.NEGATIONS, core, at):
            raise LanguageError("That says what not to do, so I will not act on it.")
        elif at == 0 and core[:1] in lexicon.QUESTION_WORDS and core[:2] != ("do", "not"):
            raise LanguageError("That is a question that I do not know how to answer.")
        elif condition := longest(lexicon.CONDITIONS, core, at):
            said = " ".join(condition)
            raise LanguageError(
                f'I cannot act on a condition such as "{said}"; tell me when it is time.'
            )
        else:
            at += 1
    polite = any(longest(lexicon.REQUESTS, sentence, at) for at in range(len(sentence)))
    polite |= sentence[-3:] in ((",", "ok", "?"), (",", "okay", "?"))
    if sentence[-1] == "?" and core and not polite:
        raise LanguageError("That is a question, so I will not act on it.")


def _split(sentence: Words, verbs: Container[str]) -> Iterator[Words]:
    """Cut before each verb that follows "and", "then" or a comma."""
    start = at = 0
    while at < len(sentence):
        if longest(_JOINTS, sentence, at):
            after = at
            while joint := longest(_COURTESIES, sentence, after):
                after += len(joint)
            before = sentence[start:at]
            if not without_courtesies((*before, ",")) or _is_setting(before):
                at = after
                continue
            sequel = {"then", "afterwards", "also"}.intersection(sentence[at:after])
            if (
                sequel
                or _opens_clause(sentence[after : after + 4], verbs)
                or _is_afterthought(before, sentence[after:])
            ):
                yield before
                start = after
            at = after
        else:
            if _runs_on(sentence[start:at], sentence[at : at + 2]):
                yield sentence[start:at]
                start = at
            at += 1
    yield sentence[start:]


def _runs_on(before: Words, words: Words) -> bool:
    """Dictation has no commas: "pick up the jug put it on the stool"."""
    if words[0] not in COMMON_VERBS or words[1:] not in (("it",), ("them",)):
        return False
    return len(without_courtesies(before)) > 1 and before[-1] not in ("to", "you")


def _opens_clause(words: Words, verbs: Container[str]) -> bool:
    if verb_at(words) or (words and words[0] in verbs):
        return True
    # "... and open the door": a bare word before an article can only be a verb.
    kinds = [token.type for token in tag(words)[:2]]
    return kinds == ["WORD", "DETERMINER"] or words[1:2] == ("it",)


def _is_afterthought(before: Words, rest: Words) -> bool:
    """Whether the rest is the "the tire too" of "put the cup in the bin and the tire too"."""
    rest = unpunctuated(rest[:12])
    likewise = rest[-1:] == ("too",) or rest[-2:] == ("as", "well")
    return likewise and has_preposition(before) and not has_preposition(rest)


def has_preposition(words: Words) -> bool:
    return any(longest(lexicon.PREPOSITIONS, words, at) for at in range(len(words)))


def _is_setting(words: Words) -> bool:
    """Whether this is the "on the stool" of "on the stool, put the jug"."""
    words = without_courtesies(words)
    if len(words) > 12 or not longest(lexicon.PREPOSITIONS, words):
        return False
    return not any(verb_at(words, at) for at in range(len(words)))
