"""From a finished plan to the deed: the person's yes where it needs one, and what is learned."""

from sal_ros.dialogue import guidance, rephrasing
from sal_ros.dialogue.agenda import titles
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.planning import Plan
from sal_ros.dialogue.script import Script, confirmed
from sal_ros.language.words import Words
from sal_ros.reply import Reply


def is_agreed(plan: Plan, offering: bool) -> Script[bool]:
    if not (plan.offered or plan.caveat or offering):
        return True
    told = [*filter(None, [plan.caveat]), Reply("offer", tasks=titles(plan.stages))]
    return (yield from confirmed(Reply("sentences", replies=told)))


def see_through(plan: Plan, puzzle: Words, talk: Conversation) -> Script[None]:
    """Carry it out, and learn from that. The `puzzle` is what it may be another wording of."""
    said, last = talk.now, plan.stages[-1]
    if not talk.agenda.stuck:
        yield from guidance.note_step(plan.stages, plan.steps, talk)
    if (yield from carry_out(plan.stages, talk, plan.replacing)) and plan.words:
        if plan.is_guess:
            yield from rephrasing.learn_guess(puzzle, plan.words, last, said, talk)
        else:
            yield from rephrasing.follow_up(plan.words, last, said, puzzle, talk)
