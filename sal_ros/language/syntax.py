"""The grammar's parse of one clause, as plain values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken
from lark.lexer import Lexer

from sal_ros.innerese import Expr
from sal_ros.language.lexicon import REGIONS, TIMES
from sal_ros.language.words import Words
from sal_ros.reply import RefusedError
from sal_ros.world.naming import COUNTS

MAX_NAME = 5


@dataclass(frozen=True)
class Phrase:
    """A noun phrase up to its first preposition other than "of"."""

    words: Words
    quantifier: str = ""
    """`any`, `all`, `both`, `any-other`, or empty for "the" and for no article."""
    notes: tuple[Expr, ...] = ()
    """`(part left)` for "the left side of" it, `(of fridge)` for its owner."""

    @property
    def name(self) -> Expr:
        words = (*self.quantifier.split("-"), *self.words) if self.quantifier else self.words
        return words[0] if len(words) == 1 else words

    @property
    def is_region(self) -> bool:
        """It names no thing, only a part: "the far left"."""
        return not self.notes and set(self.words) <= REGIONS | {"my"}


@dataclass(frozen=True)
class Link:
    """A preposition with its objects, if any."""

    relation: str
    objects: tuple[Phrase, ...] = ()
    describes: bool = False
    """It follows "that is", so it cannot be a destination."""


@dataclass(frozen=True)
class Group:
    """A noun phrase, and the row of links and particles that follow it."""

    head: Phrase
    links: tuple[Link, ...] = ()
    particles: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Command:
    verb: str
    """The verb's class in the lexicon."""
    groups: tuple[Group, ...]


def parse_command(tokens: Iterable[Token]) -> Command:
    """Raises RefusedError."""
    return _parse(tokens, "command")


def parse_groups(tokens: Iterable[Token]) -> tuple[Group, ...]:
    """Noun phrases with "and" between them. Raises RefusedError."""
    return _parse(tokens, "groups")


def _parse(tokens: Iterable[Token], start: str) -> Any:
    try:
        return _parser().parse(tokens, start)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise RefusedError("broken-off") from error
        raise RefusedError("lost-at", word=str(error.token)) from error


class _Tagged(Lexer):
    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: Iterable[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text()
    return Lark(
        grammar, parser="lalr", lexer=_Tagged, start=["command", "groups"], transformer=_Values()
    )


def _meanings(parts: list[Any], *kinds: str) -> list[str]:
    return [part.value for part in parts if isinstance(part, Token) and part.type in kinds]


def _each(parts: list[Any], kind: type) -> tuple[Any, ...]:
    return tuple(part for part in parts if isinstance(part, kind))


class _Values(Transformer):
    """One method for each rule of grammar.lark."""

    def command(self, parts: list[Any]) -> Command:
        if not (said := next(iter(_each(parts, tuple)), ())):
            if (
                not _each(parts, Link)
                and "down" not in parts
                and "drop" not in _meanings(parts, "VERB")
            ):
                raise RefusedError("no-thing")
            said = (Group(Phrase(("it",))),)
        *others, last = said
        particles = last.particles | set(_meanings(parts, "PARTICLE"))
        last = Group(last.head, last.links + _each(parts, Link), particles)
        return Command(_meanings(parts, "VERB")[0], (*others, last))

    def groups(self, parts: list[Any]) -> tuple[Group, ...]:
        return _each(parts, Group)

    def group(self, parts: list[Any]) -> Group:
        return Group(parts[0], _each(parts, Link), frozenset(_meanings(parts, "PARTICLE")))

    def link(self, parts: list[Any]) -> Link:
        [relation] = _meanings(parts, "PREPOSITION", "BETWEEN", "EXCEPT")
        return Link(relation, _each(parts, Phrase), bool(_meanings(parts, "THAT_IS")))

    def quality(self, parts: list[Any]) -> Link:
        return Link("is", (Phrase(parts[-1]),), describes=True)

    def held(self, _parts: list[Any]) -> Link:
        return Link("on", (Phrase(("gripper",)),), describes=True)

    def there(self, parts: list[Any]) -> Link:
        return Link("at", (Phrase((parts[-1].value,)),), describes=len(parts) > 1)

    def phrase(self, parts: list[Any]) -> Phrase:
        *nouns, whole = _each(parts, Phrase)
        for noun in reversed(nouns):
            compound = (*noun.words, "of", *whole.words)
            if noun.is_region:
                whole = replace(whole, notes=(*whole.notes, ("part", noun.name)))
            elif noun.words == ("rest",):  # "the rest of the blocks"
                whole = replace(whole, words=("other", *whole.words))
            elif whole.words == ("them",) and noun.words[0] in COUNTS:
                whole = Phrase((*noun.words, "things"), "", (("among", "them"),))
            elif len(noun.words) == 1 and noun.words[0] in COUNTS:  # "two of the blocks"
                whole = replace(whole, words=(*noun.words, *whole.words))
            elif len(compound) <= MAX_NAME:
                whole = Phrase(compound, noun.quantifier, whole.notes)
            else:
                whole = replace(noun, notes=(("of", whole.name),))
        if len(whole.words) > MAX_NAME:
            raise RefusedError("long-name", words=whole.words[:8])
        if whole.words[-1:] in TIMES:
            raise RefusedError("timed")
        return whole

    def noun(self, parts: list[Any]) -> Phrase:
        determiners = _meanings(parts, "DETERMINER")
        quantifier = next((word for word in determiners if word != "the"), "")
        words = tuple(_meanings(parts, "PRONOUN")) or parts[-1]
        if words[0].endswith("thing-else"):
            words = (words[0].removesuffix("-else"), "else")
        if words[0] == "one" and len(words) > 1 and not determiners:
            quantifier, words = "any", words[1:]
        if quantifier.startswith("all-but-"):
            return Phrase(words, "all", (("but", quantifier.removeprefix("all-but-")),))
        if (words, quantifier) == (("them",), "any"):
            return Phrase(("thing",), "any", (("among", "them"),))
        return Phrase(words, "" if words == ("them",) else quantifier)

    def name(self, parts: list[Token]) -> Words:
        return tuple(map(str, parts))
