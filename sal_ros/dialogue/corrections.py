"""Changes of mind: "no, the red one", "on the workbench instead", "actually, pick up the tire"."""

from collections.abc import Callable, Iterator

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import Move, Moves
from sal_ros.dialogue.orders import Order, Plan, carry_out, settle
from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, clauses, descriptions, matches
from sal_ros.language.commands import Clause, destinations, without_courtesies
from sal_ros.language.lexicon import PREPOSITIONS, longest
from sal_ros.language.reference import Things, fitting, head_of, pinned
from sal_ros.language.replies import Correction, correction
from sal_ros.language.tagging import verb_at
from sal_ros.language.words import unpunctuated
from sal_ros.messages.perception import Thing


def correct(line: Line, talk: Conversation) -> bool:
    if not (change := correction(line.words)) or line.words[-1] == "?":
        return False
    # "No, pick up the tire" is still help if the robot has asked for some, and a line that
    # corrects itself leaves the present task alone.
    outright = bool({"instead", "mind", "forget", "cancel"}.intersection(line.words))
    replacing = outright or not (talk.errands.stuck or change.before)
    revise(change, talk, lambda plan: carry_out(plan, talk, replacing=replacing))
    return True


def revise(change: Correction, talk: Conversation, then: Callable[[Plan], None]) -> None:
    """Work out the corrected command, asking where need be. Raises LanguageError."""
    names = talk.scene.names

    def amend(moves: Moves, finish: Callable[[Plan], None]) -> None:
        settle(Order((_amended(moves, change, talk.scene),), finish), talk)

    def amend_last(plan: Plan) -> None:
        amend(plan[-1], lambda last: then((*plan[:-1], *last)))

    if verb_at(without_courtesies(change.right)):
        settle(Order(clauses(" ".join(change.right), names), then), talk)
    elif change.before:
        settle(Order(clauses(" ".join(change.before), names), amend_last), talk)
    elif mistaken := tuple(move.renewed(talk.scene) for move in talk.last_moves):
        amend(mistaken, lambda plan: then(_undoing(mistaken, plan, talk.scene)))
    else:
        raise LanguageError("There is no command of yours for me to correct.")


def _amended(moves: Moves, change: Correction, scene: Scene) -> Clause:
    """A reading for each role that the corrected words could fill."""
    right = unpunctuated(without_courtesies(change.right))
    things = tuple(move.thing for move in moves)
    if longest(PREPOSITIONS, right) and (places := destinations(right, scene.names)):
        return tuple((("place", (place[0], pinned(things), *place[1:])),) for place in places)
    scene = scene.about(things)
    wrong = fitting(change.wrong, scene)
    return tuple(
        (step,)
        for meant in descriptions(right, scene.names)
        for step in _recast(moves, _excluding(meant, wrong or things, scene), wrong, scene)
    )


def _excluding(meant: Expr, old: Things, scene: Scene) -> Expr:
    """ "The other one" is another of the same kind, if there is one."""
    if "other" not in spell(head_of(meant)).split():
        return meant
    others = tuple(thing for thing in matches(meant, scene) if thing not in old)
    alike = tuple(thing for thing in others if _alike(thing, old[0]))
    return ("that", "one", ("among", pinned(alike or others))) if others else meant


def _recast(moves: Moves, meant: Expr, wrong: Things, scene: Scene) -> Iterator[Expr]:
    """The step with `meant` as what is moved, as where it goes, or each if there is no telling."""
    move = moves[-1]
    if move.target is None:
        yield ("pick", meant)
        return
    found = matches(meant, scene)
    furniture = bool(found) and all(thing.fixed for thing in found)
    things = pinned(tuple(move.thing for move in moves))
    as_theme = ("place", (move.relation, meant, pinned((move.target,))))
    as_target = ("place", ("to" if furniture else move.relation, things, meant))
    if furniture or move.target in wrong:
        yield as_target
    elif wrong or move.target.fixed:
        yield as_theme
    else:
        roles = {as_theme: move.thing, as_target: move.target}
        yield from [s for s, old in roles.items() if any(_alike(old, t) for t in found)] or roles


def _alike(one: Thing, other: Thing) -> bool:
    return spell(one.name).split()[-1] == spell(other.name).split()[-1]


def _undoing(mistaken: Moves, plan: Plan, scene: Scene) -> Plan:
    """First put back the wrong thing, if the robot is left holding it."""
    meant = {move.thing.id for moves in plan for move in moves}
    wrong = {move.thing.id for move in mistaken} - meant
    back = tuple(
        Move(thing, "in" if origin.container else "on", origin)
        for thing in scene.held
        if thing.id in wrong
        for origin in scene.with_ids([scene.origins[thing.id]])
    )
    return (back, *plan) if back else plan
