"""Identity: its name, its age and its habits."""

from sal_ros.language import english
from sal_ros.memory.answers import mental, physical
from sal_ros.memory.answers.deeds import mishaps_in
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import ENDINGS, MISHAPS, REMARKS, Event
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, title
from sal_ros.memory.periods import counted, duration
from sal_ros.memory.query import Query

FACTORY_NAME = "SAL"


def name(query: Query, mind: Mind) -> Reply:
    naming = mind.artself.belief("identity", "name")
    if naming and query.flags & {"first", "last", "earlier", "before-that", "former"}:
        names = [FACTORY_NAME, *(event.text for event in mind.life.recall(["christened"])[:])]
        former = names[0 if "first" in query.flags else -2]
        return Reply(f"I was called {former}, and now I am {naming.text}", [naming])
    parts = []
    if mind.bodies.arms:
        parts.append("two grippers" if mind.world.grippers[1:] else "a gripper")
    if mind.bodies.humanoid:
        parts.append("a humanoid body")
    text = f"I am {naming.text if naming else FACTORY_NAME}, a robot with {english.listing(parts)}"
    return Reply(text, [naming] if naming else (), "" if naming else "nobody has renamed me")


def christen(query: Query, mind: Mind) -> Reply:
    given = title(query.parts[""], mind.line)
    news = Event(query.now, "christened", person=query.speaker, detail={"text": given})
    return Reply(f"From now on my name is {given}", news=news)


def who_named(query: Query, mind: Mind) -> Reply:
    if naming := mind.artself.belief("identity", "name"):
        return Reply(dated(naming, query), [naming])
    return Reply(f"Nobody has named me; {FACTORY_NAME} is the name that I came with")


def age(query: Query, mind: Mind) -> Reply:
    starts = mind.life.recall(["woke"])
    text = f"My journal began {duration(query.now - starts[0].stamp)} ago"
    if len(starts) > 1:
        text += f", and I have been running for {duration(query.now - starts[-1].stamp)}"
    return Reply(text, starts[:1])


def character(_query: Query, mind: Mind) -> Reply:
    life = mind.life
    tasks = len(life.recall(ENDINGS))
    if not tasks:
        return Reply("I do not know yet: I have had no tasks, so I have no habits")
    helped, mishaps = len(life.recall(["stuck"])), len(mishaps_in(life.recall(MISHAPS)))
    record = [
        f"I have finished {len(life.recall(['done'])):,} of {counted(tasks, 'task')}",
        f"asked for help {english.times(helped)}" if helped else "never asked for help",
    ]
    if mishaps:
        record.append(f"had {counted(mishaps, 'mishap')}")
    habits = []
    placed = life.recall(["placed"])
    for field, habit in (("thing", "what I move most is"), ("place", "where I put most things is")):
        ranked = placed.tally(field).most_common()
        leaders = [english.noun(name) for name, count in ranked if count == ranked[0][1]]
        if len(leaders) == 1:
            habits.append(f"{habit} {leaders[0]}")
    remarks = life.recall(REMARKS).tally("kind")
    heard = [f"{kind} {english.times(remarks[kind])}" for kind in REMARKS if remarks[kind]]
    return Reply(
        sentences(
            english.listing(record),
            ", and ".join(habits),
            f"I have been {english.listing(heard)}" if heard else "",
        ),
        grounds="I counted it in my journal",
    )


def whole_self(query: Query, mind: Mind) -> Reply:
    """Something of each aspect."""
    aspects = (name, physical.holding, mental.feeling, character)
    people = list(map(str, mind.artself.beliefs("social")))
    known = f"I know {english.listing(people[-5:])}" if people else ""
    texts = [answer(query, mind).text for answer in aspects]
    return Reply(sentences(*texts, known), grounds="that is what I sense and what my journal holds")
