"""Which things some words describe.

Every word must be accounted for, by a thing's name, colour, size or place. A word that fits nothing
makes the whole fit nothing, so that half of a description never moves the wrong thing.
"""

from sal_ros.innerese import Expr, spell
from sal_ros.innerese.spelling import is_slip, singulars
from sal_ros.world.comparisons import COMPARISONS, compared, ranked
from sal_ros.world.state import World
from sal_ros.world.things import COLOURS, Names

Words = tuple[str, ...]

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: count for count in range(2, 11) for word in (NUMBERS[count], str(count))}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
ANY_NOUN = frozenset(("one", "thing", "object", "item", "stuff", "something", "everything"))

_RANKS = {word: (at,) for at, word in enumerate(ORDINALS)} | {
    word: tuple(range(count)) for word, count in COUNTS.items()
}
"""The places in an order that a word picks out, as in "the second biggest" and "the top two"."""
_SYNONYMS = [
    frozenset(group.split())
    for group in (
        "block cube box brick square",
        "tire tyre wheel",
        "workbench table bench work desk counter worktop tabletop",
        "bin basket container trash garbage rubbish waste dustbin trashcan trashbin garbagecan "
        "wastebasket wastebin rubbishbin",
        "stool seat chair",
        "cup mug beaker teacup coffeecup",
        "jug bottle pitcher jar canister oilcan oilbottle oilcontainer",
        "can tin",
        "grey gray",
        "purple violet",
    )
]
_COMPOUNDS = frozenset().union(*_SYNONYMS)


def words_in(name: Expr) -> Words:
    return tuple(spell(name).split())


def is_plural(word: str, world: World) -> bool:
    kinds = {words_in(name)[-1] for name in world.names} | {world[n].kind for n in world.names}
    return word not in kinds and any(
        form in ANY_NOUN or _senses(form, world) or any(form in group for group in _SYNONYMS)
        for form in singulars(word)
    )


def names_something(word: str, world: World) -> bool:
    """Whether it is, or may be meant for, a word of some thing's name or colour."""
    return bool(_senses(word, world))


def is_descriptive(word: str) -> bool:
    """Whether it could tell things apart in any world, as "red", "two" and "biggest" could."""
    general = {word, *singulars(word)} & {*ANY_NOUN, "any", "all", "both", "other", "else"}
    return bool(general) or word in COLOURS or word in COMPARISONS or word in _RANKS


def by_words(words: Words, pool: Names, world: World) -> tuple[Names, list[str]]:
    """Those of the pool that the words fit, and the comparisons still to be made among them."""
    comparisons = []
    if words[1:-1].count("of") == 1 and not _bearing({"of"}, pool, world):  # "the jug of oil"
        words = (*words[words.index("of") + 1 :], *words[: words.index("of")])
    if (joined := "".join(words[-2:])) in _COMPOUNDS and _senses(joined, world):
        words = (*words[:-2], joined)  # "trash can"
    for word in words:
        borne = _bearing({word}, pool, world)
        if {word, *singulars(word)} & ANY_NOUN and (word != "one" or not borne):
            # Furniture is no "thing", though it can be "the brown one".
            movable = tuple(thing for thing in pool if thing not in world.fixed)
            pool = (movable or pool) if word == "one" else movable
        elif (word in COMPARISONS or word in _RANKS) and not borne:
            comparisons.append(COMPARISONS.get(word, word))
        elif word != "most":
            senses = _senses(word, world)
            # "The screws" are not the screws box, if there are any screws.
            nouns = tuple(
                thing for thing in pool if senses & {world[thing].kind, *world[thing].words}
            )
            is_noun = word == words[-1] and any(world[it].kind in senses for it in world.names)
            pool = nouns if is_noun else _bearing(senses, pool, world)
    return pool, comparisons


def by_comparisons(things: Names, comparisons: list[str], world: World) -> Names:
    """A number counts along the outermost comparison, and fits nothing without one."""
    ranks = next((_RANKS[word] for word in comparisons if word in _RANKS), ())
    comparisons = [word for word in comparisons if word not in _RANKS]
    for comparison in reversed(comparisons[bool(ranks) :]):
        things = compared(things, comparison, world)
    if not ranks or not comparisons:
        return () if ranks else things
    found = tuple(it for rank in ranks for it in ranked(things, comparisons[0], rank, world))
    return found if len(ranks) in (1, len(found)) else ()


def _labels(name: Expr, world: World) -> set[str]:
    thing = world[name]
    labels = {*thing.colour.split(), *thing.words}
    labels |= {spell(atom[0]) for atom in world.states if atom[1:] == (name,)}
    for words in map(words_in, (name, *thing.aliases)):
        labels |= {*words, "".join(words), "-".join(words)}
    return labels


def _bearing(words: set[str], pool: Names, world: World) -> Names:
    return tuple(thing for thing in pool if words & _labels(thing, world))


def _senses(word: str, world: World) -> set[str]:
    """The word itself if anything bears it, else its synonyms, else its slips."""
    labels = {label for name in world.names for label in _labels(name, world)}
    forms = {word, *singulars(word)}
    if forms & labels:
        return forms
    # A block is no cereal box, and a pan no can: what the camera calls things is taken as it is.
    named = (name for name in world.names if world[name].known or not world[name].words)
    labels = {it for name in named for it in _labels(name, world) - set(world[name].words)}
    synonyms = {other for group in _SYNONYMS if forms & group for other in group}
    return synonyms & labels or {it for it in labels if any(is_slip(form, it) for form in forms)}
