"""Have the journal keep a lesson or drop it, and say so only once it has."""

from collections.abc import Callable, Sequence

from sal_ros.dialogue.conversation import Conversation
from sal_ros.innerese import Expr, constituents, spell, substitute
from sal_ros.messages.memory import Lesson, Lessons, Taught, Untaught
from sal_ros.teaching.prohibitions import Prohibition

Change = Taught | Untaught


def keep(changes: Sequence[Change], talk: Conversation, then: Callable[[], None]) -> None:
    """Later lines wait, so that they are heard in the light of these changes."""
    for change in changes[:-1]:
        talk.send(change)
    if changes:
        silence = "My memory does not answer, so that may not last"
        talk.request(changes[-1], Lessons, lambda _: then(), silence)
    else:
        then()


def wording_changes(talk: Conversation) -> list[Change]:
    return [
        Taught(key=key, text=item.text, body=item.body) if item else Untaught(key=key)
        for key, item in talk.knowledge.phrasebook.changes().items()
    ]


def laying_down(rule: Prohibition) -> Taught:
    return Taught(key=rule.key, text=f"I must never {rule.deed}", body=rule.model_dump_json())


def rename(old: Expr, new: Expr, talk: Conversation) -> None:
    """A rule or a task about a thing follows it to its new name, and stays its teacher's."""

    def renew(lesson: Lesson, taught: Taught) -> None:
        talk.outbox.append(taught.model_copy(update={"speaker": lesson.teacher}))

    for lesson, rule in talk.knowledge.rulebook:
        if rule and old in constituents((rule.things, rule.places)):
            things, places = (substitute(role, {old: new}) for role in (rule.things, rule.places))
            renew(lesson, laying_down(rule.model_copy(update={"things": things, "places": places})))
            talk.send(Untaught(key=lesson.key))
    for key, task in talk.knowledge.tasks.items():
        goal = substitute(task.goal, {(h, old): (h, new) for h in ("named", "described")})
        if goal != task.goal:
            lesson = talk.knowledge.lessons[key]
            body = task.model_copy(update={"goal": goal, "demonstrations": ()}).model_dump_json()
            text = lesson.text.replace(spell(old), spell(new))
            renew(lesson, Taught(key=key, text=text, body=body))
