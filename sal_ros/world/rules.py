"""Standing rules: clauses of the goal language that no step may bring about."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations, product

from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.world.actions import DO, is_skill_clause, is_state
from sal_ros.world.handlings import handling_of, pushed_to
from sal_ros.world.relations import RELATIONS, is_lateral
from sal_ros.world.selectors import ANYWHERE, Scope, Selector, head_of, named, notes_of
from sal_ros.world.skills import effect_of, is_step, moved_in, step_for
from sal_ros.world.state import World
from sal_ros.world.things import Names

ANYTHING = "something"
"""The selector that every movable thing fits."""
OVER = "over-"
"""`(over-4 S T)` forbids a fifth of S on or in each of T."""


@dataclass(frozen=True)
class Rule:
    never: Expr
    """`(holding S)`, which forbids every move, `(at S T)`, `(RELATION S T...)` or `(and ...)`."""
    key: str = ""
    teacher: str = ""
    doubted: str = ""
    """The line, if it was not understood and `never` is only what it may have meant."""
    unreadable: str = ""
    """The text of a rule that is damaged or too new, and so forbids everything."""
    first: str = ""
    """An order about "it". The rule is then only for things with which that has not been done."""
    excused: tuple[str, ...] = ()
    """The ids of those with which it has."""


@dataclass(frozen=True)
class Rulebook:
    rules: tuple[Rule, ...] = ()

    @property
    def plain(self) -> "Rulebook":
        """Those that neither a yes nor an earlier step gets round."""
        return Rulebook(tuple(it for it in self.rules if not (it.doubted or it.first)))

    def against(self, operator: Expr, world: World) -> Rule | None:
        """The first rule that a step would break, wherever the body then set the thing down."""
        if self.rules and world.skillset.offers(operator):
            use = _Use(operator, world)
            return next(
                (it for it in self.rules if any(map(use.breaks, conjuncts(it.never)))), None
            )
        if handling_of(operator):
            return self.against_goal(operator, world)
        if not self.rules or not is_step(operator):
            return None
        fact = effect_of(operator)
        if not all(name in world for name in (fact[2:] if fact[0] == "holding" else fact[1:])):
            return None
        move = _Move(fact, world)
        broken = (rule for rule, thing, clause in move.bound_by(self) if move.breaks(thing, clause))
        return next(broken, None)

    def against_goal(self, goal: Expr, world: World) -> Rule | None:
        """The same for a step that there is no way round, so as to decline before any motion."""
        facts = conjuncts(goal) if self.rules else ()
        for operator, own in product(filter(handling_of, facts), self.rules):
            if any(_names(clause, operator, world) for clause in conjuncts(own.never)):
                return own
        # What must not be picked up is not handled in any other way.
        facts = tuple(
            pushed_to(it) or ("holding", "i", it[1]) if handling_of(it) else it for it in facts
        )
        for fact in (it for it in facts if is_state(it) and not world.satisfies(it)):
            rules = [self.against(it, world) for it in world.skillset.achievers(world, fact)]
            if rules and all(rules):
                return rules[0]
        facts = tuple(fact for fact in facts if not is_state(fact))
        moving = [moved_in(fact) for fact in facts if not world.satisfies(fact)]
        for at, fact in enumerate(facts):
            # What must move anyway is out of the way by the time that this is put down.
            later = world
            for thing in moving:
                if thing in world.supports and thing not in fact[2:]:
                    later = later.after(("holding", "i", thing))
            for earlier in facts[:at]:
                if (
                    earlier[0] in ("on", "in")
                    and earlier[1] in moving
                    and earlier[2] in world.fixed
                ):
                    later = later.after(earlier)
            for step in _unavoidable(fact, world):
                if rule := self.against(step, later if step[0] == "place" else world):
                    return rule
        return None

    def allows(self, fact: Expr, world: World) -> bool:
        if is_state(fact):
            return not self.against_goal(fact, world)
        return not self.against(step_for(fact), world)

    def moves(self, world: World) -> Iterator[Expr]:
        """Each allowed move of a thing to other furniture, as a fact; of what is held first."""
        for thing in dict.fromkeys((*world.held, *world.movable)):
            facts = (world.resting(thing, it) for it in world.fixed if it not in world.under(thing))
            yield from (fact for fact in facts if not self.against_goal(fact, world))

    def avoided(self, operator: Expr, world: World) -> tuple[Expr, ...]:
        """The lateral facts that the body's choice of a spot must not make true."""
        if not self.rules or operator[0] not in ("place", "push"):
            return ()
        fact = (
            operator[1] if operator[0] == "place" else ("on", operator[1], world.floor(operator[1]))
        )
        move = _Move(fact, world)
        binding = (move.instances(thing, clause) for _, thing, clause in move.bound_by(self))
        return tuple(dict.fromkeys(fact for instances in binding for fact in instances))

    def protected(self, world: World) -> Names:
        """What the body must not push out of its way: all that a rule says where to keep."""
        return tuple(
            thing
            for thing in (world.movable if self.rules else ())
            if self.against(("push", thing, "aside"), world) or self.avoided(("push", thing), world)
        )

    def barred(self, operator: Expr, world: World) -> Names:
        """Where the body must not set a thing down, or take it up, to pass it to its other hand."""
        if not (self.rules or world.shut) or operator[0] != "place":
            return ()
        thing = operator[1][1]
        return tuple(
            surface
            for surface in world.surfaces
            if surface in world.shut
            or self.against(("place", ("on", thing, surface)), world)
            or self.against(("pick", thing), world.after(("on", thing, surface)))
        )


class _Move:
    """One thing's move, which makes a fact true. What is in it moves too."""

    def __init__(self, fact: Expr, world: World) -> None:
        self._fact, self._world, self._thing = fact, world, moved_in(fact)
        self._moved = (self._thing, *world.contents(self._thing))
        # A thing in a gripper is still one "on the stool" if it came from there.
        origin = world.origins.get(world[self._thing].id) if self._thing in world.held else None
        earlier = [world.after(("on", self._thing, origin))] if origin else []
        self._scopes = [Scope(each) for each in (world, *earlier)]

    def bound_by(self, rulebook: Rulebook) -> Iterator[tuple[Rule, Expr, Expr]]:
        """Each rule's clauses, for each of the moved things that it does not excuse."""
        for rule, thing in product(rulebook.rules, self._moved):
            if self._world[thing].id not in rule.excused:
                yield from ((rule, thing, clause) for clause in conjuncts(rule.never))

    def breaks(self, thing: Expr, clause: Expr) -> bool:
        fact = self._fact
        if is_skill_clause(clause):
            return False
        if clause[0] == "holding":
            return fact[0] == "holding" and self._fits(clause[1], thing)
        if fact[0] == "holding":
            return False
        after = self._world.after(fact)
        if (most := limit_of(clause)) is not None:
            places = (it for it in after.under(self._thing) if self._fits(clause[2], it))
            counts = (sum(self._fits(clause[1], it) for it in after.upon([at])) for at in places)
            return self._fits(clause[1], thing) and any(count > most for count in counts)
        if clause[0] == "at":
            # A thing that is put on a stack is on all that is under it.
            there = any(self._fits(clause[2], place) for place in after.under(self._thing))
            return there and self._fits(clause[1], thing)
        return any(self._settles(instance, after) for instance in self.instances(thing, clause))

    def instances(self, thing: Expr, clause: Expr) -> Iterator[Expr]:
        """The facts of a lateral clause in which it has any part. Its container stands for it."""
        if clause[0] not in RELATIONS:
            return
        world = self._world
        others = [it for it in world.names if it not in self._moved and it not in world.carried]
        for at, own in enumerate(clause[1:]):
            if self._fits(own, thing):
                roles = [role for place, role in enumerate(clause[1:]) if place != at]
                meant = [name for name in others if any(self._fits(it, name) for it in roles)]
                for names in permutations(meant, len(roles)):
                    if all(map(self._fits, roles, names)):
                        yield (clause[0], *names[:at], self._thing, *names[at:])

    def _settles(self, instance: Expr, after: World) -> bool:
        """Whether the move makes the instance true at any spot that the body could choose."""
        fact, others = self._fact, [name for name in instance[1:] if name != self._thing]
        if instance[0] == "sharing":
            return after.floor(self._thing) == after.floor(others[0])
        if instance[0] == "beside" and others[0] in after.fixed:
            return others[0] in after.under(self._thing)
        if instance[0] == "beside" and fact[0] != "in":
            return others[0] in (*fact[2:], *after.under(self._thing))
        if is_lateral(fact):
            return (
                instance[0] == fact[0] and instance[1] == fact[1] and {*others} == {*fact[2:]}
            ) or (instance in after.lateral)
        # On another thing or in a bin, it is about where that is.
        footprints = self._world.footprints
        if fact[2] in after.surfaces or not all(it in footprints for it in (*others, fact[2])):
            return False
        there = {**footprints, self._thing: footprints[fact[2]]}
        loosely = RELATIONS[spell(instance[0])].loosely
        assert loosely
        return bool(loosely(*(there[name] for name in instance[1:])) > 0)

    def _fits(self, selector: Selector, name: Expr) -> bool:
        return _covers(selector, name, self._scopes)


class _Use:
    """One use of a lab's own skill."""

    def __init__(self, operator: Expr, world: World) -> None:
        self._operator, self._world, self._scope = operator, world, Scope(world)

    def breaks(self, clause: Expr) -> bool:
        operator, world, head, roles = (
            self._operator,
            self._world,
            clause[0],
            list[Expr](clause[1:]),
        )
        things = [*operator[1:], *world.skillset.granted(world, (DO, operator[0]))]
        if head == "holding":
            # What must not be touched, or have anything taken from it, no skill may act on.
            bare = head_of(roles[0]) == ANYTHING
            roles += [note[1] for note in notes_of(roles[0]) if bare and note[0] == "on"]
            acted_on = operator[1:] or things
            return roles == [ANYTHING] or any(self._fits(r, it) for r in roles for it in acted_on)
        if head == (DO, operator[0]):
            return all(any(self._fits(role, it) for it in things or [""]) for role in roles)
        effects = world.skillset.effects(world, operator) if is_skill_clause(clause) else ()
        atoms = (fact[1] for fact in effects if (fact[0], fact[1][0]) == head)
        return any(all(map(self._fits, roles, atom[1:])) for atom in atoms)

    def _fits(self, selector: Selector, name: Expr) -> bool:
        return selector in (ANYTHING, ANYWHERE) or _covers(selector, name, [self._scope])


def _names(clause: Expr, handling: Expr, world: World) -> bool:
    """Whether the clause is one such as `((do give) S)`, against this very handling."""
    if clause[0] != (DO, handling[0]):
        return False
    thing = handling[1]
    there = world if thing in world else world.after(("holding", "i", thing))
    return _covers(clause[1], thing, [Scope(there)])


def _covers(selector: Selector, name: Expr, scopes: list[Scope]) -> bool:
    """A rule also covers what had a name before, and each look-alike that may have it."""
    if selector == named(name) or any(name in it.select(selector) for it in scopes):
        return True
    world = scopes[0].world
    return any(
        other in Scope(world.renamed({name: other, other: name})).select(selector)
        for other in (*world[name].aliases, *world[name].maybe)
    )


def limit_of(clause: Expr) -> int | None:
    number = spell(clause[0]).removeprefix(OVER)
    return int(number) if number.isdecimal() and len(clause) == 3 else None


def _unavoidable(fact: Expr, world: World) -> Iterable[Expr]:
    if world.satisfies(fact):
        return
    thing = moved_in(fact)
    if fact[0] != "holding" and thing != "nothing":
        yield ("place", fact)
    covered = thing == "nothing" or (fact[0] == "on" and fact[2] not in world.fixed)
    for other in (thing, *world.upon([thing, *(fact[2:] if covered else ())])):
        if other in world.supports and other not in world.held:
            yield ("pick", other)
