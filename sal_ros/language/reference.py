"""Which things a name or a description refers to.

Every word must be accounted for, by a thing's name, colour, size or place. A word that fits
nothing makes the description fit nothing, so that half of one never moves the wrong thing.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from sal_ros.innerese import Expr, spell
from sal_ros.language.commands import descriptions
from sal_ros.language.lexicon import meanings
from sal_ros.language.scene import GRIPPER, Scene
from sal_ros.language.words import LanguageError, Words, is_slip
from sal_ros.messages.perception import Thing, Vector

Things = tuple[Thing, ...]

NEAR = 0.15
"""Metres between centres within which one thing is "near" another."""
MARGIN = 0.01
"""Metres within which two things are equally far left, near and so on."""
SIZE_MARGIN = 0.003

_PINNED = "#"
COUNTS = {"both": 2, "two": 2, "three": 3, "four": 4, "five": 5, "2": 2, "3": 3, "4": 4, "5": 5}
_QUANTIFIERS = {"any", "all", "other", *COUNTS}
_ANY_NOUN = {"one", "thing", "object", "item", "stuff", "something", "everything"}
_SYNONYMS = meanings(
    block="cube, box, brick",
    tire="tyre, wheel",
    workbench="table, bench, desk, worktop",
    bin="basket, container, tub",
    jug="bottle, pitcher",
    grey="gray",
    purple="violet",
    stool="seat",
)

# Each picks the things whose measure is least. Left and right are the robot's own.
_POSITIONS: dict[str, Callable[[Vector], float]] = {
    "left": lambda at: -at[1],
    "right": lambda at: at[1],
    "near": lambda at: math.hypot(at[0], at[1]),
    "far": lambda at: -math.hypot(at[0], at[1]),
}
_SIZES: dict[str, Callable[[Vector], float]] = {
    "small": lambda size: math.cbrt(math.prod(size)),
    "big": lambda size: -math.cbrt(math.prod(size)),
    "tall": lambda size: -size[2],
    "short": lambda size: size[2],
    "wide": lambda size: -max(size[:2]),
    "thin": lambda size: min(size[:2]),
}
_COMPARISONS = meanings(
    left="left, leftmost, left-most, left-hand",
    right="right, rightmost, right-most, right-hand",
    near="near, nearer, nearest, close, closer, closest, front",
    far="far, farther, farthest, further, furthest, back, rear",
    small="small, smaller, smallest, little, tiny",
    big="big, bigger, biggest, large, larger, largest, huge",
    tall="tall, taller, tallest",
    short="short, shorter, shortest, flat",
    wide="wide, wider, widest",
    thin="thin, thinner, thinnest, narrow",
    top="top, topmost, upper, uppermost, highest",
    bottom="bottom, lower, lowest",
    middle="middle, center, centre, central",
)


def matches(description: Expr, scene: Scene, among: Things | None = None) -> Things:
    """The things that fit, in the scene's order. Several may; see `how_many` for what was meant."""
    pool = scene.things if among is None else among
    if description[0] == _PINNED:
        return tuple(thing for thing in pool if thing.id in description[1:])
    head, *notes = description[1:] if _is_described(description) else (description,)
    words = tuple(spell(head).split())
    found, comparisons = _by_name(words, scene, pool)
    for note in notes:
        if note[0] in ("at", "is") and not matches(
            note[1], scene, scene.things if note[0] == "at" else ()
        ):
            asked = tuple(word for word in spell(note[1]).split() if word not in ("side", "hand"))
            found, more = _by_name((*asked, "one"), scene, found)
            comparisons += more
        elif note[0] != "part":
            found = _related(found, note, scene)
    for comparison in reversed(comparisons):
        found = _compared(found, comparison, scene)
    return found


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
    """The name in a description, without what is said of it."""
    return description[1] if _is_described(description) else description


def how_many(description: Expr, scene: Scene) -> str | int:
    """`one`, `any`, `all`, or the number that the description asks for."""
    head = head_of(description)
    if head[0] == _PINNED:
        return "all"
    if scene.named(head):
        return "one"
    words = spell(head).split()
    if count := next((COUNTS[word] for word in words[:-1][:2] if word in COUNTS), 0):
        return count
    if words[0] in ("any", "something"):
        return "any"
    if words[0] in ("all", "everything", "them"):
        return "all"
    vocabulary = {word for name in scene.names for word in spell(name).split()}
    known = vocabulary | _ANY_NOUN | {word for (word,) in _SYNONYMS}
    plural = words[-1] not in vocabulary and not known.isdisjoint(_singulars(words[-1]))
    return "all" if plural else "one"


def _is_described(description: Expr) -> bool:
    return description[0] == "that" and len(description) > 2


def _singulars(word: str) -> set[str]:
    endings = {"s": "", "es": "", "ies": "y", "ves": "fe"}
    return {word.removesuffix(end) + stem for end, stem in endings.items() if word.endswith(end)}


def _by_name(words: Words, scene: Scene, pool: Things) -> tuple[Things, list[str]]:
    """The things that the words fit, and the comparisons still to be made among them."""
    # An unknown thing's name only describes it, and may fit others as well.
    if (named := scene.named(words if words[1:] else words[0])) and named.known:
        return (named,) * (named in pool), []
    if words in (("it",), ("them",), ("there",)):
        meant = scene.with_ids([scene.last_place] if words == ("there",) else scene.focus)
        return tuple(thing for thing in meant or scene.held if thing in pool), []
    while len(words) > 1 and words[0] in _QUANTIFIERS:
        if words[0] == "other":
            pool = tuple(thing for thing in pool if thing.id not in scene.focus)
        words = words[1:]
    if words[-1] == "else":
        words, pool = words[:-1], tuple(thing for thing in pool if thing.id not in scene.focus)
    comparisons = []
    for word in words:
        if {word, *_singulars(word)} & _ANY_NOUN:
            pool = tuple(t for t in pool if not t.fixed)
        elif (word,) in _COMPARISONS and not any(_carrying({word}, pool)):
            comparisons.append(_COMPARISONS[word,])
        elif word != "most":
            pool = _fitting(word, scene, pool)
    return pool, comparisons


def _labels(thing: Thing) -> set[str]:
    words = spell(thing.name).split()
    return {*words, "".join(words), "-".join(words), *thing.colour.split()}


def _carrying(words: set[str], pool: Things) -> Things:
    return tuple(thing for thing in pool if words & _labels(thing))


def _fitting(word: str, scene: Scene, pool: Things) -> Things:
    """By the word itself if anything in the scene bears it, else by a synonym, else by a slip."""
    forms = {word, *_singulars(word)}
    senses = {_SYNONYMS.get((form,), form) for form in forms}
    synonyms = senses | {other for (other,), sense in _SYNONYMS.items() if sense in senses}
    labels = {label for thing in scene.things for label in _labels(thing)}
    slips = {label for label in labels if any(is_slip(form, label) for form in forms)}
    compounds = {label for label in labels if label == "workbench" and word == "work"}
    meant = next((words for words in (forms, synonyms, slips, compounds) if words & labels), forms)
    return _carrying(meant, pool)


def _compared(things: Things, comparison: str, scene: Scene) -> Things:
    """The leftmost, the smallest and so on; all of them if there is no telling."""
    things = tuple(thing for thing in things if not thing.fixed) or things
    if comparison in _SIZES:
        sizes = [thing.size for thing in things if thing.size]
        measured = [_SIZES[comparison](size) for size in sizes]
        return _least(things, measured, SIZE_MARGIN) if len(sizes) == len(things) else things
    things = tuple(thing for thing in things if thing not in scene.held) or things
    covered = {support for thing in scene.movable for support in scene.below(thing)}
    raised = {thing for thing in things if any(not s.fixed for s in scene.below(thing))}
    levels = {"top": raised - covered, "bottom": covered - raised, "middle": raised & covered}
    if stacked := tuple(t for t in things if t in levels.get(comparison, ()) and not t.fixed):
        return stacked
    spots = [thing.position for thing in things if thing.position]
    if len(spots) < len(things) or comparison in ("top", "bottom"):
        return things
    if comparison == "middle":
        return _least(things, [sum(math.dist(a, b) for b in spots) for a in spots], MARGIN)
    return _least(things, [_POSITIONS[comparison](spot) for spot in spots], MARGIN)


def _least(things: Things, values: Sequence[float], margin: float) -> Things:
    return tuple(
        t for t, value in zip(things, values, strict=True) if value <= min(values) + margin
    )


def _related(things: Things, note: Expr, scene: Scene) -> Things:
    relation, *landmarks = note
    if landmarks == [GRIPPER] or spell(landmarks[-1]).endswith((GRIPPER, "hand")):
        return tuple(t for t in things if t in scene.held and relation in ("on", "in", "from"))
    if landmarks == ["you"]:
        comparison = {"nearest": "near", "beside": "near", "farthest": "far"}.get(spell(relation))
        return (
            _compared(things, comparison, scene)
            if comparison
            else things * (relation == "front-of")
        )
    marks = [matches(landmark, scene) for landmark in landmarks]
    others = tuple(mark for found in marks for mark in found)
    if not all(marks):
        return ()
    if relation in ("except", "among"):
        return tuple(thing for thing in things if (thing in others) == (relation == "among"))
    if relation in ("nearest", "farthest", "between"):
        return _by_distance(tuple(t for t in things if t not in others), spell(relation), others)
    for holds in (_directly, _loosely):
        found = [t for t in things if any(t != o and holds(relation, t, o, scene) for o in others)]
        if found:
            return tuple(found)
    return ()


def _directly(relation: Expr, thing: Thing, other: Thing, scene: Scene) -> bool:
    if relation in ("under", "with"):
        return thing in scene.below(other)[:1]
    if relation in ("on", "in", "from", "at", "above"):
        return other in scene.below(thing)[:1]
    return relation == "beside" and ("beside", thing.name, other.name) in scene.facts


def _loosely(relation: Expr, thing: Thing, other: Thing, scene: Scene) -> bool:
    """Further up the same stack, or by position rather than by a fact."""
    if relation == "under":
        return thing in scene.below(other) and not thing.fixed
    if relation in ("on", "in", "from", "at", "above"):
        return other in scene.below(thing)
    if not (thing.position and other.position) or thing.fixed != other.fixed:
        return False
    ahead, left = (thing.position[axis] - other.position[axis] for axis in (0, 1))
    offsets = {"left-of": left, "right-of": -left, "behind": ahead, "front-of": -ahead}
    if relation == "beside":
        return MARGIN < math.hypot(ahead, left) < NEAR
    return offsets.get(spell(relation), 0.0) > MARGIN


def _by_distance(things: Things, relation: str, marks: Things) -> Things:
    things = tuple(thing for thing in things if not thing.fixed)
    spots = [thing.position for thing in things if thing.position]
    ends = [mark.position for mark in marks if mark.position]
    if len(spots) < len(things) or len(ends) < len(marks):
        return things
    sums = [sum(math.dist(spot[:2], end[:2]) for end in ends) for spot in spots]
    if relation == "between":
        span = math.dist(ends[0][:2], ends[-1][:2])
        return tuple(t for t, total in zip(things, sums, strict=True) if total < 1.2 * span)
    return _least(things, [-total if relation == "farthest" else total for total in sums], MARGIN)
