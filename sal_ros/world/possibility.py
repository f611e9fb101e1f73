"""Facts that no steps could ever bring about together."""

from sal_ros.innerese import Expr, conjuncts, the, write
from sal_ros.world.actions import denied, is_state, state_in_words, things_in
from sal_ros.world.handlings import handling_of
from sal_ros.world.relations import is_lateral, is_placement, relation_of
from sal_ros.world.skills import immobility, misfit, moved_in
from sal_ros.world.state import World


def impossibility(world: World, goal: Expr) -> str:
    """Why the facts name what is not there or contradict each other, as a clause; else empty."""
    if handling := handling_of(goal):
        return handling.obstacle(world, goal)
    places: dict[Expr, Expr] = {}
    bare: list[Expr] = []
    for fact in conjuncts(goal):
        if fault := _fault(world, fact):
            return fault
        if is_state(fact):
            if denied(fact) in conjuncts(goal):
                return f"{state_in_words(fact, verb='cannot be')} and otherwise at once"
        elif (thing := moved_in(fact)) == "nothing":
            bare.append(fact[2])
        elif not is_lateral(fact):
            held = fact[0] == "holding" or fact[2] in world.grippers
            place = world.grippers if held else fact[2]
            if places.setdefault(thing, place) != place:
                return f"{the(thing)} cannot be in two places at once"
    lateral = list(filter(is_lateral, conjuncts(goal)))
    return _stacking_fault(world, places, bare) or _lateral_fault(world, places, lateral)


def _fault(world: World, fact: Expr) -> str:
    match fact:
        case _ if is_state(fact) and world.skillset.speaks_of(fact[1]):
            return next(filter(None, map(world.absence, things_in(fact))), "")
        case ("on" | "in", "nothing", support):
            return "" if support in world.grippers else world.absence(support)
        case ("holding", "i", thing):
            return world.absence(thing) or immobility(world, thing)
        case ("on", thing, gripper) if gripper in world.grippers:
            return world.absence(thing) or immobility(world, thing)
    if not is_placement(fact):
        return f"{write(fact)} is not a fact about where a thing is"
    absent = next(filter(None, map(world.absence, fact[1:])), "")
    return absent or immobility(world, fact[1]) or misfit(world, fact)


def _stacking_fault(world: World, places: dict[Expr, Expr], bare: list[Expr]) -> str:
    taken = list(places.values())
    if taken.count(world.grippers) > len(world.grippers):
        return "I have only two grippers" if world.grippers[1:] else "I have only one gripper"
    for thing, place in places.items():
        if place in bare:
            return f"{the(place)} cannot be empty and bear {the(thing)}"
        is_top = place not in world.containers
        if is_top and place in world.supports and taken.count(place) > 1:
            return f"only one thing fits on {the(place)}"
        if is_top and places.get(place) == world.grippers:
            return f"nothing can be on {the(place)} while I hold it"
        below = place
        for _ in places:
            if below == thing:
                return f"{the(thing)} cannot be above itself"
            below = places.get(below, below)
    return ""


def _lateral_fault(world: World, places: dict[Expr, Expr], lateral: list[Expr]) -> str:
    for fact in lateral:
        words = relation_of(fact).words
        floors = {places[name] for name in fact[1:] if name in places}
        if len(floors) > 1 or not floors <= set(world.surfaces):
            return f"{the(fact[1])} cannot be there and {words} {the(fact[2])} too"
        standing = {places.get(mark) or world.footing(mark) for mark in fact[2:]} - {""}
        if len(standing) > 1:
            return f"{the(fact[2])} and {the(fact[3])} are not on the same surface"
    return ""
