"""The forms of a verb that no table lists, such as a lab's own."""

import re

IMPERATIVE, PAST, GERUND = range(3)
PARTICLES = ("on", "off", "up", "down", "out", "in", "over", "away", "back", "open", "shut")

_IRREGULAR = dict(
    pair.split(":")
    for pair in """shut:shut cut:cut put:put set:set hit:hit split:split spread:spread read:read
    reset:reset ring:rang sweep:swept light:lit feed:fed grind:ground wind:wound freeze:froze
    shake:shook blow:blew throw:threw draw:drew spin:spun slide:slid stick:stuck bend:bent make:made
    take:took give:gave hang:hung run:ran write:wrote break:broke tear:tore send:sent""".split()  # noqa: SIM905
)


def inflected(verb: str, form: int) -> str:
    """Of its first word: "switch on" gives "switched on"."""
    word, space, rest = verb.partition(" ")
    stem = word + word[-1] if re.fullmatch(r"(un)?[^aeiou]*[aeiou][^aeiouwxy]", word) else word
    if form == GERUND:
        word = re.sub(r"(?<=[^e])e$", "", stem) + "ing"
    elif form == PAST:
        word = (
            _IRREGULAR.get(word) or re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
        )
    return word + space + rest


def uninflected(gerund: str) -> str:
    """A guess at the verb, for one that nobody has used plainly: "weighing", "preparing"."""
    stem = gerund.removesuffix("ing")
    if stem == gerund or not re.search("[aeiouy]", stem):
        return gerund
    if re.search(r"([bdgmnpt])\1$", stem) and stem != "add":
        return stem[:-1]
    silent = re.search(r"([^aeiou][aiou][^aeiouwxy]|[^aeiour]l|[cvzu]|[rd]g|ang|[^s]s)$", stem)
    return stem + "e" if silent and not stem.endswith("ll") else stem
