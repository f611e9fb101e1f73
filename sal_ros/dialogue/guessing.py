"""What the robot does with a guess at a line: it says it back, and moves nothing without a yes."""

from collections.abc import Sequence
from contextlib import suppress

from sal_ros.dialogue import forbidding, guidance, nonunderstanding, restating
from sal_ros.dialogue.acting import is_agreed, see_through
from sal_ros.dialogue.agenda import titles
from sal_ros.dialogue.choosing import choose
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.handlers import HANDLERS
from sal_ros.dialogue.planning import Plan
from sal_ros.dialogue.script import Ask, Lapsed, Script, confirmed, verdict
from sal_ros.innerese import conjoin
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.procedures import steps_of
from sal_ros.language.reader import read
from sal_ros.language.words import spoken, words_of
from sal_ros.messages.memory import Untaught
from sal_ros.reply import RefusedError, Reply

MISREADINGS = frozenset(
    (
        *("unknown-verb", "unknown-question", "unknown-pronoun", "no-command", "unread", "unseen"),
        *("lost-at", "broken-off", "long-name", "description", "what-where", "no-thing"),
        *("negation", "no-rule", "condition", "only-asked", "reported", "remark", "leave"),
        *("nothing-to-correct", "taken-back", "which-gripper", "too-few-for-tower", "fixed"),
    )
)
"""The refusals that may come of a line having been misread."""
_HINT = ("why", "do", "not", "you")


def offer(
    parts: Sequence[Part], refusal: Reply, doubts: list[str], talk: Conversation
) -> Script[None]:
    """Offer what the line may have meant. `doubts` are the keys of the rules that it has left."""
    said, puzzle = talk.now, talk.now.puzzle
    task = puzzle if refusal.kind == "unknown-verb" else ()
    in_a_lesson = task and talk.lesson and talk.lesson.is_under_way
    # No reader knows of loops and conditions, so its guess would be without them.
    is_stepwise = any(part.kind == "procedure" for part in parts)
    for reader in () if in_a_lesson or is_stepwise else restating.READERS:
        if not (restated := (yield from reader(parts, talk))):
            continue
        kind = choose(restated[0], talk)
        if kind in restating.QUESTIONS:
            yield from _answer(restated[0], talk)
            return
        omitted = restating.omitted(parts, restated, reader)
        if kind == "forbid":
            if (yield from _offer_rule(restated[0], parts, omitted, talk)):
                yield from talk.keep([Untaught(key=key) for key in doubts])
                return
        elif plan := (yield from _guessed_plan(restated, talk)):
            # Steps in place of an answer still show the task.
            lesson = nonunderstanding.is_teachable(task, talk) and (
                yield from guidance.expect(task, talk)
            )
            lead = Reply("could-be-shown", words=task) if lesson else Reply("guessing")
            told = [lead, *omitted, plan.caveat, Reply("offer", tasks=titles(plan.stages))]
            question = Reply("sentences", replies=list(filter(None, told)))
            agreed = yield Ask(question, verdict, "verdict")
            if agreed:
                talk.lesson = None if lesson else talk.lesson
                yield from talk.keep([Untaught(key=key) for key in doubts])
                yield from see_through(plan, words_of(restating.typed(parts)), talk)
            elif agreed is False:
                talk.now.puzzle, talk.now.named = puzzle, said.named
                yield from guidance.offer(task, talk) if lesson else iter([Reply("all-right")])
            return
    if nonunderstanding.is_teachable(task, talk):
        yield from guidance.offer(task, talk)
    elif refusal.kind == "remark":
        yield refusal
    else:
        raise RefusedError.of(refusal)


def take_the_hint(part: Part, talk: Conversation) -> Script[None]:
    """ "Why don't you put it there?" has had its answer as a question, but may be a request."""
    words = without_courtesies(part.words)
    orders = read(spoken(words[4:]), talk.lexicon) if words[:4] == _HINT else ()
    if orders and all(it.kind == "order" for it in orders) and not talk.agenda.jobs:
        plan = yield from _guessed_plan(orders, talk)
        if plan and all(map(talk.allows, plan.facts)) and (yield from is_agreed(plan, True)):
            yield from see_through(plan, (), talk)


def _answer(question: Part, talk: Conversation) -> Script[None]:
    """An answer moves nothing, so it needs no yes."""
    yield Reply("taken-as", words=words_of(question.text))
    yield from HANDLERS[choose(question, talk)](question, talk)


def _offer_rule(
    rule: Part, parts: Sequence[Part], omitted: Sequence[Reply], talk: Conversation
) -> Script[bool]:
    """Says whether the rule now stands. Raises Lapsed if it was offered, and got no yes."""
    clauses = forbidding.forbidden(rule, talk)
    if not (clauses and all(map(talk.scope.select, forbidding.roles_in(clauses)))):
        return False
    standing = talk.rulebook.rules
    if not {it.never for it in standing if not it.doubted}.issuperset(clauses):
        told = [Reply("guessing"), *omitted, Reply("is-it-a-rule", clauses=clauses)]
        if not (yield from confirmed(Reply("sentences", replies=told))):
            raise Lapsed
        yield from forbidding.forbid(rule, talk)
    elif all(part.kind != "forbid" for part in parts):
        yield Reply("rule-known")
    return True


def _guessed_plan(restated: Sequence[Part], talk: Conversation) -> Script[Plan | None]:
    """None if the world does not allow it, or if it asks for what is so already."""
    plan = Plan(talk)
    plan.offered = plan.is_guess = True
    with suppress(RefusedError):
        for part in restated:
            yield from plan.add(part)
        plan.words = plan.words if not restated[1:] else ()
        plan.steps = steps_of(restated, talk.lexicon)
        plan.add_prerequisites()
        if not (plan.facts and talk.world.satisfies(conjoin(plan.facts))):
            return plan
    return None
