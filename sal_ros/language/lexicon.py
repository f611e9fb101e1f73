"""The closed classes of English that commands use. Any other word may be part of a name."""

from collections.abc import Mapping
from typing import TypeVar

from sal_ros.language.words import Words

T = TypeVar("T")


def phrases(listed: str) -> frozenset[Words]:
    """The phrases of a list with commas between them."""
    return frozenset(tuple(phrase.split()) for phrase in listed.split(","))


def meanings(**wordings: str) -> dict[Words, str]:
    """Each wording's meaning. A trailing `_` escapes a keyword, and any other stands for `-`."""
    return {
        phrase: meaning.rstrip("_").replace("_", "-")
        for meaning, listed in wordings.items()
        for phrase in phrases(listed)
    }


def longest(table: Mapping[Words, T] | frozenset[Words], words: Words, at: int = 0) -> Words:
    """The table's longest phrase that starts at this word, or `()`."""
    ends = range(min(len(words), at + 8), at, -1)
    return next((words[at:end] for end in ends if words[at:end] in table), ())


# `take` picks a thing up unless it is told where to. `drop` puts it down unless it is told where.
VERBS = meanings(
    pick="pick, picks, picking, pickup, pick-up, grab, grabs, grabbing, grasp, grip, hold, "
    "holding, catch, seize, snatch, collect, gather, retrieve, obtain, acquire, pull out, "
    "pull, scoop up, get hold of, take hold of, grab hold of, hold on to, hold onto, get me, "
    "grab me, fetch me",
    take="take, takes, taking, get, getting, fetch, fetching, lift, lifting, raise, remove, "
    "removing",
    put="put, puts, putting, place, places, placing, set, sit, setting, lay, stand, rest, stack, "
    "stacking, pile, position, insert, deposit, stick, pop, plop, load, throw, toss, "
    "chuck, bung, shove, dump, plonk, plunk, fling, sling, slide, slip, tuck, "
    "move, moves, moving, bring, bringing, carry, carrying, transfer, shift, relocate, deliver, "
    "transport, return, give, hand, pass, i want, i need, i would like",
    leave="leave",
    drop="drop, dropping, release, let go of, let go, lower",
)

OBLIGATIONS = phrases("goes, should go, must go, needs to go, need to go, has to go, have to go")

_SIDES = "to the {0} of, to {0} of, on the {0} of, at the {0} of, to the {0} side of"
PREPOSITIONS = meanings(
    on="on, upon, atop, on top of, on the top of, ontop of, ontop, on the surface of",
    in_="in, inside, inside of, within, in the inside of",
    onto="onto, on to, to the top of",
    into="into, in to",
    to="to, over to, across to",
    at="at",
    from_="from, off, off of, out of, off from, out from",
    beside="beside, besides, next to, near, near to, nearby, by, close to, alongside, "
    "adjacent to, against, touching, to the side of, along, around",
    left_of=_SIDES.format("left"),
    right_of=_SIDES.format("right"),
    front_of="in front of, infront of",
    behind="behind, in back of",
    under="under, underneath, beneath, below",
    above="above, over",
    nearest="closest to, nearest to, closer to, nearer to",
    farthest="farthest from, furthest from, farthest away from, "
    "furthest away from, further from, farther from",
    opposite="opposite, opposite of, across from, facing",
    toward="toward, towards, farthest to, furthest to, parallel to",
    with_="with, containing, holding, that has, which has, that contains",
)

COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "2": 2, "3": 3, "4": 4, "5": 5}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

DETERMINERS = meanings(
    the="the, this, that, these, those, my, your, our, its, their",
    any="a, an, any, some, either, one of, any of, any one of, either of",
    all="all, all of, every, each, each of, every one of",
    both="both, both of",
    any_other="another",
) | {
    ("all", but, count, *of): f"all-but-{count}"
    for but in ("but", "except")
    for count in ("one", *COUNTS)
    for of in ((), ("of",))
}

OTHER_CLASSES: dict[str, dict[Words, str]] = {
    "PRONOUN": meanings(
        it="it, this one, that one",
        them="them, them all, them both",
        you="you, yourself",
        me="me, us",
        each_other="each other, one another",
        everything="everything, whatever is",
        something="something, anything",
    ),
    "THERE": meanings(there="there, over there, right there", here="here, over here, right here"),
    "PARTICLE": meanings(
        up="up",
        down="down, somewhere, anywhere",
        out="out",
        away="away, aside, somewhere else, anywhere else, elsewhere, out of the way",
    ),
    "BETWEEN": meanings(between="between, in between, inbetween"),
    "EXCEPT": meanings(except_="except, except for, apart from, other than, but not"),
    "THAT_IS": meanings(
        is_="that is, which is, that are, which are, that was, that were, sitting, lying, laying, "
        "resting, standing, located, placed, situated, positioned, hanging, leaning, that sits, "
        "that lies, stacked, hidden, you see, that you see, "
        "you can see, that you can see, currently, already"
    ),
    "HELD": meanings(
        held="you are holding, that you are holding, you hold, you are carrying, in your hand, "
        "that you are carrying, in your gripper, you picked up, you just picked up, "
        "that you picked up, that you just picked up"
    ),
    "AND": meanings(and_="and, plus, as well as, along with, together with"),
    "OF": meanings(of="of"),
    "COMMA": {(",",): ","},
}

# Said anywhere, these change nothing.
FILLERS = phrases(
    "please, pls, plz, kindly, just, um, umm, uh, uhh, er, erm, hmm, now, right now, right away, "
    "for me, for us, thanks, thank you, carefully, gently, slowly, quickly, directly, "
    "immediately, also, too, as well, again, instead, simply, you know, first of all, possibly"
)

# Before a comma or at the end these are manners, but "if you can lift it" is a condition.
HEDGES = phrases(
    "if you can, if you could, if you would, if you please, if you do not mind, if possible, "
    "if you would not mind, when you can, when you get a chance, when you are done, "
    "when you have a moment, when you are ready, when you are finished"
)

# Before a verb, these make a request of it, even with a question mark.
REQUESTS = phrases(
    "can you, could you, would you, will you, may you, can u, could u, would you mind, "
    "do you mind, do you think you could, would you be able to, would you be so kind as to, "
    "be so kind as to, i want you to, i need you to, i would like you to, i would love you to, "
    "i wonder if you could, i was wondering if you could, can we, please, pls, plz, how about, "
    "how about you"
)

OPENERS = REQUESTS | phrases(
    "ok, okay, alright, all right, right, so, well, oh, ah, hey, hi, hello, robot, sal, and, then, "
    "next, first, second, finally, lastly, after that, afterwards, go, go and, go ahead, "
    "try to, try and, let us, you should, you can, you need to, you have to, you must, time to, "
    "actually, maybe, like, yes, yeah, sorry, excuse me, reach out and, help me, "
    "by the way, to start, to start with, for now, now then, come on"
)

# After a command and a comma, these change nothing.
CLOSERS = phrases("robot, sal, ok, okay, will you, would you, can you, could you, cheers")

NEGATIONS = phrases("not, never, no, nothing, none, neither, nor, without, avoid, refrain, nobody")
CONDITIONS = phrases(
    "if, unless, when, whenever, while, until, till, once, after, before, provided, assuming, "
    "suppose, supposing, in case, as soon as, as long as, later, tomorrow, tonight, otherwise"
)
QUESTION_WORDS = phrases(
    "what, where, why, who, whom, whose, when, which, how, is, are, was, were, do, does, did, "
    "have, has, had, should, shall, can, could, would, will, may, might, am"
)

# Function words that the grammar has no place for. They must not slip into a name.
STRAYS = (QUESTION_WORDS - phrases("can")) | phrases(
    "or, but, so, because, for, as, than, i, we, they, he, she, be, been, then, about, through, "
    "across, past, using, like, maybe, perhaps, twice, upside down, must, stay, stays"
)

COLOURS = phrases(
    "red, orange, yellow, green, blue, purple, pink, brown, black, white, grey, gray, gold, silver"
)

# Words for a part of a thing, or of the scene: "the far left corner".
REGIONS = frozenset(
    word
    for (word,) in phrases(
        "left, right, front, back, rear, middle, center, centre, top, bottom, side, edge, corner, "
        "end, far, nearer, outer, inner, upper, lower, hand, left-hand, right-hand, part, inside, "
        "other, opposite, very, most, area, surface"
    )
)
