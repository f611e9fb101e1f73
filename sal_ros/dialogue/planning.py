"""From the orders in a line to its stages. Nothing moves until all of them are understood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sal_ros.dialogue import corrections, handling, hands, humanoid, running, tasks, undoing
from sal_ros.dialogue.agenda import MAX_STAGES, imagined
from sal_ros.dialogue.choosing import choose
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.execution import Ids
from sal_ros.dialogue.grounding import ground
from sal_ros.dialogue.interpreter import called, prerequisites
from sal_ros.dialogue.orders import stage_for
from sal_ros.dialogue.referents import chosen, seen, which, with_antecedents
from sal_ros.dialogue.script import Script, Stage
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language import english
from sal_ros.language.clauses import opens_with_verb
from sal_ros.language.handling import skill_of
from sal_ros.language.intents import STEPPING, Intent, Part, in_order
from sal_ros.language.lexicon import without_markers
from sal_ros.language.procedures import steps_of, subject_of, tagged, with_it
from sal_ros.language.reader import read
from sal_ros.language.steps import Step, Steps
from sal_ros.language.words import Words, spoken, words_of
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.actions import is_state
from sal_ros.world.handlings import SHOVE
from sal_ros.world.relations import is_placement
from sal_ros.world.selectors import Scope, Selector, head_of, notes_of, pinned, that
from sal_ros.world.skills import moved_in


class Plan:
    def __init__(
        self,
        talk: Conversation,
        spared: Sequence[Selector] = (),
        start: Callable[[], Scope] | None = None,
    ) -> None:
        """`spared` is left out of whatever names several. It starts where the queue ends."""
        self.stages: list[Stage] = []
        self.replacing = False
        """It takes the place of what the arms are doing."""
        self.offered = False
        """It waits for a yes."""
        self.caveat: Reply | None = None
        """Why it is not just what was said. It then waits for a yes too."""
        self.steps: Steps = ()
        """Its line as the steps of a procedure, if it could be those."""
        self.is_guess = False
        """It rests on a guess at what the words mean, so a yes to it teaches them."""
        self.words: Words = ()
        """Those of the latest whole order, as they were typed."""
        self._talk, self._spared, self._start = talk, tuple(spared), start
        self._foreseen: dict[Stage, Scope] = {}

    @property
    def facts(self) -> list[Expr]:
        """Those that hold at its end."""
        facts = (fact for stage in self.stages for fact in stage.facts)
        latest = {fact[1] if is_state(fact) else moved_in(fact): fact for fact in facts}
        return list(latest.values())

    def scope(self) -> Scope:
        """As the stages so far will leave it."""
        talk = self._talk
        world = talk.world if self.replacing or self._start else talk.agenda.expected(talk.world)
        scope = self._start() if self._start else replace(talk.scope, world=world)
        for stage in self.stages:
            scope = self._foreseen.get(stage, scope)
            cleared = scope.world.upon([it[2] for it in stage.facts if it[1] == "nothing"])
            scope = replace(scope, world=imagined(scope.world, stage.facts))
            scope = scope.about(tuple(cleared)) if cleared else scope
            if moved := tuple(it for it in map(moved_in, stage.facts) if it != "nothing"):
                last = stage.facts[-1]
                scope = scope.about(moved, last[-1] if is_placement(last) else None)
            if stage.goal[:1] == ("clear",):  # "Empty the tray and put a bolt in it"
                scope = replace(scope, place=scope.world.ids(scope.select(stage.goal[1]))[0])
        return scope

    def add(self, part: Part) -> Script[None]:
        """Raises RefusedError, or Lapsed if a question about it is not answered."""
        talk, kind = self._talk, choose(part, self._talk, self.scope())
        readings = part.of_kind(kind)
        model = self.stages[-1] if self.stages else talk.model
        again = model.execution.steps if kind == "again" and model and model.execution else ()
        if kind == "procedure":
            self.follow(steps_of([part], talk.lexicon, talk.steps))
        elif kind == "call" and (found := called(part, talk)):
            self.follow((Step(words=words_of(found[1].text)),))
        elif again:
            self.offered |= bool(readings[0].parts) and not talk.previous.stage
            self.follow(again)
        else:
            yield from self._add(part, kind, model)

    def follow(self, steps: Steps, names: Mapping[Words, Ids] | None = None) -> None:
        """Add a procedure. Its steps are tried in the mind now, and planned as their turns come."""
        talk, scope = self._talk, self.scope()
        stage = running.stage_for(steps, names or {}, scope, talk, self._stages_of)
        # What a procedure will leave behind is not known ahead.
        if not any(
            it.execution for it in (*self.stages, *(() if self.replacing else talk.agenda.stages))
        ):
            self._foreseen[stage] = running.dry_run(stage, scope, talk, self._stages_of)
        self.stages.append(stage)

    def add_prerequisites(self) -> None:
        """See to whatever the rules say must be done before a thing goes somewhere."""
        talk = self._talk
        for at, stage in enumerate(self.stages):
            if any(prerequisites(stage.facts, talk.world, talk)):
                self.stages[at] = running.with_prerequisites(stage, talk, self._stages_of)

    def _stages_of(self, words: Words, start: Callable[[], Scope]) -> Script[list[Stage]]:
        """Of one step of a procedure."""
        plan = Plan(self._talk, self._spared, start)
        for part in read(spoken(words), self._talk.lexicon):
            if not (readings := part.of_kind(*STEPPING, "procedure", "placing")):
                raise RefusedError("unread", words=words)
            yield from plan.add(replace(part, readings=readings))
        if plan.caveat:
            raise RefusedError.of(plan.caveat)
        return plan.stages

    def _add(self, part: Part, kind: str, model: Stage | None) -> Script[None]:
        talk, readings = self._talk, part.of_kind(kind)
        before = self.words
        if kind in ("order", "call", "handle") or (kind == "placing" and not part.follows_on):
            self.words = without_markers(part.words)
        if kind == "order":
            goals = [reading.parts[0] for reading in readings]
            earlier = (before, self.scope().focus) if self.stages else None
            yield from self._order(
                [with_antecedents(it, part.words, earlier) for it in goals], model
            )
        elif kind == "call":
            self.stages.append((yield from tasks.plan(readings[0].parts[0], self.scope, talk)))
        elif kind == "behave":
            self.stages.append((yield from humanoid.plan([it.parts[0] for it in readings], talk)))
        elif kind == "handle":
            yield from self._handle(handling.likeliest(part, talk, self.scope()))
        elif kind == "handed":
            yield from self._handed(part, readings[0])
        elif kind in ("back", "undo", "again"):
            self._from_the_past(readings[0], model)
        elif kind == "hedged":
            self.offered = True
            for step in in_order(readings[0]):
                yield from self.add(replace(part, readings=step, follows_on=True))
        elif kind == "correct":
            yield from self._correct(part, readings)
        elif pushes := handling.pushes_on(part, model, self.scope()):
            yield from self._handle(pushes)
        else:
            yield from self._likewise(part, model)

    def _order(self, goals: Sequence[Expr], model: Stage | None) -> Script[None]:
        self._talk.check_arms()
        goals = [conjoin(self._in_full(it, model) for it in conjuncts(goal)) for goal in goals]
        if skill_of(conjuncts(goals[0])[0]):
            stages, caveat = yield from handling.plan(goals, self.scope, self._talk)
            self.stages, self.caveat = self.stages + stages, self.caveat or caveat
            return
        for readings in self._for_each(goals):
            found = yield from ground(readings, self.scope, self._talk, self.offered)
            self.is_guess |= bool(found.caveat and found.caveat.kind == "unseen")
            self.stages.append(stage_for(found.goal, found.facts, self._talk))

    def _handle(self, readings: Sequence[Intent]) -> Script[None]:
        count, (_, *notes) = len(self.stages), readings[0].parts
        yield from self._order([reading.parts[0] for reading in readings], None)
        self.offered |= "hinted" in notes
        if "measured" in notes:
            self.caveat = Reply("one-shove", centimetres=round(100 * SHOVE))
        for _, relation, *marks in (it for it in notes if it[0] == "place"):
            stood = (stage.goal[1] for stage in self.stages[count:])
            yield from self._order([conjoin((relation, it, *marks) for it in stood)], None)

    def _for_each(self, goals: Sequence[Expr]) -> list[Sequence[Expr]]:
        """ "Put two screws in every tray" is one order for each tray."""
        scope, clauses = self.scope(), conjuncts(goals[0])
        marks = {clause[2:] for clause in clauses if clause[0] in ("in", "on", "to")}
        counted = all(scope.how_many(clause[1]) not in ("one", "all") for clause in clauses)
        if len(marks) != 1 or not counted or scope.how_many(mark := clauses[0][2]) != "all":
            return [goals]
        places = (pinned((place,), scope.world) for place in scope.select(mark))
        return [[conjoin((*it[:2], place) for it in clauses)] for place in places] or [goals]

    def _in_full(self, clause: Expr, model: Stage | None) -> Expr:
        """Less what is spared, and with "on top" meaning on what was moved last."""
        head, subject, *rest = tuple(clause)
        notes = notes_of(subject)
        if head == "move" and notes[-1:] == (("side", "top"),) and model and model.facts:
            below = pinned((moved_in(model.facts[-1]),), self._talk.world)
            return ("on", that(head_of(subject), *notes[:-1]), below)
        if self._spared and head == "clear":
            head, subject, rest = "off", "everything", [subject]
        if self._spared and self._talk.scope.how_many(subject) != "one":
            subject = that(subject, ("except", *self._spared))
        return (head, subject, *rest)

    def _handed(self, part: Part, intent: Intent) -> Script[None]:
        """The hand is for all that the line has asked for so far, or else for later lines."""
        talk, said = self._talk, tagged(intent.parts)
        talk.check_arms()
        if said.get("regrasp") == ():  # "Switch hands"
            held = self.scope().world.held
            said = {"other": (), **({"regrasp": [("things", "it")]} if held else {})}
        world = self.scope().world
        for step in said.get("steps", ()):
            world = self.scope().world  # "The other hand" is as the last of them finds it.
            yield from self.add(replace(part, readings=step, follows_on=True))
        hand = hands.hand_meant(said, world, talk)
        for _, thing, *_ in said.get("regrasp", ()):
            held = self.scope().select(thing, among=world.held)
            if any(world.supports[it] != hand for it in held):
                yield from self._order([("down", thing)], None)
                self.stages[-1].hand = world.supports[held[0]]
            yield from self._order([("holding", thing)], None)
        if not self.stages:
            self.stages.append(hands.preferring(hand, talk))
        elif "both" in said and len(self.facts) == 1:
            self.caveat = Reply("one-hand")
        for stage in self.stages:
            stage.hand = stage.hand or hand

    def _from_the_past(self, intent: Intent, model: Stage | None) -> None:
        """After an order for the humanoid, "again" and "undo that" must not set the arms going."""
        talk = self._talk
        if model and model.command and intent.kind == "undo":
            raise RefusedError("cannot-undo-walk")
        if model and model.command and intent.meaning in ("again", ("again", "unspecified")):
            # After an answer, "again" may only ask to hear that again.
            self.offered |= bool(intent.parts) and not talk.previous.stage
            self.stages.append(humanoid.stage_for(model.command, talk))
        elif intent.kind == "undo" and intent.parts:
            if intent.parts == ("further",) and not (model and not model.is_deed):
                raise RefusedError("no-command")
            count = (
                1 if intent.parts == ("further",) else min(int(float(intent.parts[0])), MAX_STAGES)
            )
            self.stages += (undoing.stage_for(intent, talk) for _ in range(count))
        else:
            self.stages.append(undoing.stage_for(intent, talk))

    def _likewise(self, part: Part, model: Stage | None) -> Script[None]:
        """What people leave out as plain: "and the tire too", "now the cup on the stool"."""
        talk = self._talk
        same = [reading.parts[0][1:] for reading in part.of_kind("same")]
        follows = part.follows_on and bool(self.stages or talk.previous.stage or talk.lesson)
        things = same or ([it.parts for it in part.of_kind("things")] if follows else [])
        fits = part.of_kind("placing", "and-back") or any(talk.scope.select(it[0]) for it in things)
        if follows and not (same or fits) and opens_with_verb(part.words, talk.lexicon):
            raise RefusedError("unread", words=part.words)  # "... and sing"
        if things and model and model.execution and len(model.execution.steps) == 1:
            yield from self._for_others(model.execution.steps[0], things)
            return
        if model and model.command:
            aimed: list[Expr] = [
                (model.command.verb, ("spot", it[0])) for it in things if not it[1:]
            ]
            aimed = [("go", "start")] if part.of_kind("and-back") and self.stages else aimed
            if aimed and aimed[0][0] in humanoid.AIMED:
                self.stages.append((yield from humanoid.plan(aimed, talk)))
                return
        goals = [reading.parts[0] for reading in part.of_kind("placing")]
        if self.stages and not part.follows_on:
            # After a full stop, "The one on the stool." more likely says which thing was meant.
            goals = [goal for goal in goals if "," in part.joint and "one" not in part.words]
        if not goals and model and model.goal:
            last = conjuncts(model.goal)[-1]
            for each in things:
                topped = notes_of(each[-1])[-1:] == (("side", "top"),)
                goals.append(
                    conjoin(("move", it) if topped else (last[0], it, *last[2:]) for it in each)
                )
        if not goals:
            raise RefusedError("no-command")
        yield from self._order(goals, model)

    def _for_others(self, step: Step, readings: Sequence[Sequence[Selector]]) -> Script[None]:
        """ "Now the bolt", after "weigh the washer"."""
        talk, meant = self._talk, list[Expr]()
        subject, step = subject_of(step, talk.lexicon)
        if not subject:
            raise RefusedError("no-command")
        for selector in next(
            (it for it in readings if all(map(talk.scope.select, it))), readings[0]
        ):
            things, count = seen(selector, talk.scope), talk.scope.how_many(selector)
            things = (yield from which(things, talk)) if count == "one" else things
            meant += chosen(things, count, talk.world)
        self.follow((with_it(step, words_of(english.names(meant))),))

    def _correct(self, part: Part, readings: Sequence[Intent]) -> Script[None]:
        """Of the stage before in this line, or else of the last line's."""
        talk = self._talk
        change = corrections.Correction.of(readings, talk.scope)
        own = bool(self.stages) and change.is_marked
        mistaken = self.stages.pop() if own else talk.previous.stage
        if change.is_marked and not own:
            talk.now.trouble = "correction"
            # "No, pick up the tire" is still help.
            self.replacing = not talk.agenda.stuck or change.is_final
        count, spared = len(self.stages), self._spared
        self._spared += change.spared
        if change.steps:
            for step in change.steps:
                yield from self.add(replace(part, readings=step, follows_on=True))
        elif mistaken and (mistaken.command or (mistaken.execution and mistaken.execution.steps)):
            yield from self._likewise(
                replace(part, readings=change.fragments, follows_on=True), mistaken
            )
        else:
            yield from self._order(change.amended(mistaken, talk.scope), mistaken)
        self._spared = spared
        if (
            mistaken
            and not own
            and (back := change.taking_back(mistaken, self.stages[count:], talk))
        ):
            self.stages.insert(count, back)
