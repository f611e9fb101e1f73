"""Unfolds a procedure's loops, branches and calls until the next thing to do is a goal or a wait.

It moves nothing itself, so the same code serves a run and a dry run.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product

from sal_ros.dialogue import undoing
from sal_ros.dialogue.agenda import imagined
from sal_ros.dialogue.conditions import Cases, Evaluator, place_for
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.execution import Done, Execution, Frame, Ids, LoopEffect, Position
from sal_ros.dialogue.orders import stage_to
from sal_ros.dialogue.referents import chosen, likeliest, seen, spare
from sal_ros.dialogue.script import Script, Stage
from sal_ros.dialogue.tasks import find_arguments
from sal_ros.innerese import Expr, conjoin
from sal_ros.innerese.spelling import singulars
from sal_ros.language import english
from sal_ros.language.calls import Call, name_spans
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.describing import cited
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import PREPOSITIONS
from sal_ros.language.procedures import steps_in
from sal_ros.language.reader import read
from sal_ros.language.steps import MAX_ROUNDS, Steps, flattened, outline
from sal_ros.language.words import Words, phrases, spoken, words_of
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.procedures import SLOTS, Procedure
from sal_ros.teaching.tasks import key_of
from sal_ros.world.actions import is_state
from sal_ros.world.naming import ANY_NOUN
from sal_ros.world.relations import is_placement
from sal_ros.world.rules import Rule, Rulebook
from sal_ros.world.selectors import Scope, head_of, landmarks_of
from sal_ros.world.skills import moved_in, step_for
from sal_ros.world.state import World
from sal_ros.world.things import Names, Thing

MAX_AHEAD = 2000
"""Steps that are still to do, however loops and calls are nested."""
MAX_UNFOLDED = 200
"""Tests and rounds from one goal or wait to the next, during which no line is heard."""
MAX_DRY_RUN = 24

Planner = Callable[[Words, Callable[[], Scope]], Script[list[Stage]]]
"""Gives the stages of a plain order, in a scope."""

_NOTHING: Done = ("", "")
_OF_A_PLACE = phrases("empty it, clear it, unload it, fill it")
_TO_A_PLACE = phrases("in it, into it, to it, from it, of it")
_UNSAID = {"it", "none", "any", "more", "left", "remaining", "out", "gone", "they", "them", "used"}
"""With these a loop's condition may lean on what the loop does."""


@dataclass(frozen=True)
class Prerequisite:
    """A rule that a thing must have been through some steps before a fact is brought about."""

    rule: Rule
    fact: Expr
    steps: Steps
    done: Done


def prerequisites(
    facts: tuple[Expr, ...], world: World, talk: Conversation
) -> Iterator[Prerequisite]:
    """One whose steps can no longer be read is left out, and so forbids its fact outright."""
    for rule in (it for it in talk.rulebook.rules if it.first):
        book = Rulebook((replace(rule, excused=()),))
        moves = (fact for fact in facts if not (is_state(fact) or world.satisfies(fact)))
        for fact in (it for it in moves if book.against(step_for(it), world)):
            if steps := steps_in(words_of(rule.first), talk.lexicon):
                # "Weigh it" is also seen to by an earlier "weigh every washer".
                found = not steps[1:] and called(read(rule.first, talk.lexicon)[0], talk)
                key = found[0].key if found else rule.key
                yield Prerequisite(rule, fact, steps, (key, world[moved_in(fact)].id))


def called(part: Part, talk: Conversation) -> tuple[Procedure, Call] | None:
    """The procedure that the part asks for, if any."""
    for (call,) in (reading.parts for reading in part.of_kind("call")):
        if isinstance(task := talk.knowledge.tasks[key_of(call.phrase)], Procedure):
            return task, call
    return None


class Interpreter:
    def __init__(
        self, execution: Execution, talk: Conversation, planner: Planner, world: World | None = None
    ) -> None:
        """With a `world` it is a dry run, which starts there."""
        self._execution, self._talk, self._planner, self._imagined = execution, talk, planner, world
        self._prepared = set(talk.prepared) if world else talk.prepared

    @property
    def world(self) -> World:
        return self._imagined or self._talk.world

    def scope(self) -> Scope:
        """No part is taken twice, nor from a tray like those that the procedure speaks of."""
        execution, world = self._execution, self.world
        bound = world.with_ids(it for at in execution.todo[:1] for it in sum(at.names.values(), ()))
        frames = {at.frame for at in execution.todo}
        said = {word for it in frames for step in flattened(it.steps) for word in step.words}
        said |= {world[it].kind for it in bound}
        filled = world.upon(it for it in world.containers if world[it].kind in said)
        taken = {*execution.moved, *(world[it].id for it in filled if world[it].is_numbered)}
        place = [execution.place, *world.ids(it for it in bound if it in world.fixed)][-1]
        return Scope(world, execution.focus, place, taken=frozenset(taken))

    def next(self) -> Script[Position | None]:
        """A wait or a stage, or None at the end. After a RefusedError it may be tried again."""
        execution, unfolded = self._execution, 0
        while execution.todo:
            at = execution.todo[0]
            if at.focus:
                execution.focus, execution.todo[0] = at.focus, replace(at, focus=())
            elif at.ends:
                self._prepared.add(at.ends)
                del execution.todo[0]
            elif at.stage and (prerequisite := next(self._undone(at), None)):
                execution.todo[:1] = self._preparation(prerequisite, at)
            elif at.stage or at.step.waits:
                return at
            elif unfolded > MAX_UNFOLDED or len(execution.todo) > MAX_AHEAD:
                raise RefusedError("too-long-a-run")
            else:
                unfolded += 1
                execution.todo[:1] = yield from self._unfold(at)
        return None

    def owed(self, at: Position) -> list[Prerequisite]:
        """Those of a stage. Once `next` has given it, all have been seen to."""
        return list(prerequisites(at.stage.facts if at.stage else (), self.world, self._talk))

    def passed(self, facts: tuple[Expr, ...], owed: list[Prerequisite]) -> None:
        """The next position is over, and has brought these about."""
        execution, world = self._execution, self.world
        del execution.todo[0]
        self._prepared.difference_update(prerequisite.done for prerequisite in owed)
        execution.pushes += sum(fact[0] == "push" for fact in facts)
        if moved := world.ids(it for it in map(moved_in, facts) if it != "nothing"):
            execution.focus, last = moved, facts[-1]
            if is_placement(last):
                execution.moved.update(moved)
                execution.place = world[last[-1]].id

    def cases(self, at: Position, effect: LoopEffect | None = None) -> Cases:
        evaluator = Evaluator(self.scope(), self._talk.rulebook, effect)
        return evaluator.cases(at.spelt(at.step.words, self.world), self._talk.lexicon)

    def notice(self, cases: Cases) -> None:
        """What a condition holds of is "it" from now on."""
        if cases and cases[0]:
            scope = self.scope().about(cases[0], place_for(cases[0][0], self.world))
            self._execution.focus, self._execution.place = scope.focus, scope.place

    def dry_run(self) -> list[Expr] | None:
        """The facts that it comes to; None if it cannot be told to its end.

        Raises RefusedError for a step that could not be done.
        """
        facts: list[Expr] = []
        for _ in range(MAX_DRY_RUN):
            try:
                self.next().send(None)
                return None  # It would have to ask.
            except StopIteration as end:
                at: Position | None = end.value
            if at is None:
                return facts
            due = at.stage.facts if at.stage else ()
            if not at.stage and at.step.kind == "watch":
                self.cases(at)
            if not (due or at.step.kind == "pause") or any(it[1] == "nothing" for it in due):
                return None
            self._check_rules(due)
            if any(fact[0] == "push" for fact in due):
                return None
            facts += (it for it in due if not self.world.satisfies(it))
            self.passed(due, self.owed(at))
            self._imagined = imagined(self.world, due)
        return None

    def _check_rules(self, facts: tuple[Expr, ...]) -> None:
        rules = self._talk.rulebook.plain
        if facts and (rule := rules.against_goal(want := conjoin(facts), self.world)):
            task = Reply("goal", want=want)
            raise RefusedError("cannot", task=task, reason=cited(rule, self.world))

    def _unfold(self, at: Position) -> Script[list[Position]]:
        step, inner = at.step, at.index + 1
        match step.kind:
            case "times":
                return list(at.through(step.body, inner)) * int(step.amount)
            case "if":
                cases = self.cases(at)
                self._take_topic(at)
                self.notice(cases)
                if bool(cases) != step.negated:
                    return list(at.through(step.body, inner))
                return list(at.through(step.otherwise, inner + len(flattened(step.body))))
            case "until":
                return self._round(at)
            case "each":
                things = self._each(at)
                visits = (it for thing in things for it in self._visit(thing, at))
                return [*visits, replace(at, focus=self.world.ids(things), ends=_NOTHING)]
        return (yield from self._order(at))

    def _take_topic(self, at: Position, places_only: bool = False) -> None:
        """The one thing that a condition begins with is "it" whether that holds or not.

        A bin that it names anywhere is the "it" of "put a bolt in it".
        """
        said, scope = ("if", *at.spelt(at.step.words, self.world)), self.scope()
        for start, end in name_spans(said):
            selectors = noun_phrase(said[start:end], self._talk.lexicon)
            things = next((scope.select(it) for it in selectors if scope.how_many(it) == "one"), ())
            if start == 1 and not places_only:
                self.notice([things])
            elif len(things) == 1 and things[0] in self.world.containers:
                self._execution.place = self.world[things[0]].id

    def _visit(self, thing: Expr, at: Position) -> Iterator[Position]:
        ids, noun = self.world.ids([thing]), _noun_of(at.step.words, self.world[thing])
        own = replace(at, names={**at.names, noun: ids}, before=self.world)
        return own.through(at.step.body, at.index + 1, ids)

    def _each(self, at: Position) -> Names:
        scope, words, known = self.scope(), at.step.words, self._talk.lexicon
        if words in at.names:
            return scope.world.with_ids(at.names[words])
        words = at.spelt(words, scope.world)
        if not (readings := noun_phrase(known.reword(words), known)):
            raise RefusedError("unread", words=words)
        selector = likeliest(readings, scope)
        if isinstance(count := scope.how_many(selector), int):
            return chosen(spare(seen(selector, scope), selector, scope), count, scope.world)
        for each in (head_of(selector), *landmarks_of(selector)):
            seen(each, scope)
        return scope.select(selector)  # There may be no washer on the scale.

    def _round(self, at: Position) -> list[Position]:
        """One more, unless the loop is over. One that waits for nobody must get somewhere."""
        step, world = at.step, self.world
        if step.negated:  # The condition of a "while" comes before its steps.
            self._take_topic(at, places_only=True)
        body = list(replace(at, before=world).through(step.body, at.index + 1))
        leans = not step.words or not _UNSAID.isdisjoint(step.words) or not step.words[3:]
        effect = self._effect(at, body) if leans else None
        spent: Cases = [()] if effect and effect.is_spent else []
        cases = self.cases(at, effect) if step.words else spent
        if bool(cases) != step.negated:
            return []
        self.notice(cases)
        used, before = len(self._execution.moved) + self._execution.pushes, at.before
        idle = (world.supports, world.states, used) == (before.supports, before.states, at.used)
        if at.rounds and idle and not any(it.waits for it in flattened(step.body)):
            raise RefusedError("no-nearer", step=outline((step,))[0][1])
        if at.rounds >= MAX_ROUNDS:
            raise RefusedError("too-many-rounds", most=MAX_ROUNDS)
        return [*body, replace(at, rounds=at.rounds + 1, used=used, before=world, effect=effect)]

    def _effect(self, at: Position, body: list[Position]) -> LoopEffect:
        execution, world = self._execution, self.world
        trial = replace(execution, todo=list(body), moved=set(execution.moved))
        try:
            facts = Interpreter(trial, self._talk, self._planner, world).dry_run()
        except RefusedError:
            if not at.rounds:
                raise
            facts = []
        placed = [it for it in facts or () if it[0] in ("on", "in")]
        if at.effect or not placed:
            return replace(at.effect or LoopEffect(), is_spent=facts == [])
        thing, last = placed[0][1], placed[-1]
        kind = ("all", world[thing].kind) if world[thing].is_numbered else "everything"
        return LoopEffect(kind, world.floor(thing), last[2])

    def _order(self, at: Position) -> Script[list[Position]]:
        talk, world = self._talk, self.world
        said = {*at.step.words}  # A thing that has been given away is missed only by these.
        needed = (ids for name, ids in at.names.items() if said & {name[-1], "it", "them"})
        if lost := [it for ids in needed for it in ids if not world.with_ids([it])]:
            raise RefusedError("out-of-view", things=at.before.with_ids(lost))
        words = self._in_full(at)
        first, *others = read(spoken(words), talk.lexicon)
        if not others and (found := called(first, talk)):
            return (yield from self._call(*found, at))
        back = self._back(first, at) if not others else None
        stages = [back] if back else (yield from self._planner(words, self.scope))
        return [replace(at, stage=stage) for stage in stages]

    def _in_full(self, at: Position) -> Words:
        """A tray that a step is about is its "it" wherever only a place would do."""
        world, words = self.world, at.spelt(at.step.words, self.world)
        if words[1:2] == ("one",) and PREPOSITIONS.at(words, 2):  # "If there are bolts, put one in"
            words = (*words[:2], "of", "them", *words[2:])
        place = world.with_ids([self.scope().place])
        is_bound = not set(world.ids(place)).isdisjoint(sum(at.names.values(), ()))
        for start, pair in enumerate(pairwise(words) if set(place) & world.containers else ()):
            if pair in _OF_A_PLACE or (is_bound and pair in _TO_A_PLACE):
                return (*words[: start + 1], *words_of(english.names(place)), *words[start + 2 :])
        return words

    def _back(self, part: Part, at: Position) -> Stage | None:
        """ "Back" is where the procedure found it, however many stops it has made since."""
        said = [it.parts for it in part.of_kind("back")][:1]
        if not said or said[0][1:] or said[0][0][0] != "thing":
            return None
        moved = {*self._execution.moved, *self.world.ids(self.world.held)}
        ids = [it for it in self.world.ids(self.scope().select(said[0][0][1])) if it in moved]
        return undoing.stage_back(ids, at.before, self.world, self._talk) if ids else None

    def _call(self, procedure: Procedure, call: Call, at: Position) -> Script[list[Position]]:
        """What was taught for one thing is done for each of several in turn."""
        arguments = yield from find_arguments(call, self.scope, self._talk)
        options: list[list[Ids]] = []
        for nouns, groups in zip(procedure.nouns, arguments, strict=True):
            if nouns[1:] and len(groups) != len(nouns):
                raise RefusedError("taught-for", count=len(nouns))
            for ids in groups if nouns[1:] else [sum(groups, ())]:
                whole = procedure.takes_several(len(options))
                options.append([ids] if whole else [(it,) for it in ids])
        if math.prod(map(len, options)) > MAX_ROUNDS:
            raise RefusedError("too-many-rounds", most=MAX_ROUNDS)
        calls = (it for values in product(*options) for it in self._enter(procedure, values, at))
        return [*calls, replace(at, focus=sum(options[0], ()) if options else (), ends=_NOTHING)]

    def _enter(self, procedure: Procedure, values: tuple[Ids, ...], at: Position) -> list[Position]:
        lines, start = outline(procedure.steps), max(int(at.step.amount) - 1, 0)
        if start >= len(lines):
            raise RefusedError("no-such-step", count=len(lines))
        names: dict[Words, Ids] = {(it,): ids for it, ids in zip(SLOTS, values, strict=False)}
        focus = values[0] if values else ()
        done = frozenset((procedure.key, it) for it in focus if not start)
        own = Position(at.frame, 0, names, self.world, within=at.within | done)
        title = spoken(own.spelt(tuple(procedure.title.split()), self.world))
        own = replace(own, frame=Frame(title, procedure.steps, procedure.key))
        steps = [it for it in own.through(procedure.steps, 0) if it.index >= lines[start][0]]
        if not steps or steps[0].index != lines[start][0]:
            raise RefusedError("within-a-step", number=start + 1)
        return [replace(steps[0], focus=focus), *steps[1:], *(replace(own, ends=it) for it in done)]

    def _undone(self, at: Position) -> Iterator[Prerequisite]:
        return (it for it in self.owed(at) if it.done not in self._prepared | at.within)

    def _preparation(self, prerequisite: Prerequisite, at: Position) -> list[Position]:
        """Each thing is seen to and put in its place before the next is touched."""
        assert at.stage
        ids = (prerequisite.done[1],)
        frame = Frame(at.frame.title, prerequisite.steps)
        own = Position(frame, before=self.world, within=at.within | {prerequisite.done})
        others = tuple(fact for fact in at.stage.facts if fact != prerequisite.fact)
        apart = [stage_to(facts, self._talk) for facts in ((prerequisite.fact,), others) if others]
        rest = (replace(at, stage=stage) for stage in apart or [at.stage])
        return [
            *own.through(prerequisite.steps, 0, ids),
            replace(own, ends=prerequisite.done),
            *rest,
        ]


def _noun_of(words: Words, thing: Thing) -> Words:
    """By which a loop's steps may call its thing: "washer", for "the washers on the stool"."""
    said = ("for", *words)
    noun = next((said[end - 1] for _, end in name_spans(said)), "")
    singular = min(singulars(noun) & {thing.kind, *ANY_NOUN}, default=noun)
    return words if noun in SLOTS else (singular,)
