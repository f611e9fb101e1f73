"""The five self-referential operators, and the memory on which two of them act."""

from dataclasses import dataclass

from sal_ros.innerese import Expr

SELF_REFERENTIAL = ("externalize", "internalize", "remember", "forget", "then")
ASK: Expr = ("then", "externalize", "internalize")


def is_self_referential(operator: Expr) -> bool:
    verb = operator[0] if operator and isinstance(operator, tuple) else operator
    return verb in SELF_REFERENTIAL


def sequence(operator: Expr) -> list[Expr]:
    """The operators of a `then`, however nested, or the one operator."""
    match operator:
        case ("then", *parts):
            return [step for part in parts for step in sequence(part)]
    return [operator]


@dataclass(frozen=True)
class Memory:
    """What SAL has tried on this problem, and which of that is in its mental condition."""

    remembered: tuple[Expr, ...] = ()
    tried: tuple[Expr, ...] = ()
    """Each once, the latest last."""

    @property
    def facts(self) -> tuple[Expr, ...]:
        return tuple(("remember", "i", operator) for operator in self.remembered)

    def after(self, operator: Expr) -> "Memory":
        """The memory once any operator has been tried. Only what was tried can be remembered."""
        remembered = self.remembered
        match operator:
            case ("remember", past) if past in self.tried and past not in remembered:
                remembered = (*remembered, past)
            case ("forget", past):
                remembered = tuple(memory for memory in remembered if memory != past)
        earlier = (past for past in self.tried if past != operator)
        return Memory(remembered, (*earlier, operator))
