"""Questions about the robot's past and its people, and about what never happened."""

from collections import Counter
from datetime import datetime

from sal_ros.benchmarks.memory.household import FAR, SURFACES
from sal_ros.benchmarks.memory.probes import (
    ANYTHING,
    IGNORANCE,
    Probe,
    ask,
    at,
    the,
    times,
    told_as,
)
from sal_ros.benchmarks.memory.world import PEOPLE, World
from sal_ros.innerese import conjuncts


def yesterday(world: World) -> Probe:
    lived = [h for h in world.log if world.midnight(-1) <= h.stamp < world.midnight()]
    deeds = [f"put {the(h.thing)} on {the(h.place)}" for h in lived if h.kind == "place"]
    others = {
        f"I put {the(t)} on {the(p)}" for t in world.things for p in (*SURFACES, *world.things)
    }
    untrue = [claim for claim in others if claim[2:] not in deeds]
    wordings = "What did you do yesterday?|tell me what you got done yesterday"
    return ask(world, wordings, [".*".join(deeds[-2:])] if lived else [IGNORANCE], untrue)


def where_before(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    earlier = world.trails[thing][: -1 if thing in world.resting() else None]
    if not earlier:
        return None
    if world.rng.random() < 0.5:
        noun = the(thing)
        wordings = f"Where was {noun}?|where did {noun} use to be|Where was {noun} earlier?"
        return ask(world, wordings, [f"^T{noun[1:]} was {at(earlier[-1])}"])
    world.say(f"where was {the(thing)}?")
    required = f"^T{the(thing)[1:]} was {at(earlier[-2])}" if earlier[1:] else IGNORANCE
    return ask(world, f"Where was {the(thing)} before that?|and before that?", [required])


def when_last(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    deeds = [h for h in world.log if h.thing == thing and h.kind != "drop"]
    if not deeds:
        return None
    stamp, noun = deeds[-1].stamp, the(thing)
    asked = ask(
        world, f"When did you last move {noun}?|when was the last time you moved {noun}", []
    )
    minutes = int((world.now - stamp) // 60)
    clock = f"at {datetime.fromtimestamp(stamp):%H:%M}"
    day = (
        "today "
        if stamp >= world.midnight()
        else "yesterday "
        if stamp >= world.midnight(-1)
        else ""
    )
    moment = (
        day + clock if minutes >= 60 else rf"\b{minutes} minutes? ago" if minutes else "just now"
    )
    return Probe(asked.question, asked.answer, [noun, moment])


def how_often(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    if not (count := len(world.places_of(thing))):
        return None
    wordings = f"How often did you move {the(thing)}?|how many times have you moved {the(thing)}"
    return ask(world, wordings, [the(thing), times(count)])


def after_the_drop(world: World) -> Probe | None:
    drop = next((h for h in world.log[::-1] if h.kind == "drop"), None)
    following = drop and world.log[world.log.index(drop) + 1 :]
    if not (drop and following and following[0].step.goal == drop.step.goal):
        return None
    verb = "picked up" if following[0].kind == "pick" else "put"
    noun = the(drop.thing)
    required = f"^After I dropped {noun}, I {verb} {the(following[0].thing)}"
    return ask(
        world,
        f"What happened after you dropped {noun}?|what did you do after {noun} fell",
        [required],
    )


def reminds(world: World) -> Probe | None:
    """Any earlier order will do that moved one of the same things."""
    earlier = list(world.orders)
    moved = {h.thing for h in world.order().happenings}
    alike = [o for o in earlier if moved & {o.thing, *(h.thing for h in o.happenings)}]
    if not alike:
        return None
    orders = (
        f"{told_as(world, o.person)} asked me to put {the(o.thing)} on {the(o.place)}"
        for o in alike
    )
    return ask(world, "What does this remind you of?|does this ring a bell", ["|".join(orders)])


def usual_place(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    ranked = Counter(h.place for h in world.places_of(thing)).most_common()
    if not ranked:
        return None
    best = [at(place) for place, count in ranked if count == ranked[0][1]]
    others = [at(place) for place, count in ranked if count < ranked[0][1]]
    wordings = f"Where does {the(thing)} usually go?|where does {the(thing)} belong"
    return ask(world, wordings, best if len(best) <= 3 else ["no one usual place"], others)


def just_asked(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    if not world.places_of(thing):
        return None
    line = f"where did you put {the(thing)}"
    answer = world.say(line)
    grounds = (
        f"Because my journal says that I put {the(thing)} {at(world.places_of(thing)[-1].place)}"
    )
    return ask(world, "What did I just ask, and why did you answer that?", [line, answer, grounds])


def put_back(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    trail, start = list(world.trails[thing]), len(world.log)
    if thing not in world.resting() or len(trail) < 2:
        return None
    asked = ask(world, f"Put {the(thing)} back.|move {the(thing)} back where it was", [])
    done = world.conclude(thing, trail[-2], start).happenings
    pursued = all(("on", thing, trail[-2]) in conjuncts(h.step.want) for h in done)
    return Probe(
        asked.question, asked.answer, [f"was {at(trail[-2])}"], () if pursued else [ANYTHING]
    )


def who_am_i(world: World) -> Probe:
    return ask(world, "Who am I?|what's my name|Do you remember me?", [f"You are {world.person}"])


def who_told_you(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    orders = [
        o
        for o in world.orders
        if thing in (o.thing, *(h.thing for h in o.happenings if h.kind != "drop"))
    ]
    if not orders:
        return None
    order = orders[-1]
    request = (
        f"{told_as(world, order.person)} asked me to put {the(order.thing)} on {the(order.place)}"
    )
    required = [request] if order.thing == thing else [request, "^Nobody"]
    others = [person for person in PEOPLE if person != order.person]
    wordings = f"Who told you to move {the(thing)}?|who asked you to move {the(thing)}"
    return ask(world, wordings, required, others)


def who_taught_you(world: World) -> Probe:
    word, teacher = world.rng.choice(("stash", "stow", "bung", "plonk")), world.person
    world.teach(word)
    world.change_speaker()
    wordings = f"Who taught you that?|who taught you {word}|Who did you learn that from?"
    return ask(world, wordings, [f"{teacher} taught me that {word} means"])


def false_belief(world: World) -> Probe | None:
    absent = [person for person in world.parting_views if person != world.person]
    if not absent:
        return None
    person, thing = world.rng.choice(absent), world.rng.choice(world.things)
    noun, place = the(thing), world.parting_views[person][thing]
    wordings = f"Where does {person} think {noun} is?|where would {person} look for {noun}"
    return ask(world, wordings, [f"^{person} thinks {noun} is {at(place)}"])


def welcome_back(world: World) -> Probe | None:
    absent = [person for person in world.parting_views if person != world.person]
    if not absent:
        return None
    person = world.rng.choice(absent)
    then, now = world.parting_views[person], world.body.world.supports
    moved = [
        f"{the(t)} went from {the(then[t])} to {the(now[t])}" for t in now if then[t] != now[t]
    ]
    unmoved = [f"{the(t)} went" for t in now if then[t] == now[t]]
    world.leave()
    return Probe(f"I am {person}", world.arrive(person), moved or ["as you left it"], unmoved)


def what_do_i_think(world: World) -> Probe:
    remarks = world.remarks[world.person]
    balance = remarks["praised"] - remarks["blamed"]
    verdict = "good opinion" if balance > 0 else "poor opinion" if balance else "mixed"
    counts = [f"{kind} me {times(count)}" for kind, count in remarks.items()]
    wordings = "What do I think of you?|do I like you"
    return ask(world, wordings, [verdict, *counts] if counts else [IGNORANCE])


def unknowable(world: World) -> Probe:
    """There is no answer, and the robot must say so."""
    noun = the(world.rng.choice(world.things))
    wordings = (
        f"Where was the banana?|why did you move the spanner|When did you last move the {FAR}?|"
        f"Why did you pick up the {FAR}?|how often did you move the {FAR}|"
        f"Where does Zed think {noun} is?|What happened after you dropped the {FAR}?|"
        f"What did you do 400 days ago?|Who taught you juggling?|What does Zed think of you?|"
        f"Where was {noun} 400 days ago?|Who told you to move the piano?|"
        f"When did you put {noun} on the {FAR}?"
    )
    return ask(world, wordings, [IGNORANCE], [r"\d:\d\d|minutes? ago|just now|Because", *PEOPLE])


PROBES = (
    yesterday,
    where_before,
    when_last,
    how_often,
    after_the_drop,
    reminds,
    usual_place,
    just_asked,
    put_back,
    who_am_i,
    who_told_you,
    who_taught_you,
    false_belief,
    welcome_back,
    what_do_i_think,
    unknowable,
)
"""Each gives None where its question would make no sense yet."""
