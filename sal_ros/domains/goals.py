"""Goals on the workbench that no steps could ever bring about."""

from sal_ros.domains.workbench import GRIPPERS, Workbench
from sal_ros.innerese import Expr, conjuncts, spell, the, write


def impossibility(world: Workbench, goal: Expr) -> str:
    """Why the goal names what is not there or contradicts itself, as a clause; else empty."""
    places: dict[Expr, Expr] = {}
    pairs: list[tuple[Expr, Expr]] = []
    bare: list[Expr] = []
    for fact in conjuncts(goal):
        if fault := _fault(world, fact):
            return fault
        match fact:
            case ("on", "nothing", support):
                bare.append(support)
            case ("beside", one, other):
                pairs += [(one, other), (other, one)]
            case ("holding", "i", thing) | (_, thing, _):
                place = GRIPPERS if fact[0] == "holding" or fact[2] in GRIPPERS else fact[2]
                if places.setdefault(thing, place) != place:
                    return f"{the(thing)} cannot be in two places at once"
    return _stacking_fault(world, places, bare) or _neighbour_fault(world, places, pairs)


def _fault(world: Workbench, fact: Expr) -> str:
    match fact:
        case ("holding", "i", thing):
            return world.absence(thing) or _immobility(world, thing)
        case ("on", "nothing", support):
            return "" if support in GRIPPERS else world.absence(support)
        case ("on", thing, gripper) if gripper in GRIPPERS:
            return world.absence(thing) or _immobility(world, thing)
        case ("on" | "in" | "beside" as relation, thing, target):
            return (
                world.absence(thing)
                or world.absence(target)
                or _immobility(world, thing)
                or world.misfit(relation, thing, target)
            )
    return f"{write(fact)} is not an on, in, beside or holding fact"


def _immobility(world: Workbench, thing: Expr) -> str:
    return f"{the(thing)} is fixed in place" if thing in world.fixed else ""


def _stacking_fault(world: Workbench, places: dict[Expr, Expr], bare: list[Expr]) -> str:
    taken = list(places.values())
    if taken.count(GRIPPERS) > len(GRIPPERS):
        return "I have only two grippers"
    for thing, place in places.items():
        if place in bare:
            return f"{the(place)} cannot be empty and bear {the(thing)}"
        if place in world.supports and taken.count(place) > 1:
            return f"only one thing fits on {the(place)}"
        if places.get(place) == GRIPPERS:
            return f"nothing can be on {the(place)} while I hold it"
        below = place
        for _ in places:
            if below == thing:
                return f"{the(thing)} cannot be above itself"
            below = places.get(below, below)
    return ""


def _neighbour_fault(
    world: Workbench, places: dict[Expr, Expr], pairs: list[tuple[Expr, Expr]]
) -> str:
    for one, other in pairs:
        if one in places and (
            places[one] not in world.surfaces or places[one] != places.get(other, places[one])
        ):
            return f"the {spell(one)} cannot be there and beside {the(other)} too"
    return ""
