"""Commands: settle what is unclear in one, then make goals of it, or help."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.errands import Errand
from sal_ros.dialogue.grounding import (
    Doubt,
    NearMiss,
    NoDestination,
    SeveralReadings,
    SeveralThings,
    ground,
    put_down,
)
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import Move, Moves, want_of
from sal_ros.dialogue.pending import Confirm, WhereTo, WhichMeaning, WhichThing
from sal_ros.dialogue.twins import identify
from sal_ros.innerese import Expr
from sal_ros.language import LanguageError, Scene, clauses, english
from sal_ros.language.attachment import WHERE, Act, Reading
from sal_ros.language.commands import Clause, sequence
from sal_ros.language.reference import pinned
from sal_ros.language.scene import Things
from sal_ros.language.sentences import in_order
from sal_ros.messages.dialogue import Help

MAX_ERRANDS = 50

Plan = tuple[Moves, ...]
"""The moves of each clause, in order."""


@dataclass(frozen=True)
class Order:
    """A command on its way to being understood."""

    clauses: tuple[Clause, ...]
    then: Callable[[Plan], None]
    """What to do once nothing in it is in doubt."""


def command(line: Line, talk: Conversation) -> bool:
    """A command, or else a LanguageError that says why it is none."""
    talk.last_moves, line.commands = (), True
    # "... before you drop it" need not ask for what it mentions, so the whole is only offered.
    reordered = in_order(line.words)
    then = partial(offer if reordered else carry_out, talk=talk)
    settle(Order(clauses(reordered or line.text, talk.scene.names), then), talk)
    return True


def settle(order: Order, talk: Conversation) -> None:
    """Ground each clause in the scene that those before it leave. Raises LanguageError."""
    talk.check_arms()
    scene = _within_rules(talk)
    if talk.errands.working and (live := talk.errands.live) and live[-1].want[0] == "holding":
        scene = scene.after(live[-1].want)  # "Now put it down" can come before the grasp.
    plan = []
    for at, clause in enumerate(order.clauses):
        try:
            moves = ground(clause, scene)
        except LanguageError:
            roles = (role for act in clause[0] for role in (act.theme, *act.places))
            if identify(roles, talk, partial(settle, order, talk)):
                return
            raise
        if not isinstance(moves, tuple):
            _ask(moves, order, at, talk)
            return
        plan.append(moves)
        for move in moves:
            scene = scene.after(move.fact)
        scene = scene.about((move.thing for move in moves), moves[-1].target)
    order.then(tuple(plan))


def carry_out(plan: Plan, talk: Conversation, *, replacing: bool = False) -> None:
    """As steps if the robot has asked for help, and otherwise as goals."""
    talk.last_moves, talk.model = plan[-1], plan[-1][-1]
    talk.scene = talk.scene.about((move.thing for move in plan[-1]), plan[-1][-1].target)
    talk.gesture("look", plan[0][0].thing)
    talk.line.meaning = sequence([move.operator for moves in plan for move in moves])
    if (stuck := talk.errands.stuck) and not replacing:
        advise(stuck, _steps(plan, talk), talk)
    else:
        pursue(wants_of(plan), talk, replacing=replacing)
        if talk.guidance and talk.guidance.footing != "unaided" and not talk.errands.open[1:]:
            talk.errands.open[0].steps = _steps(plan, talk)


def offer(plan: Plan, talk: Conversation) -> None:
    """Carry it out only after a yes."""
    task = english.imperative(sequence(wants_of(plan)))
    talk.ask(f"Shall I {task}?", Confirm(lambda: carry_out(plan, talk)))


def wants_of(plan: Plan) -> list[Expr]:
    """A goal for each clause, but none for picking up what the next clause puts down."""
    wants = []
    for moves, following in zip(plan, [*plan[1:], ()], strict=True):
        placed = {move.thing for move in following if move.target}
        if kept := [move for move in moves if move.target or move.thing not in placed]:
            wants.append(want_of(kept))
    return wants


def pursue(
    wants: Sequence[Expr],
    talk: Conversation,
    *,
    replacing: bool = False,
    memories: tuple[Expr, ...] = (),
    title: str = "",
) -> None:
    """Make goals of these, and say what becomes of the present one. Raises LanguageError."""
    talk.check_arms()
    errands, talk.trips.last = talk.errands, None
    task = title or english.imperative(sequence(wants))
    if (live := errands.live) and replacing:
        talk.say(f"I will {task} instead")
        errands.abandon()
        talk.agenda.clear()
    elif len(live) + len(wants) > MAX_ERRANDS:
        raise LanguageError("I have too much to do already; ask me again later.")
    elif live:
        talk.say(f"I have queued that: I will {task} after I {errands.task}")
    for at, want in enumerate(wants):
        first = replacing and not at
        errands.open.append(
            Errand(want, talk.line, talk.line, talk.speaker, first, memories, title)
        )


def advise(errand: Errand, step: Expr | None, talk: Conversation) -> None:
    """Answer the errand's request for help; None gives it up."""
    assert errand.problem
    talk.send(Help(id=errand.problem.id, goal=errand.id, step=step))
    errand.problem, errand.line = None, talk.line


def _within_rules(talk: Conversation) -> Scene:
    """The scene in which "put it down" means another surface, if a rule bars its own."""
    scene, rules = talk.scene, talk.knowledge.rulebook
    origins = dict(scene.origins)
    surfaces = [place for place in scene.things if place.fixed and not place.container]
    for thing in scene.held if surfaces else ():
        moves = (put_down(thing, scene), *(Move(thing, "on", place) for place in surfaces))
        lawful = (move.target for move in moves if not rules.against(move.operator, scene.facts))
        if place := next(lawful, None):
            origins[thing.id] = place.id
    return replace(scene, origins=origins)


def _steps(plan: Plan, talk: Conversation) -> Expr:
    """People say "put it there" of a thing that must be picked up first."""
    held = set(talk.scene.held)
    steps: list[Expr] = []
    for move in (move for moves in plan for move in moves):
        if move.target and move.thing not in held:
            steps.append(("pick", move.thing.name))
        steps.append(move.operator)
        held = held - {move.thing} if move.target else held | {move.thing}
    return sequence(steps)


def _ask(doubt: Doubt, order: Order, at: int, talk: Conversation) -> None:
    def resume(*readings: Reading) -> None:
        settled = (*order.clauses[:at], readings, *order.clauses[at + 1 :])
        settle(replace(order, clauses=settled), talk)

    def resume_with(moves: Moves) -> None:
        resume(tuple(move.act for move in moves))

    match doubt:
        case SeveralThings(_, _, is_target, candidates):
            WhichThing(candidates, lambda it: resume(_pin(doubt, it)), not is_target).ask(talk)
        case SeveralReadings(choices):
            tasks = [english.imperative(want_of(moves)) for moves in choices[:4]]
            meaning = WhichMeaning(len(tasks), lambda chosen: resume_with(choices[chosen]))
            numbered = (f"{task} ({number})" for number, task in enumerate(tasks, 1))
            talk.ask(f"Which do you mean: {english.listing(numbered, 'or')}?", meaning)
        case NoDestination(reading, things):
            where = WhereTo(lambda places: resume(*(_send(reading, place) for place in places)))
            talk.ask(f"Where shall I put {english.names(things)}?", where)
        case NearMiss(reason, moves):
            question = f"{reason} Shall I {english.imperative(want_of(moves))}?"
            talk.ask(question.strip(), Confirm(lambda: resume_with(moves)))


def _pin(doubt: SeveralThings, chosen: Things) -> Reading:
    """The reading, with these things in the role that was in doubt."""
    meant = pinned(chosen)

    def settled(act: Act) -> Act:
        if doubt.is_target:
            return replace(act, places=(meant,)) if doubt.description in act.places else act
        return replace(act, theme=meant) if act.theme == doubt.description else act

    return tuple(map(settled, doubt.reading))


def _send(reading: Reading, place: Act) -> Reading:
    return tuple(replace(place, theme=act.theme) if WHERE in act.places else act for act in reading)
