"""Where things stand on the symbolic body. Any number fit on a surface, overlapping if need be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr, name_of, spell, the
from sal_ros.simulation.colours import paint_of
from sal_ros.simulation.layout import USUAL_PLACES
from sal_ros.simulation.models import BIN_WALL, shape_of
from sal_ros.simulation.scene import Scene
from sal_ros.world.geometry import Footprint
from sal_ros.world.handlings import SHOVE, WAYS, pushed_to
from sal_ros.world.relations import encroachment, is_lateral, neighbours, suitability
from sal_ros.world.state import RefusalError
from sal_ros.world.things import Thing

HOLES = {"tire": 0.5, "cup": 0.85}
"""As a share of the width."""
ROOMY = 0.08
"""A gap that nobody would call beside, in metres."""
SNUG = 0.015
"""The gap that is left where things are to be close."""
AISLE = 0.1

_SIDE = np.linspace(-0.5, 0.5, 25)
_GRID = (_SIDE + 1j * _SIDE[:, None]).ravel()


def arrange(scene: Scene, seed: int) -> Workbench:
    """Things stand where the scene says, or else well apart, by the seed."""
    pieces = (*scene.fixed, *scene.movable)
    things = dict(zip((piece.name for piece in pieces), _things(scene), strict=True))
    names = {true: thing.name for true, thing in things.items()}
    bins = {piece.name for piece in pieces if piece.is_container}
    facts = [
        ("in" if item.rests_on in bins else "on", names[item.name], names[item.rests_on])
        for item in scene.movable
    ]
    world = Workbench().seeing(things.values(), facts)
    edge = max(place[1] for place in USUAL_PLACES.values()) + 4 * AISLE
    for piece in scene.furniture:
        place = piece.at or USUAL_PLACES.get(piece.name) or USUAL_PLACES.get(piece.model)
        width = _size(world, names[piece.name])[1]
        taken = (it.centre for it in world.footprints.values())
        if not place or (not piece.at and complex(*place) in taken):
            place, edge = (USUAL_PLACES["workbench"][0], edge + width / 2), edge + width + AISLE
        name = names[piece.name]
        world = _standing(world, name, complex(*place), 0.0)
        if piece.top is not None:
            world = _standing(world, name, complex(*place), piece.top - _face(world, name))
    rng = np.random.default_rng(seed)
    waiting = sorted(scene.bottom_up(), key=lambda item: (item.at is None, item.model != "bin"))
    while waiting:
        item = next(item for item in waiting if names[item.rests_on] in world.footprints)
        waiting.remove(item)
        name, support = names[item.name], names[item.rests_on]
        centre = world.footprints[support].centre + complex(*item.at or (0, 0))
        if item.at is None and _is_roomy(world, support):
            spots, scores = _spots(world, name, support, ROOMY)
            centre = spots[np.argmax(scores + 0.1 * rng.random(len(spots)))]
        world = _standing(world, name, centre, _face(world, support), np.radians(item.yaw or 0.0))
    return _with_neighbours(world)


def set_down(
    world: Workbench,
    fact: Expr,
    avoided: Sequence[Expr] = (),
    spot: complex | None = None,
    reserved: Sequence[tuple[float, float, float]] = (),
) -> Workbench | None:
    """With a place for a thing that has just been put down; None if none would make the fact true.

    None of the `avoided` facts holds there. It is as near as may be to the `spot`, if there is one,
    and off the `reserved` circles.
    """
    name, support = fact[1], world.supports[fact[1]]
    centre = world.footprints[support].centre
    if _is_roomy(world, support):
        close = is_lateral(fact) or spot is not None
        spots, scores = _spots(world, name, support, SNUG if close else ROOMY, spot)
        footprints = {**world.footprints, name: _footprint(world, name).at(spots, support)}
        scores += 4 * suitability(name, footprints, fact, avoided)
        scores -= 2 * encroachment(footprints[name], reserved)
        if not np.isfinite(scores.max()):
            return None
        centre = spots[scores.argmax()]
    return _moved(world, name, centre)


def pushed(world: Workbench, operator: Expr, avoided: Sequence[Expr]) -> Workbench:
    """It goes round whatever is on its way. Raises RefusalError if it has nowhere to end."""
    name, fact = operator[1], pushed_to(operator)
    support, own = world.supports[name], world.footprints[name]
    if fact:
        if placed := set_down(world.after(fact), fact, avoided):
            return placed
        raise RefusalError(f"there is no room for {the(name)} there")
    way = WAYS[spell(operator[2])]
    ends = own.at(own.centre + SHOVE * np.array([way] if way else [1j, -1j, 1, -1]), support)
    if not (inside := world.footprints[support].inset(ends.centre) > own.reach).any():
        raise RefusalError(f"{the(name)} would come too near the edge of {the(support)}")
    scores = np.where(inside, ROOMY, 0.0)
    for other, footprint in world.footprints.items():
        if other != name and (world.supports.get(other) == support or other in world.bins):
            scores = np.minimum(scores, ends.gap(footprint))
    scores += suitability(name, {**world.footprints, name: ends}, (), avoided)
    if scores.max() <= 0:
        raise RefusalError(f"there is no room for {the(name)} there")
    end = np.asarray(ends.centre)[scores.argmax()]
    return _moved(world.after(world.resting(name, support)), name, end)


def stood_up(world: Workbench, name: Expr) -> Workbench:
    x, y, z = _size(world, name)
    stood = world[name].model_copy(update={"size": (z, min(x, y), max(x, y))})
    centre, foot = complex(world.footprints[name].centre), _face(world, world.supports[name])
    world = replace(world, things={**world.things, name: stood})
    return _with_neighbours(_standing(world, name, centre, foot, stood.yaw))


def _moved(world: Workbench, name: Expr, centre: complex) -> Workbench:
    """What is in it finds its place anew."""
    world = _standing(world, name, centre, _face(world, world.supports[name]), world[name].yaw)
    for content in (it for it in world.contents(name) if world.supports[it] == name):
        world = set_down(world, world.resting(content, name)) or world
    return _with_neighbours(world)


def _is_roomy(world: Workbench, support: Expr) -> bool:
    return support in world.fixed or support in world.containers


def _spots(
    world: Workbench, name: Expr, support: Expr, room: float, aim: complex | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Centres on a piece of furniture, and a score that is 1 for one with that much room."""
    floor, own = world.footprints[support], _footprint(world, name)
    depth, width, _ = _size(world, support)
    spots = floor.centre + _GRID.real * depth + 1j * _GRID.imag * width
    spots = spots[floor.inset(spots) > 0]
    spots = spots if aim is None else np.append(spots, aim)
    gaps = np.full(len(spots), room)
    for other, footprint in world.footprints.items():
        if world.supports.get(other) == support or other in world.bins - {
            support,
            world.floor(support),
        }:
            near = abs(spots - footprint.centre) < own.reach + footprint.reach + room
            if near.any():
                gaps[near] = np.minimum(gaps[near], own.at(spots[near], support).gap(footprint))
    scores = gaps / room - 4 * (gaps <= 0)
    if aim is not None:
        return spots, np.minimum(scores, 0) - 10 * abs(spots - aim)
    # Away from the edge, there is room on every side of it for what may be asked for next.
    inset = floor.inset(spots) - own.reach
    return spots, scores + np.clip(inset / ROOMY, -1, 1) / 2


def _standing(
    world: Workbench, name: Expr, centre: complex, foot: float, yaw: float = 0.0
) -> Workbench:
    position = (float(centre.real), float(centre.imag), foot + _size(world, name)[2] / 2)
    thing = world[name].model_copy(update={"position": position, "yaw": float(yaw)})
    return replace(world, things={**world.things, name: thing})


def _with_neighbours(world: Workbench) -> Workbench:
    footprints = world.footprints.items()
    standing = {name: it for name, it in footprints if world.supports.get(name) in world.surfaces}
    return replace(world, lateral=tuple(neighbours(standing)))


def _size(world: Workbench, name: Expr) -> tuple[float, float, float]:
    size = world[name].size
    assert size
    return size


def _footprint(world: Workbench, name: Expr) -> Footprint:
    return Footprint.of((0, 0, 0), _size(world, name), world[name].yaw, world[name].round)


def _face(world: Workbench, support: Expr) -> float:
    """The height at which things rest on or in it."""
    position, half = world[support].position, _size(world, support)[2] / 2
    assert position
    return position[2] - half + BIN_WALL if support in world.containers else position[2] + half


def _things(scene: Scene) -> Iterator[Thing]:
    taken = {name_of(piece.name) for piece in (*scene.furniture, *scene.objects)}
    for number, piece in enumerate((*scene.fixed, *scene.movable)):
        shape = shape_of(piece)
        x, y, z = shape.size
        fixed = number < len(scene.fixed)
        known = fixed or getattr(piece, "known", True)
        colour = paint_of(shape.rgb) if shape.rgb else ""
        name = name_of(piece.name)
        if not known:
            descriptions = (name_of(f"{'other ' * n}{colour} thing") for n in count())
            name = next(description for description in descriptions if description not in taken)
            taken.add(name)
        yield Thing(
            id=f"thing-{number}",
            name=name,
            fixed=fixed,
            container=piece.is_container,
            inside=(x - 2 * BIN_WALL, y - 2 * BIN_WALL, z - BIN_WALL)
            if piece.is_container and not fixed
            else None,
            known=known,
            colour=colour,
            size=shape.size,
            round=shape.round,
            flat=piece.model != "jug",
            hole=shape.size[0] * HOLES.get(piece.model, 0.0),
        )
