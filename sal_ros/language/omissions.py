"""What a line says that another wording of it does not, such as the "upside down" of a guess."""

from itertools import groupby, pairwise

from sal_ros.language.lexicon import (
    CONDITIONS,
    DETERMINERS,
    FILLERS,
    NEGATIONS,
    POSTURES,
    PREPOSITIONS,
    VERBS,
    without,
    without_courtesies,
)
from sal_ros.language.tagging import CLASSES
from sal_ros.language.words import Phrases, Words, phrases

LONGEST_PARAPHRASE = 3
"""How many strange words may stand for one verb, place or name."""

_IDLE = Phrases(
    {phrase: kind for phrase, kind in CLASSES.items() if kind != "STRAY" and phrase != ("me",)},
    VERBS,
    phrases(
        "i, we, is, are, be, has, have, had, do, does, can, could, would, will, should, must, may, "
        "go, goes, belong, belongs, need, needs, want, wants, like, so, then, one, thing, back"
    ),
)
"""Words that add nothing to a verb, a thing and a place."""
_WEIGHTY = Phrases(NEGATIONS, CONDITIONS, POSTURES)


def left_out(said: Words, meant: Words) -> list[Words]:
    """The stretches of what was `said` that `meant` neither has nor has other words for.

    Where `meant` has a verb, a place or a name that `said` lacks, one stretch may be its wording.
    """
    kept = {word for word in meant if (word,) not in DETERMINERS} | set(",.?")
    runs = groupby(said, lambda word: word.removesuffix("'s") in kept)
    stretches = [without_courtesies(tuple(run)) for is_kept, run in runs if not is_kept]
    stretches = [it for it in stretches if _strange(it, meant)]
    wordings = [it for it in stretches if _may_be_a_wording(it, meant)]
    wordings.sort(key=lambda it: not VERBS.first_in(it))
    spared = wordings[: _lacking(said, meant)]
    return [_trimmed(it) for it in stretches if it not in spared]


def _strange(stretch: Words, meant: Words) -> Words:
    """ "Cud u" is a request, however it is spelt."""
    if stretch[1:2] == ("you",) and not _WEIGHTY.first_in(stretch):
        stretch = stretch[2:]
    words = without(stretch, _IDLE, (POSTURES,))
    return tuple(word for word in words if word not in meant or _WEIGHTY.first_in(words))


def _may_be_a_wording(stretch: Words, meant: Words) -> bool:
    strange = _strange(stretch, meant)
    manner = any(word.endswith("ly") and word[5:] for word in strange)
    weighty = _WEIGHTY.first_in(stretch) and not _WEIGHTY.first_in(meant)
    return not (manner or weighty or strange[LONGEST_PARAPHRASE:])


def _lacking(said: Words, meant: Words) -> int:
    """How many of the other's verbs, prepositions and nouns the line has no known word for."""
    ends = pairwise((*meant, "."))
    nouns = {word for word, after in ends if CLASSES.at((after,)) or after in ",.?"}
    nouns -= {word for word in nouns if CLASSES.at((word,)) or VERBS.at((word,))}
    names = len(nouns - {word.removesuffix("'s") for word in said})
    verb, place = (
        bool(table.first_in(meant)) and not table.first_in(said) for table in (VERBS, PREPOSITIONS)
    )
    is_unlisted = not VERBS.first_in(meant) and meant[0] not in said  # "Swap"
    return (verb or is_unlisted) + max(place, names)


def _trimmed(stretch: Words) -> Words:
    while stretch[-1:] in DETERMINERS or stretch[-1:] in FILLERS or stretch[-1] == "and":
        stretch = stretch[:-1]
    return stretch
