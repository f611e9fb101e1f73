"""Orders for the humanoid: find what each is about, send it as a Command, and say how it went."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.referents import seen, which
from sal_ros.dialogue.script import Ends, Request, Script, Stage
from sal_ros.innerese import Expr, name_of, spell
from sal_ros.language.trips import START
from sal_ros.messages import new_id
from sal_ros.messages.dialogue import Command
from sal_ros.messages.humanoid import Finished
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.naming import words_in
from sal_ros.world.selectors import PRONOUNS, Selector, head_of

_UNITS = {"metre": 1.0, "centimetre": 0.01, "foot": 0.3048, "pace": 0.2}
_UNITS |= {"degree": math.pi / 180, "second": 1.0, "minute": 60.0}
_SIZES = {
    "turn": (math.pi / 2, math.pi / 9, 2 * math.pi),
    "step": (0.3, 0.1, 5.0),
    "explore": (0.0, 0.0, 1800.0),
}
"""For each verb: how much is meant where it is not said, how much "a bit" is, and the most."""
AIMED = ("go", "look", "point")


def plan(readings: Sequence[Expr], talk: Conversation) -> Script[Stage]:
    """From the readings of one order, such as `(turn 45 degree left)`. Raises RefusedError."""
    if not talk.bodies.humanoid:
        raise RefusedError("no-humanoid")
    listed = [(it,) if isinstance(it, str) else it for it in readings]
    verb, *parts = listed[0]
    if verb == "unable":
        raise RefusedError("unable")
    fields = {"verb": verb, "amount": _amount(spell(verb), parts)}
    if verb in AIMED:
        fields |= yield from _target([it[1] for it in listed if it[0] == verb], talk)
    return stage_for(Command.model_validate(fields), talk)


def stage_for(command: Command, talk: Conversation) -> Stage:
    def title(kind: str, **more: object) -> Reply:
        return Reply(kind, command=command, listener=talk.speaker, **more)

    def run(stage: Stage) -> Script[bool]:
        if sum(bool(job.stages and job.stages[0].command) for job in talk.agenda.jobs) > 1:
            yield Reply("instead", tasks=[stage.title])
        elif command.verb == "explore":
            yield Reply("exploring")
        fresh = {"id": new_id(), "goal": new_id(), "speaker": stage.speaker}
        finished = yield Request(command.model_copy(update=fresh), Finished, None)
        yield Ends("stopped" if finished.status == "replaced" else finished.status)
        if finished.status == "done":
            yield title("obeyed", distance=finished.distance, goal=finished.goal)
        elif finished.status == "failed":
            yield Reply("cannot", task=stage.title, reason=finished.reason, goal=finished.goal)
        return bool(finished.status == "done")

    return Stage(run, title("command"), command=command)


def _amount(verb: str, parts: Sequence[Expr]) -> float:
    """In radians, metres or seconds."""
    if verb not in _SIZES:
        return 0.0
    amount, little, most = _SIZES[verb]
    if unit := next((unit for unit in _UNITS if unit in parts), None):
        amount = float(spell(parts[parts.index(unit) - 1])) * _UNITS[unit]
        if not 0 < amount <= most:
            raise RefusedError(f"too-far-to-{verb}")
    elif "slightly" in parts:
        amount = little
    elif "about" in parts:
        amount = math.pi
    return -amount if {"right", "backward"}.intersection(parts) else amount


def _target(targets: Sequence[Expr], talk: Conversation) -> Script[dict[str, object]]:
    """A person, a thing in the world, or a place in the room."""
    if targets[0] == START:
        return {"place": START}
    if (person := _person(targets[0], talk)) is not None:
        return {"person": person}
    places = tuple(place for place in talk.room.places if place != START)
    world = replace(talk.world, fixed=tuple(dict.fromkeys((*talk.world.fixed, *places))))
    scope = replace(talk.scope, world=world)
    selectors: list[Selector] = [target[1] for target in targets if target[0] == "spot"]
    selector = next(filter(scope.select, selectors), selectors[0])
    if not scope.select(selector) and words_in(head_of(selector))[-1] not in (*PRONOUNS, "one"):
        raise RefusedError("unknown-place", what=selector, places=places)
    things = seen(selector, scope)
    [thing] = yield from which(things[:1] if scope.how_many(selector) == "any" else things, talk)
    if thing in talk.world:
        talk.speak_of([thing], thing if thing in world.fixed else None)
    return {"place": thing} if thing in places else {"thing": world[thing].id}


def _person(target: Expr, talk: Conversation) -> str | None:
    """Empty for whoever speaks, and None if the target is no person."""
    if target == "me":
        return ""
    if target == "him":
        others = [person for person in talk.room.company.people if person != talk.speaker]
        if len(others) != 1:
            raise RefusedError("whom")
        return others[0]
    words = words_in(target[1])
    names = {person: words_in(name_of(person)) for person in talk.people}
    meant = [person for person, name in names.items() if name == words]
    meant = meant or [person for person, name in names.items() if name[:1] == words]
    if meant[1:]:
        raise RefusedError("which-person", people=meant)
    return meant[0] if meant else None
