"""One STRIPS domain for pick, place and a lab's skills, and a World as a problem of it.

Its own words begin with `#`, which no word of a file can.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from sal_ros.innerese import Expr, conjuncts, read, write
from sal_ros.pddl.model import ANYTHING, OBJECT, Action, Atom, Domain, Literal, Problem
from sal_ros.world.actions import IS, NOT, SHUT, Skillset, is_state
from sal_ros.world.state import World

PUT = "#put"
"""Sets a thing down on a fixed surface that is no container."""

_PICKED = "(#holding ?x) (#grips ?h ?x) (not (#free ?h)) (not (#clear ?x)) (not (#floor ?x ?s))"
_PLACED = "(not (#holding ?x)) (not (#grips ?h ?x)) (#free ?h) (#clear ?x) (#floor ?x ?s)"
_ALWAYS = f"(#movable ?x) (#fixed ?s) (#hand ?h) (not ({SHUT} ?s))"
_OTHER = "(#movable ?y) (not (= ?x ?y)) (#floor ?y ?s)"
_MOVES = {
    "#take": ("(#at ?x ?s) (#clear ?x) (#free ?h)", f"{_PICKED} (not (#at ?x ?s))"),
    "#unstack": (
        f"(#at ?x ?y) (#clear ?x) (#free ?h) {_OTHER}",
        f"{_PICKED} (not (#at ?x ?y)) (#clear ?y)",
    ),
    PUT: ("(#grips ?h ?x) (not (#container ?s))", f"{_PLACED} (#at ?x ?s)"),
    "#drop": ("(#grips ?h ?x) (#container ?s)", f"{_PLACED} (#at ?x ?s)"),
    "#stack": (f"(#grips ?h ?x) (#clear ?y) {_OTHER}", f"{_PLACED} (#at ?x ?y) (not (#clear ?y))"),
}
"""The precondition and the effect of each way to pick and to place."""
_ARITIES = {
    **dict.fromkeys(("#movable", "#fixed", "#container", "#hand"), 1),
    **dict.fromkeys(("#holding", "#free", "#clear"), 1),
    **dict.fromkeys(("#at", "#floor", "#grips"), 2),
}


@cache
def joined(skillset: Skillset) -> Domain:
    """Types are static predicates here, since a thing may be of several."""
    own = skillset.domain
    arities = {
        **_ARITIES,
        **{_typed(kind): 1 for kind in (OBJECT, *own.types)},
        **{str(name): len(kinds) for name, kinds in skillset.predicates.items()},
    }
    actions = [
        Action(
            name,
            dict.fromkeys(["?x", *(["?y"] if "?y" in effect else []), "?s", "?h"], OBJECT),
            _literals(f"{_ALWAYS} {precondition}"),
            _literals(effect),
        )
        for name, (precondition, effect) in _MOVES.items()
    ]
    return Domain(
        own.name,
        {},
        dict.fromkeys(own.constants, OBJECT),
        {name: (OBJECT,) * arity for name, arity in arities.items()},
        (*actions, *map(_restated, own.actions)),
    )


class Translation:
    """Between a World's facts and operators, and those of the joined domain."""

    def __init__(self, world: World) -> None:
        self._world = world
        constants = {name: word for word, name in world.skillset.constants(world).items()}
        names = (*world.fixed, *world.supports, *world.grippers)
        self._words = {name: f"#{write(name)}" for name in names} | constants
        self._names = {word: name for name, word in self._words.items()}

    def problem(self, goal: Iterable[Literal] = ()) -> Problem:
        domain, words = joined(self._world.skillset), self._words
        facts = [fact for fact in self._facts() if all(name in words for name in fact[1:])]
        objects = {**domain.constants, **dict.fromkeys(words.values(), OBJECT)}
        return Problem(domain, objects, tuple(map(self._atom, facts)), tuple(goal))

    def goal(self, want: Expr) -> list[Literal]:
        """Which side of a thing another is on has no part in it, but both must be accessible."""
        world, facts, literals = self._world, conjuncts(want), []
        shut = [name for name in world.fixed if name in world.shut or (IS, (SHUT, name)) in facts]
        for fact in facts:
            wishes: list[tuple[Expr, bool]] = []
            match fact:
                case _ if is_state(fact):
                    wishes = [(fact[1], fact[0] == IS)]
                case ("on" | "in", "nothing", place):
                    wishes = [(("#at", it, place), False) for it in world.supports if it != place]
                case ("holding", "i", thing):
                    wishes = [(("#holding", thing), True)]
                case ("on" | "in", thing, place):
                    held = place in world.grippers
                    wishes = [(("#holding", thing) if held else ("#at", thing, place), True)]
                case _ if not world.satisfies(fact):
                    wishes = [(("#floor", it, place), False) for it in fact[1:] for place in shut]
            literals += [Literal(self._atom(atom), positive) for atom, positive in wishes]
        return literals

    def operator(self, step: Atom) -> Expr:
        action, *words = step
        names = [self._names.get(word, word) for word in words]
        if action in ("#take", "#unstack"):
            return ("pick", names[0])
        if action in _MOVES:
            return ("place", self._world.resting(names[0], names[1]))
        return (action, *names[: len(self._world.skillset.actions[action].parameters)])

    def _atom(self, fact: Expr) -> Atom:
        return (str(fact[0]), *(self._words[name] for name in fact[1:]))

    def _facts(self) -> Iterator[Expr]:
        world, skillset = self._world, self._world.skillset
        yield from filter(skillset.speaks_of, world.states)
        for name in (*world.fixed, *world.supports):
            yield from ((_typed(kind), name) for kind in sorted(skillset.kinds(world, name)))
        yield from (("#movable", name) for name in world.supports)
        yield from (("#fixed", name) for name in world.fixed)
        yield from (("#container", name) for name in world.fixed if name in world.containers)
        for hand in world.grippers:
            yield ("#hand", hand)
            yield ("#grips", hand, world.loads[hand]) if hand in world.loads else ("#free", hand)
        for thing, support in world.supports.items():
            if thing in world.held:
                yield ("#holding", thing)
                continue
            yield from (("#at", thing, support), ("#floor", thing, world.floor(thing)))
            if thing not in world.loads:
                yield ("#clear", thing)


def _typed(kind: str) -> str:
    return f"#is-{kind}"


def _restated(action: Action) -> Action:
    """Fixed surfaces bear many things, so `clear` is put as what is not on them."""
    parameters = dict.fromkeys(action.parameters, OBJECT)
    literals = [Literal((_typed(kind), name)) for name, kind in action.parameters.items()]
    for (head, *terms), positive in action.precondition:
        if head == "clear" and positive:
            literals.append(Literal(("#at", ANYTHING, *terms), False))
        elif head == "clear":
            parameters[load := f"?#{len(parameters)}"] = OBJECT
            literals.append(Literal(("#at", load, *terms)))
        else:
            head = {"on": "#at", "in": "#at", "holding": "#holding"}.get(head, head)
            literals.append(Literal((head, *terms), positive))
    return replace(action, parameters=parameters, precondition=tuple(literals))


def _literals(text: str) -> tuple[Literal, ...]:
    facts = read(f"({text})")
    signed = ((it[1], False) if it[0] == NOT else (it, True) for it in facts)
    return tuple(Literal(tuple(map(str, atom)), positive) for atom, positive in signed)
