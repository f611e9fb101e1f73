"""A world and a goal, in the terms that the policy was trained in.

It knows two grippers, `on`, `in` and `beside`. Everything else is put to it as one of those, so a
new relation or another body needs no new policy, and every step is still the network's choice.
"""

from collections.abc import Mapping, Sequence

from sal_ros.domains.workbench import BALLAST, Workbench
from sal_ros.innerese import Expr, conjoin, conjuncts, constituents
from sal_ros.world.actions import is_state, things_in
from sal_ros.world.goals import ways_down
from sal_ros.world.handlings import handling_of
from sal_ros.world.relations import converse_of, is_lateral
from sal_ros.world.skills import effect_of, is_step, moved_in, unsteady
from sal_ros.world.state import GRIPPERS, World

Spots = Mapping[Expr, complex]
"""Where on its surface each of some things is to stand."""


class View:
    def __init__(self, world: World, want: Expr, spots: Spots, hand: Expr | None = None) -> None:
        """With a `hand`, the other is kept as it is, unless the goal needs what it holds."""
        hands = dict(zip(world.grippers, GRIPPERS, strict=False))
        self._supports = {it: hands.get(on, on) for it, on in world.supports.items()}
        # Other neighbours never matter to a step, and their number grows with the square.
        named = set(constituents(want))
        beside = (fact for fact in world.lateral if fact[0] == "beside")
        self._beside = [fact for fact in beside if named.issuperset(fact[1:])]
        self._world, self._spots = world, spots
        self._meant: dict[Expr, Expr] = {}
        self._mats: dict[Expr, Expr] = {}
        self._instead: dict[Expr, Expr] = {}
        self._insides = {it: _inside(it) for it in world.supports if it in world.containers}
        wanted = [part for fact in _in_turn(world, want) for part in self._restate(fact)]
        used = [hands[hand]] if hand in hands else list(hands.values())
        for spare in (it for it in GRIPPERS if it not in used):
            load = next((it for it, on in self._supports.items() if on == spare), BALLAST)
            if not any(load in fact[1:] for fact in wanted):
                self._supports[load] = spare
                wanted.append(("holding", "i", load))
        self.want = conjoin(dict.fromkeys(wanted))
        supports = {it: self._insides.get(on, on) for it, on in self._supports.items()}
        insides = tuple(self._insides.values())
        self.world = Workbench(
            supports, (*world.fixed, *insides), world.bins.union(insides), tuple(self._beside)
        )

    def step(self, operator: Expr) -> Expr:
        """What one of the policy's operators comes to in the world."""
        match operator:
            case _ if operator in self._instead:
                return self._instead[operator]
            case ("place", fact) if fact in self._meant:
                return ("place", self._meant[fact])
            case ("place", ("on", thing, mat)) if mat in self._mats:
                return ("place", self._world.resting(thing, self._mats[mat]))
        return operator

    def operator(self, step: Expr) -> Expr:
        """The inverse, for a step that a person gave."""
        match step:
            case ("place", ("in", thing, container)) if container in self._insides:
                return ("place", ("in", thing, self._insides[container]))
        return ("place", ("beside", *step[1][1:3])) if is_lateral(step[-1]) else step

    def spot(self, operator: Expr) -> complex | None:
        match operator:
            case ("place", ("on", thing, mat)) if mat in self._mats and mat == _mat(thing):
                return self._spots.get(thing)
        return None

    def is_real(self, operator: Expr) -> bool:
        """Whether the operator is about the world's own things."""
        step = self.step(operator)
        if not is_step(step):
            return True
        if step[0] == "pick":
            return step[1] in self._world
        on_a_rim = step[1][0] == "on" and step[1][2] in self._insides
        return not on_a_rim and all(it in self._world for it in step[1][1:])

    def _restate(self, fact: Expr) -> list[Expr]:
        if is_state(fact):
            return []
        if handling := handling_of(fact):
            return [self._as_place(fact) if handling.like == "place" else self._as_pick(fact)]
        if is_lateral(fact) and fact[2] in self._world.bins:
            return [self._by_a_bin(fact)]
        if is_lateral(fact) and fact[0] != "beside":
            return self._as_beside(fact)
        if fact[0] == "in" and fact[2] in self._insides:
            return [self._in_a_bin(fact)]
        if fact[0] == "on" and fact[1] in self._spots:
            return [self._on_a_mat(fact[1], fact[2])]
        return [fact]

    def _as_pick(self, handling: Expr) -> Expr:
        """A thing that a person holds stands somewhere. One that the robot holds must, first."""
        world, thing = self._world, handling[1]
        if thing in world.held:
            return ways_down(thing, world)[0]
        self._supports.setdefault(thing, world.fixed[0])
        self._instead["pick", thing] = handling
        return ("holding", "i", thing)

    def _as_place(self, handling: Expr) -> Expr:
        """The person is like a mat, which nothing else can be put on."""
        thing, mat = handling[1], _mat(handling[1])
        self._supports[mat] = (self._world.surfaces or self._world.fixed)[0]
        self._instead["place", ("on", thing, mat)] = handling
        return ("on", thing, mat)

    def _as_beside(self, fact: Expr) -> list[Expr]:
        """The thing counts as beside its first mark just while the fact holds."""
        world, thing = self._world, fact[1]
        mark, *others = (self._foot(it, thing) for it in fact[2:] if it not in world.fixed)
        proxy: Expr = ("beside", thing, mark)
        if proxy not in self._meant or world.satisfies(self._meant[proxy]):
            pair = (proxy, converse_of(proxy))
            self._beside = [old for old in self._beside if old not in pair]
            self._beside += pair if world.satisfies(fact) else ()
            self._meant[proxy] = fact
            if not fact[3:]:
                self._meant[pair[1]] = converse_of((fact[0], thing, mark))
        floor = next(filter(None, map(world.footing, fact[2:])), "")
        return [proxy, *(("on", it, floor) for it in (mark, *others) if others and floor)]

    def _foot(self, mark: Expr, moved: Expr) -> Expr:
        """The lowest thing of a mark's stack, which stands for it if it need not be moved."""
        stack = (mark, *self._world.under(mark)[:-1])
        return stack[-1] if self._world.footing(mark) and moved not in stack else mark

    def _by_a_bin(self, fact: Expr) -> Expr:
        """The policy puts nothing beside furniture, so a mat lies where the fact would hold."""
        thing, mat = fact[1], _mat(fact[1])
        self._mats[mat] = self._supports[mat] = self._world.footing(fact[2])
        self._meant["on", thing, mat] = fact
        if self._world.satisfies(fact):
            self._supports[thing] = mat
            self._beside = [old for old in self._beside if thing not in old[1:]]
        return ("on", thing, mat)

    def _in_a_bin(self, fact: Expr) -> Expr:
        """A tray is a thing that bears nothing, and a bin that takes only what the goal asks."""
        proxy = ("in", fact[1], self._insides[fact[2]])
        self._meant[proxy] = fact
        return proxy

    def _on_a_mat(self, thing: Expr, surface: Expr) -> Expr:
        """A spot is like a mat, which has room for one thing: whatever stands there now."""
        mat, world = _mat(thing), self._world
        self._mats[mat] = self._supports[mat] = surface
        for other, footprint in world.footprints.items():
            covers = footprint.inset(self._spots[thing]) > 0
            if covers and other != thing and self._supports.get(other) == surface:
                self._supports[other] = mat
                self._beside = [fact for fact in self._beside if other not in fact[1:]]
                break
        return ("on", thing, mat)


def _in_turn(world: World, want: Expr) -> Sequence[Expr]:
    """The facts to work on now.

    A container is filled or emptied as it stands, is rid of what would topple, and is moved last.
    """
    facts = conjuncts(want)
    if not (movable := [it for it in world.supports if it in world.containers]):
        return facts
    unmet = [fact for fact in facts if not (is_state(fact) or world.satisfies(fact))]
    busy = {
        container
        for fact in unmet
        for name in things_in(fact)
        for container in (*world.under(name), *(fact[2:] if fact[0] == "in" else ()))
        if container in movable
    }
    if held := [it for it in world.held if it in busy]:
        return [ways_down(held[0], world)[0]]
    moving = (it for it in movable if it in map(moved_in, unmet) and it not in busy)
    if loose := [it for container in moving for it in unsteady(world, container)]:
        return [ways_down(it, world)[0] for it in loose]
    return [fact for fact in facts if moved_in(fact) not in busy] or facts


def is_prop(name: Expr) -> bool:
    """Whether it is only in the policy's view: a mat, the ballast, or the inside of a tray."""
    return name[:1] == ("#",)


def moves_a_real_thing(operator: Expr) -> bool:
    return not (is_step(operator) and is_prop(moved_in(effect_of(operator))))


def _inside(container: Expr) -> Expr:
    return ("#", "inside", *_mat(container)[2:])


def _mat(thing: Expr) -> Expr:
    return ("#", "mat", *((thing,) if isinstance(thing, str) else thing))
