"""A step that waits for a person to approve or replace it."""

from collections.abc import Iterator

from sal_ros.decision.deliberation import Act, Objection, candidates
from sal_ros.innerese import Expr
from sal_ros.messages import new_id
from sal_ros.messages.decision import Proposal, Ruling
from sal_ros.messages.dialogue import Goal
from sal_ros.world.skills import SKILLS
from sal_ros.world.state import World

REPEAT = 2.0
"""Seconds between the times that a Proposal is sent, for a console that has missed it."""


class Review:
    def __init__(
        self, act: Act, goal: Goal, want: Expr, world: World, objection: Objection
    ) -> None:
        self.act = act
        self.world = world
        self._objection = objection
        self._sent_at: float | None = None
        self.proposal = Proposal(
            goal=goal.goal,
            speaker=goal.speaker,
            operator=act.operator,
            want=want,
            candidates=candidates(act.choice),
            told=not act.choice,
            alternatives=tuple(op for op in _operators(world) if not self._fault(op)),
        )

    def rule(self, ruling: Ruling) -> Act | None:
        """The step to take, or None if there is a new `proposal`, which says why not."""
        if ruling.operator in (None, self.act.operator):
            # A rule may have been taught while it waited.
            act, fault = self.act, self._objection(self.act.operator, self.world)
        else:
            act, fault = Act(ruling.operator, None, imposed=True), self._fault(ruling.operator)
        if fault:
            self.proposal = self.proposal.model_copy(update={"id": new_id(), "refusal": fault})
        return None if fault else act

    def reminders(self, now: float) -> Iterator[Proposal]:
        if self._sent_at is None:
            self._sent_at = now
        elif abs(now - self._sent_at) > REPEAT:
            self._sent_at = now
            yield self.proposal

    def _fault(self, operator: Expr) -> str:
        return self.world.refusal(operator) or self._objection(operator, self.world)


def _operators(world: World) -> Iterator[Expr]:
    """Of the relations, only those that have no side to choose."""
    steps = ((name, it) for name, skill in SKILLS.items() for it in skill.arguments(world))
    yield from (it for it in steps if it[0] == "pick" or it[1][0] in ("on", "in", "beside"))
    yield from world.skillset.operators(world)
