"""A lab's own skills, from its PDDL domain, and what they mean in a World.

An operator is an action's name and the things' names: `(rinse (oil jug))`. A world has atoms of
the domain's own predicates, such as `(clean cup)`. In a goal, a *state* says that one holds or
does not: `(is (clean cup))`, `(not (shut drawer))`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr, is_name, name_of, spell, the
from sal_ros.pddl.model import EQUAL, OBJECT, Action, Domain, Literal
from sal_ros.pddl.reader import BuiltIn, parse_domain
from sal_ros.reply import RefusedError
from sal_ros.world.relations import RELATIONS

if TYPE_CHECKING:
    from sal_ros.world.state import World

THING, SURFACE, SHUT = "thing", "surface", "shut"
DO, IS, NOT = "do", "is", "not"
SENSED = ("on", "in", "holding", "clear")
"""The built-in predicates that only pick and place change."""
MAX_OPERATORS = 2000

_VERBS = frozenset(("pick", "place", "then", "remember", "forget", "externalize", "internalize"))
_HEADS = frozenset((*RELATIONS, "holding", "and", "then", "want", "remember", "will", IS, NOT))
BUILT_IN = BuiltIn(
    types={THING: OBJECT, SURFACE: OBJECT},
    predicates={
        "on": (OBJECT, OBJECT),
        "in": (OBJECT, OBJECT),
        "holding": (OBJECT,),
        "clear": (OBJECT,),
        SHUT: (OBJECT,),
    },
    unchanging=frozenset(SENSED),
    taken_by_actions=_VERBS | _HEADS,
    taken_by_predicates=_HEADS,
)


def is_action(operator: Expr) -> bool:
    """Whether it has the form of a lab's skill, be there such a skill or not."""
    return _is_flat(operator) and operator[0] not in _VERBS and operator[0] not in _HEADS


def is_state(fact: Expr) -> bool:
    return len(fact) == 2 and fact[0] in (IS, NOT) and _is_flat(fact[1])


def is_skill_clause(clause: Expr) -> bool:
    """Whether it is `((do ACTION) S...)`, `((is PREDICATE) S...)` or `((not PREDICATE) S...)`."""
    head = clause[0] if clause[1:] else ""
    return isinstance(head, tuple) and len(head) == 2 and head[0] in (DO, IS, NOT)


def denied(fact: Expr) -> Expr:
    return (NOT if fact[0] == IS else IS, fact[1])


def things_in(fact: Expr) -> tuple[Expr, ...]:
    """Those that a state or any other fact speaks of."""
    return tuple(fact[1][1:] if is_state(fact) else fact[2:] if fact[0] == "holding" else fact[1:])


def with_things(fact: Expr, change: Callable[[Expr], Expr]) -> Expr:
    if is_state(fact):
        return (fact[0], (fact[1][0], *map(change, things_in(fact))))
    return (*fact[: 2 if fact[0] == "holding" else 1], *map(change, things_in(fact)))


def words_for(name: Expr) -> str:
    """A word of PDDL as people would type it."""
    return spell(name).replace("-", " ").replace("_", " ")


def state_in_words(fact: Expr, names: Sequence[str] | None = None, verb: str = "is") -> str:
    """Such as "the cup is not clean". `names` are for its things, in place of their own."""
    predicate, things = fact[1][0], things_in(fact)
    subject, *others = (list(map(the, things)) if names is None else names) or ["it"]
    words = words_for(predicate).removeprefix("is ")
    if words.startswith("has ") and verb:
        verb = "has" if fact[0] == IS else "has no"
        words = words.removeprefix("has ")
    elif fact[0] == NOT:
        words = "open" if predicate == SHUT else f"not {words}"
    return " ".join(filter(None, (subject, verb, words, " and ".join(others))))


@dataclass(frozen=True)
class Skillset:
    domain: Domain = Domain("", BUILT_IN.types, {}, BUILT_IN.predicates, ())  # noqa: RUF009
    text: str = ""
    """The domain's file, which is how one node tells the others."""

    @staticmethod
    @lru_cache(4)
    def read(text: str, path: Path = Path("domain.pddl")) -> "Skillset":
        """Raises PddlError."""
        return Skillset(parse_domain(text, path, BUILT_IN), text) if text else NO_SKILLS

    def __bool__(self) -> bool:
        return bool(self.domain.actions)

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def actions(self) -> Mapping[Expr, Action]:
        return {action.name: action for action in self.domain.actions}

    @cached_property
    def predicates(self) -> Mapping[Expr, tuple[str, ...]]:
        """Those of states, with the types of their arguments."""
        declared = {**self.domain.predicates, SHUT: (SURFACE,)}
        return {name: kinds for name, kinds in declared.items() if name not in SENSED}

    def offers(self, operator: Expr) -> bool:
        action = self.actions.get(operator[0]) if is_action(operator) else None
        return bool(action and len(operator) == len(action.parameters) + 1)

    def speaks_of(self, atom: Expr) -> bool:
        known = _is_flat(atom) and atom[0] in self.predicates
        return known and len(atom) == len(self.predicates[atom[0]]) + 1

    def parameters(self, head: Expr) -> tuple[str, ...]:
        """The types that the head of a clause takes. Raises RefusedError if it is not ours."""
        if head[1] not in (self.actions if head[0] == DO else self.predicates):
            raise RefusedError("no-skill", verb=head[1])
        if head[0] == DO:
            return tuple(self.actions[head[1]].parameters.values())
        return self.predicates[head[1]]

    def granted(self, world: "World", head: Expr) -> set[Expr]:
        """The things that an action names for itself, as a constant or in its own name."""
        if not (action := self.actions.get(head[1]) if head[0] == DO else None):
            return set()
        terms = {term for it in (*action.precondition, *action.effect) for term in it.atom[1:]}
        own = {name for word, name in self.constants(world).items() if word in terms}
        return own | {named_in(world, word) for word in words_for(action.name).split()[1:]}

    def stations(self, world: "World") -> set[Expr]:
        """The places to which a thing must be brought for some action."""
        needs = (it.atom for action in self.domain.actions for it in action.precondition)
        return {self.constants(world).get(it[2], "") for it in needs if it[0] in ("on", "in")}

    def achievers(self, world: "World", fact: Expr) -> list[Expr]:
        """The operators that bring a state about, with those that could be done now first."""
        found = [it for it in self.operators(world) if fact in self.effects(world, it)]
        return sorted(found, key=lambda operator: bool(self.obstacle(world, operator)))

    def constants(self, world: "World") -> dict[str, Expr]:
        """The present name of the thing that each constant stands for."""
        return {it: named_in(world, it) for it in self.domain.constants}

    def kinds(self, world: "World", name: Expr) -> set[str]:
        """A thing is of its constant's type, and of any that is called as its noun is."""
        domain, thing = self.domain, world[name]
        own = [domain.constants[it] for it, meant in self.constants(world).items() if meant == name]
        base, other = (SURFACE, THING) if name in world.fixed else (THING, SURFACE)
        for kind in domain.types:
            if words_for(kind) in (thing.kind, spell(name)) and other not in domain.lineage(kind):
                own.append(kind)
        return {above for kind in (base, *own) for above in domain.lineage(kind)}

    def members(self, world: "World", kind: str) -> list[Expr]:
        return [name for name in world.names if kind in self.kinds(world, name)]

    def operators(self, world: "World") -> Iterator[Expr]:
        """Each action over things of its types, whether or not that would work."""
        for action in self.domain.actions:
            members = [self.members(world, kind) for kind in action.parameters.values()]
            yield from ((action.name, *it) for it in islice(product(*members), MAX_OPERATORS))

    def obstacle(self, world: "World", operator: Expr) -> str:
        """Why one of its operators cannot be done, as a clause; empty if it can."""
        action = self.actions[operator[0]]
        if fault := self.misfit(world, operator[1:], tuple(action.parameters.values())):
            return fault
        for fact in self._facts(world, operator, action.precondition):
            if fault := _against(world, fact):
                return fault
        return ""

    def misfit(self, world: "World", names: Sequence[Expr], kinds: Sequence[str]) -> str:
        """Why these things cannot be arguments of these types, as a clause; else empty."""
        for name, kind in zip(names, kinds, strict=False):
            if absent := world.absence(name):
                return absent
            if kind not in self.kinds(world, name):
                wanted = {THING: "movable thing", SURFACE: "fixed surface"}.get(kind, kind)
                return f"{the(name)} is not a {words_for(wanted)}"
        return ""

    def effects(self, world: "World", operator: Expr) -> list[Expr]:
        """The states that it brings about. One that names too few things has those about them."""
        facts = self._facts(world, operator, self.actions[operator[0]].effect)
        whole = [it for it in facts if not any(spell(t).startswith("?") for t in it[1])]
        return [fact for fact in whole if fact[0] == IS or denied(fact) not in whole]

    def purpose(self, world: "World", operator: Expr) -> list[Expr]:
        """The effects that an order for it wants: not that it uses up something else."""
        effects = self.effects(world, operator)
        about = [things_in(fact) for fact in effects if fact[0] == IS]
        return [fact for fact in effects if not about or things_in(fact) in about]

    def changing(self, world: "World") -> list[Expr]:
        """The states that hold and are worth telling, since they may change."""
        return [(IS, atom) for atom in world.states if atom[0] in (SHUT, *self.domain.fluents)]

    def _facts(self, world: "World", operator: Expr, literals: Sequence[Literal]) -> list[Expr]:
        variables = self.actions[operator[0]].parameters
        names = self.constants(world) | dict(zip(variables, operator[1:], strict=False))
        facts = (((head, *(names.get(t, t) for t in terms)), ok) for (head, *terms), ok in literals)
        return [(IS if positive else NOT, atom) for atom, positive in facts]


NO_SKILLS = Skillset()


def named_in(world: "World", word: str) -> Expr:
    """The present name of the thing that PDDL calls so, with hyphens for spaces."""
    wanted = words_for(name_of(words_for(word)))
    for names in (lambda name: (name,), lambda name: world[name].aliases):
        for name in world.names:
            if wanted in map(words_for, names(name)):
                return name
    return name_of(wanted)


def states_after(states: Sequence[Expr], changes: Sequence[Expr]) -> tuple[Expr, ...]:
    kept = (state for state in states if (NOT, state) not in changes)
    return tuple(dict.fromkeys([*kept, *(it[1] for it in changes if it[0] == IS)]))


def closure(world: "World", step: Expr) -> str:
    """Why a shut surface stands in the way of a pick or place, as a clause; else empty."""
    for name in step[1:] if step[0] == "pick" else step[1][2:] if step[0] == "place" else ():
        if (place := name if name in world.fixed else world.floor(name)) in world.shut:
            return f"{the(place)} is shut"
    return ""


def _is_flat(expression: Expr) -> bool:
    listed = isinstance(expression, tuple) and bool(expression)
    return listed and isinstance(expression[0], str) and all(map(is_name, expression[1:]))


def _against(world: "World", fact: Expr) -> str:
    """How a part of a precondition fails, as a clause; empty if it holds."""
    wanted = fact[0] == IS
    match stated := fact[1]:
        case ("on" | "in", thing, place):
            holds, stated = world.supports.get(thing) == place, world.resting(thing, place)
        case ("holding", thing):
            fault = f"I am {'not ' if wanted else ''}holding {the(thing)}"
            return "" if (thing in world.held) == wanted else fault
        case ("clear", thing):
            holds = thing not in world.loads
        case (head, one, other) if head == EQUAL:
            fault = f"{the(one)} is not {the(other)}" if wanted else "it takes two different things"
            return "" if (one == other) == wanted else fault
        case _:
            holds = stated in world.states
    return "" if holds == wanted else state_in_words((IS if holds else NOT, stated))
