"""The closed classes of English, and the words that a scene and its people add to them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from sal_ros.innerese import Expr
from sal_ros.language.words import Phrases, Words, phrases, unpunctuated
from sal_ros.world.actions import NO_SKILLS, Skillset
from sal_ros.world.comparisons import COMPARISONS, SIZES
from sal_ros.world.naming import COUNTS, words_in
from sal_ros.world.relations import RELATIONS


def names_of(things: Iterable[Expr]) -> Phrases:
    return phrases(filter(None, map(words_in, things)))


@dataclass(frozen=True)
class Lexicon:
    """What the reader is told besides the tables below. Any other word may be part of a name."""

    things: tuple[Expr, ...] = ()
    """Names that are read whole, even where they hold a word such as "up" or "and"."""
    robot: Words = ()
    """The name that people call it by."""
    tasks: tuple[Words, ...] = ()
    """The phrases of taught tasks."""
    verbs: frozenset[str] = frozenset()
    """The first word of each taught phrase."""
    reword: Callable[[Words], Words] = field(default=lambda words: words)
    """Puts taught wordings in the robot's own words."""
    skills: Skillset = NO_SKILLS

    @cached_property
    def names(self) -> Phrases:
        return names_of(self.things)

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(word for name in self.names for word in name)


# `take` picks a thing up unless it is told where to. `drop` puts it down unless it is told where.
# `get`, `remove` and `move` may only take it off a place. `touch` is for prohibitions.
VERBS = phrases(
    pick="pick, picks, picking, pickup, pick-up, grab, grabs, grabbing, grasp, grip, hold, "
    "holding, catch, seize, snatch, collect, gather, retrieve, obtain, acquire, pull out, "
    "pull, scoop up, get hold of, take hold of, grab hold of, hold on to, hold onto, "
    "hang on to, hang onto, get me, "
    "grab me, fetch me, keep holding, keep hold of",
    take="take, takes, taking, fetch, fetching, lift, lifts, lifting, raise, hoist",
    get="get, getting",
    remove="remove, removing",
    move="move, moves, moving, shift, relocate",
    touch="touch, touches, touching, handle, handling, disturb, disturbing, "
    "mess with, play with, budge",
    put="put, puts, putting, place, places, placing, set, sit, setting, lay, stand, rest, stack, "
    "stacking, add, pile, position, insert, deposit, stick, pop, plop, load, throw, toss, "
    "chuck, bung, shove, dump, plonk, plunk, fling, sling, slide, slip, tuck, "
    "bring, bringing, carry, carrying, transfer, deliver, "
    "transport, return, give, hand, pass, i want, i need, i would like, i am needing, "
    "we need, i should like, i am wanting",
    leave="leave",
    drop="drop, dropping, release, let go of, let go, lower",
)

# These begin as a verb of the table does, and mean something else.
IDIOMS = phrases("take care of, put together, take stock, get ready, keep track")

COMMON_VERBS = ("pick", "put", "place", "take", "grab", "move", "drop", "stack", "lift", "bring")

_RELATIONS = {
    phrase: name for name, relation in RELATIONS.items() for phrase in phrases(relation.english)
}
# Besides the relations' own, those that give a direction or only describe.
_OTHER_PREPOSITIONS = phrases(
    on="on the surface of",
    onto="onto, on to, to the top of",
    into="into, in to",
    to="to, over to, across to",
    at="at",
    from_="from",
    off="off, off of, out of, off from, out from",
    under="under, underneath, beneath, below",
    above="above, over",
    nearest="closest to, nearest to, closer to, but closer to, nearer to",
    farthest="farthest from, furthest from, farthest away from, "
    "furthest away from, further from, farther from",
    opposite="opposite, opposite of, across from, facing",
    toward="toward, towards, farthest to, furthest to, parallel to",
    with_="with, containing, holding, that has, which has, that contains",
)

_THAN: dict[Words, str] = {
    (word, "than"): f"than-{comparison}"
    for word, comparison in COMPARISONS.items()
    if comparison in SIZES and word.endswith("er")
}

PREPOSITIONS = Phrases(_RELATIONS, _OTHER_PREPOSITIONS, _THAN)

DETERMINERS = Phrases(
    phrases(
        the="the, this, that, these, those, my, your, our, its, their",
        any="a, an, any, some, either, one of, any of, any one of, either of",
        all="all, all of, every, each, each of, every one of, every single",
        both="both, both of",
        any_other="another",
    ),
    {
        ("all", but, count, *of): f"all-but-{count}"
        for but in ("but", "except")
        for count in ("one", *COUNTS)
        for of in ((), ("of",))
    },
)

OTHER_CLASSES: dict[str, Phrases] = {
    "PRONOUN": phrases(
        it="it, this one, that one",
        them="them, them all, them both, those two, these two, the two of them",
        you="you, yourself",
        me="me, us",
        each_other="each other, one another",
        everything="everything, whatever is, it all, the lot, the whole lot",
        something="something, anything",
        everything_else="everything else, all else, whatever else, the rest of it",
        something_else="something else, anything else",
    ),
    "THERE": phrases(there="there, over there, right there", here="here, over here, right here"),
    "PARTICLE": phrases(
        up="up",
        down="down, somewhere, anywhere",
        out="out",
        away="away, aside, somewhere else, anywhere else, elsewhere, out of the way",
    ),
    "EXCEPT": phrases(
        except_="except, except for, excepting, apart from, aside from, other than, but not, "
        "but for, excluding, but excluding, with the exception of, not including, not counting, "
        "save, save for, bar, barring, minus, just not, only not, though not, although not, "
        "and not, leaving out, leave out, but leave out, but skip, skipping, but spare, sparing, "
        "that is not, which is not, that are not, which are not"
    ),
    "THAT_IS": phrases(
        is_="that is, which is, that are, which are, that was, that were, sitting, lying, laying, "
        "resting, standing, located, placed, situated, positioned, hanging, leaning, that sits, "
        "that lies, stacked, hidden, you see, that you see, "
        "you can see, that you can see, currently, already, previously"
    ),
    "HELD": phrases(
        held="you are holding, that you are holding, you hold, you are carrying, in your hand, "
        "that you are carrying, in your gripper, you picked up, you just picked up, "
        "that you picked up, that you just picked up"
    ),
    "AND": phrases(and_="and, plus, as well as, along with, together with"),
    "OF": phrases(of="of"),
    "COMMA": phrases([(",",)]),
}

# Said anywhere, these change nothing.
FILLERS = phrases(
    "please, pls, plz, kindly, just, um, umm, uh, uhh, er, erm, hmm, now, right now, right away, "
    "thank you very much, thank you so much, thanks a lot, thanks so much, thanks very much, "
    "for me, for us, thanks, thank you, carefully, gently, slowly, quickly, directly, "
    "immediately, also, too, as well, again, simply, you know, first of all, possibly, exactly, "
    "precisely, really, honestly, roughly, approximately, even, ever, still, yet, anyway, truly, "
    "at the moment, at present, presently, by the way, out of curiosity, on earth, the heck, "
    "the hell, briefly, in total, altogether, at all, personally, for now, if i may ask, lol, "
    "comma, question mark, by any chance, rn, btw, "
    "at this point, just now, actually, currently, already, straight away"
)

# Before a comma or at the end these are manners, but "if you can lift it" is a condition.
HEDGES = phrases(
    "if you can, if you could, if you would, if you please, if you do not mind, if possible, "
    "if you would not mind, when you can, when you get a chance, when you are done, "
    "when you get a moment, when you get a minute, when you have a minute, when you get a sec, "
    "when you have a moment, when you are ready, when you are finished, "
    "if it is no trouble, if it is not too much trouble, if that is all right, if that is ok"
)

# Before a verb, these make a request of it, even with a question mark.
REQUESTS = phrases(
    "can you, could you, would you, will you, may you, can u, could u, would you mind, "
    "do you mind, do you think you could, would you be able to, would you be so kind as to, "
    "be so kind as to, i want you to, i need you to, i would like you to, i would love you to, "
    "i wonder if you could, i was wondering if you could, can we, please, pls, plz, how about, "
    "how about you, please you, please to, kindly, could you possibly, i should like you to, "
    "might i trouble you to, could i trouble you to, may i ask you to, can i ask you to, "
    "be a dear and, be a good robot and, do me a favour and, do me a favor and, go on and, "
    "can i get you to, any chance you could, i would love it if you would, "
    "i wonder if you might, i wonder if you would, i would be grateful if you would, "
    "i would be grateful if you could, perhaps you could, maybe you could, you could, can you to, "
    "is it possible you, i want that you, would ya, "
    "i wonder if you would be kind enough to, would you be kind enough to, "
    "i would appreciate it if you could, i would appreciate it if you would, see if you can, "
    "it would be great if you could, let us see you, would it be possible to, try, "
    "would it be too much trouble to, help me to, your job is to, i would be glad if you could"
)

_OPENING = phrases(
    "ok, okay, alright, all right, right, so, well, oh, ah, hey, yo, hi, hello, robot, sal, and, "
    "then, next, first, second, finally, lastly, after that, afterwards, go, go and, go ahead, "
    "try to, try and, let us, you should, you can, you need to, you have to, you must, time to, "
    "maybe, like, yes, yeah, sorry, excuse me, reach out and, help me, but, to start, buddy, wow, "
    "to start with, now then, come on, from now on, in future, in the future, remember, listen, "
    "remember that, remember to, quick question, ugh, argh, oops, yay, aw, mate, dude, wait, look, "
    "sorry to bother you, k, dear robot, mr robot, your turn, plese"
)
OPENERS = Phrases(REQUESTS, _OPENING)

# After a command and a comma, these change nothing.
CLOSERS = phrases("robot, sal, can you, could you, there is a good robot, man, sir")
# These do so with or without the comma.
_PARTING = phrases(
    "will you, would you, then, ok, okay, cheers, for a minute, for a while, yeah, thx, ty, "
    "dear, darling, mate, buddy, pal, dude, bro, quick, asap, mr robot, please sir, no rush, "
    "love, period, real quick, a sec, for a sec, for a second, a moment, for a moment, for a bit"
)

NEGATIONS = phrases("not, never, no, nothing, none, neither, nor, without, avoid, refrain, nobody")

CONDITIONS = phrases(
    "if, unless, when, whenever, while, until, till, once, after, before, provided, assuming, "
    "suppose, supposing, in case, as soon as, as long as, later, tomorrow, tonight, otherwise"
)
QUESTION_WORDS = phrases(
    "what, where, why, who, whom, whose, when, which, how, is, are, was, were, do, does, did, "
    "have, has, had, should, shall, can, could, would, will, may, might, am"
)

# Function words that a noun phrase has no place for. They must not slip into a name.
STRAYS = Phrases(
    NEGATIONS,
    CONDITIONS,
    phrases(word for word in QUESTION_WORDS if word != ("can",)),
    phrases(
        "or, but, so, because, for, as, than, i, we, they, he, she, him, be, been, being, then, "
        "via, about, through, across, past, using, like, maybe, perhaps, twice, upside down, "
        "must, stay, stays, instead, yes, whether, since, during, ago, today, yesterday, soon, "
        "earlier, recently, lately, usually, normally, always, often, originally, moved, go, "
        "picked, dropped, went, goes, going, think, thinks, thought, happened, said, told, asked, "
        "alone, done, doing, someone, somebody, anyone, anybody, everyone, everybody, myself, "
        "wait, forbidden, prohibited, banned, allowed, anymore, means, mean, "
        "mine, only, belongs, belong, needs, sorry"
    ),
)

POSTURES = phrases(
    "upside down, upside-down, sideways, upright, inverted, face down, face up, facing, "
    "its side, its head, way up, way round, way around, side up, side down, tilted, flipped"
)
"""These say which way up a thing is to be, which no goal does."""
TIMES = phrases("seconds, sec, secs, minute, minutes, min, mins, hour, hours, o'clock, noon")
"""A noun phrase that ends in one of these says when, and not where."""

# In a line that is not understood, these show that it may forbid something.
FORBIDDING = Phrases(
    NEGATIONS,
    phrases(
        "forbidden, forbid, banned, ban, prohibited, prohibit, disallowed, illegal, taboo, spare, "
        "limits, off-limits, bounds, alone, hands off, paws off, untouched, undisturbed, stay, "
        "stays, remain, remains, keep, keeps, leave, away from, steer clear, protect, reserved, "
        "protected, dare, only, unless, mind the, beware, no-go, no-no, quit, desist, lay off"
    ),
)

# Words for a part of a thing, or of the scene: "the far left corner".
REGIONS = frozenset(
    word
    for (word,) in phrases(
        "left, right, front, back, rear, middle, center, centre, top, bottom, side, edge, corner, "
        "end, far, nearer, outer, inner, upper, lower, hand, left-hand, right-hand, part, inside, "
        "other, opposite, very, most, area, surface, immediate, direct"
    )
)


_LEADS = Phrases(OPENERS, FILLERS, HEDGES)
_TAILS = Phrases(CLOSERS, _PARTING, FILLERS, HEDGES)


@lru_cache(maxsize=64)
def leads(words: Words) -> list[int]:
    """Each place at which the words may begin, after a part of their "well, could you please"."""
    cuts = [0]
    while True:
        at = cuts[-1]
        lead = (
            words[at : at + 1] if words[at : at + 1] in ((",",), (".",)) else _LEADS.at(words, at)
        )
        if not lead or (lead in HEDGES and words[at + len(lead) :][:1] != (",",)):
            return cuts
        cuts.append(at + len(lead))


@lru_cache(maxsize=64)
def tails(words: Words) -> list[int]:
    """The same for where they may end, before a part of their "thanks", from the last back."""
    cuts = [len(words)]
    for at in range(len(words) - 1, max(0, len(words) - 16), -1):
        tail = next((it for cut in cuts if (it := words[at:cut]) in _TAILS), words[at : cuts[-1]])
        called = tail not in CLOSERS or words[at - 1] in (",", "here", "up", "down", "away")
        if (tail in _TAILS and called) or not unpunctuated(tail):
            cuts.append(at)
    return cuts


def without_courtesies(words: Words) -> Words:
    words = words[leads(words)[-1] :]
    return words[: tails(words)[-1]]


def bare(words: Words) -> Words:
    """Less "the", "every" and the like."""
    while (determiner := DETERMINERS.at(words)) and words[len(determiner) :]:
        words = words[len(determiner) :]
    return words


def without_markers(words: Words) -> Words:
    """The order in "no, I mean put it on the stool"."""
    marked = [at for at, word in enumerate(words[:5]) if word in ("no", "mean", "meant", "said")]
    return without_courtesies(words[marked[-1] + 1 :] if marked else words)


def without(words: Words, dropped: Phrases, kept: Iterable[Phrases] = ()) -> Words:
    """The words less these phrases, but for those within a phrase that is to be kept."""
    left: Words = ()
    at = 0
    while at < len(words):
        whole = max((table.at(words, at) for table in kept), key=len, default=())
        gone = () if whole else dropped.at(words, at)
        left += () if gone else whole or words[at : at + 1]
        at += len(whole or gone) or 1
    return left
