"""Stopping and going on: when a person says so, when the guard does, and after a node's restart."""

from dataclasses import dataclass, field
from typing import Literal

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.script import Halt, Request, Resume, Script, Stage, confirmed
from sal_ros.messages.dialogue import Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.guard import Halted
from sal_ros.reply import Reply


def halt(talk: Conversation) -> Script[None]:
    talk.now.meaning, talk.now.stage = "stop", talk.previous.stage
    watching = talk.is_watching
    yield Halt()
    yield Request(Stop(), Halted, Reply("stop-unanswered"))
    held = talk.world.held
    yield Reply("stopped-holding", things=held) if held else Reply("stopped")
    if watching:
        yield Reply("orders-asleep")


def resume(talk: Conversation, skipping: Literal["", "step", "round"] = "") -> Script[None]:
    """A stop voids every goal, so "carry on" only offers what it cut short."""
    agenda, execution = talk.agenda, talk.agenda.execution
    if agenda.waits and execution and not agenda.active_goals:
        yield Reply("now-at", where=execution.where(talk.world))
    elif agenda.jobs:
        yield Reply("what-next" if agenda.stuck else "still-at-it")
    elif not agenda.stopped:
        asleep = talk.knowledge.orders and not talk.is_watching
        yield Reply("orders-asleep" if asleep else "go-on-with-what")
    else:
        # A procedure goes on from its own record, whose steps may have been changed meanwhile.
        begun = [job for job in agenda.stopped if job.stages[0].execution]
        others = [job for job in agenda.stopped if job not in begun]
        stages = [stage for job in (*others, *begun) for stage in job.stages]
        tasks = [
            _going_on(it, skipping if it.execution is execution else "", talk)
            for it in stages
            if it.title
        ]
        if (yield from confirmed(Reply("offer", tasks=tasks))):
            if execution and skipping:
                execution.skip(skipping == "round")
            talk.now.stage, agenda.stopped = stages[-1], others
            yield Resume()
            if begun:
                yield from carry_out([stage for job in begun for stage in job.stages], talk)


def _going_on(stage: Stage, skipping: str, talk: Conversation) -> Reply | None:
    if not (stage.execution and (stage.execution.begun or skipping)):
        return stage.title
    kind = f"skip-{skipping}" if skipping else "go-on-from"
    return Reply(kind, where=stage.execution.where(talk.world))


@dataclass
class Recovery:
    """Sees to it that a stop which nobody asked for is told once, whichever news of it is first."""

    restarts: list[Restarted] = field(default_factory=list)
    """Those that the person has yet to be told of."""
    voided: frozenset[str] = frozenset()
    """The goals that the latest stop is known to have ended."""
    _told: str = ""
    _telling: tuple[str, ...] = ()

    def tell_of(self, halted: Halted) -> Script[None]:
        self.voided = frozenset(halted.voided)
        if not self.restarts and halted.reason not in self._telling:
            self._told = halted.reason
            yield Reply("halted", why=halted.reason) if halted.reason else Reply("was-stopped")

    def resume(self) -> Script[None]:
        """Once every node hears every other again. The stop voids any goal that was in flight."""
        self._telling = reasons = tuple(dict.fromkeys(restart.reason for restart in self.restarts))
        self.restarts = []
        yield Request(Stop(), Halted, Reply("stop-unanswered"))
        untold = [reason for reason in reasons if reason != self._told]
        self._told, self._telling = "", ()
        yield Reply("recovered-from", why=" and ".join(untold)) if untold else Reply("recovered")
