"""Every way to attach a clause's prepositional phrases, as Innerese, the likeliest first.

"Put the block on the box on the stool" may move the block that is on the box, or move the block
to the box that is on the stool. Only a scene can tell, so both readings are kept.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from sal_ros.innerese import Expr, spell
from sal_ros.language.syntax import Command, Group, Link, Phrase
from sal_ros.language.words import LanguageError

MAX_LINKS = 8
MAX_READINGS = 48

SOMEWHERE = "somewhere"
"""The destination of "put it down": the robot chooses."""
WHERE = "where"
"""The destination that "move the jug" leaves out: the robot must ask."""


@dataclass(frozen=True)
class Act:
    """A pick or a place as it was said: of descriptions, which a scene has yet to resolve."""

    theme: Expr
    """What is moved."""
    relation: str = ""
    """Empty for a pick."""
    places: tuple[Expr, ...] = ()
    """One, or the two of "between"."""

    @property
    def operator(self) -> Expr:
        if self.places:
            return ("place", (self.relation, self.theme, *self.places))
        return ("pick", self.theme)


Reading = tuple[Act, ...]

_DIRECTIONS = {"onto": "on", "into": "in", "to": "to"}
_LIMBS = {"hand", "hands", "gripper", "grippers", "arm", "arms"}
_NEED_A_THING = ("with", "except", "is", "farthest")
_THERE = (Phrase(("there",)),)
_PLACES = {"on", "in", "at", "beside", "left-of", "right-of", "front-of", "behind", "under"}
_PLACES |= {"above", "between", *_DIRECTIONS}


def command_readings(command: Command) -> tuple[Reading, ...]:
    """Each reading is the picks or places that the clause asks for. Raises LanguageError."""
    groups = tuple(_tidy(group) for group in command.groups)
    links = [link for group in groups for link in group.links]
    if len(links) + len(groups) > MAX_LINKS + 1:
        raise LanguageError("That sentence has too many parts for me; please say it in steps.")
    particles = frozenset().union(*(group.particles for group in groups))
    directed = any(_is_direction(link) for link in links)
    if command.verb == "leave" and not any(_is_place(k) and k.relation != "at" for k in links):
        raise LanguageError("I take that to mean that I should not move it.")
    if len(groups) == 2 and groups[1].links == (Link("beside", (Phrase(("each-other",)),)),):
        groups = (replace(groups[0], links=(*groups[0].links, Link("beside", (groups[1].head,)))),)
    if command.verb in ("pick", "take") and not directed and "down" not in particles:
        found = list(_picks(groups))
        if command.verb == "take" and not particles and all(k.relation != "from" for k in links):
            found += _places(groups)
    elif command.verb == "pick":
        found = []
    else:
        found = list(_places(groups))
        if not directed and ("down" in particles or command.verb == "drop"):
            found += _unplaced(groups, SOMEWHERE)
        elif not found and "back" not in particles:
            found += _unplaced(groups, WHERE)
    if not found:
        raise LanguageError("I could not tell what should go where.")
    return tuple(dict.fromkeys(found))[:MAX_READINGS]


def group_readings(group: Group) -> tuple[Expr, ...]:
    """What a noun phrase may describe. Raises LanguageError."""
    if len(group.links) > MAX_LINKS or group.particles:
        raise LanguageError("I could not follow that description.")
    return _described(group.head, _tidy(group).links)


def _tidy(group: Group) -> Group:
    """Fold the idioms that span two links into one."""
    links: list[Link] = []
    for link in group.links:
        before = links[-1] if links else Link("")
        about_it = [phrase.words for phrase in link.objects] in ([], [("it",)], [("them",)])
        if before.relation == "with" and about_it:  # "with a fork in it"
            links[-1] = replace(before, relation="under" if link.relation == "on" else "with")
        elif before.relation == "from" and not before.objects:  # "from behind the knife"
            links[-1] = replace(link, describes=True)
        elif link.objects == _THERE and (links or link.describes):  # "off the counter there"
            continue
        elif side := _side(link):  # "to the far left of the sink"
            links.append(Link(side, (replace(link.objects[0], notes=()),), link.describes))
        else:
            links.append(link)
    return replace(group, links=tuple(links))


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


def _picks(groups: Sequence[Group]) -> Iterator[Reading]:
    for things in _combine(_described(group.head, group.links) for group in groups):
        yield tuple(map(Act, things))


def _unplaced(groups: Sequence[Group], destination: str) -> Iterator[Reading]:
    for things in _combine(_described(group.head, group.links) for group in groups):
        yield tuple(Act(thing, "on", (destination,)) for thing in things)


def _places(groups: Sequence[Group]) -> Iterator[Reading]:
    """One destination for all, after "the jug on the stool and the tire in the bin" has had two."""
    for at, group in enumerate(groups[:-1], 1):
        if any(map(_is_place, group.links)):
            halves = product(_shared_place(groups[:at]), list(_places(groups[at:])))
            yield from (first + second for first, second in islice(halves, MAX_READINGS))
            break
    yield from _shared_place(groups)


def _shared_place(groups: Sequence[Group]) -> Iterator[Reading]:
    *others, last = groups
    for at, link in enumerate(last.links):
        if not _is_place(link):
            continue
        themes = [_described(group.head, group.links) for group in others]
        themes.append(_described(last.head, last.links[:at]))
        targets = [_described(phrase, ()) for phrase in link.objects[:-1]]
        targets.append(_described(link.objects[-1], last.links[at + 1 :]))
        relation = _DIRECTIONS.get(link.relation, link.relation)
        for parts in _combine(themes + targets):
            where = parts[len(themes) :]
            yield tuple(Act(thing, relation, where) for thing in parts[: len(themes)])


def _described(head: Phrase, links: Sequence[Link]) -> tuple[Expr, ...]:
    if any(map(_is_direction, links)):
        return ()
    readings = (head.notes + notes for notes in islice(_notes(links), MAX_READINGS))
    return tuple(("that", head.name, *notes) if notes else head.name for notes in readings)


def _notes(links: Sequence[Link]) -> Iterator[tuple[Expr, ...]]:
    """The links as notes on one noun. Each link's object may take some of those after it."""
    if not links:
        yield ()
        return
    first, *rest = links
    relation = _DIRECTIONS.get(first.relation, first.relation)
    if first.objects == _THERE or first == Link("from"):  # "take the tire off"
        yield from _notes(rest)
        return
    if relation == "with" and first.objects and _LIMBS.intersection(first.objects[0].words):
        raise LanguageError("I choose the gripper myself, so please leave that part out.")
    if not first.objects or (first.objects[0].is_region and relation not in _NEED_A_THING):
        where = first.objects[0].name if first.objects else {"on": "top"}.get(relation, relation)
        yield from ((("side", where), *notes) for notes in _notes(rest))
        return
    *others, last = first.objects
    several = bool(last.quantifier) or last.words[-1].endswith(("s", "thing"))
    for taken in range(len(rest) + 1):
        if taken and rest[taken - 1].relation == "except" and not several:
            break  # In "everything on the stool except the jug", the stool has no exceptions.
        for landmark in _described(last, rest[:taken]):
            note = (relation, *(phrase.name for phrase in others), landmark)
            yield from ((note, *notes) for notes in _notes(rest[taken:]))
