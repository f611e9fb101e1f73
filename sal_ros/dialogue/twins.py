"""A name that perception knows but cannot place, since several things look alike."""

from collections.abc import Callable, Iterable, Iterator

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.pending import Confirm, WhichThing
from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, english, matches
from sal_ros.language.reference import head_of, landmarks_of
from sal_ros.language.scene import Things
from sal_ros.messages.dialogue import Naming
from sal_ros.messages.perception import Named, Thing


def identify(descriptions: Iterable[Expr], talk: Conversation, retry: Callable[[], object]) -> bool:
    """If a description uses such a name, ask whose it is, and `retry` once that is settled.

    Says whether it has asked. Raises LanguageError if a study lets it learn no names.
    """
    scene = talk.scene
    if (name := next(_doubtful(descriptions, scene), None)) is None:
        return False

    def named(answer: Named) -> None:
        if answer.refusal:
            raise LanguageError(f"I cannot call it that: {answer.refusal}.")
        retry()

    def settle(chosen: Things) -> None:
        naming = Naming(thing=chosen[0].id, name=name)
        talk.request(naming, Named, named, "I could not learn that name")

    twins = tuple(thing for thing in scene.things if name in thing.maybe)
    doubt = f"I cannot tell which is {english.noun(name)}"
    if not talk.study.learning:
        raise LanguageError(f"{doubt}; it may be {english.names(twins, 'or')}.")
    if twins[1:]:
        WhichThing(twins, settle, opening=doubt).ask(talk)
    else:
        talk.gesture("point", twins[0])
        talk.ask(f"{doubt}. Is it {english.names(twins)}?", Confirm(lambda: settle(twins)))
    return True


def _doubtful(descriptions: Iterable[Expr], scene: Scene) -> Iterator[Expr]:
    names = dict.fromkeys(name for thing in scene.things for name in thing.maybe)
    possible = Scene(tuple(Thing(id=spell(name), name=name) for name in names))
    for description in descriptions if names else ():
        if not matches(head := head_of(description), scene):
            yield from (thing.name for thing in matches(head, possible))
        yield from _doubtful(landmarks_of(description), scene)
