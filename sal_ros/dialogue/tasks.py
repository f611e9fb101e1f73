"""Do a task that was taught: find its arguments, and hand SAL the facts that its goal comes to."""

from collections.abc import Callable
from dataclasses import replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.lesson import Lesson
from sal_ros.dialogue.orders import achieve
from sal_ros.dialogue.referents import chosen, identify, likeliest, seen, spare, which
from sal_ros.dialogue.script import Script, Stage
from sal_ros.innerese import Expr, constituents
from sal_ros.language.calls import Call
from sal_ros.language.clauses import noun_phrase
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.tasks import Task, key_of
from sal_ros.world.goals import facts_for, spots_for
from sal_ros.world.selectors import Arguments, Scope
from sal_ros.world.things import Names


def plan(call: Call, scope: Callable[[], Scope], talk: Conversation) -> Script[Stage]:
    task = talk.knowledge.tasks[key_of(call.phrase)]
    assert isinstance(task, Task)
    arguments = yield from find_arguments(call, scope, talk)
    title = Reply("told", text=call.text)

    def run(stage: Stage) -> Script[bool]:
        """A task's goal depends on the world that it starts from."""
        if not (talk.lesson and talk.lesson.is_under_way):
            talk.lesson = Lesson(call, arguments, talk.world, asked, "unaided", stage.deed)
        now = replace(talk.scope, arguments=arguments)
        facts, spots = _facts(task, call, now, talk), spots_for(task.goal, now)
        return (yield from achieve(facts, stage, talk, spots=spots, title=title))

    asked = talk.now
    return Stage(
        run, title, facts=tuple(_facts(task, call, replace(scope(), arguments=arguments), talk))
    )


def find_arguments(call: Call, scope: Callable[[], Scope], talk: Conversation) -> Script[Arguments]:
    """Ask which is meant where need be. Raises RefusedError for a thing that is not there."""
    talk.check_arms()
    found: list[Names] = []
    for words in (words for members in call.arguments for words in members):
        readings = noun_phrase(words, talk.lexicon) or (words,)
        yield from identify([likeliest(readings, scope())], talk)
        now = scope().about(found[-1]) if found else scope()
        meant = likeliest(readings, now)
        things, count = seen(meant, now), now.how_many(meant)
        if count != "all":
            things = tuple(it for it in things if (it,) not in found) or things
        if count == "one":
            things = yield from which(things, talk)
        found.append(chosen(spare(things, meant, now), count, now.world))
    ids = map(talk.world.ids, found)
    return tuple(tuple(next(ids) for _ in members) for members in call.arguments)


def _facts(task: Task, call: Call, scope: Scope, talk: Conversation) -> list[Expr]:
    """Raises RefusedError."""
    for part in constituents(task.goal):
        match part:
            case ("$" | ">", slot, _, str(count)) if len(scope.members(slot)) != int(count):
                raise RefusedError("taught-for", count=int(count))
    try:
        facts = facts_for(task.goal, scope, talk.allows)
    except RefusedError as refusal:
        raise RefusedError(refusal.reply.kind, **refusal.reply.parts, slots=call.names) from None
    if call.joiner != task.joiner and any(groups[1:] for groups in scope.arguments):
        # "With" will do for "and" only where the order of the things makes no difference.
        backwards = replace(scope, arguments=tuple(groups[::-1] for groups in scope.arguments))
        if set(facts) != set(facts_for(task.goal, backwards, talk.allows)):
            raise RefusedError("taught-with", joiner=task.joiner)
    if not facts:
        raise RefusedError("nothing-to-move", task=call.text)
    return facts
