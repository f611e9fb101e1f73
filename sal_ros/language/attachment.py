"""Every way to attach a clause's prepositional phrases, as goals, the likeliest first.

"Put the block on the box on the stool" may move the block that is on the box, or move the block
to the box that is on the stool. Only the world can tell, so both readings are kept.

The goals are as they were said. Besides the goal language's clauses there are `(move S)`, whose
place the robot must ask for, and prepositions such as `to` and `under`, which are no relations.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from sal_ros.innerese import Expr, conjoin, spell
from sal_ros.language.syntax import Command, Group, Link, Phrase
from sal_ros.reply import RefusedError
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import Selector, that

MAX_LINKS = 8
MAX_READINGS = 48

Clauses = tuple[Expr, ...]

_DIRECTIONS = {"onto": "on", "into": "in", "to": "to"}
_PLACES = {*RELATIONS, *_DIRECTIONS, "at", "under", "above"}
_LIMBS = {"hand", "hands", "gripper", "grippers", "arm", "arms"}
_NEED_A_THING = ("with", "except", "is", "farthest")
_NEAREST = {"closest", "nearest"}
_THERE = (Phrase(("there",)),)
_IN_HAND = Link("on", (Phrase(("gripper",)),), describes=True)
_EACH_OTHER = (Phrase(("each-other",)),)


def goals_of(command: Command) -> tuple[Expr, ...]:
    """Raises RefusedError."""
    groups = _reciprocal(tuple(map(_tidy, command.groups)))
    verb, links = command.verb, [link for group in groups for link in group.links]
    if len(links) + len(groups) > MAX_LINKS + 1:
        raise RefusedError("too-many-parts")
    particles = frozenset().union(*(group.particles for group in groups))
    directed = any(map(_is_direction, links))
    if verb == "leave" and not any(_is_place(link) and link.relation != "at" for link in links):
        raise RefusedError("leave")
    picking = verb in ("pick", "touch", "take", "get", "remove")
    found = [] if directed or "down" in particles else list(_removals(verb, groups))
    if picking and not directed and "down" not in particles:
        found += _unplaced(groups, "holding")
        if groups[-1].links[-1:] == (_IN_HAND,):  # "take the cup in your hand"
            bare = replace(groups[-1], links=groups[-1].links[:-1])
            found += _unplaced((*groups[:-1], bare), "holding")
        sourced = any(link.relation in ("from", "off") for link in links)
        if verb in ("take", "get") and not particles and not sourced:
            found += _places(groups)
    elif verb not in ("pick", "touch"):
        found += _places(groups)
        if not directed and ("down" in particles or verb == "drop"):
            found += _unplaced(groups, "down")
        elif not found and "back" not in particles:
            found += _unplaced(groups, "move")
    if not found:
        raise RefusedError("what-where")
    return tuple(dict.fromkeys(map(conjoin, found)))[:MAX_READINGS]


def selectors_of(group: Group) -> tuple[Selector, ...]:
    """What a noun phrase may describe. Raises RefusedError."""
    if len(group.links) > MAX_LINKS or group.particles:
        raise RefusedError("description")
    return _described(group.head, _tidy(group).links)


def _tidy(group: Group) -> Group:
    """Fold the idioms that span two links into one."""
    links: list[Link] = []
    for link in group.links:
        before = links[-1] if links else Link("")
        about_it = [phrase.words for phrase in link.objects] in ([], [("it",)], [("them",)])
        if before.relation == "with" and about_it:  # "with a fork in it"
            links[-1] = replace(before, relation="under" if link.relation == "on" else "with")
        elif before.relation in ("from", "off") and not before.objects:  # "from behind the knife"
            links[-1] = replace(link, describes=True)
        elif link.objects == _THERE and (links or link.describes):  # "off the counter there"
            continue
        elif link == Link("to", (Phrase(("you",)),)) and _NEAREST.intersection(group.head.words):
            continue  # "the closest knife to you"
        elif side := _side(link):  # "to the far left of the sink"
            links.append(Link(side, (replace(link.objects[0], notes=()),), link.describes))
        elif link.objects[:1] and link.objects[0].words[0] == "same" and link.relation in _PLACES:
            links.append(Link("sharing", _EACH_OTHER))  # "on the same surface"
        else:
            links.append(link)
    return replace(group, links=tuple(links))


def _reciprocal(groups: tuple[Group, ...]) -> tuple[Group, ...]:
    """ "The cup and the pot next to each other" is "the cup next to the pot"."""
    first, last = groups[0], groups[-1]
    if groups[2:] or not last.links or last.links[-1].objects != _EACH_OTHER:
        return groups
    if not (groups[1:] or _is_several(first.head)):
        raise RefusedError("what-where")
    own = first.links if groups[1:] else last.links[:-1]
    link = replace(last.links[-1], objects=(last.head,))
    return (replace(first, links=(*own, link, *last.links[:-1])),)


def _side(link: Link) -> str:
    notes = link.objects[0].notes if link.relation == "to" and link.objects else ()
    words = {word for note in notes if note[0] == "part" for word in spell(note[1]).split()}
    # "To the left corner of the table" is on the table, not next to it.
    sides = () if words & {"corner", "edge", "end"} else ("left", "right")
    return next((f"{side}-of" for side in sides if side in words), "")


def _is_place(link: Link) -> bool:
    named = bool(link.objects) and not link.objects[0].is_region
    return named and link.relation in _PLACES and not link.describes


def _is_direction(link: Link) -> bool:
    return link.relation in _DIRECTIONS and _is_place(link)


def _combine(choices: Iterable[Sequence[Expr]]) -> Iterator[tuple[Expr, ...]]:
    return islice(product(*choices), MAX_READINGS)


def _unplaced(groups: Sequence[Group], head: str) -> Iterator[Clauses]:
    for things in _combine(_described(group.head, group.links) for group in groups):
        yield tuple((head, thing) for thing in things)


def _removals(verb: str, groups: Sequence[Group]) -> Iterator[Clauses]:
    """ "Get the tire off the stool" asks for no holding, and nor does taking several out."""
    *others, last = groups
    several = _is_several(last.head) or bool(others)
    leaves = {"remove": ("off", "from"), "get": ("off",), "move": ("off", "from")}.get(verb, ())
    for at, link in enumerate(last.links):
        asked = link.relation in leaves or (verb == "take" and link.relation == "off" and several)
        if asked and link.objects and not link.objects[0].is_region:
            own, later = _excepted(last, at)
            themes = [_described(group.head, group.links) for group in others]
            themes.append(_described(last.head, own))
            for *things, place in _combine([*themes, _described(link.objects[0], later)]):
                yield tuple(("off", thing, place) for thing in things)


def _places(groups: Sequence[Group]) -> Iterator[Clauses]:
    """One destination for all, after "the jug on the stool and the tire in the bin" has had two."""
    for at, group in enumerate(groups[:-1], 1):
        if any(map(_is_place, group.links)):
            halves = product(_shared_place(groups[:at]), list(_places(groups[at:])))
            yield from (first + second for first, second in islice(halves, MAX_READINGS))
            break
    yield from _shared_place(groups)


def _shared_place(groups: Sequence[Group]) -> Iterator[Clauses]:
    *others, last = groups
    for at, link in enumerate(last.links):
        if not _is_place(link):
            continue
        own, later = _excepted(last, at)
        spared = own[at:]
        themes = [_described(group.head, group.links + spared) for group in others]
        themes.append(_described(last.head, own))
        targets = [_described(phrase, ()) for phrase in link.objects[:-1]]
        targets.append(_described(link.objects[-1], later))
        relation = _DIRECTIONS.get(link.relation, link.relation)
        for parts in _combine(themes + targets):
            yield tuple((relation, thing, *parts[len(themes) :]) for thing in parts[: len(themes)])


def _excepted(group: Group, at: int) -> tuple[tuple[Link, ...], tuple[Link, ...]]:
    """The links of what is moved, and of its place, which is the link `at`.

    In "put everything in the bin except the tire", the exception is to what is moved, not to the
    bin. In "put the cup on any block except the red one", it is to the place.
    """
    before, later = group.links[:at], group.links[at + 1 :]
    cut = next((n for n, link in enumerate(later) if link.relation == "except"), len(later))
    if _is_several(group.links[at].objects[-1]) and not _is_several(group.head):
        return before, later
    return before + later[cut:], later[:cut]


def _is_several(phrase: Phrase) -> bool:
    return bool(phrase.quantifier) or phrase.words[-1].endswith(("s", "thing", "them", "stuff"))


def _described(head: Phrase, links: Sequence[Link]) -> tuple[Selector, ...]:
    if any(map(_is_direction, links)):
        return ()
    return tuple(that(head.name, *head.notes, *it) for it in islice(_notes(links), MAX_READINGS))


def _notes(links: Sequence[Link]) -> Iterator[tuple[Expr, ...]]:
    """The links as notes on one noun. Each link's object may take some of those after it."""
    if not links:
        yield ()
        return
    first, *rest = links
    relation = {**_DIRECTIONS, "off": "from"}.get(first.relation, first.relation)
    if first.objects == _THERE or (relation == "from" and not first.objects):  # "take the tire off"
        yield from _notes(rest)
        return
    if relation == "with" and first.objects and _LIMBS.intersection(first.objects[0].words):
        raise RefusedError("which-gripper")
    if not first.objects or (first.objects[0].is_region and relation not in _NEED_A_THING):
        where = first.objects[0].name if first.objects else {"on": "top"}.get(relation, relation)
        yield from ((("side", where), *notes) for notes in _notes(rest))
        return
    *others, last = first.objects
    for taken in range(len(rest) + 1):
        if taken and rest[taken - 1].relation == "except" and not _is_several(last):
            break  # In "everything on the stool except the jug", the stool has no exceptions.
        if taken and relation == "except" and rest[0].relation == "from":
            break  # Nor has the tire a source in "everything but the tire from the stool".
        for landmark in _described(last, rest[:taken]):
            note = (relation, *(phrase.name for phrase in others), landmark)
            yield from ((note, *notes) for notes in _notes(rest[taken:]))
