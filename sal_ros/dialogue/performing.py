"""Do a task that was taught: find its arguments, and hand SAL the facts that its goal comes to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.lesson import Guidance
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.orders import Order, carry_out, pursue, settle
from sal_ros.dialogue.pending import WhichThing
from sal_ros.dialogue.referents import chosen, seen
from sal_ros.dialogue.twins import identify
from sal_ros.innerese import Expr, conjoin, conjuncts, constituents
from sal_ros.language import LanguageError, clauses, descriptions, english, matches
from sal_ros.language.reference import how_many
from sal_ros.language.replies import correction
from sal_ros.language.scene import Things
from sal_ros.language.tagging import verb_at
from sal_ros.language.words import Words
from sal_ros.teaching.calls import Call
from sal_ros.teaching.clauses import facts_for, setting_down
from sal_ros.teaching.definitions import goal_ordered
from sal_ros.teaching.tasks import Task
from sal_ros.teaching.telling import Teller
from sal_ros.teaching.terms import Arguments, Setting

MAX_AGENDA = 50


def perform(line: Line, talk: Conversation) -> bool:
    """A task's goal depends on the scene that it starts from, so it waits for an idle robot."""
    change = correction(line.words)
    replacing = bool(change and change.marked and not change.before and not change.wrong)
    parts = talk.knowledge.clauses(change.right if change and replacing else line.words, talk.scene)
    calls = [talk.knowledge.called(part, talk.scene) or _stated(part, talk) for part in parts]
    if not any(calls):
        return False
    jobs: list[Callable[[], None]] = []
    for called, run in groupby(zip(calls, parts, strict=True), key=lambda pair: pair[0]):
        if called:
            jobs.append(partial(_begin, called[0], called[1], talk, replacing=False))
        else:
            read = clauses(" then ".join(" ".join(part) for _, part in run), talk.scene.names)
            jobs.append(partial(settle, Order(read, lambda plan: carry_out(plan, talk)), talk))
    talk.last_moves, line.meaning, line.commands = (), "task", True
    if talk.errands.open and calls[0] and (replacing or talk.errands.stuck):
        _begin(*calls[0], talk, replacing=True)
        del jobs[0]
    elif talk.errands.open:
        talk.say(f"I have queued that: I will {', then '.join(map(' '.join, parts))} afterwards")
    put_off(jobs, talk)
    return True


def put_off(jobs: Sequence[Callable[[], object]], talk: Conversation) -> None:
    """Do each when the robot is next idle, unless what comes before it fails or is stopped."""
    if len(talk.agenda) + len(jobs) > MAX_AGENDA:
        raise LanguageError("I have too much to do already; ask me again later.")
    talk.agenda += ((talk.line, job) for job in jobs)


def find_arguments(call: Call, talk: Conversation, then: Callable[[Arguments], None]) -> None:
    """Ask which is meant where need be. Raises LanguageError for a thing that is not there."""
    talk.check_arms()
    phrases = [words for members in call.arguments for words in members]

    def proceed(found: tuple[Things, ...]) -> None:
        if len(found) == len(phrases):
            ids = (tuple(thing.id for thing in things) for things in found)
            then(tuple(tuple(next(ids) for _ in members) for members in call.arguments))
            return
        scene = talk.scene.about(found[-1]) if found else talk.scene
        readings = descriptions(phrases[len(found)], scene.names)
        meant = next((reading for reading in readings if matches(reading, scene)), readings[0])
        if identify([meant], talk, partial(proceed, found)):
            return
        things, count = seen(meant, scene), how_many(meant, scene)
        if count != "all":
            things = tuple(it for it in things if (it,) not in found) or things
        if count == "one" and things[1:]:
            WhichThing(things, lambda one: proceed((*found, one))).ask(talk)
        else:
            proceed((*found, chosen(things, count, scene)))

    proceed(())


def _stated(words: Words, talk: Conversation) -> tuple[Task, Call] | None:
    """A command that only a goal can hold needs no lesson: "stack the blocks on the stool"."""
    if not (verb_at(words) and (goal := goal_ordered(words, talk.scene))):
        return None
    return Task(phrase=words, joiner="and", goal=goal, demonstrations=()), Call(words, ())


def find_goal(task: Task, call: Call, arguments: Arguments, talk: Conversation) -> list[Expr]:
    """The facts that the task comes to in the present scene. Raises LanguageError."""
    allowed = partial(_is_allowed, talk)
    setting, teller = Setting(talk.scene, arguments), Teller(call.names)
    for term in constituents(task.goal):
        match term:
            case ("member" | "next", str(slot), _, str(count)):
                if len(setting.members(int(slot))) != int(count):
                    number = english.number(int(count))
                    raise LanguageError(f"I was taught that for {number} things, so name {number}.")
    facts = facts_for(task.goal, setting, teller, allowed)
    if call.joiner != task.joiner and any(groups[1:] for groups in arguments):
        # "With" will do for "and" only where the order of the things makes no difference.
        backwards = Setting(talk.scene, tuple(groups[::-1] for groups in arguments))
        if set(facts) != set(facts_for(task.goal, backwards, teller, allowed)):
            raise LanguageError(f'I was taught that with "{task.joiner}" between the things.')
    if "place" in constituents(task.goal) and _stand_together(facts, talk):
        raise LanguageError(
            f"That moves nothing: {english.facts(facts)}, and I cannot choose spots on a surface."
        )
    if not facts:
        raise LanguageError(f"There is nothing for me to move to {call.text}.")
    return facts


def _stand_together(facts: Sequence[Expr], talk: Conversation) -> bool:
    """Whether these put several things on the one surface that they are on already."""
    supports = {fact[-1] for fact in facts}
    return len(facts) > len(supports) == 1 and set(facts) <= set(talk.scene.facts)


def _is_allowed(talk: Conversation, fact: Expr) -> bool:
    step = ("pick", fact[2]) if fact[0] == "holding" else ("place", fact)
    return not talk.knowledge.rulebook.against(step, talk.scene.facts)


def _free_hands(task: Task, achieved: Expr, before: Setting, talk: Conversation) -> None:
    """The shortest way to clear a stool ends with things in the grippers, which nobody means."""
    held = (it for it in talk.scene.held if ("holding", "i", it.name) not in conjuncts(achieved))
    spare = tuple(it.id for it in held if it.id in before.movable and it.id not in before.held)
    if spare and not talk.errands.open:
        with suppress(LanguageError):
            facts = setting_down(spare, task.goal, before, partial(_is_allowed, talk))
            pursue([conjoin(facts)], talk)
            scene, old = talk.scene, (*before.scene.facts, *conjuncts(achieved))
            now = (scene.whereabouts(it) for it in scene.movable if it not in scene.held)
            talk.errands.open[-1].achieved = tuple(f for f in now if f and f not in old)


def _begin(task: Task, call: Call, talk: Conversation, *, replacing: bool) -> None:
    def start(arguments: Arguments) -> None:
        under_way = talk.guidance and (talk.guidance.footing, bool(talk.guidance.told))
        if under_way not in (("agreed", False), ("agreed", True), ("offered", True)):
            talk.guidance = Guidance(call, arguments, talk.scene, talk.line, "unaided")
        if arguments:
            talk.scene = talk.scene.about(talk.scene.with_ids(sum(arguments[0], ())))
        goal = conjoin(find_goal(task, call, arguments, talk))
        pursue([goal], talk, replacing=replacing, title=call.text)
        before = Setting(talk.scene, arguments)
        talk.errands.open[-1].afterwards = partial(_free_hands, task, goal, before, talk)

    find_arguments(call, talk, start)
