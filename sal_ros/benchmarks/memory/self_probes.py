"""Questions about the robot's identity, body and mind."""

from collections import Counter

from sal_ros.benchmarks.memory.household import FAR
from sal_ros.benchmarks.memory.probes import ANYTHING, Probe, ask, at, the, told_as
from sal_ros.benchmarks.memory.world import World
from sal_ros.language import english


def who_are_you(world: World) -> Probe:
    if world.rng.random() < 0.5:
        world.name = world.rng.choice(("Robbie", "Bolt", "Ada"))
        world.say(f"your name is {world.name}")
    return ask(world, "Who are you?|what's your name|What are you called?", [f"I am {world.name}"])


def what_are_you_like(world: World) -> Probe | None:
    ranked = Counter(h.thing for h in world.log if h.kind == "place").most_common(2)
    if len(ranked) < 2 or ranked[0][1] == ranked[1][1]:
        return None
    wordings = "What are you like?|what are your habits|Describe your personality."
    return ask(world, wordings, [f"move most is {the(ranked[0][0])}"])


def what_are_you_holding(world: World) -> Probe:
    supports, held = world.body.world.supports, world.body.world.held
    required = [f"{the(thing)} {at(supports[thing])}" for thing in held] or ["nothing"]
    others = [the(thing) for thing in world.things if thing not in held]
    wordings = "What are you holding?|is there anything in your hands|What have you got?"
    return ask(world, wordings, required, others)


def what_can_you_do(world: World) -> Probe:
    covered = [the(thing) for thing in world.things if thing in world.body.world.loads]
    return ask(world, "What can you do?|what are you capable of", ["pick things up"], covered)


def can_you_reach(world: World) -> Probe:
    thing = world.rng.choice([FAR, world.rng.choice(world.things)])
    wordings = f"Can you reach {the(thing)}?|is {the(thing)} within reach"
    return ask(world, wordings, ["^No" if thing == FAR else "^Yes", the(thing)])


def _in_mid_task(world: World, wordings: str, next_step: bool) -> Probe | None:
    thing, place = world.errand()
    start, world.body.frozen = len(world.log), True
    world.say(f"put {the(thing)} on {the(place)}")
    found = None
    if steps := world.body.held_up:
        goal = f"trying to put {the(thing)} on {the(place)}"
        step = f"expect to {english.imperative(steps[0].operator)}"
        found = ask(world, wordings, [step if next_step else goal])
    world.thaw()
    world.conclude(thing, place, start)
    return found


def what_are_you_doing(world: World) -> Probe | None:
    wordings = "What are you doing?|what are you up to|What's your current goal?"
    if world.rng.random() < 0.3:
        return ask(world, wordings, ["nothing"])
    return _in_mid_task(world, wordings, next_step=False)


def what_next(world: World) -> Probe | None:
    return _in_mid_task(world, "What will you do next?|what's your next move", next_step=True)


def why(world: World) -> Probe | None:
    thing = world.rng.choice(world.things)
    order = next(
        (o for o in world.orders[::-1] if any(h.thing == thing for h in o.happenings)), None
    )
    if order is None:
        return None
    own = [h for h in order.happenings if h.thing == thing and h.kind != "drop"]
    step = next((h.step for h in own[::-1] if h.kind == "pick"), own[-1].step if own else None)
    if step is None:
        return None
    value = next(one.value for one in step.candidates if one.operator == step.operator)
    request = (
        f"{told_as(world, order.person)} asked me to put {the(order.thing)} on {the(order.place)}"
    )
    required = [request, f"{value:.2f}"]
    if thing != order.thing and ("on", thing, order.thing) in step.facts:
        required.append(f"{the(thing)} was on {the(order.thing)}")
    noun = the(thing)
    wordings = f"Why did you move {noun}?|how come you moved {noun}|What did you move {noun} for?"
    return ask(world, wordings, required)


def why_not(world: World) -> Probe | None:
    if world.body.world.held:
        return None
    world.order(FAR, world.rng.choice([s for s in ("stool", "shelf") if s != world.resting()[FAR]]))
    wordings = f"Why not?|why didn't you move the {FAR}|What went wrong?"
    return ask(world, wordings, [f"the {FAR} is out of my reach"])


def how_sure(world: World) -> Probe | None:
    order = world.order()
    if not order.happenings or world.body.world.supports[order.thing] != order.place:
        return None
    step = order.happenings[-1].step
    required = [f"{step.confidence:.0%}", english.imperative(step.operator)]
    return ask(world, "How sure are you?|how confident were you about that", required)


def what_if(world: World) -> Probe | None:
    """It must not move, and must then do as it said."""
    thing, place = world.errand()
    task, start = f"put {the(thing)} on {the(place)}", len(world.log)
    wordings = f"What would you do if I asked you to {task}?|how would you {task}"
    asked = ask(world, wordings, [])
    moved = len(world.log) > start
    done = world.order(thing, place).happenings
    if any(h.kind == "drop" for h in done) or world.body.world.supports[thing] != place:
        return None
    steps = ", then ".join(english.imperative(h.step.operator) for h in done)
    return Probe(
        asked.question, asked.answer, [f"^I would {steps}\\.$"], [ANYTHING] if moved else ()
    )


def how_do_you_feel(world: World) -> Probe:
    kind = world.rng.choice(("praised", "blamed"))
    world.remark(kind)
    world.remark(kind)
    words = "feel (happy|pleased)" if kind == "praised" else "feel (unhappy|uneasy)"
    wordings = "How do you feel, and why?|how are you feeling|What mood are you in?"
    return ask(world, wordings, [words, f"you {kind} me"])


PROBES = (
    who_are_you,
    what_are_you_like,
    what_are_you_holding,
    what_can_you_do,
    can_you_reach,
    what_are_you_doing,
    what_next,
    why,
    why_not,
    how_sure,
    what_if,
    how_do_you_feel,
)
"""Each gives None where its question would make no sense yet."""
