"""Answer questions about the present scene, and learn what its things are called."""

from collections.abc import Iterable
from functools import partial

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.pending import Confirm, WhichThing
from sal_ros.dialogue.recalling import consult
from sal_ros.dialogue.referents import seen
from sal_ros.dialogue.twins import identify
from sal_ros.innerese import Expr, spell
from sal_ros.language import Scene, english, matches, questions
from sal_ros.language.queries import query_readings
from sal_ros.language.reference import how_many, landmarks_of
from sal_ros.language.scene import Things
from sal_ros.language.trips import in_sight
from sal_ros.messages.dialogue import Naming
from sal_ros.messages.perception import Named, Thing


def look(line: Line, talk: Conversation) -> bool:
    scene = talk.scene
    if not (readings := query_readings(line.words, scene.names)):
        return False
    if questions.is_question(line.text, scene.names):
        return False  # "Is the tire within reach?" is memory's.
    talk.last_moves = ()
    fitting = (query for query in readings if query == "see" or matches(query[1], scene))
    line.meaning = query = next(fitting, readings[0])
    if query[0] in ("where", "colour", "whether") and identify(
        query[1:2], talk, partial(look, line, talk)
    ):
        return True
    match query:
        case "see":
            company = in_sight(talk.trips.company, talk.speaker)
            if talk.bodies.arms:
                talk.say(_describe(scene) + f" I also see {company}" * bool(company))
            else:
                talk.say(f"I see {company or 'nobody'}, and people are all that I can make out")
        case ("call", description, name):
            _name(description, name, talk)
        case ("where", description) if not matches(description, scene) and description[0] != "that":
            consult(("where", ("thing", tuple(spell(description).split()))), talk)
        case ("which" | "count" | "exists" as kind, description):
            _tell_of(kind, description, talk)
        case (kind, description, *place):
            things = seen(description, scene)
            talk.scene = scene.about(things)
            talk.gesture("point" if kind == "where" else "look", things[0])
            if kind == "colour":
                talk.say(english.listing(map(_colour, things)))
            elif kind == "whether":
                enough = any if how_many(description, scene) == "any" else all
                there = matches(place[0], scene)
                verdict = "Yes" if enough(thing in there for thing in things) else "No"
                talk.say(f"{verdict}, {_whereabouts(things, scene)}")
            else:
                talk.say(_whereabouts(things, scene))
    return True


def _describe(scene: Scene) -> str:
    used = {support for thing in scene.things for support in scene.below(thing)}
    empty = [thing for thing in scene.things if thing.fixed and thing not in used]
    parts = [_whereabouts(scene.movable, scene)] if scene.movable else []
    if empty:
        parts.append(f"{english.names(empty)} {'are' if empty[1:] else 'is'} empty")
    return " ".join(map(english.sentence, parts)) or "I see nothing."


def _whereabouts(things: Iterable[Thing], scene: Scene) -> str:
    placed = {thing: scene.whereabouts(thing) for thing in things}
    parts = [english.facts(filter(None, placed.values()))] if any(placed.values()) else []
    if standing := [thing for thing, fact in placed.items() if not fact]:
        parts.append(f"{english.names(standing)} {'are' if standing[1:] else 'is'} in front of me")
    if hidden := [thing for thing in placed if not thing.visible]:
        parts.append(
            f"{english.names(hidden)} {'are' if hidden[1:] else 'is'} out of sight for now"
        )
    return "; ".join(parts)


def _colour(thing: Thing) -> str:
    name = english.noun(thing.name)
    return f"{name} is {thing.colour}" if thing.colour else f"I do not know the colour of {name}"


def _tell_of(kind: str, description: Expr, talk: Conversation) -> None:
    scene = talk.scene
    things = matches(description, scene)
    places = [seen(landmark, scene)[0] for landmark in landmarks_of(description)]
    talk.scene = scene.about(things, places[0] if places else None)
    if not things:
        talk.say(f"{'No, ' * (kind == 'exists')}I do not see {english.any_such(description)}")
        return
    talk.gesture("look", things[0])
    if kind == "count":
        talk.say(f"I see {english.number(len(things))}: {english.names(things)}")
    else:
        talk.say(f"{'Yes, ' * (kind == 'exists')}{_whereabouts(things, scene)}")


def _name(description: Expr, name: Expr, talk: Conversation) -> None:
    def learn(thing: Thing) -> None:
        def learnt(named: Named) -> None:
            talk.scene = talk.scene.about([thing])
            if named.refusal:
                talk.say(f"I cannot call it that: {named.refusal}")
            else:
                talk.say(f"I will call it {english.noun(named.name)}")

        talk.request(
            Naming(thing=thing.id, name=name), Named, learnt, "I could not learn that name"
        )

    def check(chosen: Things) -> None:
        [thing] = chosen
        talk.gesture("look", thing)
        if thing.name == name:
            talk.say("Yes, that is what I call it")
        elif thing.known:
            # "The jug is a mess" has the same form, and a name is kept for good.
            question = f"Shall I call {english.noun(thing.name)} {english.noun(name)} from now on?"
            talk.ask(question, Confirm(lambda: learn(thing)))
        else:
            learn(thing)

    talk.check_learning()
    unknown = tuple(thing for thing in talk.scene.things if not thing.known)
    pointed = unknown if description == "it" and not talk.scene.focus else ()
    things = matches(description, talk.scene, unknown) or pointed or seen(description, talk.scene)
    if len(things) == 1:
        check(things)
    else:
        WhichThing(things, check).ask(talk)
