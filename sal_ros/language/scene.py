"""What the robot believes, arranged for finding the things that words refer to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from sal_ros.innerese import Expr
from sal_ros.messages.perception import Thing

GRIPPER = "gripper"


@dataclass(frozen=True)
class Scene:
    things: tuple[Thing, ...] = ()
    facts: tuple[Expr, ...] = ()
    focus: tuple[str, ...] = ()
    """Ids of the things last spoken of: what "it" and "them" mean."""
    last_place: str = ""
    """The id of the place last spoken of: what "there" means."""

    @cached_property
    def _supports(self) -> dict[Expr, Expr]:
        placed = (fact for fact in self.facts if len(fact) == 3 and fact[0] in ("on", "in"))
        return {fact[1]: fact[2] for fact in placed}

    @property
    def names(self) -> tuple[Expr, ...]:
        return tuple(thing.name for thing in self.things)

    @property
    def movable(self) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.things if not thing.fixed)

    @property
    def held(self) -> tuple[Thing, ...]:
        return tuple(t for t in self.things if self._supports.get(t.name, "")[-1:] == (GRIPPER,))

    def named(self, name: Expr) -> Thing | None:
        return next((thing for thing in self.things if thing.name == name), None)

    def with_ids(self, ids: Iterable[str]) -> tuple[Thing, ...]:
        return tuple(thing for wanted in ids for thing in self.things if thing.id == wanted)

    def whereabouts(self, thing: Thing) -> Expr | None:
        """The `on` or `in` fact about the thing."""
        return next((f for f in self.facts if f[0] in ("on", "in") and f[1] == thing.name), None)

    def below(self, thing: Thing) -> tuple[Thing, ...]:
        """What it rests on, what that rests on, and so on down."""
        found: list[Thing] = []
        while (support := self.named(self._supports.get(thing.name, ""))) and support not in found:
            found.append(thing := support)
        return tuple(found)

    def after(self, wanted: Expr) -> "Scene":
        """The scene as a later clause will find it, once this goal fact holds."""
        moved = wanted[2] if wanted[0] == "holding" else wanted[1]
        facts = [f for f in self.facts if f[1] != moved and (f[0], f[-1]) != ("beside", moved)]
        if wanted[0] == "holding":
            facts.append(("on", moved, ("left", GRIPPER)))
        elif wanted[0] == "beside":
            facts += [wanted, ("beside", wanted[2], moved)]
            facts += (
                [("on", moved, self._supports[wanted[2]])] if wanted[2] in self._supports else []
            )
        else:
            facts.append(wanted)
        return replace(self, facts=tuple(facts))
