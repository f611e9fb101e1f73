"""Orders to give, take, push or stand up a thing, and the words that go with a hand held out."""

from collections.abc import Callable, Sequence
from itertools import count

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.grounding import ground
from sal_ros.dialogue.orders import achieve
from sal_ros.dialogue.recognising import guessed
from sal_ros.dialogue.script import Ask, Cued, Ends, Lapsed, Script, Stage
from sal_ros.innerese import Expr, conjoin, conjuncts, spell
from sal_ros.language.handling import IMPOSSIBLE, NAMELESS, PUSH, pushing, skill_of
from sal_ros.language.intents import Intent, Part
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.handlings import WAYS, pushed_to
from sal_ros.world.naming import words_in
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import Scope, pinned
from sal_ros.world.state import World

_CUES = {"give": "release", "receive": "close"}
_RIVALS = ("order", "recall", "look-for", "back")


def likeliest(part: Part, talk: Conversation, scope: Scope | None = None) -> Sequence[Intent]:
    """Its readings as one handling; none where its words are better taken in another way."""
    readings, rivals = part.of_kind("handle"), part.of_kind(*_RIVALS)
    if readings and _head(readings[0]) == "stand-up":  # "Stand it up" needs no place.
        rivals = tuple(it for it in rivals if it.kind != "order" or _head(it) != "move")
    rivalled = bool(rivals)
    fitting = [it for it in readings if _fits(it, rivalled, scope or talk.scope, talk)]
    if not (fitting or rivalled):
        fitting = [it for it in readings if _head(it) not in ("toppling", "receive")]
    return [it for it in fitting if _head(it) == _head(fitting[0])]


def plan(
    goals: Sequence[Expr], scope: Callable[[], Scope], talk: Conversation
) -> Script[tuple[list[Stage], Reply | None]]:
    """From an order's readings, a stage for each thing, and why they are only close to it if so.

    Raises RefusedError or Lapsed.
    """
    head, thing, *_ = first = tuple(conjuncts(goals[0])[0])
    skill, way = skill_of(first), spell(head).removeprefix(PUSH)
    if skill in IMPOSSIBLE:
        raise RefusedError(skill)
    if skill == "receive":
        return [_stage(("receive", _new_name(thing, scope().world, talk)), (), talk)], None
    if first[2:] and way != "away" and not _is_lateral(way):
        raise RefusedError("push-where")
    # The things are found as for a goal that is much the same.
    proxy: Expr = "beside" if way == "away" else way
    if not first[2:]:
        proxy = (skill, way if way in WAYS else "aside") if skill == "push" else (skill,)
    proxies = [conjoin((proxy, *it[1:]) for it in conjuncts(goal)) for goal in goals]
    found, stages = (yield from ground(proxies, scope, talk, offered=True)), []
    for fact in found.facts:
        things = fact[1:] if first[2:] else fact[1:2]
        if skill == "push" and not first[2:]:
            way = yield from _way(way, things[0], talk)
        manner = [] if skill != "push" else ["aside"] if way == "away" else [way, *things[1:]]
        roles = (pinned((it,), scope().world) for it in things)
        goal = (PUSH + way if manner else head, *roles)
        stages.append(_stage((skill, things[0], *manner), goal, talk))
    return stages, found.caveat


def pushes_on(part: Part, model: Stage | None, scope: Scope) -> list[Intent]:
    """Its readings after a push: "a bit more" or "the jug to the left", but not "right"."""
    if not (model and model.goal and skill_of(model.goal) == "push") or part.kind == "yes":
        return []
    readings = (Intent("handle", pushing((model.goal[1],), it.parts)) for it in part.of_kind("way"))
    return [it for it in readings if scope.select(conjuncts(it.parts[0])[0][1])][:1]


def cue_in(part: Part, talk: Conversation) -> str:
    """`hold`, or the cue that a hand which is held out waits for; else empty."""
    if not (active := talk.agenda.offering):
        return ""
    verb, thing = tuple(active.goal.want)
    awaited = _CUES[spell(verb)]

    def is_awaited(said: Expr) -> bool:
        return said == awaited or (said[0] == awaited and thing in talk.scope.select(said[1]))

    cues = [reading.parts for reading in part.of_kind("cue")]
    if any(all(map(is_awaited, said)) for said in cues):
        return awaited
    return "hold" if ("hold",) in cues else ""


def cue(part: Part, talk: Conversation) -> Script[None]:
    """An "OK" may only say that the person has heard what to do, so it is told again."""
    talk.now.meaning, talk.now.stage = "cue", talk.model
    assert talk.agenda.offering
    want = talk.agenda.offering.goal.want
    if cue_in(part, talk) == "hold":
        yield Ask(Reply(f"ready-to-{spell(want[0])}", thing=want[1]), None)
    else:
        yield Cued()


def _head(reading: Intent) -> str:
    return spell(conjuncts(reading.parts[0])[0][0])


def _is_lateral(way: str) -> bool:
    return way in RELATIONS and bool(RELATIONS[way].slack)


def _fits(reading: Intent, rivalled: bool, scope: Scope, talk: Conversation) -> bool:
    """If it is `rivalled`, as "slide it ..." is by a plain order, it must also be feasible."""
    world, clauses, head = scope.world, conjuncts(reading.parts[0]), _head(reading)
    if head == "receive":
        if "back" in reading.parts:
            return _just_given(talk) is not None
        name = clauses[0][1]
        in_view = scope.select(name) or any(guessed([name], scope))
        return not (talk.now.pointed or (in_view and rivalled and "hinted" in reading.parts))
    things = [thing for clause in clauses for thing in scope.select(clause[1])]
    marks = [mark for it in clauses[0][2:] for mark in scope.select(it)]
    way = head.removeprefix(PUSH)
    if not things or (clauses[0][2:] and not (marks and (way == "away" or _is_lateral(way)))):
        return False
    if head == "toppling":  # To flip a tower, or two things, may be a task to be shown.
        return not things[1:]
    if head == "stand-up" and rivalled:
        return any(world[it].is_lying for it in things)
    if head.startswith(PUSH) and rivalled:
        floors = world.surfaces if way == "away" or not marks else list(map(world.footing, marks))
        return all(world.supports.get(it) in floors for it in things)
    return True


def _way(said: str, thing: Expr, talk: Conversation) -> Script[str]:
    """One of the WAYS. Raises Lapsed."""
    if said in WAYS:
        return said
    steps = (step for deed in reversed(talk.deeds) for step in reversed(deed.operators))
    last = next((step for step in steps if step[:2] == ("push", thing)), ())
    if said != "which" and (way := WAYS.get(spell(last[2])) if last else 0):
        return next(it for it in WAYS if WAYS[it] == (way if said == "further" else -way))

    def accept(part: Part) -> str | None:
        ways = ("back" if it == "reverse" else it for r in part.of_kind("way") for it in r.parts)
        return next(filter(WAYS.__contains__, ways), None)

    if (answer := (yield Ask(Reply("which-way", thing=thing), accept))) is None:
        raise Lapsed
    return str(answer)


def _away_from(mark: Expr, thing: Expr, world: World) -> str:
    """The one of the WAYS that leads most directly away."""
    if not {thing, mark} <= world.footprints.keys():
        raise RefusedError("out-of-view", things=[mark])
    offset = complex(world.footprints[thing].centre - world.footprints[mark].centre)
    return max(filter(WAYS.get, WAYS), key=lambda way: (offset / WAYS[way]).real)


def _stage(operator: Expr, goal: Expr, talk: Conversation) -> Stage:
    is_away = goal[:1] == (PUSH + "away",)

    def run(stage: Stage) -> Script[bool]:
        world, thing = talk.world, operator[1]
        if operator[0] == "stand-up" and thing in world and not world[thing].is_lying:
            stage.met += stage.facts
            yield Reply("standing-already", thing=thing)
            yield Ends("done")
            return True
        if is_away:
            mark = next(iter(talk.scope.select(goal[2])), "it")
            stage.facts = (("push", thing, _away_from(mark, thing, world)),)
        met = (fact := pushed_to(operator)) and world.satisfies(fact)
        return (yield from achieve([fact] if met else stage.facts, stage, talk))

    title = Reply("goal", want=operator)
    if is_away:
        title = Reply("push-away", thing=operator[1], mark=goal[2])
    return Stage(run, title, goal, (operator,))


def _just_given(talk: Conversation) -> Expr | None:
    facts = talk.model.met if talk.model else ()
    return facts[-1][1] if facts and facts[-1][0] == "give" else None


def _new_name(said: Expr, world: World, talk: Conversation) -> Expr:
    """It is also the thing's id, so that later clauses of the line can speak of it already."""
    is_back = said == NAMELESS and {"it", "that", "back"}.intersection(talk.now.words)
    words = words_in((is_back and _just_given(talk)) or said)
    taken = {*map(spell, world.names), *world.ids(world.names)}
    names = ((*["other"] * number, *words) for number in count())
    name = next(name for name in names if spell(name) not in taken)
    return name if name[1:] else name[0]
