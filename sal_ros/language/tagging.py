"""Give each word of a clause its class, from the lexicon and from its neighbours."""

from collections.abc import Iterator
from itertools import takewhile

from lark import Token

from sal_ros.language import lexicon
from sal_ros.language.lexicon import REGIONS, longest
from sal_ros.language.words import Words, is_slip

_CLASSES = {
    phrase: (kind, meaning)
    for kind, table in {
        "STRAY": {phrase: phrase[0] for phrase in lexicon.STRAYS},
        "FILLER": dict.fromkeys(lexicon.FILLERS, ""),
        "PREPOSITION": lexicon.PREPOSITIONS,
        "DETERMINER": lexicon.DETERMINERS,
        **lexicon.OTHER_CLASSES,
    }.items()
    for phrase, meaning in table.items()
}
_MISTYPED = {"teh": "the", "hte": "the", "th": "the", "tje": "the", "thw": "the", "tha": "the"}
_MISTYPED |= {"thr": "the", "adn": "and", "nad": "and", "fo": "of", "ot": "to", "ni": "in"}
_MISTYPED |= {"form": "from", "frm": "from", "pu": "up", "upp": "up", "onn": "on", "om": "on"}
COMMON_VERBS = ("pick", "put", "place", "take", "grab", "move", "drop", "stack", "lift", "bring")
_INDEFINITES = ("everything", "anything", "something")
_LONG_PREPOSITIONS = ("onto", "into", "inside", "beside", "behind", "between", "underneath")


def verb_at(words: Words, at: int = 0) -> Words:
    """The words of the verb that stands here, if one does."""
    return longest(lexicon.VERBS, words, at)


def mend_verb(word: str) -> str:
    """The common verb that the word is a slip for; slips for rare ones are mostly other words."""
    verbs = [verb for verb in COMMON_VERBS if is_slip(word, verb)]
    return verbs[0] if len(verbs) == 1 else word


def tag(words: Words, names: frozenset[Words] = frozenset()) -> list[Token]:
    """Tokens for the grammar, from words that hold no verb. `names` are kept whole, as WORDs."""
    tokens = [token for token in _look_up(words, names) if token.type != "FILLER"]
    edge = Token("EDGE", "")
    settled = [edge]
    for at, token in enumerate(tokens):
        if token.type == "WORD" and settled[-1] in _INDEFINITES and (token,) in lexicon.COLOURS:
            settled.append(Token("THAT_IS", "is"))  # "anything red"
        if meant := _in_context(settled[-1], token, [*tokens[at + 1 :], edge]):
            settled.append(meant)
    return _sharing_nouns([token for token in settled[1:] if token.type != "COMMA"])


def _look_up(words: Words, names: frozenset[Words]) -> Iterator[Token]:
    known = {word for name in names for word in name}
    words = tuple(word if word in known else _mend(word) for word in words)
    at = 0
    while at < len(words):
        name, phrase = longest(names, words, at), longest(_CLASSES, words, at)
        if len(name) > len(phrase) or not phrase:
            phrase = name or words[at : at + 1]
            yield from (Token("NAMED" if len(name) > 1 else "WORD", word) for word in phrase)
        else:
            kind, meaning = _CLASSES[phrase]
            yield _phrase(kind, meaning, " ".join(phrase))
        at += len(phrase)


def _phrase(kind: str, meaning: str, typed: str) -> Token:
    """A token whose text is the words as typed, and whose value is their meaning."""
    token = Token(kind, typed)
    token.value = meaning
    return token


def _mend(word: str) -> str:
    if (word,) in _CLASSES:
        return word
    slips = (meant for meant in (*_LONG_PREPOSITIONS, "please") if is_slip(word, meant))
    return _MISTYPED.get(word) or next(slips, word)


def _in_context(before: Token, token: Token, rest: list[Token]) -> Token | None:
    """The token as its neighbours show it to be meant, or None if it adds nothing."""
    after = rest[0]
    opens_noun = after.type in ("WORD", "NAMED", "DETERMINER") or after == "near"
    follows_noun = before.type in ("WORD", "PRONOUN", "PARTICLE") and before not in REGIONS
    follows_noun |= before.type in ("THAT_IS", "COMMA")
    match token.type, str(token):
        case "NAMED", word:
            return Token("WORD", word)
        case "DETERMINER", "all" | "each" if before == "them" or after == "but":
            return None if before == "them" else Token("PRONOUN", "everything")
        case "DETERMINER", "a" if not opens_noun:  # "block a"
            return Token("WORD", "a")
        case "DETERMINER", "this" | "that" if not opens_noun:
            return Token("PRONOUN", "it")
        case "DETERMINER", "these" | "those" | "both" if not opens_noun and after != "them":
            return Token("PRONOUN", "them")
        case "DETERMINER", "my" if after in ("left", "right"):
            return Token("WORD", "my")
        case "PREPOSITION", "near" | "opposite" | "inside" if before == "the":
            return Token("WORD", "nearer" if token == "near" else str(token))
        case "THERE", _ if before.type == "PREPOSITION":
            return Token("PRONOUN", token.value)
        case "WORD", "left" | "right" if follows_noun and after.type == "OF":
            return _phrase("PREPOSITION", f"{token}-of", token)
        case "OF", _ if before.type == "PREPOSITION":
            return None
        case "WORD", "closest" | "nearest" if follows_noun and after in ("the", "you"):
            return Token("PREPOSITION", "nearest")
        case "WORD", "right" | "straight" if follows_noun and after.type == "PREPOSITION":
            return None
        case "WORD", "first" if follows_noun and after.type == "EDGE":
            return None
        case "WORD", "back" if (follows_noun or before.type == "EDGE") and not (
            opens_noun or after.type == "OF"
        ):
            return Token("PARTICLE", "back")
        case "PREPOSITION", "over" if after.type in ("PREPOSITION", "PRONOUN"):
            return None
        case "AND", _ if after.type == "PREPOSITION" and after.value in ("to", "onto", "into"):
            return None  # "off the stool and onto the workbench"
        case "STRAY", "but" if before in (*_INDEFINITES, "all") or before.endswith("s"):
            return Token("EXCEPT", "except")
        case "COMMA", _ if after.type in ("DETERMINER", "WORD") and before.type == "WORD":
            listing = any(later.type == "AND" for later in rest)  # "the jug, the tire and the cup"
            return Token("AND", "and") if listing else token
    return token


def _sharing_nouns(tokens: list[Token]) -> list[Token]:
    """Spell out "the red and blue blocks", which are two things; "the red and blue box" is one."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if token.type == "AND" and kept and (kept[-1],) in lexicon.COLOURS:
            article = tokens[at + 1 : at + 2] == ["the"]
            name = list(takewhile(lambda word: word.type == "WORD", tokens[at + 1 + article :]))
            if name[1:] and (name[0],) in lexicon.COLOURS:
                if not (article or name[-1].endswith("s")):
                    continue
                kept += name[1:]
        kept.append(token)
    return kept
