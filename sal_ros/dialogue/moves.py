"""A pick or a place of particular things."""

from collections.abc import Iterable
from dataclasses import dataclass

from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language import Scene
from sal_ros.language.attachment import Act
from sal_ros.language.reference import pinned
from sal_ros.messages.perception import Thing


@dataclass(frozen=True)
class Move:
    thing: Thing
    relation: str = ""
    """`on`, `in` or `beside`; empty for a pick."""
    target: Thing | None = None

    @property
    def fact(self) -> Expr:
        """What is true afterwards."""
        if self.target is None:
            return ("holding", "i", self.thing.name)
        return (self.relation, self.thing.name, self.target.name)

    @property
    def operator(self) -> Expr:
        return ("place", self.fact) if self.target else ("pick", self.thing.name)

    @property
    def act(self) -> Act:
        """The move as words that can mean nothing else."""
        places = (pinned((self.target,)),) if self.target else ()
        return Act(pinned((self.thing,)), self.relation, places)

    def renewed(self, scene: Scene) -> "Move":
        """With its things as they are seen now, if they still are."""
        now = {thing.id: thing for thing in scene.things}
        target = self.target and now.get(self.target.id, self.target)
        return Move(now.get(self.thing.id, self.thing), self.relation, target)

    def is_done(self, scene: Scene) -> bool:
        return self.fact in scene.facts if self.target else self.thing in scene.held


Moves = tuple[Move, ...]


def want_of(moves: Iterable[Move]) -> Expr:
    return conjoin(move.fact for move in moves)


def moves_for(want: Expr, scene: Scene) -> Moves:
    """The inverse of `want_of`; none unless each fact is of things in the scene."""
    moves = []
    for fact in conjuncts(want):
        match fact[0], [scene.named(name) for name in fact[1:]]:
            case "holding", [_, Thing() as thing]:
                moves.append(Move(thing))
            case str(relation), [Thing() as thing, Thing() as target]:
                moves.append(Move(thing, relation, target))
            case _:
                return ()
    return tuple(moves)
