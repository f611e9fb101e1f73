"""Give each word of a clause its class, from the lexicon and from its neighbours."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from lark import Token

from sal_ros.innerese.spelling import is_slip
from sal_ros.language import lexicon
from sal_ros.language.lexicon import COMMON_VERBS, REGIONS, Lexicon
from sal_ros.language.words import Phrases, Words
from sal_ros.world.comparisons import COMPARISONS
from sal_ros.world.relations import RELATIONS
from sal_ros.world.things import COLOURS

_TABLES = {
    "STRAY": lexicon.STRAYS,
    "FILLER": lexicon.FILLERS,
    "PREPOSITION": lexicon.PREPOSITIONS,
    "DETERMINER": lexicon.DETERMINERS,
    **lexicon.OTHER_CLASSES,
}
CLASSES = Phrases(*(dict.fromkeys(table, kind) for kind, table in _TABLES.items()))
"""The class of each phrase of the lexicon. A later table wins."""
_INDEFINITES = ("everything", "anything", "something")
_LONG_WORDS = ("onto", "into", "inside", "beside", "behind", "between", "underneath", "please")


def mend_verb(word: str) -> str:
    """The common verb that the word is a slip for; slips for rare ones are mostly other words."""
    verbs = [verb for verb in COMMON_VERBS if is_slip(word, verb)]
    return verbs[0] if len(verbs) == 1 else word


def tag(words: Words, known: Lexicon) -> list[Token]:
    """Tokens for the grammar, from words that hold no verb. Names are kept whole, as WORDs."""
    tokens = [token for token in _look_up(words, known) if token.type != "FILLER"]
    edge = Token("EDGE", "")
    settled = [edge]
    for at, token in enumerate(tokens):
        if token.type == "WORD" and settled[-1] in _INDEFINITES and token in COLOURS:
            settled.append(Token("THAT_IS", "is"))  # "anything red"
        if token.type == "PREPOSITION" and settled[-1].endswith(("is not", "are not")):
            settled.append(Token("PRONOUN", "everything"))  # "that is not on the stool"
        if meant := _in_context(settled[-1], token, [*tokens[at + 1 :], edge]):
            settled.append(meant)
    return _sharing_nouns([token for token in settled[1:] if token.type != "COMMA"])


def _look_up(words: Words, known: Lexicon) -> Iterator[Token]:
    words = tuple(word if word in known.labels else _mend(word) for word in words)
    at = 0
    while at < len(words):
        name, phrase = known.names.at(words, at), CLASSES.at(words, at)
        if len(name) > len(phrase) or not phrase:
            phrase = name or words[at : at + 1]
            yield from (Token("NAMED" if len(name) > 1 else "WORD", word) for word in phrase)
        else:
            kind = CLASSES[phrase]
            meaning = _TABLES[kind][phrase]
            if kind == "PREPOSITION" and meaning in RELATIONS and RELATIONS[meaning].marks > 1:
                kind = "BETWEEN"
            yield _phrase(kind, meaning, " ".join(phrase))
        at += len(phrase)


def _phrase(kind: str, meaning: str, typed: str) -> Token:
    """A token whose text is the words as typed, and whose value is their meaning."""
    token = Token(kind, typed)
    token.value = meaning
    return token


@lru_cache(maxsize=4096)
def _mend(word: str) -> str:
    slips = (meant for meant in (*_LONG_WORDS, "except") if is_slip(word, meant))
    return word if (word,) in CLASSES else next(slips, word)


def _in_context(before: Token, token: Token, rest: list[Token]) -> Token | None:
    """The token as its neighbours show it to be meant, or None if it adds nothing."""
    after = rest[0]
    opens_noun = after.type in ("WORD", "NAMED", "DETERMINER") or after == "near"
    follows_noun = before.type in ("WORD", "PRONOUN", "PARTICLE") and before not in REGIONS
    follows_noun |= before.type in ("THAT_IS", "COMMA")
    match token.type, str(token):
        case "EXCEPT", "bar" | "save" if after.type != "DETERMINER":  # "the soap bar"
            return Token("WORD", str(token))
        case "COMMA", _ if after in ("left", "right"):
            return token
        case "PRONOUN", "them" if after.type == "WORD" and after.endswith("s"):  # "them blocks"
            return _phrase("DETERMINER", "the", token)
        case "NAMED", word:
            return Token("WORD", word)
        case "DETERMINER", "all" | "each" if before == "them" or _excepts(after):
            return None if before == "them" else Token("PRONOUN", "everything")
        case "DETERMINER", "both" if after == "the" and _names_two(rest):
            return None  # "both the cup and the jug"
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
        case "PREPOSITION", "from" if before == "away":
            return Token("STRAY", "away from")
        case "WORD", "closest" | "nearest" if follows_noun and after in ("the", "you"):
            return Token("PREPOSITION", "nearest")
        case "WORD", "right" | "straight" if follows_noun and after.type == "PREPOSITION":
            return None
        case "WORD", "back" if (follows_noun or before.type == "EDGE") and not (
            opens_noun or after.type == "OF"
        ):
            return Token("PARTICLE", "back")
        case "PREPOSITION", "over" if after.type in ("PREPOSITION", "PRONOUN"):
            return None
        case "AND", _ if after.type == "PREPOSITION" and after.value in ("to", "onto", "into"):
            return None  # "off the stool and onto the workbench"
        case "STRAY", "but" | "not" | "without" if (
            token == "but" or before.type == "COMMA" or after.type == "DETERMINER"
        ):
            return _phrase("EXCEPT", "except", token) if after.type != "PREPOSITION" else token
        case "PREPOSITION", "besides" if before in (*_INDEFINITES, "all") or before.endswith("s"):
            return _phrase("EXCEPT", "except", token)
        case "COMMA", _ if after.type in ("DETERMINER", "WORD", "NAMED") and before.type == "WORD":
            listing = any(later.type == "AND" for later in rest)  # "the jug, the tire and the cup"
            # "The big, red block" is one name, but "the bin, sorry" is none.
            return (
                Token("AND", "and")
                if listing
                else token
                if before in (*COLOURS, *COMPARISONS)
                else Token("STRAY", ",")
            )
    return token


def _names_two(tokens: list[Token]) -> bool:
    name = list(takewhile(lambda it: it.type in ("WORD", "NAMED"), tokens[1:]))
    return bool(name) and tokens[1 + len(name)].type == "AND" and not name[-1].endswith("s")


def _excepts(token: Token) -> bool:
    return token.type == "EXCEPT" or token == "but"


def _sharing_nouns(tokens: list[Token]) -> list[Token]:
    """Spell out "the red and blue blocks", which are two things; "the red and blue box" is one."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if token.type == "AND" and kept and kept[-1] in COLOURS:
            article = tokens[at + 1 : at + 2] == ["the"]
            name = list(takewhile(lambda word: word.type == "WORD", tokens[at + 1 + article :]))
            if name[1:] and name[0] in COLOURS:
                if not (article or name[-1].endswith("s")):
                    continue
                kept += name[1:]
        kept.append(token)
    return kept
