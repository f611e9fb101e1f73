"""Whether a condition holds in the scene, and of which things."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from sal_ros.dialogue.execution import LoopEffect
from sal_ros.dialogue.referents import seen
from sal_ros.innerese import Expr, conjoin
from sal_ros.language.lexicon import DETERMINERS, Lexicon
from sal_ros.language.open_classes import conditions_in
from sal_ros.language.words import Words
from sal_ros.reply import RefusedError
from sal_ros.world.goals import facts_for
from sal_ros.world.naming import is_descriptive, names_something, words_in
from sal_ros.world.rules import Rulebook, limit_of
from sal_ros.world.selectors import (
    EVERYTHING,
    PRONOUNS,
    Scope,
    Selector,
    head_of,
    landmarks_of,
    pinned,
    that,
)
from sal_ros.world.state import World
from sal_ros.world.things import Names

Cases = list[Names]
"""For each way in which a condition holds, what "it" then is. There are none if it does not."""


@dataclass(frozen=True)
class Evaluator:
    scope: Scope
    rulebook: Rulebook
    effect: LoopEffect | None = None

    def cases(self, words: Words, known: Lexicon) -> Cases:
        """Raises RefusedError if no reading speaks only of what is there."""
        refusals = []
        definite = DETERMINERS.at(words) or words[0] in ("they", EVERYTHING)
        for reading in conditions_in(known.reword(words), known):
            try:
                return self._cases(reading, bool(definite))
            except RefusedError as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else RefusedError("unread", words=words)

    def _cases(self, condition: Any, definite: bool) -> Cases:
        head, *parts = condition
        if head in ("and", "or"):
            one, other = (self._cases(part, definite) for part in parts)
            return one + other if head == "or" else one if other else []
        kind, *said = (parts[0],) if isinstance(parts[0], str) else parts[0]
        wanted = head == "so"
        match kind:
            case "at":
                found = self._at(said, definite)
                return found if wanted else [] if found else [self._subject(said)]
            case "spare":
                things = self._spare(said[0] if said else EVERYTHING)
                more = not self.effect.is_spent if self.effect else bool(things)
                return [things[:1]] if more == wanted else []
            case "held":
                held = self.scope.select(said[0], among=self.scope.world.held)
                return [held] if bool(held) == wanted else []
            case "stated":
                return self._stated(said)
        subjects = self._subjects(said[0], emptied=kind == "loaded")
        fitting = [it for it in subjects if getattr(self, f"_{kind}")(it, *said[1:]) == wanted]
        if self.scope.how_many(said[0]) in ("all", "both") and definite:
            return [subjects] if len(fitting) == len(subjects) else []
        return [(thing,) for thing in fitting]

    def _subjects(self, selector: Selector, emptied: bool) -> Names:
        """In a loop, "it" is where things come from if it is to be empty, or else where they go."""
        if self.effect and selector == "it" and self.effect.target:
            return (self.effect.source if emptied else self.effect.target,)
        return seen(selector, self.scope)

    def _subject(self, said: list[Any]) -> Names:
        found = self.scope.select(said[0])
        return found if self.scope.how_many(said[0]) == "one" else ()

    def _at(self, said: list[Any], definite: bool = False) -> Cases:
        """Of `[BOUND] THINGS [PLACE]`."""
        scope, effect = self.scope, self.effect
        bound = said.pop(0) if said[0] in ("more", "fewer", "exactly") else ""
        selector, places = said[0], [it[1:] for it in said[1:]]
        count = scope.how_many(selector)
        if selector[0] == "tally":
            selector, count = effect.kind if effect else EVERYTHING, int(float(str(selector[1])))
        if effect and effect.target and isinstance(count, int) and places in ([], [("in", "it")]):
            places = [("on", pinned((effect.target,), scope.world))]
        located = that(selector, *places)
        for landmark in landmarks_of(located):
            seen(landmark, scope)
        if count == "one" and (definite or head_of(selector) in (*PRONOUNS, "me", "you")):
            seen(selector, scope)
        found = scope.select(located)
        if bound or isinstance(count, int) or count == "both":
            number = count if isinstance(count, int) else 2 if count == "both" else 1
            met = {"more": len(found) > number, "fewer": len(found) < number}
            met |= {"exactly": len(found) == number, "": len(found) >= number}
            return [found[:number]] if met[bound] else []
        if count == "all" and definite:
            return [found] if found and set(found) == set(scope.select(selector)) else []
        return [(thing,) for thing in found]

    def _has(self, place: Expr, *said: Any) -> bool:
        return bool(self._at([*said, ("place", "on", pinned((place,), self.scope.world))]))

    def _loaded(self, place: Expr) -> bool:
        return bool(self.scope.world.upon([place]))

    def _full(self, place: Expr) -> bool:
        """Only a rule says how much a place holds."""
        scope, clauses = self.scope, (rule.never for rule in self.rulebook.rules)
        limits = [(it, most) for it in clauses if (most := limit_of(it)) is not None]
        if not (limits := [(it, most) for it, most in limits if place in scope.select(it[2])]):
            raise RefusedError("how-full", thing=place)
        there = scope.world.upon([place])
        return any(len(scope.select(it[1], among=there)) >= most for it, most in limits)

    def _such(self, thing: Expr, quality: Selector) -> bool:
        """A word that the robot has no sense for is never taken to be false."""
        for word in words_in(head_of(quality)):
            if not (is_descriptive(word) or names_something(word, self.scope.world)):
                raise RefusedError("cannot-tell", thing=thing, what=word)
        return thing in self.scope.select(quality)

    def _spare(self, selector: Selector) -> Names:
        world = self.scope.world
        things = world.movable if selector in PRONOUNS else self.scope.select(selector)
        return tuple(it for it in things if world.floor(it) not in world.containers)

    def _stated(self, clauses: list[Expr]) -> Cases:
        """Of a lab's own predicates."""
        scope, subject = self.scope, clauses[0][1]
        things = seen(subject, scope)
        groups = [things] if scope.how_many(subject) == "all" else list(product(things))

        def holds(group: Names) -> bool:
            own = pinned(group, scope.world)
            goal = conjoin((it[0], own if it[1] == subject else it[1], *it[2:]) for it in clauses)
            return scope.world.satisfies(conjoin(facts_for(goal, scope)))

        return list(filter(holds, groups))


def place_for(thing: Expr, world: World) -> Expr:
    """What "it" is as a place, after a condition: "if there are two in the tray, empty it"."""
    return world.floor(thing) if world.floor(thing) in world.containers else thing
