"""Changes of mind: "no, the red one", "on the workbench instead", "actually, pick up the tire"."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.grounding import put_down
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import Moves
from sal_ros.dialogue.orders import Order, Plan, carry_out, settle
from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, clauses, descriptions, matches
from sal_ros.language.attachment import WHERE, Act
from sal_ros.language.commands import Clause, destinations
from sal_ros.language.lexicon import DETERMINERS, PREPOSITIONS, longest
from sal_ros.language.reference import fitting, head_of, pinned
from sal_ros.language.replies import Correction, correction
from sal_ros.language.scene import Things
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.tagging import verb_at
from sal_ros.language.words import Words, unpunctuated
from sal_ros.messages.perception import Thing


def correct(line: Line, talk: Conversation) -> bool:
    if not (change := correction(line.words)) or line.words[-1] == "?":
        return False
    if change.before or (not change.marked and verb_at(without_courtesies(change.right))):
        replacing = False  # The line corrects only itself.
    elif talk.errands.stuck:
        # "No, pick up the tire" is still help.
        replacing = bool({"instead", "mind", "forget", "cancel"}.intersection(line.words))
    else:
        replacing = True
    if line.rephrases and verb_at(without_courtesies(change.right)):
        line.commands, line.wording = True, " ".join(change.right)  # "I mean put it on the stool"
    line.corrects = not change.before
    revise(change, talk, lambda plan: carry_out(plan, talk, replacing=replacing))
    return True


def revise(change: Correction, talk: Conversation, then: Callable[[Plan], None]) -> None:
    """Work out the corrected command, asking where need be. Raises LanguageError."""
    scene = talk.scene

    def read(words: Words, finish: Callable[[Plan], None]) -> None:
        settle(Order(clauses(" ".join(words), scene.names), finish), talk)

    def replace_clause(mistaken: Moves, finish: Callable[[Plan], None]) -> None:
        if verb_at(without_courtesies(change.right)):
            read(change.right, finish)
        elif mistaken:
            settle(Order((_amended(mistaken, change, talk.scene),), finish), talk)
        else:
            raise LanguageError("There is no command of yours for me to correct.")

    def replace_last_clause(plan: Plan) -> None:
        talk.scene = talk.scene.about(move.thing for move in plan[-1])
        replace_clause(plan[-1], lambda last: then((*plan[:-1], *last)))

    # ", not the tire" only contrasts, but ", not yet" takes the command back.
    if change.wrong and change.wrong[-1] != "one" and not _is_in_scene(change.wrong, scene):
        raise LanguageError("That says what not to do, so I will not act on it.")
    if (verb := verb_at(change.before)) and _breaks_off(change, scene):
        read((*verb, *change.right), then)
    elif change.before:
        read(change.before, replace_last_clause)
    else:
        last = tuple(move.renewed(scene) for move in talk.last_moves)
        undone = () if verb_at(without_courtesies(change.right)) else last
        replace_clause(last, lambda plan: then(_undoing(undone, plan, talk.scene)))


def _breaks_off(change: Correction, scene: Scene) -> bool:
    """Whether it came before the destination: "put the cup, no wait, the jug on the stool"."""
    if not longest(DETERMINERS, change.right):
        return False
    *earlier, last = clauses(" ".join(change.before), scene.names)
    return not earlier and WHERE in last[0][0].places


def _is_in_scene(words: Words, scene: Scene) -> bool:
    return any(matches(act.places[0], scene) for act in destinations(words, scene.names))


def _amended(moves: Moves, change: Correction, scene: Scene) -> Clause:
    """A reading for each role that the corrected words could fill."""
    right = unpunctuated(without_courtesies(change.right))
    things = tuple(move.thing for move in moves)
    if longest(PREPOSITIONS, right) and (places := destinations(right, scene.names)):
        return tuple((replace(place, theme=pinned(things)),) for place in places)
    scene = scene.about(things)
    wrong = fitting(change.wrong, scene)
    return tuple(
        (act,)
        for meant in descriptions(right, scene.names)
        for act in _recast(moves, _excluding(meant, wrong or things, scene), wrong, scene)
    )


def _excluding(meant: Expr, old: Things, scene: Scene) -> Expr:
    """Take "the other one" as another of the same kind, if there is one."""
    if "other" not in spell(head_of(meant)).split():
        return meant
    others = tuple(thing for thing in matches(meant, scene) if thing not in old)
    alike = tuple(thing for thing in others if _alike(thing, old[0]))
    return ("that", "one", ("among", pinned(alike or others))) if others else meant


def _recast(moves: Moves, meant: Expr, wrong: Things, scene: Scene) -> Iterator[Act]:
    """The act with `meant` as what is moved, as where it goes, or each if there is no telling."""
    move = moves[-1]
    if move.target is None:
        yield Act(meant)
        return
    found = matches(meant, scene)
    furniture = bool(found) and all(thing.fixed for thing in found)
    things = pinned(tuple(move.thing for move in moves))
    as_theme = replace(move.act, theme=meant)
    as_target = Act(things, "to" if furniture else move.relation, (meant,))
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
    back = tuple(put_down(thing, scene) for thing in scene.held if thing.id in wrong)
    return (back, *plan) if back else plan
