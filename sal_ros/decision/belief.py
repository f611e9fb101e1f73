"""The world as perception last reported it, and whether that is recent enough to decide on."""

from collections.abc import Iterator

from sal_ros.innerese import Expr, is_name
from sal_ros.messages.executor import Observe
from sal_ros.messages.perception import Percept
from sal_ros.world.state import World, WorldError


class Belief:
    def __init__(self) -> None:
        self.world: World | None = None
        self.confusion = ""
        """Why the latest Percept is no possible world, as a clause."""
        self.percept_id = ""
        self.hidden: set[Expr] = set()
        """The things that are remembered rather than seen."""
        self._seen = World()
        self._awaited: set[str] = set()
        self._lost = False

    @property
    def fresh(self) -> bool:
        """It has seen the world since the last step ended."""
        return bool(self.percept_id) and not self._awaited

    def await_look(self, step: str) -> None:
        """Trust nothing until a Percept comes after this step's Outcome, which it may overtake."""
        self._awaited = {step}

    def requested(self, request: str) -> None:
        """An Observe came after the Outcome, so a Percept after that will do as well."""
        if self._awaited:
            self._awaited.add(request)

    def lose_track(self) -> None:
        """The look that it waits for may never come, or the last may have been in mid-motion."""
        self._lost = True

    def look_again(self) -> Iterator[Observe]:
        """If it has lost track, ask for a look and trust nothing until then."""
        if self._lost:
            request = Observe()
            self._lost, self._awaited = False, {request.id}
            yield request

    def see(self, percept: Percept) -> dict[Expr, Expr]:
        """Take in a Percept, and return the new name of each thing that has one."""
        self.percept_id = percept.id
        if percept.after in self._awaited:
            self._awaited.clear()
        self.hidden = {thing.name for thing in percept.things if not thing.visible}
        before, self._seen = self._seen.things.values(), percept.world(self._seen)
        try:
            self._seen.check(percept.facts)
            self.world = self._seen
        except WorldError as error:
            self.world = None
            self.confusion = f"what I see makes no sense ({str(error).rstrip('.').lower()})"
        # A thing that has lost its name was not the one that was asked for.
        renamed = ((old, new) for old, new in percept.renamed(before) if is_name(new.name))
        return {old.name: new.name for old, new in renamed if new.known or not old.known}
