"""The things that can fill each role of an act, or the reason that none can."""

from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, english, matches
from sal_ros.language.attachment import SOMEWHERE, WHERE, Act
from sal_ros.language.reference import head_of, how_many, landmarks_of
from sal_ros.language.scene import Things
from sal_ros.messages.perception import Thing


def seen(description: Expr, scene: Scene) -> Things:
    """The things that fit. Raises LanguageError, naming the part that fits nothing."""
    if found := matches(description, scene):
        return found
    head = head_of(description)
    if head in ("it", "them", "there", "here"):
        raise LanguageError(f'I do not know what you mean by "{head}".')
    if head in ("you", "me"):
        raise LanguageError("I can only use things that I see, and I see no people.")
    if not matches(head, scene):
        raise LanguageError(f"I do not see {english.any_such(head)}.")
    for landmark in landmarks_of(description):
        seen(landmark, scene)
    raise LanguageError(f"I do not see {english.any_such(description)}.")


def cast(act: Act, scene: Scene) -> tuple[Things, Things]:
    """What may be moved, and where to if the act says. Raises LanguageError."""
    things = _held(act.theme, scene) if SOMEWHERE in act.places else _themes(act, scene)
    count = how_many(act.theme, scene)
    if not act.places or act.places[0] in (SOMEWHERE, WHERE):
        return chosen(things, count, scene), ()
    place = act.places[0]
    # In "put the red block on the other one", it is other than the red block.
    contrasted = len(things) == 1 and "other" in spell(head_of(place)).split()
    places = _targets(place, act.relation, scene.about(things) if contrasted else scene)
    if len(places) > 1 and (len(things) == 1 or count == "all"):
        places = tuple(other for other in places if other not in things)
    places = chosen(places, how_many(place, scene), scene)
    if len(places) == 1:
        things = tuple(thing for thing in things if thing not in places)
    if not things or not places:
        raise LanguageError("I cannot put a thing on, in or beside itself.")
    return chosen(things, count, scene, places), places


def _themes(act: Act, scene: Scene) -> Things:
    found = seen(act.theme, scene)
    if not (movable := tuple(thing for thing in found if not thing.fixed)):
        if act.theme == "it" and scene.held:
            return scene.held
        raise LanguageError(f"I cannot move {english.noun(found[0].name)}: it is fixed.")
    held = tuple(thing for thing in movable if thing in scene.held)
    single = how_many(act.theme, scene) in ("one", "any")
    return held if act.places and held and single else movable


def _held(theme: Expr, scene: Scene) -> Things:
    if held := matches(theme, scene, scene.held) or scene.held * (theme in ("it", "them")):
        return held
    if not scene.held:
        raise LanguageError("I am not holding anything.")
    raise LanguageError(f"I am not holding {english.names(seen(theme, scene), 'or')}.")


def _targets(place: Expr, relation: str, scene: Scene) -> Things:
    # After "put the jug on the stool", "on it" may be either of them.
    spoken_of = scene.with_ids(dict.fromkeys([*scene.focus, scene.last_place]))
    found = spoken_of if place == "it" and spoken_of else seen(place, scene)
    if relation == "in":
        return tuple(thing for thing in found if thing.container) or found
    if relation not in ("on", "to", "at"):
        return tuple(thing for thing in found if not thing.fixed) or found
    return found


def chosen(things: Things, count: str | int, scene: Scene, places: Things = ()) -> Things:
    """Where any will do, those that are not there yet and have the least on top of them."""
    if count in ("one", "all") or not things:
        return things
    wanted = count if isinstance(count, int) else {"any": 1, "both": 2}[count]
    if len(things) < wanted:
        raise LanguageError(f"I see only {english.names(things)}.")
    if count == "both" and len(things) > wanted:
        raise LanguageError(f"I see more than two: {english.names(things)}.")

    def effort(thing: Thing) -> tuple[bool, int]:
        there = any(place in scene.below(thing) for place in places)
        return there, len(scene.above(thing))

    return tuple(sorted(things, key=effort)[:wanted])
