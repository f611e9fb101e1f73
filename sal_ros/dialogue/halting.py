"""Stopping and going on: when a person says so, when the guard does, and after a node's restart."""

from dataclasses import dataclass, field

from sal_ros.dialogue.agenda import titles
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.script import Halt, Request, Resume, Script, confirmed
from sal_ros.messages.dialogue import Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.guard import Halted
from sal_ros.reply import Reply


def halt(talk: Conversation) -> Script[None]:
    talk.now.meaning, talk.now.stage = "stop", talk.previous.stage
    yield Halt()
    yield Request(Stop(), Halted, Reply("stop-unanswered"))
    held = talk.world.held
    yield Reply("stopped-holding", things=held) if held else Reply("stopped")


def resume(talk: Conversation) -> Script[None]:
    """A stop voids every goal, so "carry on" only offers what it cut short."""
    agenda = talk.agenda
    if agenda.jobs:
        yield Reply("what-next" if agenda.stuck else "still-at-it")
    elif not agenda.stopped:
        yield Reply("go-on-with-what")
    else:
        stages = [stage for job in agenda.stopped for stage in job.stages]
        if (yield from confirmed(Reply("offer", tasks=titles(stages)))):
            talk.now.stage = stages[-1]
            yield Resume()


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
