"""Orders for SAL's self-referential operators. Decision carries them out, and asks again."""

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.recalling import consult
from sal_ros.dialogue.script import Advise, Script
from sal_ros.innerese import Expr
from sal_ros.language.intents import Part
from sal_ros.reply import Reply


def externalize(_part: Part, talk: Conversation) -> Script[None]:
    if talk.agenda.stuck:
        yield from _order("externalize", talk)
    else:
        yield from consult(("doing",) if talk.agenda.working else ("why-not", "fail"), talk)


def remember_asking(_part: Part, talk: Conversation) -> Script[None]:
    yield from _order(("remember", "externalize"), talk)


def forget_asking(_part: Part, talk: Conversation) -> Script[None]:
    yield from _order(("forget", "externalize"), talk)


def _order(operator: Expr, talk: Conversation) -> Script[None]:
    talk.now.meaning = operator
    yield Advise(operator) if talk.agenda.stuck else Reply("not-asking")
