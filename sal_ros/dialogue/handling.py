"""Orders to give, take, push or stand up a thing, and the words that go with a hand held out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.grounding import ground
from sal_ros.dialogue.orders import pursue
from sal_ros.dialogue.script import Cued, Script, Stage
from sal_ros.innerese import Expr, conjoin, spell
from sal_ros.language.intents import Intent, Part
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.handlings import pushed_to
from sal_ros.world.relations import RELATIONS, is_lateral
from sal_ros.world.selectors import Scope
from sal_ros.world.state import World

_CUES = {"give": "release", "receive": "close"}


def applies(part: Part, talk: Conversation) -> bool:
    """Not where its words are a question, or a plain order that no push could carry out."""
    said, scope = part.of_kind("handle")[0].parts[0], talk.scope
    if said == "receive":
        return not talk.now.pointed
    things = [thing for it in said[1:] if it[0] == "things" for thing in scope.select(it[1])]
    if said[0] == "push" and said[-1][0] == "place" and part.of_kind("order"):
        lateral = said[-1][1] in RELATIONS and RELATIONS[said[-1][1]].slack
        floors = {scope.world.footing(it) for it in scope.select(said[-1][2])}
        return bool(lateral and things) and all(
            scope.world.supports.get(it) in floors for it in things
        )
    return bool(things or not part.of_kind("recall", "look-for", "order"))


def plan(
    readings: Sequence[Intent], scope: Callable[[], Scope], talk: Conversation
) -> Script[list[Stage]]:
    """One stage for each thing. Raises RefusedError or Lapsed."""
    talk.check_arms()
    if talk.lesson and talk.lesson.is_under_way:
        raise RefusedError("not-in-a-lesson")
    said = [reading.parts[0] for reading in readings]
    if said[0] == "receive":
        name = _new_name(scope().world)
        return [_stage(("receive", name), (("holding", "i", name),), talk)]
    alike = [it for it in said if it[0] == said[0][0]]
    goals = [goal for it in alike if (goal := _as_goal(it))]
    if not goals:
        raise RefusedError("push-where")
    facts = (yield from ground(goals, scope, talk)).facts
    way = [it for it in alike[0][1:] if isinstance(it, str)]
    operators = [
        ("push", fact[1], fact[0], *fact[2:]) if is_lateral(fact) else (said[0][0], fact[1], *way)
        for fact in facts
    ]
    talk.speak_of(operator[1] for operator in operators)
    return [_stage(it, (pushed_to(it),) if pushed_to(it) else (), talk) for it in operators]


def gripper_on(side: str, world: World) -> Expr:
    """Raises RefusedError."""
    if (side, "gripper") not in world.grippers:
        raise RefusedError("no-such-hand", side=side, hands=world.grippers)
    return (side, "gripper")


def preferring(hand: Expr | None, talk: Conversation) -> Stage:
    """From then on, that hand is used, or either."""

    def run(_stage: Stage) -> Script[bool]:
        talk.hand = hand
        yield Reply("using-hand", hand=hand) if hand else Reply("either-hand")
        return True

    return Stage(run)


def is_cue(part: Part, talk: Conversation) -> bool:
    errand = talk.agenda.offering
    awaited = _CUES.get(spell(errand.goal.want[0])) if errand else None
    return any(reading.parts[0] == awaited for reading in part.of_kind("cue"))


def cue(_part: Part, talk: Conversation) -> Script[None]:
    talk.now.meaning = "cue"
    yield Cued()


def _as_goal(said: Expr) -> Expr | None:
    """A goal with the same things in it, by which they can be found."""
    [things] = [it[1:] for it in said[1:] if it[0] == "things"]
    if said[-1][0] != "place":
        return conjoin(("one-by-one", thing) for thing in things)
    relation, *marks = tuple(said[-1][1:])
    relation = "beside" if relation in ("to", "toward") else relation
    if relation not in RELATIONS or not RELATIONS[spell(relation)].slack:
        return None
    return conjoin((relation, thing, *marks) for thing in things)


def _stage(operator: Expr, facts: tuple[Expr, ...], talk: Conversation) -> Stage:
    def run(stage: Stage) -> Script[bool]:
        if facts and operator[0] == "push" and talk.world.satisfies(facts[0]):
            return (yield from pursue(facts, stage, talk))
        if done := (yield from pursue([operator], stage, talk)):
            talk.speak_of(it for it in operator[1:2] if it in talk.world)
        return done

    return Stage(run, Reply("goal", want=operator), facts=facts)


def _new_name(world: World) -> Expr:
    """It is also the thing's id, so that later clauses of the line can speak of it already."""
    taken = {*map(spell, world.names), *world.ids(world.names)}
    names: Iterator[Expr] = ((*["other"] * number, "new", "thing") for number in count())
    return next(name for name in names if spell(name) not in taken)
