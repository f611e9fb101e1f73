"""Standing orders: "whenever a cup is on the bench, put it in the bin"."""

from contextlib import suppress

from sal_ros.dialogue.conditions import Cases, Evaluator, place_for
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.execution import Ids
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.planning import Plan
from sal_ros.dialogue.referents import index_of
from sal_ros.dialogue.script import Script, confirmed
from sal_ros.innerese.spelling import singulars
from sal_ros.language.intents import Intent, Part
from sal_ros.language.procedures import body_in, resolved, tagged
from sal_ros.language.words import words_of
from sal_ros.messages import new_id
from sal_ros.messages.memory import ORDER_KEY, Taught, Untaught
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.procedures import StandingOrder

MAX_ORDERS = 20
MAX_FIRINGS = 100
"""Since anyone last spoke."""


def give(part: Part, talk: Conversation) -> Script[None]:
    parts = part.of_kind("standing-order")[0].parts
    talk.check_arms()
    talk.check_learning()
    condition = resolved(tagged(parts)["test"], parts, talk.lexicon)
    order = StandingOrder(condition=condition, steps=body_in(parts, talk.lexicon)[0])
    if order.condition[0] in ("it", "they", "that", "this"):
        raise RefusedError("unknown-pronoun", word=order.condition[0])
    _cases(order, talk)
    orders, talk.now.meaning = talk.knowledge.orders, "standing-order"
    key = next((key for key, it in orders.items() if it == order), ORDER_KEY + new_id())
    if len({key, *orders}) > MAX_ORDERS:
        raise RefusedError("too-many-lessons", most=MAX_ORDERS, what="standing orders")
    if (yield from confirmed(Reply("keep-order", order=order.text))):
        yield from talk.keep([Taught(key=key, text=order.text, body=order.model_dump_json())])
        talk.agenda.watch.wake([key])
        yield Reply("order-kept")


def list_orders(_part: Part, talk: Conversation) -> Script[None]:
    talk.now.meaning = "lessons"
    yield _listed(list(talk.knowledge.orders), talk)


def wake(part: Part, talk: Conversation) -> Script[None]:
    """They may move things at once, so it takes a yes."""
    talk.now.meaning, watch = "wake", talk.agenda.watch
    keys = _meant(part.of_kind("wake")[0], talk)
    if not (asleep := [key for key in keys if key not in watch.awake]):
        yield _listed(keys, talk)
        return
    question = Reply("wake-orders", orders=_listed(asleep, talk), count=len(asleep))
    if (yield from confirmed(question)):
        watch.wake(asleep)
        yield Reply("all-right")


def sleep(part: Part, talk: Conversation) -> Script[None]:
    talk.now.meaning, keys = "sleep", _meant(part.of_kind("sleep")[0], talk)
    for key in keys:
        talk.agenda.watch.awake.pop(key, None)
    yield _listed(keys, talk)


def forget(part: Part, talk: Conversation) -> Script[None]:
    talk.check_learning()
    talk.now.meaning, keys = "forget", _meant(part.of_kind("forget-orders")[0], talk)
    if keys[1:] and not (yield from confirmed(Reply("forget-orders", orders=_listed(keys, talk)))):
        return
    texts = [talk.knowledge.orders[key].text for key in keys]
    yield from talk.keep([Untaught(key=key) for key in keys])
    yield Reply("forgotten", lessons=texts)


def due(talk: Conversation) -> Script[None] | None:
    """For a robot with nothing else to do: what an order that is awake now calls for.

    An order is carried out once each time that its condition comes to hold of a thing.
    """
    watch, orders, world = talk.agenda.watch, talk.knowledge.orders, talk.world
    fresh: list[tuple[str, Ids]] = []
    for key, served in watch.awake.items():
        with suppress(RefusedError):  # What it speaks of may be out of sight.
            cases = list(map(world.ids, _cases(orders[key], talk))) if key in orders else []
            served.intersection_update(cases)
            fresh += ((key, ids) for ids in cases if ids not in served)
    for key, ids in fresh[:1]:
        watch.awake[key].add(ids)
        return _carry_out(key, ids, talk)
    return None


def _carry_out(key: str, ids: Ids, talk: Conversation) -> Script[None]:
    """What only the robot's own doings have brought about again would never end."""
    watch, order = talk.agenda.watch, talk.knowledge.orders[key]
    if (key, ids) in watch.fired or watch.firings >= MAX_FIRINGS:
        del watch.awake[key]
        yield Reply("order-loops" if (key, ids) in watch.fired else "order-tired", order=order.text)
        return
    watch.fired.add((key, ids))
    watch.firings += 1
    yield Reply("order-due", order=order.text)
    things = talk.world.with_ids(ids)
    talk.speak_of(things, place_for(things[0], talk.world) if things else None)
    plan = Plan(talk)
    plan.follow(order.steps, {(talk.world[it].kind,): ids for it in things if not things[1:]})
    assert plan.stages[0].execution
    plan.stages[0].execution.speaker = talk.knowledge.standing.lessons[key].teacher
    yield from carry_out(plan.stages, talk)


def _cases(order: StandingOrder, talk: Conversation) -> Cases:
    evaluator = Evaluator(talk.scope, talk.rulebook)
    return evaluator.cases(order.condition, talk.lexicon)


def _meant(reading: Intent, talk: Conversation) -> list[str]:
    """By its number, or by a word in it; else all. Raises RefusedError."""
    orders, keys = talk.knowledge.orders, list(talk.knowledge.orders)
    if reading.parts and reading.parts[0][0] == "noun":
        nouns = _forms(reading.parts[0][-1])
        said = {key: words_of(orders[key].text) for key in keys}
        keys = [key for key in keys if any(nouns & _forms(word) for word in said[key])]
    elif reading.parts:
        at = index_of(reading.parts[0], len(keys))
        keys = [] if at is None else keys[at : at + 1]
    if not keys:
        raise RefusedError("no-such-order" if orders else "no-orders")
    return keys


def _forms(word: str) -> set[str]:
    return {word, *singulars(word)}


def _listed(keys: list[str], talk: Conversation) -> Reply:
    told = [
        Reply(
            "order-awake" if key in talk.agenda.watch.awake else "order-asleep",
            number=number,
            order=order.text,
        )
        for number, (key, order) in enumerate(talk.knowledge.orders.items(), 1)
        if key in keys
    ]
    return Reply("sentences", replies=told) if told else Reply("no-orders")
