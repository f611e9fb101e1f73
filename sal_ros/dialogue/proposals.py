"""The end of a lesson: work out the goal, say it back, and keep it only on a yes."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.defining import keep_task, teller_for
from sal_ros.dialogue.lesson import Guidance
from sal_ros.dialogue.line import Line
from sal_ros.innerese import Expr, conjoin
from sal_ros.language import LanguageError, english
from sal_ros.language.lessons import is_ending
from sal_ros.language.replies import is_no, is_yes
from sal_ros.messages.dialogue import Shown
from sal_ros.teaching.clauses import facts_for
from sal_ros.teaching.induction import induce
from sal_ros.teaching.tasks import MAX_DEMONSTRATIONS, Demonstration, key_of
from sal_ros.teaching.telling import Teller
from sal_ros.wording import defined

MAX_PROPOSALS = 4
"""After one lesson. Another lesson says more than a fifth no would."""


def conclude(guidance: Guidance, talk: Conversation) -> None:
    """Raises LanguageError, and the lesson goes on, if one of its arguments is out of view."""
    named = guidance.start.with_ids(t for slot in guidance.arguments for ids in slot for t in ids)
    if lost := [thing for thing in named if not talk.scene.with_ids([thing.id])]:
        raise LanguageError(f"I do not see {english.names(lost, 'or')}, so I cannot tell the goal.")
    talk.guidance, talk.last_moves = None, ()
    knowledge, key, task = talk.knowledge, key_of(guidance.call.phrase), guidance.call.text
    known = knowledge.tasks.get(key)
    earlier = knowledge.drafts.pop(key, known.demonstrations if known else ())
    lessons = (*earlier, guidance.demonstration(talk.scene))[-MAX_DEMONSTRATIONS:]
    kept = "so I keep what I knew" if known else "so I have kept nothing"
    if not lessons[-1].example.moved:
        talk.say(f"Everything is where it began, and I can only learn how things end up, {kept}")
        return
    goals = induce([lesson.example for lesson in lessons])
    if goals := [goal for goal in goals if (key, goal) not in knowledge.refuted]:
        Proposal(guidance, lessons, tuple(goals[:MAX_PROPOSALS])).make(talk, _caveat(guidance))
    elif earlier:
        knowledge.refuted = {pair for pair in knowledge.refuted if pair[0] != key}
        afresh = f'say "forget {task}" and show me' if known else "show me"
        talk.say(
            f"I can find no goal that explains all those lessons, {kept}. To start over, {afresh}"
        )
    else:
        talk.say(f"I can find no goal that explains what you showed me, {kept}")


@dataclass(frozen=True)
class Proposal:
    """Is the first of these goals what the task means?"""

    guidance: Guidance
    lessons: tuple[Demonstration, ...]
    goals: tuple[Expr, ...]

    def make(self, talk: Conversation, preface: str = "") -> None:
        meaning = self._teller().goal(self.goals[0])
        talk.ask(f'{preface}Does "{self.guidance.call.text}" mean that {meaning}?', self)

    def answer(self, line: Line, talk: Conversation) -> bool:
        knowledge, call = talk.knowledge, self.guidance.call
        if is_yes(line.words) or is_ending(line.words):
            line.meaning = "yes"
            keep_task(
                call, self.goals[0], self._teller(), self.lessons, talk, lambda _: self._kept(talk)
            )
            return True
        knowledge.drafts[key_of(call.phrase)] = self.lessons
        if not is_no(line.words):
            if defined(line.text):
                talk.guidance = self.guidance  # "No, it means ..."
            else:
                talk.say(f"You did not say yes, so I have not kept how to {call.text}")
            return False
        line.meaning = "no"
        knowledge.refuted.add((key_of(call.phrase), self.goals[0]))
        if self.goals[1:]:
            replace(self, goals=self.goals[1:]).make(talk)
        else:
            talk.say(
                "Then I do not know what it means, and I have not kept it. "
                "Show me again with other things, or tell me what it means"
            )
        return True

    def _teller(self) -> Teller:
        setting = self.lessons[-1].example.before

        def is_container(term: Expr) -> bool:
            return any(setting.things[thing].container for thing in setting.denote(term))

        return teller_for(self.guidance.call, self.goals[0], is_container)

    def _kept(self, talk: Conversation) -> None:
        """The steps were a way to this goal, so SAL may learn from them as it does from help."""
        lesson, call = self.lessons[-1], self.guidance.call
        talk.say(f"Thank you. Now I know how to {call.text}")
        example = lesson.example
        want = [fact for fact in lesson.after if fact[0] != "beside" and fact not in lesson.before]
        with suppress(LanguageError):
            meant = facts_for(self.goals[0], example.before, self._teller(), lambda _: True)
            want = meant if set(meant) <= set(lesson.after) else want
        if want and (steps := self.guidance.steps):
            task = key_of(call.phrase)
            talk.send(Shown(task=task, want=conjoin(want), facts=lesson.before, operators=steps))


def _caveat(guidance: Guidance) -> str:
    """Steps that the end state does not need may be the point of the task, as in washing a cup."""
    placed = Counter(step[1][1] for step in guidance.steps if step[0] == "place")
    roundabout = guidance.footing != "unaided" and max(placed.values(), default=0) > 1
    return "I can keep only how things end up, not the stops on the way. " * roundabout
