"""After a node's restart: nothing that was under way goes on, and the person is told."""

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.halting import UNANSWERED, call_off
from sal_ros.dialogue.reports import report_result
from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.guard import Halted

PATIENCE = 60.0
"""Seconds for the nodes to find each other after a restart."""
APART = "My nodes have not found each other since one was restarted. If this lasts, restart me"


def give_up(restart: Restarted, talk: Conversation) -> None:
    """As soon as it is known. A new decision node has no goals, so they are ended here."""
    call_off(talk)
    talk.step = None
    for errand in list(talk.errands.open) if restart.node == "decision" else ():
        result = Result(
            goal=errand.id,
            speaker=errand.speaker,
            want=errand.want,
            status="stopped",
            reason=restart.reason,
            operators=tuple(errand.completed),
        )
        talk.outbox.append(result)
        report_result(result, talk)


def resume(restarts: list[Restarted], talk: Conversation) -> None:
    """Once every node hears every other again. The stop voids any goal that was in flight."""
    talk.recovering_from = reasons = tuple(dict.fromkeys(restart.reason for restart in restarts))

    def tell(_: Halted) -> None:
        # The guard may have heard of a restart first, and its stop has been told then.
        untold = " and ".join(reason for reason in reasons if reason != talk.stopped_for)
        talk.stopped_for, talk.recovering_from = "", ()
        stopped = f"I have stopped: {untold}. " * bool(untold)
        talk.say(f"{stopped}Tell me again if there is anything to do")

    # A guard that was down has missed these.
    talk.outbox += [Stop(id=key) for key, asked in talk.requests.items() if asked.reply is Halted]
    talk.request(Stop(), Halted, tell, UNANSWERED)
