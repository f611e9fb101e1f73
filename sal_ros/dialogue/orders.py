"""Carrying out orders: as goals for decision, or as help where it has asked for some."""

from collections.abc import Sequence

from sal_ros.dialogue.agenda import titles
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.history import Deed, Spots
from sal_ros.dialogue.script import Advise, Claim, Lapsed, Release, Script, Stage, Work, confirmed
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.meaning import sequence
from sal_ros.messages import new_id
from sal_ros.messages.dialogue import Goal
from sal_ros.messages.memory import Untaught
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.actions import is_state, with_things
from sal_ros.world.goals import facts_for, spots_for
from sal_ros.world.handlings import handling_of
from sal_ros.world.relations import is_placement
from sal_ros.world.rules import Rulebook
from sal_ros.world.skills import moved_in, step_for
from sal_ros.world.state import World


def stage_for(goal: Expr, facts: Sequence[Expr], talk: Conversation) -> Stage:
    """The facts are worked out again when its turn comes, from the world as it is then."""

    def run(stage: Stage) -> Script[bool]:
        facts, spots = facts_for(stage.goal, talk.scope, talk.allows), spots_for(goal, talk.scope)
        return (yield from achieve(facts, stage, talk, spots=spots))

    return Stage(run, Reply("goal", want=conjoin(facts)), goal, tuple(facts))


def stage_to(facts: tuple[Expr, ...], talk: Conversation, spots: Spots = ()) -> Stage:
    """For these very facts."""
    title = Reply("goal", want=conjoin(facts))
    return Stage(lambda stage: achieve(facts, stage, talk, spots=spots), title, facts=facts)


def achieve(
    facts: Sequence[Expr],
    stage: Stage,
    talk: Conversation,
    *,
    spots: Spots = (),
    memories: tuple[Expr, ...] = (),
    title: Reply | None = None,
    quiet: bool = False,
) -> Script[bool]:
    """Have decision bring the facts about, and say whether it did. Raises Lapsed."""
    yield from _heed_doubts(conjoin(facts), talk)
    start, speaker = talk.world, stage.speaker
    _check_hand(facts, stage, talk)

    def now(name: Expr) -> Expr:
        """A thing may be renamed between a stop and going on."""
        return next(iter(talk.world.with_ids(start.ids([name]))), name) if name in start else name

    def goal() -> Goal:
        world = talk.world
        want = conjoin(with_things(fact, now) for fact in facts)
        talk.unasked.intersection_update(world.ids(world.held))
        talk.unasked.difference_update(world.ids(it[2] for it in facts if it[0] == "holding"))
        kept = (it for it in world.held if world[it].id not in talk.unasked)
        return Goal(
            goal=new_id(),
            speaker=speaker,
            want=want,
            keep=(*kept, *(fact[1] for fact in facts if fact[0] == "receive")),
            spots=tuple((now(name), x, y) for name, x, y in spots),
            memories=memories,
            excused=stage.excused,
            hand=stage.hand or talk.hand,
        )

    shown = talk.lesson and talk.lesson.is_open and not title
    steps = steps_for(facts, start) if shown else None
    stage.deed.wanted += facts
    done = bool((yield Work(goal, stage.deed, title, steps, quiet)))
    stage.met += tuple(facts) if done else ()
    return done


def carry_out(stages: list[Stage], talk: Conversation, replacing: bool = False) -> Script[bool]:
    """Queue the stages and see them through, and say whether all were done."""
    agenda, moving = talk.agenda, [stage for stage in stages if stage.title]
    if moving:
        yield from _take_note(moving, talk)
    arms = [stage for stage in moving if stage.command is None]
    if agenda.stuck and arms and len(arms) == len(stages) and not replacing:
        facts = [fact for stage in arms for fact in stage.facts if fact[1] != "nothing"]
        if facts and not any(map(handling_of, facts)):
            yield Advise(steps_for(facts, talk.world))
            return False
        # It is no step, and nothing is gained by waiting behind a goal that is stuck.
        replacing = True
    replacing |= agenda.is_giving
    stages = _without_needless_picks(stages)
    ahead = titles([it for it in agenda.stages if it.command is None]) if arms else []
    if ahead and replacing:
        yield Reply("instead", tasks=titles(stages))
    elif ahead:
        yield Reply("queued", tasks=titles(stages), after=ahead[-1])
    deed = Deed()
    for stage in stages:
        stage.deed, stage.speaker = deed, talk.speaker
    yield Claim(stages, replacing and bool(arms))
    deed.before = talk.world
    if any(stage.is_deed for stage in arms):
        talk.deeds.append(deed)
    while stages and (yield from stages[0].run(stages[0])):
        del stages[0]
    deed.after = talk.world
    yield Release()
    return not stages


def steps_for(facts: Sequence[Expr], world: World) -> Expr | None:
    """People say "put it there" of a thing that must be picked up first."""
    held = set(world.held)
    steps: list[Expr] = []
    for fact in facts:
        if is_state(fact):
            if not (ways := world.skillset.achievers(world, fact)):
                return None
            steps += ways[:1] if ways[0] not in steps else []
            continue
        if (thing := moved_in(fact)) == "nothing" or handling_of(fact):
            return None
        if fact[0] != "holding" and thing not in held:
            steps.append(("pick", thing))
        steps.append(step_for(fact))
        held = held | {thing} if fact[0] == "holding" else held - {thing}
    return sequence(steps) if steps else None


def _take_note(stages: list[Stage], talk: Conversation) -> Script[None]:
    """Of what "it", "there", "the same" and a correction will refer to."""
    last, facts = stages[-1], [fact for stage in stages for fact in stage.facts]
    talk.now.stage = talk.model = last
    talk.now.meaning = sequence(list(map(step_for, facts))) if facts else "task"
    last = next((stage for stage in reversed(stages) if stage.facts), last)
    if moved := [it for it in map(moved_in, last.facts) if it != "nothing"]:
        placed = is_placement(last.facts[-1]) and len(last.facts[-1]) == 3
        talk.speak_of(moved, last.facts[-1][2] if placed else None)
    if facts and moved_in(facts[0]) in talk.world:
        yield from talk.gesture("look", moved_in(facts[0]))


def _without_needless_picks(stages: list[Stage]) -> list[Stage]:
    """No goal is made of taking a thing up, or off its place, that the next clause puts down."""
    kept = []
    for stage, following in zip(stages, [*stages[1:], None], strict=True):
        later = following.facts if following else ()
        placed = {moved_in(fact) for fact in later if is_placement(fact) or fact[0] == "give"}
        takes = stage.goal and all(
            it[0] in ("holding", "off", "down") for it in conjuncts(stage.goal)
        )
        if not (takes and placed.issuperset(map(moved_in, stage.facts))):
            kept.append(stage)
        elif following:
            following.hand = following.hand or stage.hand
    return kept


def _check_hand(facts: Sequence[Expr], stage: Stage, talk: Conversation) -> None:
    """Raises RefusedError if the hand that is to be used cannot do it."""
    world, hand = talk.world, stage.hand or talk.hand
    if hand and sum(fact[0] == "holding" for fact in facts) > 1:
        raise RefusedError("hands-full", count=1)
    held = (thing for thing in map(moved_in, facts) if thing in world.held)
    if stage.hand and (elsewhere := [it for it in held if world.supports[it] != hand]):
        raise RefusedError("other-hand", hand=hand, things=elsewhere)


def _heed_doubts(want: Expr, talk: Conversation) -> Script[None]:
    """Ask before a motion that words which were not understood may have forbidden."""
    rulebook = talk.rulebook
    if rulebook.plain.against_goal(want, talk.world):
        return
    for rule in rulebook.rules:
        if rule.doubted and Rulebook((rule,)).against_goal(want, talk.world):
            if not (yield from confirmed(Reply("in-doubt", words=rule.doubted, want=want))):
                raise Lapsed
            yield from talk.keep([Untaught(key=rule.key)])
