"""A task's goal in English, so that the person can tell whether it is the right one."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.language import english

_MOST = {"small": "smallest", "big": "biggest", "tall": "tallest", "near": "nearest"}
_MOST |= {"far": "farthest", "left": "leftmost", "right": "rightmost"}
_ORDERS = {
    "any": ", in any order",
    "big": ", by size with the biggest at the bottom",
    "small": ", by size with the smallest at the bottom",
    "named": ", in that order from the bottom up",
    "backwards": ", in that order from the top down",
    "same": ", in the same order as before",
    "inverted": ", in the reverse of their order before",
}
_FRAMES = {
    "everything": "everything",
    "stacked": "the stacked things",
    "held": "what I was holding",
    "each": "it",
    "upon": "everything that was on {}",
    "around": "everything that was beside {}",
    "place": "where {} was",
    "furniture": "the furniture that {} stood on",
    "opposite": "the other surface from {}",
    "matching": "the furniture of the same colour as {}",
}


@dataclass(frozen=True)
class Teller:
    arguments: Sequence[Sequence[str]]
    """For each slot, what to call its members."""
    containers: Container[Expr] = ()
    """The terms that things go in rather than on."""

    def goal(self, goal: Expr) -> str:
        """As a clause: "nothing is on the stool"."""
        *others, last = map(self._clause, conjuncts(goal))
        return f"{', '.join(others)}, and {last}" if others else last

    def term(self, term: Expr) -> str:
        match term:
            case str():
                return _FRAMES[term]
            case ("slot", str(slot)):
                return english.listing(self.arguments[int(slot)])
            case ("member", str(slot), str(at), str(count)):
                members = self.arguments[int(slot)]
                if len(members) == int(count):
                    return members[int(at)]
                return ("one", "the other")[int(at)] + f" of {english.listing(members)}"
            case ("next", *_):
                return "the next thing named"
            case ("named" | "described", thing):
                return english.noun(thing)
            case ("except", whole, ("kind" | "colour", _, _) as part):
                return f"{self.term(whole)} except any {self._sort(part)}"
            case ("except", whole, part):
                return f"{self.term(whole)} except {self.term(part)}"
            case ("kind" | "colour", _, _):
                return f"every {self._sort(term)}"
            case ("like", which, thing):
                return f"everything of the same {which} as {self.term(thing)}"
            case ("most", str(comparison), ("slot", _) as things):
                return f"the {_MOST.get(comparison, comparison)} one of {self.term(things)}"
            case ("most", str(comparison), things):
                return f"the {_MOST.get(comparison, comparison)} {self._sort(things)}"
            case ("opposite", "each"):
                return "the other surface from where it was"
            case ("matching", "each"):
                return "the bin or surface of its own colour"
            case ("upon", "everything" | "stacked"):
                return "everything that was on another thing"
            case ("upon", place):
                return f"everything that was {self._at(place)}"
        return _FRAMES[spell(term[0])].format(self.term(term[1]))

    def _sort(self, term: Expr, noun: str = "thing") -> str:
        """What follows "every": "red block that was on the stool"."""
        match term:
            case ("kind", str(kind), rest):
                return self._sort(rest, kind)
            case ("colour", colour, rest):
                return f"{colour} {self._sort(rest, noun)}"
            case "stacked":
                return f"stacked {noun}"
        said = self.term(term)
        opens = said.startswith("everything")
        return noun + said.removeprefix("everything") if opens else f"{noun} among {said}"

    def _clause(self, clause: Expr) -> str:
        things = self.term(clause[1])
        plural = things.endswith("s") and not things.endswith((" was", "ss"))
        plural = not things.startswith("every") and (plural or " and " in things)
        are = f"{things} {'are' if plural else 'is'}"
        match clause:
            case ("at", _, ("place", ("next", str(slot), str(step), str(count)))):
                names = self.arguments[int(slot)]
                if len(names) != int(count):
                    return (
                        f"each of {things} is where the {'other' if count == '2' else 'next'} was"
                    )
                others = (*names[int(step) :], *names[: int(step)])
                pairs = zip(names, others, strict=True)
                return english.listing(f"{name} is where {other} was" for name, other in pairs)
            case ("at", _, (_, "each") as target) if plural:
                return f"each of {things} is {self._at(target)}"
            case ("at", _, target):
                return f"{are} {self._at(target)}"
            case ("beside", _, target):
                return f"{are} beside {self.term(target)}"
            case ("holding", _):
                return f"I am holding {things}"
            case ("clear", place):
                return f"nothing is {self._at(place)}"
            case ("off", _, place):
                return f"{are} {'out of' if place in self.containers else 'off'} {self.term(place)}"
            case ("tower", _, str(order), base):
                where = "" if base == "anywhere" else f" {self._at(base)}"
                return f"{are} in one tower{where}{_ORDERS[order]}"
        return f"{are} directly on the furniture, not on another thing"

    def _at(self, place: Expr) -> str:
        if place[0] == "place":
            return self.term(place)
        inside = place in self.containers or place == ("matching", "each")
        return f"{'in' if inside else 'on'} {self.term(place)}"
