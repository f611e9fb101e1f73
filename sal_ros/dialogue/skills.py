"""Orders and questions about a lab's own skills and predicates."""

from collections.abc import Callable
from itertools import permutations

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.referents import chosen, seen, which
from sal_ros.dialogue.script import Script
from sal_ros.innerese import Expr
from sal_ros.language.intents import Part
from sal_ros.pddl.model import OBJECT
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.actions import DO, denied, is_state
from sal_ros.world.relations import RELATIONS
from sal_ros.world.selectors import ANYWHERE, Scope, Selector, pinned
from sal_ros.world.things import Names

Settle = Callable[[Selector, Names, bool], Selector]
"""Pins a selector to the things that fit it, or raises a doubt about which is meant."""


def bind(clause: Expr, scope: Scope, settle: Settle) -> Expr:
    """The clause with its things pinned, in its parameters' order. Raises RefusedError."""
    world, head, selectors = scope.world, clause[0], list[Selector](clause[1:])
    kinds = world.skillset.parameters(head)
    selectors = [] if selectors == [ANYWHERE] else selectors
    # "Rinse the cup in the sink" and "press the button" say what the action takes for granted.
    granted = world.skillset.granted(world, head)
    while len(selectors) > len(kinds) and set(seen(selectors[-1], scope)) & granted:
        selectors.pop()
    if len(selectors) > len(kinds):
        raise RefusedError("skill-takes", verb=head[1], count=len(kinds))
    orders = list(permutations(selectors)) if head[0] == DO else [tuple(selectors)]
    fitting = (it for it in orders if all(map(_fitting, it, kinds, [scope] * len(it))))
    bound = []
    for at, (selector, kind) in enumerate(zip(next(fitting, orders[0]), kinds, strict=False)):
        if not (things := _fitting(selector, kind, scope)):
            reason = world.skillset.misfit(world, seen(selector, scope)[:1], [kind])
            raise RefusedError("told", text=reason)
        bound.append(settle(selector, chosen(things, scope.how_many(selector), world), not at))
    for kind in kinds[len(bound) :]:
        if len(members := world.skillset.members(world, kind)) != 1:
            break
        bound.append(pinned((members[0],), world))
    return (head, *(bound or [ANYWHERE]))


def whether(part: Part, talk: Conversation) -> Script[None]:
    """ "Is the cup clean?"."""
    readings, scope = part.of_kind("whether-so"), talk.scope
    clauses = next((it for it in readings if scope.select(it.parts[0][1])), readings[0]).parts
    talk.now.meaning, world, yes, told = ("whether", *clauses), scope.world, True, list[Expr]()
    for head, subject, *marks in clauses:
        kinds = (OBJECT,) if head in RELATIONS else world.skillset.parameters(head)
        things = _fitting(subject, kinds[0], scope) or seen(subject, scope) if kinds else ("",)
        if scope.how_many(subject) == "one":
            things = yield from which(things, talk)
        talk.speak_of(filter(None, things))
        others = [seen(mark, scope)[0] for mark in marks]
        if head in ("on", "in"):
            facts = [world.resting(thing, others[0]) for thing in things]
        elif head in RELATIONS:
            facts = [(head, thing, *others) for thing in things]
        else:
            facts = [(head[0], (head[1], *(thing, *others)[: len(kinds)])) for thing in things]
        true = list(filter(world.satisfies, facts))
        holds = bool(true) if scope.how_many(subject) == "any" else true == facts
        yes &= holds
        untrue = (
            denied(it) if is_state(it) else world.whereabouts(it[1])
            for it in facts
            if it not in true
        )
        told += true if holds else filter(None, untrue)
    yield Reply("yes-and" if yes else "no-but", reply=Reply("achieved", facts=told))


def which_are(part: Part, talk: Conversation) -> Script[None]:
    """ "What is clean?"."""
    (head, _, *marks), scope = part.of_kind("which-so")[0].parts[0], talk.scope
    talk.now.meaning, world = ("which", head), scope.world
    others = [seen(mark, scope)[0] for mark in marks]
    kinds = world.skillset.parameters(head)
    members = world.skillset.members(world, kinds[0]) if kinds else []
    facts = [(head[0], (head[1], thing, *others)) for thing in members]
    true = list(filter(world.satisfies, facts))
    talk.speak_of(fact[1][1] for fact in true)
    yield Reply("achieved", facts=true or [(head[0], (head[1], "nothing", *others))])


def _fitting(selector: Selector, kind: str, scope: Scope) -> Names:
    """ "Put the cup in the drawer and shut it": the pronoun is whichever is of the right type."""
    world = scope.world
    found = scope.select(selector)
    options = (found, world.with_ids([scope.place])) if selector == "it" else (found,)
    fitting = (
        tuple(it for it in each if kind in world.skillset.kinds(world, it)) for each in options
    )
    return next(filter(None, fitting), ())
