"""Let the scene choose among a clause's readings, and among the things that fit each.

The result is the clause's moves, or a doubt that the person must settle first.
"""

from dataclasses import dataclass

from sal_ros.dialogue.moves import Move, Moves
from sal_ros.dialogue.referents import cast, seen
from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, english, matches
from sal_ros.language.attachment import SOMEWHERE, WHERE, Act, Reading
from sal_ros.language.commands import Clause
from sal_ros.language.reference import head_of, how_many, notes_of
from sal_ros.language.scene import Things
from sal_ros.messages.perception import Thing

GRIPPERS = 2
_SIDES = ("left-of", "right-of", "front-of", "behind")


@dataclass(frozen=True)
class SeveralThings:
    reading: Reading
    description: Expr
    is_target: bool
    candidates: Things


@dataclass(frozen=True)
class SeveralReadings:
    choices: tuple[Moves, ...]


@dataclass(frozen=True)
class NoDestination:
    reading: Reading
    things: Things


@dataclass(frozen=True)
class NearMiss:
    """The robot cannot do just what was said, but can do something close to it."""

    reason: str
    moves: Moves


Doubt = SeveralThings | SeveralReadings | NoDestination | NearMiss


def ground(clause: Clause, scene: Scene) -> Moves | Doubt:
    """Raises the likeliest reading's LanguageError if the scene allows none."""
    narrowed = (tuple(_narrowed(act, scene) for act in reading) for reading in clause)
    viable: list[Moves | Doubt] = []
    refusals = []
    for reading in dict.fromkeys([*clause, *narrowed]):
        try:
            viable.append(_ground_reading(reading, scene))
        except LanguageError as refusal:
            refusals.append(refusal)
    if not viable:
        _check_names(clause[0], scene)
        raise refusals[0]
    # "The blocks in the bin and the cup on the stool", once so, must not move the blocks on.
    if len({act.places for act in clause[0]}) > 1 and _is_done(viable[0], scene):
        return viable[0]
    # Nobody asks for what is so already, if their words can mean anything else.
    viable = [outcome for outcome in viable if not _is_done(outcome, scene)] or viable[:1]
    if doubts := [outcome for outcome in viable if isinstance(outcome, SeveralThings)]:
        return doubts[0]
    choices = tuple(dict.fromkeys(outcome for outcome in viable if isinstance(outcome, tuple)))
    if len(choices) > 1:
        return SeveralReadings(choices)
    if choices and choices[0][0].target and not clause[0][0].places:
        # "Take the jug on the stool", of a jug that is elsewhere, may be a mere mistake.
        return NearMiss(str(refusals[0]) if refusals else "", choices[0])
    return choices[0] if choices else viable[0]


def _is_done(outcome: Moves | Doubt, scene: Scene) -> bool:
    return isinstance(outcome, tuple) and all(move.is_done(scene) for move in outcome)


def _check_names(reading: Reading, scene: Scene) -> None:
    """A name that fits nothing explains a refusal better than a place that does not fit."""
    for role in (role for act in reading for role in (act.theme, *act.places)):
        if role not in (SOMEWHERE, WHERE, "it", "them"):
            seen(head_of(role), scene)


def _narrowed(act: Act, scene: Scene) -> Act:
    """Take "on the stool next to the tire" as "next to the tire", if that is on the stool."""
    match act.places:
        case [("that", place, (str(side), landmark))] if side in ("beside", *_SIDES):
            there = ("that", landmark, ("on", place))
            if act.relation in ("on", "in", "to") and matches(there, scene):
                return Act(act.theme, side, (there,))
    return act


def _ground_reading(reading: Reading, scene: Scene) -> Moves | Doubt:
    outcomes: list[Moves | Doubt] = []
    for at, act in enumerate(reading):
        # In "the jug on the stool and the tire on it", "it" looks back to the first half.
        if at and act.places != reading[at - 1].places and isinstance(last := outcomes[-1], tuple):
            scene = scene.about((move.thing for move in last), last[-1].target)
        outcomes.append(_ground_act(act, reading, scene))
    moves: dict[Move, None] = {}
    for outcome in outcomes:
        if not isinstance(outcome, tuple | NearMiss):
            return outcome
        moves |= dict.fromkeys(outcome.moves if isinstance(outcome, NearMiss) else outcome)
    _check(tuple(moves))
    reasons = [outcome.reason for outcome in outcomes if isinstance(outcome, NearMiss)]
    return NearMiss(reasons[0], tuple(moves)) if reasons else tuple(moves)


def _ground_act(act: Act, reading: Reading, scene: Scene) -> Moves | Doubt:
    if act.relation in ("under", "between"):
        raise LanguageError(
            f"I can put things on, in or beside others, but not {act.relation} them."
        )
    things, places = cast(act, scene)
    if len(things) > 1 and how_many(act.theme, scene) == "one":
        return SeveralThings(reading, act.theme, False, things)
    if len(places) > 1:
        return SeveralThings(reading, act.places[0], True, places)
    if WHERE in act.places:
        return NoDestination(reading, things)
    if SOMEWHERE in act.places:
        return tuple(put_down(thing, scene) for thing in things)
    if not places:
        return tuple(map(Move, things))
    relation, reason = _possible(act, places[0])
    moves = tuple(Move(thing, relation, places[0]) for thing in things)
    return NearMiss(reason, moves) if reason else moves


def put_down(thing: Thing, scene: Scene) -> Move:
    """Back on the furniture that it came from, or else on any. Raises LanguageError."""
    surfaces = [place for place in scene.things if place.fixed and not place.container]
    if not (places := scene.with_ids([scene.origins.get(thing.id, "")]) or surfaces):
        raise LanguageError("I see nowhere to put it down.")
    return Move(thing, "in" if places[0].container else "on", places[0])


def _possible(act: Act, target: Thing) -> tuple[str, str]:
    """The relation that the robot can bring about, and why it is not the one said, if it is not."""
    name = english.noun(target.name)
    onto = "in" if target.container else "on"
    parts = (spell(note[1]).split() for note in notes_of(act.places[0]) if note[0] == "part")
    part = {word for words in parts for word in words} - {"top", "inside", "surface"}
    if act.relation in ("beside", *_SIDES):
        if target.fixed:
            raise LanguageError(f"I can put things {onto} {name}, but not beside it.")
        return "beside", "" if act.relation == "beside" else "I cannot choose the side."
    if not target.fixed and (act.relation in ("to", "at") or part & {"left", "right", "side"}):
        return "beside", "I can put it on or beside another thing."
    if part:
        return onto, f"I cannot choose the spot {onto} {name}."
    if act.relation == "above":
        return onto, f"I cannot leave a thing above {name}."
    if act.relation == "in" and not target.container:
        return onto, f"I cannot put things inside {name}."
    return onto, ""


def _check(moves: Moves) -> None:
    if sum(move.target is None for move in moves) > GRIPPERS:
        raise LanguageError("I can hold only two things at once.")
    if len({move.thing for move in moves}) < len(moves):
        raise LanguageError("I cannot put one thing in two places.")
    stacked = [m.target for m in moves if m.relation == "on" and m.target and not m.target.fixed]
    for target in stacked:
        if stacked.count(target) > 1:
            raise LanguageError(f"Only one thing fits on {english.noun(target.name)}.")
