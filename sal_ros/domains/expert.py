"""What the scripted teacher knows about the workbench. It serves training and scoring only."""

from sal_ros.innerese import Expr, conjuncts
from sal_ros.world.state import GRIPPERS, World


def good_steps(world: World, goal: Expr) -> list[Expr]:
    """The equally good next steps towards a possible goal. They leave settled things alone."""
    return _Survey(world, goal).good_steps()


def must_move(world: World, goal: Expr) -> list[Expr]:
    """The things that are in a gripper, or cannot stay where they are."""
    survey = _Survey(world, goal)
    return [thing for thing in world.supports if not survey.settled(thing)]


class _Survey:
    def __init__(self, world: World, goal: Expr) -> None:
        self.world = world
        self.targets: dict[Expr, Expr] = {}
        self.anchors: dict[Expr, Expr] = {}
        self.to_hold: list[Expr] = []
        self.to_clear: list[Expr] = []
        for fact in conjuncts(goal):
            match fact:
                case ("holding", "i", thing):
                    self.to_hold.append(thing)
                case ("on", "nothing", support):
                    self.to_clear.append(support)
                case ("beside", thing, anchor):
                    self.anchors[thing] = anchor
                case (_, thing, target):
                    self.targets[thing] = target
        self.claims = {target: thing for thing, target in self.targets.items()}
        self.parking = [name for name in world.surfaces if name not in self.to_clear]
        self._reverse_anchors()
        self._settled: dict[Expr, bool] = dict.fromkeys(world.fixed, True)

    def _reverse_anchors(self) -> None:
        """An anchor that has to be set down anyway may as well go beside its thing."""
        world = self.world
        for thing, anchor in list(self.anchors.items()):
            free = not self.needed(anchor) and thing not in (*self.targets, *self.to_hold)
            standing = world.supports[thing] in self.parking
            if free and standing and world.supports[anchor] not in world.surfaces:
                del self.anchors[thing]
                self.anchors[anchor] = thing

    def good_steps(self) -> list[Expr]:
        world = self.world
        if finishing := [step for thing in world.held for step in self.final_places(thing)]:
            return finishing
        loose = [
            thing
            for thing in world.supports
            if thing not in world.held and thing not in world.loads and not self.settled(thing)
        ]
        picks = (
            [thing for thing in loose if self.final_places(thing)]
            or [thing for thing in loose if self.in_the_way(thing)]
            or [thing for thing in loose if thing in self.to_hold]
        )
        if picks and len(world.held) < len(GRIPPERS):
            return [("pick", thing) for thing in picks]
        # Parking a thing that is needed later costs a second pick.
        spare = [thing for thing in world.held if not self.needed(thing)]
        spare = spare or [thing for thing in world.held if thing not in self.to_hold]
        return [step for thing in spare or world.held for step in self.parked(thing)]

    def needed(self, thing: Expr) -> bool:
        return thing in self.targets or thing in self.anchors or thing in self.to_hold

    def settled(self, thing: Expr) -> bool:
        """Whether it can stay where it is for good."""
        if thing not in self._settled:
            self._settled[thing] = False  # Things that are to be beside each other form cycles.
            self._settled[thing] = self._can_stay(thing)
        return self._settled[thing]

    def _can_stay(self, thing: Expr) -> bool:
        support = self.world.supports[thing]
        if support in GRIPPERS or thing in self.to_hold or self.in_the_way(thing):
            return False
        if thing in self.anchors.values() and support not in self.world.surfaces:
            return False
        if thing in self.anchors:
            anchor = self.anchors[thing]
            return self.world.satisfies(("beside", thing, anchor)) and self.settled(anchor)
        return self.targets.get(thing, support) == support

    def in_the_way(self, thing: Expr) -> bool:
        support = self.world.supports[thing]
        if support in self.to_clear:
            return True
        if support in self.world.fixed:
            return False
        return self.claims.get(support, thing) != thing or not self.settled(support)

    def final_places(self, thing: Expr) -> list[Expr]:
        """The steps that would settle the thing, were it in a gripper."""
        if thing in self.anchors:
            anchor = self.anchors[thing]
            return [("place", ("beside", thing, anchor))] if self.settled(anchor) else []
        if thing in self.targets:
            target = self.targets[thing]
            free = target in self.world.fixed or target not in self.world.loads
            relation = "in" if target in self.world.containers else "on"
            return [("place", (relation, thing, target))] if free and self.settled(target) else []
        is_base = thing in self.claims or thing in self.anchors.values()
        return self.parked(thing) if is_base else []

    def parked(self, thing: Expr) -> list[Expr]:
        return [("place", ("on", thing, surface)) for surface in self.parking]
