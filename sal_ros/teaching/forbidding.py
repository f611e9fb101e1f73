"""The English in which people lay down a standing rule, or lift one."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sal_ros.innerese import Expr
from sal_ros.language import LanguageError, Scene, clauses, lexicon, matches
from sal_ros.language.attachment import SOMEWHERE, WHERE, Act
from sal_ros.language.reference import how_many, landmarks_of, notes_of
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.words import Words
from sal_ros.teaching.prohibitions import ANYTHING, Prohibition

_LEAD = (
    r"(?:(?:from now on|in (?:the )?future|remember(?: that| to)?"
    r"|(?:here is )?(?:a |one )?(?:new )?rule"
    r"|whatever you do|make sure(?: that)?|be careful|careful|always|please|just|and|also|no ,"
    r"|ok|okay|so|now|hey|robot|sal|can you|could you|[,.]) )*"
)
_TAIL = (
    r"(?: (?:,|\.|ever|again|any ?more|at all|from now on|now|please|thanks|robot|okay|ok|either))*"
)
_NOT = r"(?:(?:must|should|may|can|shall|is to|are to) (?:not|never)(?: ever)?)"
_ON = r"(?:on top of|on|onto|in|into|inside|beside|next to|near)"
_AS_IT_IS = r"where (?:it is|they are)"
_STAYS = r"(?:(?:must|should|has to|have to)(?: always)? stay|stays)"
_HANDLED = r"(?:moved|touched|picked up|lifted)"
_DONE_TO = r"(?:be (?:put|placed|stacked|set)|go|goes|gets? (?:put|placed))"
# Each wording, and the command that it forbids.
_FORBIDDING = {
    rf"(?:you {_NOT}|(?:you )?(?:never|do not(?: you)?)(?: ever)?|(?:try )?not to|avoid"
    r"|refrain from|(?:under no circumstances|on no account)(?: (?:should|may|must) you)?"
    r"|(?:nobody|no one) (?:may|must|should|can|is to|is allowed to)"
    r"|you are (?:not allowed|never allowed|forbidden|not|never) to|i forbid you to"
    r"|i (?:do not|never) want you to|it is (?:forbidden|not allowed|not ok|not okay) to)"
    r"(?: ,)? (.+)": r"\1",
    r"no (\w+ing\b.*)": r"\1",
    r"(\w+ing .+) is (?:forbidden|not allowed|banned)": r"\1",
    rf"(?:nothing (?:(?:may|must|should|can|is allowed to|is to) )?(?:ever )?"
    rf"(?:{_DONE_TO} |is allowed )?|put nothing )({_ON} .+)": r"put anything \1",
    rf"no (.+?) (?:(?:may|can) )?(?:{_DONE_TO} |(?:are )?allowed )?({_ON} .+)": (r"put any \1 \2"),
    rf"only (.+?) (?:(?:may|can|should) )?{_DONE_TO} ({_ON} .+)": r"put anything except \1 \2",
    rf"(.+?) (?:(?:{_NOT}|never|does not|do not) (?:{_DONE_TO}|be|belong)|(?:is|are) not allowed)"
    rf" ({_ON} .+)": r"put \1 \2",
    rf"i (?:do not|never) want (.+ {_ON} .+)": r"put \1",
    rf"always keep (.+?) ({_ON} .+)": r"pick up \1 that is \2",
    rf"(.+) {_STAYS} ({_ON} .+)": r"pick up \1 that is \2",
    rf"(.+) (?:{_NOT}|(?:is|are) not to) (?:be {_HANDLED}|move)": r"move \1",
    rf"(.+) {_STAYS} (?:put|{_AS_IT_IS})": r"move \1",
    rf"(?:leave|keep) (.+) (?:alone|{_AS_IT_IS})": r"move \1",
    r"(?:(?:keep your )?hands off|stay away from|keep away from) (.+)": r"move \1",
    r"(.+) (?:is|are) off[ -]limits": r"use \1",
    r"keep (.+) (?:clear|empty|free)": r"put anything on \1",
    r"keep (.+) (?:off|out of)(?: of)? (.+)": r"put \1 on \2",
    r"keep (.+) away from (.+)": r"put \1 beside \2",
}
_PERMITTING = re.compile(
    rf"{_LEAD}(?:actually (?:, )?)?(?:you (?:may|can|are (?:now )?(?:allowed|free) to)|feel free to"
    r"|it is (?:now )?(?:ok|okay|fine|all right|alright) (?:now )?to|i allow you to)"
    rf"(?: now)? (.+?){_TAIL}"
)
_REASON = re.compile(
    r" (?:, )?(?:because|since) [^,.]+[ .]*$| [,.] (?:it is|they are) [^,.]+[ .]*$"
)
_HANDLING = {"touch": "move", "touching": "move", "handle": "move", "disturb": "move"}
_RELATIONS = {"on": "on", "to": "on", "at": "on", "above": "on", "in": "in"}


def forbidden(words: Words, scene: Scene) -> tuple[Prohibition, ...]:
    """The rules that the line lays down, if it is of that kind and wholly understood."""
    if words[-3:] in ((",", "ok", "?"), (",", "okay", "?")):
        words = words[:-3]
    if "?" in words:
        return ()
    text = _REASON.sub("", " ".join(words))
    sentences = re.split(r" (?:[,.] (?:and )?|and )(?=never |do not )", text)
    found = [_prohibitions(sentence, scene) for sentence in sentences]
    return sum(found, ()) if all(found) else _prohibitions(text, scene)


def permitted(words: Words, scene: Scene) -> tuple[Prohibition, ...]:
    """The rules that a line such as "you may move the tire again" is the opposite of."""
    found = _PERMITTING.fullmatch(" ".join(words))
    return deeds(found[1], scene) if found else ()


def deeds(command: str, scene: Scene) -> tuple[Prohibition, ...]:
    """Rules against doing what the command says; none if any of it is not understood."""
    verb, _, rest = " ".join(without_courtesies(tuple(command.split()))).partition(" ")
    if (verb,) in lexicon.VERBS or verb in _HANDLING:
        rest = re.sub(r"^or \w+(?: up)? ", "", rest)  # "move or touch the tire"
    if verb == "use":
        return deeds(f"move {rest}", scene) + deeds(f"put anything on {rest}", scene)
    if verb in ("stack", "stacking") and not re.search(rf"\b{_ON}\b", rest):
        rest = f"{rest or 'anything'} on anything"
    elif verb in ("drop", "dropping") and re.search(r" (?:in|into) ", rest):
        verb = "put"
    elif verb in ("cover", "covering"):
        verb, rest = "put", f"anything on {rest}"
    head, *others = re.split(r" (?:or|nor) ", rest)
    stem = re.match(rf"(?:.* {_ON} )?", head)
    rests = [head, *(f"{stem[0] if stem else ''}{other}" for other in others)]
    if place := re.search(rf" {_ON} .+", rests[-1]):  # "the cup or the jug on the stool"
        shared = lexicon.VERBS.get((verb,)) == "put"
        rests = [r if re.search(rf" {_ON} ", r) else r + place[0] * shared for r in rests]
    rests = [re.sub(rf"\b{_ON} (?={_ON} )", "", each) for each in rests]
    with suppress(LanguageError):
        read = [clauses(f"{_HANDLING.get(verb, verb)} {each}", scene.names) for each in rests]
        if verb not in ("drop", "dropping", "leave", "let") and not any(c[1:] for c in read):
            return tuple(rule for [clause] in read for rule in _rules(clause, scene))
    return ()


def _prohibitions(sentence: str, scene: Scene) -> tuple[Prohibition, ...]:
    for wording, command in _FORBIDDING.items():
        found = re.fullmatch(f"{_LEAD}(?:{wording})", re.sub(f"{_TAIL}$", "", sentence))
        if found and (rules := deeds(found.expand(command), scene)):
            return rules
    return ()


def _rules(clause: tuple[tuple[Act, ...], ...], scene: Scene) -> Iterator[Prohibition]:
    """By the likeliest reading all of whose things are in sight. Raises LanguageError."""

    def in_sight(acts: tuple[Act, ...]) -> bool:
        roles = (role for act in acts for role in (act.theme, *act.places))
        return all(role == WHERE or matches(role, scene) for role in roles)

    for act in next(filter(in_sight, clause), clause[0]):
        things = _lasting(act.theme, scene)
        if SOMEWHERE in act.places or act.relation in ("under", "between"):
            raise LanguageError("No rule can say that.")
        if act.places in ((), (WHERE,)):
            if not (found := matches(things, scene)) or not all(thing.fixed for thing in found):
                yield Prohibition(things=things)
            continue
        places, relation = _lasting(act.places[0], scene), _RELATIONS.get(act.relation, "beside")
        if (found := matches(places, scene)) and all(place.fixed for place in found):
            relation = "in" if found[0].container else "on"
        yield Prohibition.model_validate({"things": things, "relation": relation, "places": places})


def _lasting(description: Expr, scene: Scene) -> Expr:
    """A description that will mean the same tomorrow: "it" and "the left one" become a name."""
    found = matches(description, scene)
    if description in ("it", "them", "there", "here", "you", "me") and len(found) != 1:
        raise LanguageError("That names nothing.")
    if len(found) == 1 and how_many(description, scene) == "one":
        return found[0].name
    if description in ("things", "everything", "stuff"):
        return ANYTHING
    if any(landmark in ("it", "them") for landmark in landmarks_of(description)):
        return ("that", description[1], *(_settled(n, scene) for n in notes_of(description)))
    return description


def _settled(note: Expr, scene: Scene) -> Expr:
    return (note[0], *(_lasting(part, scene) for part in note[1:]))
