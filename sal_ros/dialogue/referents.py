"""The things that can fill a role in a command, or the reason that none can."""

from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, english, matches
from sal_ros.language.reference import Things, head_of, how_many

_PRONOUNS = ("it", "them", "there", "here")


def seen(description: Expr, scene: Scene) -> Things:
    """The things that fit. Raises LanguageError, naming the part that fits nothing."""
    if found := matches(description, scene):
        return found
    head = head_of(description)
    if head in _PRONOUNS:
        raise LanguageError(f'I do not know what you mean by "{head}".')
    if head in ("you", "me"):
        raise LanguageError("I can only use things that I see, and I see no people.")
    if head != description and matches(head, scene):
        for _, *landmarks in (
            note for note in description[2:] if note[0] not in ("at", "is", "part")
        ):
            for landmark in landmarks:
                if not spell(landmark).endswith(("gripper", "hand", "you")):
                    seen(landmark, scene)
        head = description
    raise LanguageError(f"I do not see {english.any_such(head)}.")


def themes(description: Expr, scene: Scene, *, placing: bool) -> Things:
    """What may be moved. Raises LanguageError."""
    found = seen(description, scene)
    if not (movable := tuple(thing for thing in found if not thing.fixed)):
        if description == "it" and scene.held:
            return scene.held
        raise LanguageError(f"I cannot move {english.noun(found[0].name)}: it is fixed.")
    held = tuple(thing for thing in movable if thing in scene.held)
    return held if placing and held and how_many(description, scene) in ("one", "any") else movable


def targets(description: Expr, relation: str, scene: Scene) -> Things:
    """Where it may go. Raises LanguageError."""
    if description == "it":
        # After "put the jug on the stool", "on it" may be either of them.
        found = scene.with_ids(dict.fromkeys([*scene.focus, scene.last_place]))
    else:
        found = ()
    found = found or seen(description, scene)
    if relation == "in":
        return tuple(thing for thing in found if thing.container) or found
    if relation not in ("on", "to", "at"):
        return tuple(thing for thing in found if not thing.fixed) or found
    return found
