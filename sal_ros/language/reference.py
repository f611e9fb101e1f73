"""Which things a name or a description refers to.

Every word must be accounted for, by a thing's name, colour, size or place. A word that fits
nothing makes the description fit nothing, so that half of one never moves the wrong thing.
"""

from collections.abc import Iterator
from contextlib import suppress

from sal_ros.innerese import Expr, spell
from sal_ros.language.commands import descriptions
from sal_ros.language.lexicon import COUNTS, ORDINALS, meanings
from sal_ros.language.scene import GRIPPER, Scene, Things
from sal_ros.language.spatial import COMPARISONS, compared, ranked, related
from sal_ros.language.words import LanguageError, Words, is_slip
from sal_ros.messages.perception import Thing

_PINNED = "#"
_RANKS = {word: (at,) for at, word in enumerate(ORDINALS)} | {
    word: tuple(range(count)) for word, count in COUNTS.items()
}
"""The places in an order that a word picks out, as in "the second biggest" and "the top two"."""
_SPARED: dict[Expr, int] = {("except", word): count for word, count in COUNTS.items()}
_SPARED["except", "one"] = 1
_QUANTIFIERS = {"any", "all", "both", "other", *COUNTS}
_ANY_NOUN = {"one", "thing", "object", "item", "stuff", "something", "everything"}
_SYNONYMS = meanings(
    block="cube, box, brick",
    tire="tyre",
    workbench="table, bench, work",
    bin="basket, container",
    grey="gray",
    purple="violet",
)
_QUALITIES = ("side", "is", "part")
"""Notes whose argument is a quality or a region, and not another thing."""


def matches(description: Expr, scene: Scene, among: Things | None = None) -> Things:
    """The things that fit, in the scene's order. Several may; see `how_many` for what was meant."""
    pool = scene.things if among is None else among
    if description[0] == _PINNED:
        return tuple(thing for thing in pool if thing.id in description[1:])
    found, comparisons = _by_name(_words(head_of(description)), scene, pool)
    for note in notes_of(description):
        if note[0] in ("side", "is"):
            asked = tuple(word for word in _words(note[1]) if word not in ("side", "hand"))
            found, more = _by_words(asked, scene, found)
            comparisons = more + comparisons
        elif note[0] != "part" and note not in _SPARED:
            found = _by_place(found, note, scene, whole=how_many(description, scene) == "all")
    found = _by_comparisons(found, comparisons, scene)
    # The robot's own word for an unknown thing outranks things that have a name of their own. It
    # does not outrank "the second green thing": a person cannot see which was numbered first.
    named = scene.named(head_of(description))
    if named and [thing for thing in found if not thing.known] == [named]:
        return (named,)
    # "All but one" spares what the others may be standing on.
    spared = sum(_SPARED.get(note, 0) for note in notes_of(description))
    staying = sorted(found, key=lambda thing: -len(scene.above(thing)))[:spared]
    return tuple(thing for thing in found if thing not in staying)


def fitting(words: Words, scene: Scene, among: Things | None = None) -> Things:
    """The things that fit the likeliest reading of a noun phrase that any fit."""
    with suppress(LanguageError):
        found = (matches(reading, scene, among) for reading in descriptions(words, scene.names))
        return next(filter(None, found), ())
    return ()


def pinned(things: Things) -> Expr:
    """A description that fits just these things, whatever they are called by then."""
    return (_PINNED, *(thing.id for thing in things))


def head_of(description: Expr) -> Expr:
    """The NAME of `(that NAME NOTE...)`, or the description if it is only a name."""
    return description[1] if notes_of(description) else description


def notes_of(description: Expr) -> tuple[Expr, ...]:
    return description[2:] if isinstance(description, tuple) and description[0] == "that" else ()


def landmarks_of(description: Expr) -> Iterator[Expr]:
    """The other things by which it is described."""
    for note in notes_of(description):
        if note[0] not in _QUALITIES and note not in _SPARED and not _is_robot(note[-1]):
            yield from note[1:]


def how_many(description: Expr, scene: Scene) -> str | int:
    """`one`, `any`, `both`, `all`, or the number that the description asks for."""
    if scene.named(head := head_of(description)):
        return "one"
    words = _words(head)
    if count := next((COUNTS[word] for word in words[:-1][:2] if word in COUNTS), 0):
        return count
    if words[0] in ("any", "something", "both"):
        return "both" if words[0] == "both" else "any"
    if words[0] in ("all", "everything", "them", _PINNED):
        return "all"
    vocabulary = {word for name in scene.names for word in _words(name)}
    nouns = vocabulary | _ANY_NOUN | {word for (word,) in _SYNONYMS} | {*_SYNONYMS.values()}
    plural = words[-1] not in vocabulary and not nouns.isdisjoint(_singulars(words[-1]))
    return "all" if plural else "one"


def _words(name: Expr) -> Words:
    return tuple(spell(name).split())


def _is_robot(landmark: Expr) -> bool:
    return _words(landmark)[-1] in ("you", GRIPPER, "grippers", "hand", "hands")


def _singulars(word: str) -> set[str]:
    endings = {"s": "", "es": "", "ies": "y", "ves": "fe"}
    return {word.removesuffix(end) + stem for end, stem in endings.items() if word.endswith(end)}


def _by_name(words: Words, scene: Scene, pool: Things) -> tuple[Things, list[str]]:
    """The things that the words fit, and the comparisons still to be made among them."""
    # An unknown thing's name only describes it, and may fit others as well; but among a few that
    # were offered by name, it is the only way to choose that one.
    named = scene.named(words if words[1:] else words[0])
    if named and (named.known or (pool is not scene.things and named in pool)):
        return (named,) * (named in pool), []
    if words in (("it",), ("them",), ("there",)):
        meant = scene.with_ids([scene.last_place] if words == ("there",) else scene.focus)
        if words == ("them",) and set(meant) < set(scene.held):
            meant = scene.held  # They were picked up one after the other.
        meant = meant or scene.held * (words != ("there",))
        return tuple(thing for thing in meant if thing in pool), []
    if words[-1] == "else" and words[1:]:
        words = ("other", *words[:-1])
    while len(words) > 1 and words[0] in _QUANTIFIERS:
        if words[0] in COUNTS and words[1].endswith(("est", "most")):
            break  # "the two biggest" counts along an order.
        if words[0] == "other":
            pool = tuple(thing for thing in pool if thing.id not in scene.focus)
        words = words[1:]
    return _by_words(words, scene, pool)


def _by_words(words: Words, scene: Scene, pool: Things) -> tuple[Things, list[str]]:
    comparisons = []
    for word in words:
        if {word, *_singulars(word)} & _ANY_NOUN and (word != "one" or not _carrying({word}, pool)):
            # Furniture is no "thing", though it can be "the brown one".
            movable = tuple(thing for thing in pool if not thing.fixed)
            pool = (movable or pool) if word == "one" else movable
        elif (word,) in COMPARISONS and not _carrying({word}, pool):
            comparisons.append(COMPARISONS[word,])
        elif word in _RANKS and not _carrying({word}, pool):
            comparisons.append(word)
        elif word != "most":
            pool = _carrying(_senses(word, scene), pool)
    return pool, comparisons


def _by_comparisons(things: Things, comparisons: list[str], scene: Scene) -> Things:
    """A number counts along the outermost comparison, and fits nothing without one."""
    ranks = next((_RANKS[word] for word in comparisons if word in _RANKS), ())
    comparisons = [word for word in comparisons if word not in _RANKS]
    for comparison in reversed(comparisons[bool(ranks) :]):
        things = compared(things, comparison, scene)
    if not ranks or not comparisons:
        return () if ranks else things
    found = tuple(it for rank in ranks for it in ranked(things, comparisons[0], rank, scene))
    return found if len(ranks) in (1, len(found)) else ()


def _labels(thing: Thing) -> set[str]:
    words = _words(thing.name)
    return {*words, "".join(words), "-".join(words), *thing.colour.split()}


def _carrying(words: set[str], pool: Things) -> Things:
    return tuple(thing for thing in pool if words & _labels(thing))


def _senses(word: str, scene: Scene) -> set[str]:
    """The word itself if anything in the scene bears it, else its synonyms, else its slips."""
    labels = {label for thing in scene.things for label in _labels(thing)}
    forms = {word, *_singulars(word)}
    if forms & labels:
        return forms
    senses = {_SYNONYMS.get((form,), form) for form in forms}
    senses |= {other for (other,), sense in _SYNONYMS.items() if sense in senses}
    return senses & labels or {label for label in labels if any(is_slip(f, label) for f in forms)}


def _by_place(things: Things, note: Expr, scene: Scene, *, whole: bool) -> Things:
    relation = spell(note[0])
    if note[-1] == "you":
        comparison = {"nearest": "near", "beside": "near", "farthest": "far"}.get(relation)
        return (
            compared(things, comparison, scene) if comparison else things * (relation == "front-of")
        )
    if _is_robot(note[-1]):
        hands = [(side, GRIPPER) for side in ("left", "right") if side in _words(note[-1])]
        held = tuple(t for t in things if t in scene.held and relation in ("on", "in", "from"))
        return tuple(t for t in held if all(("on", t.name, hand) in scene.facts for hand in hands))
    marks = [matches(landmark, scene) for landmark in note[1:]]
    others = tuple(mark for found in marks for mark in found)
    if not all(marks):
        return ()
    if relation in ("except", "among"):
        return tuple(thing for thing in things if (thing in others) == (relation == "among"))
    return related(things, relation, others, scene, whole=whole)
