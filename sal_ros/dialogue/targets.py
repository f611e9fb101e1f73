"""What a bid is aimed at: a person, a thing in the scene, or a place in the room."""

from collections.abc import Callable
from dataclasses import replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.pending import WhichThing
from sal_ros.dialogue.referents import seen
from sal_ros.innerese import Expr, name_of, spell
from sal_ros.language import LanguageError, descriptions, english
from sal_ros.language.lexicon import DETERMINERS, longest
from sal_ros.language.reference import fitting, how_many
from sal_ros.language.scene import Things
from sal_ros.language.trips import START, place_name
from sal_ros.messages.dialogue import Command
from sal_ros.messages.perception import Thing


def aim(bid: Command, target: Expr, talk: Conversation, then: Callable[[Command], None]) -> None:
    """Pass on the bid with its target, asking which if need be. Raises LanguageError."""

    def aim_at(things: Things) -> None:
        [thing] = things
        if thing in talk.scene.things:
            place = thing if thing.fixed else None
            talk.scene = talk.scene.about(things, place)
        if thing.name in talk.trips.places:
            then(bid.model_copy(update={"place": thing.name}))
        else:
            then(bid.model_copy(update={"thing": thing.id}))

    if target == START:
        then(bid.model_copy(update={"place": START}))
    elif (person := _person(target, talk)) is not None:
        then(bid.model_copy(update={"person": person}))
    elif len(things := _things(tuple(spell(target[1]).split()), talk)) == 1:
        aim_at(things)
    else:
        WhichThing(things, aim_at).ask(talk)


def _person(target: Expr, talk: Conversation) -> str | None:
    """Empty for whoever speaks, and None if the target is no person."""
    if target == "me":
        return ""
    if target == "him":
        others = [person for person in talk.trips.company.people if person != talk.speaker]
        if len(others) != 1:
            raise LanguageError("I do not know whom you mean; tell me their name.")
        return others[0]
    words = spell(target[1]).split()
    known = talk.trips.known_people(talk.speaker)
    names = {person: spell(name_of(person)).split() for person in known}
    meant = [person for person, name in names.items() if name == words]
    meant = meant or [person for person, name in names.items() if name[:1] == words]
    if meant[1:]:
        raise LanguageError(f"That could be {english.listing(meant, 'or')}; say which.")
    return meant[0] if meant else None


def _things(words: tuple[str, ...], talk: Conversation) -> Things:
    scene = talk.scene
    places = [place for place in talk.trips.places if place != START]
    others = (Thing(id=spell(p), name=p, fixed=True) for p in places if not scene.named(p))
    room = replace(scene, things=(*scene.things, *others))
    if found := fitting(words, room):
        return found[:1] if how_many(descriptions(words, room.names)[0], room) == "any" else found
    if words[-1] in ("it", "them", "there", "one"):
        return seen(descriptions(words, room.names)[0], room)
    known = f"; the places that I know are {english.listing(map(place_name, places))}"
    said = " ".join(words)[:60]
    unknown = (
        f"where {said} is" if longest(DETERMINERS, words) else f'any place or face as "{said}"'
    )
    raise LanguageError(f"I do not know {unknown}{known * bool(places)}.")
