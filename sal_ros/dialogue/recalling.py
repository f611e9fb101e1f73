"""What is said about the robot itself, its past and its people goes to memory as a Question."""

from collections.abc import Iterator

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.introductions import study
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import moves_for
from sal_ros.dialogue.orders import Order, Plan, carry_out, pursue, settle, wants_of
from sal_ros.dialogue.pending import Confirm, WhichThing
from sal_ros.dialogue.performing import find_arguments, find_goal
from sal_ros.innerese import Expr, conjoin, conjuncts, constituents, spell, substitute
from sal_ros.language import clauses, questions, words_of
from sal_ros.language.reference import fitting
from sal_ros.language.scene import Things
from sal_ros.messages.dialogue import Question
from sal_ros.messages.memory import Answer


def recall(line: Line, talk: Conversation) -> bool:
    if (question := questions.recognise(line.text, talk.scene.names)) is None:
        return False
    _resolve(question, list(_markers(question)), talk)
    return True


def consult(question: Expr, talk: Conversation) -> None:
    """Ask memory, and act on its Answer."""
    talk.line.meaning, talk.last_moves = question, ()
    asking = Question(question=question, after=tuple(talk.latest.values()))
    talk.request(asking, Answer, lambda answer: _heed(answer, talk), "My memory does not answer")


def _markers(question: Expr) -> Iterator[Expr]:
    """`(thing WORDS)` and `(order WORDS)`, which hold words as they were typed."""
    for part in constituents(question):
        if isinstance(part, tuple) and len(part) == 2 and part[0] in ("thing", "order"):
            yield part


def _resolve(question: Expr, markers: list[Expr], talk: Conversation) -> None:
    """Put a name or a goal in each marker in turn, asking where need be, then consult memory."""
    if not markers:
        consult(question, talk)
        return
    marker, *rest = markers

    def fill(meaning: Expr) -> None:
        _resolve(substitute(question, {marker: (marker[0], meaning)}), rest, talk)

    def fill_goal(plan: Plan) -> None:
        fill(conjoin(fact for want in wants_of(plan) for fact in conjuncts(want)))

    def fill_name(things: Things) -> None:
        talk.scene = talk.scene.about(things)
        talk.gesture("look", things[0])
        fill(things[0].name)

    typed = spell(marker[1])
    if marker[0] == "order" and (called := talk.knowledge.called(words_of(typed), talk.scene)):
        task, call = called
        find_arguments(call, talk, lambda it: fill(conjoin(find_goal(task, call, it, talk))))
    elif marker[0] == "order":
        settle(Order(clauses(typed, talk.scene.names), fill_goal), talk)
    elif not (things := fitting(tuple(typed.split()), talk.scene)):
        fill(marker[1])
    elif len(things) == 1:
        fill_name(things)
    else:
        WhichThing(things, fill_name).ask(talk)


def _heed(answer: Answer, talk: Conversation) -> None:
    if answer.person is not None:
        talk.speaker = answer.person
    if answer.about:
        talk.scene = talk.scene.about(filter(None, map(talk.scene.named, answer.about)))
    if (confirmed := answer.confirm) is not None:
        talk.ask(answer.text, Confirm(lambda: consult(confirmed, talk)))
    elif answer.text:
        talk.say(answer.text)
    if answer.person and talk.bodies.humanoid:
        study(talk, answer.stamp)
    if answer.content is None:
        return
    if talk.errands.stuck and (moves := moves_for(answer.content, talk.scene)):
        carry_out((moves,), talk)  # "Put it back" is then help.
    else:
        pursue([answer.content], talk, memories=answer.memories)
