"""Near ways to say a taught phrase: with a slip in its verb, or its particle elsewhere."""

from collections.abc import Collection, Iterator

from sal_ros.language.sentences import without_courtesies
from sal_ros.language.tagging import mend_verb, verb_at
from sal_ros.language.words import Words, is_slip

_PARTICLES = ("up", "down", "away", "aside", "out", "off", "over")


def variants(words: Words, verbs: Collection[str]) -> Iterator[str]:
    """Lines that the person may have meant, given the taught `verbs`."""
    core = without_courtesies(words)
    for meant in _cores(core, verbs) if core else ():
        yield " ".join(words).replace(" ".join(core), " ".join(meant), 1)


def _cores(core: Words, verbs: Collection[str]) -> Iterator[Words]:
    verb, rest = core[0], core[1:]
    if verb == "do" and rest[:1] == ("the",) and rest[1:]:  # "do the sorting"
        yield rest[1:]
    if verb not in verbs:
        meant = [taught for taught in verbs if is_slip(verb, taught)]
        if len(meant) != 1 or verb_at((mend_verb(verb),)) or is_slip(verb, "stop"):
            return
        verb = meant[0]
        yield (verb, *rest)
    if not rest:
        yield (verb, "up")
    elif rest[-1] in _PARTICLES:
        yield (verb, rest[-1], *rest[:-1])
    elif rest[0] in _PARTICLES:
        yield (verb, *rest[1:], rest[0])
