"""Let the scene choose among a clause's readings, and among the things that fit each.

The result is the clause's moves, or a doubt that the person must settle first.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sal_ros.dialogue.moves import Move, Moves
from sal_ros.dialogue.referents import seen, targets, themes
from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, english, matches
from sal_ros.language.attachment import SOMEWHERE, WHERE, Steps
from sal_ros.language.commands import Clause
from sal_ros.language.reference import Things, head_of, how_many
from sal_ros.messages.perception import Thing

GRIPPERS = 2
_SIDES = ("left-of", "right-of", "front-of", "behind")


@dataclass(frozen=True)
class SeveralThings:
    reading: Steps
    description: Expr
    is_target: bool
    candidates: Things


@dataclass(frozen=True)
class SeveralReadings:
    choices: tuple[Moves, ...]


@dataclass(frozen=True)
class NoDestination:
    reading: Steps
    things: Things


@dataclass(frozen=True)
class NearMiss:
    """The robot cannot do just what was said, but can do something close to it."""

    reason: str
    moves: Moves


Doubt = SeveralThings | SeveralReadings | NoDestination | NearMiss


def ground(clause: Clause, scene: Scene) -> Moves | Doubt:
    """Raises the likeliest reading's LanguageError if the scene allows none."""
    viable: list[Moves | Doubt] = []
    refusals = []
    for reading in (variant for said in clause for variant in _variants(said, scene)):
        try:
            viable.append(_ground_reading(reading, scene))
        except LanguageError as refusal:
            refusals.append(refusal)
    if not viable:
        # A name that fits nothing explains more than a place that does not fit.
        for step in clause[0]:
            for role in step[1][1:] if step[0] == "place" else step[1:]:
                if role not in (SOMEWHERE, WHERE, "it", "them"):
                    seen(head_of(role), scene)
        raise refusals[0]
    # Nobody asks for what is so already, if their words can mean anything else.
    viable = [v for v in viable if not _is_done(v, scene)] or viable[:1]
    if doubts := [v for v in viable if isinstance(v, SeveralThings)]:
        return doubts[0]
    choices = tuple(dict.fromkeys(v for v in viable if isinstance(v, tuple)))
    if len(choices) > 1:
        return SeveralReadings(choices)
    if choices and clause[0][0][0] == "pick" and choices[0][0].target:
        # "Take the jug on the stool", of a jug that is elsewhere, may be a mere mistake.
        return NearMiss(str(refusals[0]) if refusals else "", choices[0])
    return choices[0] if choices else viable[0]


def _is_done(outcome: Moves | Doubt, scene: Scene) -> bool:
    return isinstance(outcome, tuple) and all(move.is_done(scene) for move in outcome)


def _variants(reading: Steps, scene: Scene) -> Iterator[Steps]:
    """ "On the stool next to the tire" is also just "next to the tire", if that is on the stool."""
    yield reading
    narrowed = []
    for step in reading:
        match step:
            case ("place", ("on" | "in" | "to", thing, ("that", place, (side, landmark)))) if (
                side in ("beside", *_SIDES) and matches(("that", landmark, ("on", place)), scene)
            ):
                step = ("place", (side, thing, ("that", landmark, ("on", place))))
        narrowed.append(step)
    if tuple(narrowed) != reading:
        yield tuple(narrowed)


def _ground_reading(reading: Steps, scene: Scene) -> Moves | Doubt:
    moves: list[Move] = []
    doubts: list[Doubt] = []
    reasons = []
    for at, step in enumerate(reading):
        relation, theme, *where = step[1] if step[0] == "place" else ("", step[1])
        if moves and where != list(reading[at - 1][1][2:]):
            scene = scene.about([moves[-1].thing], moves[-1].target)
        if len(where) > 1 or relation == "under":
            raise LanguageError(
                f"I can put things on, in or beside others, but not {relation} them."
            )
        if where == [SOMEWHERE]:
            things = _held(theme, scene)
        else:
            things = themes(theme, scene, placing=bool(where))
        places: Things = ()
        if where and where[0] not in (SOMEWHERE, WHERE):
            places = targets(where[0], spell(relation), scene)
            things, places = _apart(things, places, how_many(theme, scene))
            places = _chosen(places, how_many(where[0], scene), scene)
        things = _chosen(things, how_many(theme, scene), scene, places)
        if len(things) > 1 and how_many(theme, scene) == "one":
            doubts.append(SeveralThings(reading, theme, False, things))
        elif len(places) > 1:
            doubts.append(SeveralThings(reading, where[0], True, places))
        elif where == [WHERE]:
            doubts.append(NoDestination(reading, things))
        elif where == [SOMEWHERE]:
            moves += [_put_down(thing, scene) for thing in things]
        elif places:
            possible, reason = _possible(spell(relation), where[0], places[0])
            moves += [Move(thing, possible, places[0]) for thing in things]
            reasons += [reason] if reason else []
        else:
            moves += map(Move, things)
    if doubts:
        return doubts[0]
    _check(unique := tuple(dict.fromkeys(moves)))
    return NearMiss(reasons[0], unique) if reasons else unique


def _held(theme: Expr, scene: Scene) -> Things:
    if not scene.held:
        raise LanguageError("I am not holding anything.")
    if held := matches(theme, scene, scene.held) or scene.held * (theme in ("it", "them")):
        return held
    raise LanguageError(f"I am not holding {english.noun(seen(theme, scene)[0].name)}.")


def _apart(things: Things, places: Things, count: str | int) -> tuple[Things, Things]:
    """Nothing goes on itself, so "put the block on the red block" means the other one."""
    if len(places) == 1:
        things = tuple(thing for thing in things if thing not in places)
    elif len(things) == 1 or count == "all":
        places = tuple(place for place in places if place not in things)
    if not things or not places:
        raise LanguageError("I cannot put a thing on, in or beside itself.")
    return things, places


def _chosen(things: Things, count: str | int, scene: Scene, places: Things = ()) -> Things:
    """Where any will do, those that are not there yet and have the least on top of them."""
    if count in ("one", "all"):
        return things
    wanted = 1 if count == "any" else int(count)
    if len(things) < wanted:
        raise LanguageError(f"I see only {english.names(things)}.")

    def effort(at: int) -> tuple[bool, int]:
        there = any(place in scene.below(things[at]) for place in places)
        return there, sum(things[at] in scene.below(other) for other in scene.movable)

    return tuple(things[at] for at in sorted(range(len(things)), key=effort)[:wanted])


def _put_down(thing: Thing, scene: Scene) -> Move:
    surfaces = [place for place in scene.things if place.fixed and not place.container]
    if not (places := scene.with_ids([scene.origins.get(thing.id, "")]) or surfaces):
        raise LanguageError("I see nowhere to put it down.")
    return Move(thing, "in" if places[0].container else "on", places[0])


def _possible(relation: str, description: Expr, target: Thing) -> tuple[str, str]:
    """The relation that the robot can bring about, and why it is not the one said, if it is not."""
    name = english.noun(target.name)
    onto = "in" if target.container else "on"
    parts = [] if head_of(description) == description else description[2:]
    part = next((spell(note[1]) for note in parts if note[0] == "part"), "top")
    if relation in ("beside", *_SIDES):
        if target.fixed:
            raise LanguageError(f"I can put things {onto} {name}, but not beside it.")
        return "beside", "" if relation == "beside" else "I cannot choose the side."
    if not target.fixed and (
        relation in ("to", "at") or {"left", "right", "side"} & {*part.split()}
    ):
        return "beside", "I can put it on or beside another thing."
    if relation == "above":
        return onto, f"I cannot leave a thing above {name}."
    if relation == "in" and not target.container and part == "top":
        return "on", f"I cannot put things inside {name}."
    return onto, "" if part in (
        "top",
        "inside",
        "surface",
    ) else f"I cannot choose the spot {onto} {name}."


def _check(moves: Moves) -> None:
    if sum(move.target is None for move in moves) > GRIPPERS:
        raise LanguageError("I can hold only two things at once.")
    if len({move.thing for move in moves}) < len(moves):
        raise LanguageError("I cannot put one thing in two places.")
    stacked = [m.target for m in moves if m.relation == "on" and m.target and not m.target.fixed]
    for target in stacked:
        if stacked.count(target) > 1:
            raise LanguageError(f"Only one thing fits on {english.noun(target.name)}.")
