"""Answer questions about the present scene, and learn what its things are called."""

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.grounding import nearly
from sal_ros.dialogue.recalling import consult
from sal_ros.dialogue.referents import check_measurable, identify, rename, seen, which
from sal_ros.dialogue.script import Script, confirmed
from sal_ros.innerese import Expr, spell
from sal_ros.language.intents import Part
from sal_ros.language.meaning import query_of
from sal_ros.messages.memory import Renaming
from sal_ros.reply import Reply
from sal_ros.world.comparisons import nearest
from sal_ros.world.relations import DIRECTIONS, is_lateral
from sal_ros.world.selectors import Scope, Selector, head_of, landmarks_of, notes_of
from sal_ros.world.state import World
from sal_ros.world.things import Names


def see(_part: Part, talk: Conversation) -> Script[None]:
    world, company = talk.world, talk.room.company
    talk.now.meaning = "see"
    if not talk.bodies.arms:
        yield Reply("see-people-only", company=company, listener=talk.speaker)
        return
    empty = [place for place in world.fixed if place not in world.loads]
    told = [
        *([_whereabouts(world.movable, world)] if world.movable else []),
        *([Reply("empty-places", things=empty)] if empty else []),
    ]
    if states := world.skillset.changing(world):
        told.append(Reply("achieved", facts=states))
    if company.people or company.strangers:
        told.append(Reply("also-see", company=company, listener=talk.speaker))
    yield Reply("sentences", replies=told) if told else Reply("see-nothing")


def look_for(part: Part, talk: Conversation) -> Script[None]:
    asked = [reading.parts[0] for reading in part.of_kind("look-for")]
    # "What is left of the cup?" may well have nothing for its answer.
    queries = [query_of(it) for it in asked if asked[0][0] != "what-is-at" or it[0] != "which"]
    if queries[0][0] in ("where", "colour", "whether"):
        yield from identify([queries[0][1]], talk)
    scope = talk.scope
    talk.now.meaning = query = next((it for it in queries if scope.select(it[1])), queries[0])
    kind, selector = query[0], query[1]
    check_measurable(selector, scope.world)
    if kind == "where" and not scope.select(selector) and not notes_of(selector):
        yield from consult(("where", ("thing", selector)), talk)
        if near := nearly(("holding", selector), scope):
            yield _whereabouts(scope.select(near[1]), scope.world)
    elif kind == "empty":
        yield _emptiness(seen(selector, scope), scope.world)
    elif kind in ("lying", "standing", "fallen"):
        yield _posture(kind, selector, talk)
    elif kind == "nearest":
        talk.speak_of(things := seen(selector, scope))
        yield Reply("nearest", things=things)
    elif kind == "relative":
        [thing] = yield from which(seen(selector, scope), talk)
        [mark] = yield from which(seen(query[2], scope), talk)
        facts = [fact for name in DIRECTIONS if scope.world.suggests(fact := (name, thing, mark))]
        yield Reply("achieved", facts=facts) if facts else _whereabouts((thing, mark), scope.world)
    elif kind == "more":
        yield _comparison(selector, talk)
    elif kind in ("which", "count", "exists"):
        yield from _tell_of(kind, selector, talk)
    else:
        things, world = seen(selector, scope), scope.world
        talk.speak_of(things)
        yield from talk.gesture("point" if kind == "where" else "look", things[0])
        if kind == "colour":
            told = Reply("listed", replies=[_colour(thing, world) for thing in things])
            so = all(world[thing].hue in query[2:] for thing in things)
            yield Reply("yes-and" if so else "no-but", reply=told) if query[2:] else told
        elif kind == "whether":
            yield _whether(selector, query[2], talk)
        else:
            yield _whereabouts(things, world)


def name(part: Part, talk: Conversation) -> Script[None]:
    talk.check_learning()
    (_, selector), new = part.of_kind("naming")[0].parts
    scope, world = talk.scope, talk.world
    unknown = tuple(thing for thing in world.names if not world[thing].known)
    pointed = unknown if selector == "it" and not scope.focus else ()
    fitting = scope.select(selector, among=unknown) or pointed or seen(selector, scope)
    talk.now.meaning = ("call", selector, new)
    [old] = yield from which(fitting, talk)
    thing = world[old]
    yield from talk.gesture("look", old)
    if old == new:
        yield Reply("so-called")
    # "The jug is a mess" has the same form, and a name is kept for good.
    elif not (thing.known or (set(scope.select(new)) - {old} and new not in world)) or (
        yield from confirmed(Reply("rename", old=old, new=new))
    ):
        yield from rename(thing.id, new)
        yield from talk.keep([Renaming(name=new, former=(*thing.aliases, old)).taught])
        talk.speak_of(talk.world.with_ids([thing.id]))
        yield Reply("named", name=new)


def _tell_of(kind: Expr, selector: Selector, talk: Conversation) -> Script[None]:
    scope, world = talk.scope, talk.world
    things = scope.select(selector)
    marks = [seen(landmark, scope) for landmark in landmarks_of(selector)]
    talk.speak_of(things, marks[0][0] if marks else None)
    if not things:
        told = Reply("unseen", what=selector)
        beside = notes_of(selector)[-1:] and notes_of(selector)[-1][0] == "beside"
        if beside and kind == "which" and (closest := nearest(world.movable, marks[-1], world)):
            told = Reply("sentences", replies=[told, Reply("nearest", things=closest)])
        yield Reply("no-but", reply=told) if kind == "exists" else told
        return
    yield from talk.gesture("look", things[0])
    told = _standing(things, selector, talk) or _whereabouts(things, world)
    if kind == "count":
        yield Reply("count", count=len(things), things=things)
    else:
        yield Reply("yes-and", reply=told) if kind == "exists" else told


def _emptiness(places: Names, world: World) -> Reply:
    if loads := world.upon(places):
        return Reply("no-but", reply=_whereabouts(loads, world))
    return Reply(
        "yes-and", reply=Reply("achieved", facts=[world.resting("nothing", it) for it in places])
    )


def _posture(kind: Expr, selector: Selector, talk: Conversation) -> Reply:
    things = seen(selector, talk.scope)
    lying = tuple(it for it in things if talk.world[it].is_lying)
    talk.speak_of(lying or things)
    if kind == "fallen":
        return Reply("lying", things=lying) if lying else Reply("none-fallen")
    told = Reply("lying", things=lying) if lying else Reply("standing", things=things)
    return Reply("yes-and" if bool(lying) == (kind == "lying") else "no-but", reply=told)


def _comparison(selector: Selector, talk: Conversation) -> Reply:
    rivals = [thing for each in landmarks_of(selector) for thing in seen(each, talk.scope)]
    best, word = seen(selector, talk.scope), head_of(selector)[0]
    talk.speak_of(best)
    return (
        Reply("alike", things=rivals, word=word)
        if best[1:]
        else Reply("more", things=best, word=word)
    )


def _whether(selector: Selector, place: Selector, talk: Conversation) -> Reply:
    scope = talk.scope
    things = scope.select(selector)
    for landmark in landmarks_of(place):
        seen(landmark, scope)
    there = tuple(
        it for it in things if scope.select(place, among=(it,)) or _stands(it, place, scope)
    )
    if there if scope.how_many(selector) == "any" else there == things:
        return Reply(
            "yes-and", reply=_standing(there, place, talk) or _whereabouts(there, scope.world)
        )
    return Reply(
        "no-but", reply=_standing(things, place, talk, False) or _whereabouts(things, scope.world)
    )


def _stands(thing: Expr, place: Selector, scope: Scope) -> bool:
    """Whether it is a fixture, such as a bin, on the furniture that is asked about."""
    below = (scope.select(note[1]) for note in notes_of(place) if note[0] == "on")
    return thing in scope.world.fixed and any(scope.world.footing(thing) in it for it in below)


def _standing(
    things: Names, selector: Selector, talk: Conversation, so: bool = True
) -> Reply | None:
    """That the things are, or are not, left of another and so on, if that was the question."""
    for relation, *landmarks in map(tuple, notes_of(selector)[-1:]):
        found = [talk.scope.select(landmark) for landmark in landmarks]
        marks = [mark for each in found for mark in each]
        facts = [(relation, thing, *marks) for thing in things]
        if is_lateral(facts[0]) or spell(relation).startswith("than-"):
            untrue = [it for it in facts if not talk.scope.select(selector, among=(it[1],))]
            return (
                Reply("achieved", facts=facts) if so else Reply("untrue", fact=(untrue or facts)[0])
            )
    return None


def _whereabouts(things: Names, world: World) -> Reply:
    placed = list(filter(None, map(world.whereabouts, things)))
    placed += (
        ("on", it, world.footing(it)) for it in things if it in world.fixed and world.footing(it)
    )
    told = [Reply("achieved", facts=placed)] if placed else []
    if standing := [thing for thing in things if thing not in (fact[1] for fact in placed)]:
        told.append(Reply("in-front", things=standing))
    if hidden := [thing for thing in things if not world[thing].visible]:
        told.append(Reply("hidden", things=hidden))
    return Reply("joined", replies=told)


def _colour(thing: Expr, world: World) -> Reply:
    colour = world[thing].colour
    return (
        Reply("colour", thing=thing, colour=colour) if colour else Reply("no-colour", thing=thing)
    )
