"""Which of the kinds that a part may be makes sense at this point of the talk."""

from collections.abc import Callable
from dataclasses import replace

from sal_ros.dialogue import forbidding, handling, meeting, recognising
from sal_ros.dialogue.conversation import Conversation
from sal_ros.innerese import conjuncts
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.procedures import plainly, steps_in
from sal_ros.world.selectors import Scope

_OBJECTING = ("no", "not-it", "objection", "never-mind", "retract", "undo", "step-back", "quit")
_IDLE = ("choice", "matters", "no-matter", "state", "remark", "cue", "way")
"""These mean something only as an answer, or beside another part."""

_YIELDS_TO = {
    "objection": ("correct",),
    "correct": ("order",),  # "Put the jug, not the cup, in the bin"
    "order": ("remark",),  # "I need the space"
    "forbid": ("handed",),  # "Do not use your left hand"
    "look-for": ("social",),  # "See you"
}


def choose(part: Part, talk: Conversation, scope: Scope | None = None) -> str:
    """The likeliest that applies, or `unread`. `scope` is that which earlier orders will leave."""
    talk = replace(talk, scope=scope) if scope and part.of_kind("handle") else talk
    agenda = talk.agenda
    objects = part.of_kind(*_OBJECTING) and not part.of_kind("correct", "forbid")
    if handling.cue_in(part, talk):
        return "cue"
    waits = agenda.offering or (agenda.waits and not agenda.stuck)
    if objects and (agenda.working or agenda.walking or waits):
        return "halt"
    if kind := _in_a_lesson(part, talk):
        return kind
    if handling.pushes_on(part, talk.previous.stage, talk.scope):
        return "way"
    for kind in dict.fromkeys(reading.kind for reading in part.readings):
        passed_over = kind in _IDLE or part.of_kind(*_YIELDS_TO.get(kind, ()))
        if not passed_over and (kind not in _APPLIES or _APPLIES[kind](part, talk)):
            return kind
    return "unread"


def _in_a_lesson(part: Part, talk: Conversation) -> str:
    """The kind that a short line has only there, if any."""
    if not (lesson := talk.lesson) or talk.agenda.active_goals:
        return ""
    if not lesson.is_open:
        corrects = talk.study.learning and talk.previous is lesson.asked
        return "step-back" if corrects and part.of_kind("no", "undo") else ""
    # After "make a tower", "that's a tower" ends the lesson and renames nothing.
    if lesson.told and any(it.parts[1] in lesson.call.phrase for it in part.of_kind("naming")):
        return "finish"
    if lesson.told and part.of_kind("no", "undo", "step-back"):
        return "step-back"
    return "quit" if part.of_kind("no", "never-mind") else ""


def _is_taught(_part: Part, talk: Conversation) -> bool:
    return bool(talk.lesson and talk.lesson.is_open)


def _finishes(part: Part, talk: Conversation) -> bool:
    praises = part.words[:2] == ("well", "done")
    return not part.of_kind("social", "yes") or (_is_taught(part, talk) and not praises)


def _forbids(part: Part, talk: Conversation) -> bool:
    """ "Leave it" gives up, and "leave the cup on the stool" is an order if it is elsewhere."""
    if part.of_kind("never-mind"):
        return "alone" in part.words
    if part.of_kind("order"):
        clauses = forbidding.forbidden(part, talk)
        return bool(clauses) and all(talk.scope.select(clause[1]) for clause in clauses)
    return True


def _behaves(part: Part, talk: Conversation) -> bool:
    """ "Move to the stool" may speak of what is held, and "look around" asks what it sees."""
    carries = part.of_kind("order") and talk.world.held
    return talk.bodies.humanoid or not (carries or part.of_kind("see", "look-for", "social", "yes"))


def _recalls(part: Part, talk: Conversation) -> bool:
    """After an order, "and the tire?" is one more. "Are they stacked?" is about the present."""
    of_its_body = part.of_kind("recall")[0].parts[0][0] in ("reach", "holding")
    if part.of_kind("look-for") and part.words[0] in ("is", "are") and not of_its_body:
        return False
    return not (talk.previous.stage and part.follows_on and part.of_kind("things"))


def _places(part: Part, talk: Conversation) -> bool:
    subjects = (conjuncts(reading.parts[0])[0][1] for reading in part.of_kind("placing"))
    return not part.of_kind("recall", "behave") or any(map(talk.scope.select, subjects))


def _asks_whose_rule(part: Part, talk: Conversation) -> bool:
    return bool(talk.rulebook.rules or not part.of_kind("recall"))


def _asks_a_meaning(part: Part, _talk: Conversation) -> bool:
    return part.of_kind("meaning")[0].parts[0] not in (("it",), ("that",), ("this",))


def _defines(part: Part, talk: Conversation) -> bool:
    """ "When I say go, ..." is a wait, and "let me show you how to ..." may give no steps yet."""
    phrase, meaning = part.of_kind("define")[0].parts
    if part.of_kind("show") and not {"mean", "means"}.intersection(part.words):
        return bool(steps_in(plainly(meaning, talk.lexicon), talk.lexicon))
    if any(it.parts[0][0] == "capacity" for it in part.of_kind("forbid")):
        return False  # "A tray holds three things at most" says nothing of what a tray is.
    return bool(without_courtesies(phrase) or not part.of_kind("procedure"))


def _unless_idle(
    kind: str, busy: Callable[[Conversation], object]
) -> Callable[[Part, Conversation], object]:
    """Words about a procedure mean what else they may when there is none."""
    return lambda part, talk: busy(talk) or part.of_kind(kind) == part.readings


def _is_in_a_procedure(talk: Conversation) -> bool:
    return bool(talk.agenda.executions or (talk.agenda.execution and not talk.agenda.jobs))


_APPLIES: dict[str, Callable[[Part, Conversation], object]] = {
    "define": _defines,
    "progress": _unless_idle("progress", _is_in_a_procedure),
    "recite": _unless_idle("recite", lambda talk: talk.procedure),
    "revise": _unless_idle("revise", lambda talk: talk.procedure),
    "wake": _unless_idle("wake", lambda talk: talk.knowledge.orders),
    "sleep": _unless_idle("sleep", lambda talk: talk.knowledge.orders),
    "finish": _finishes,
    "quit": _is_taught,
    "step-back": _is_taught,
    "forbid": _forbids,
    "permit": lambda part, talk: forbidding.permitted(part, talk) or not part.of_kind("order"),
    "whose-rule": _asks_whose_rule,
    "meaning": _asks_a_meaning,
    "deny": meeting.denied,
    "not-it": recognising.mistaken,
    "behave": _behaves,
    "handle": handling.likeliest,
    "back": lambda part, talk: not handling.likeliest(part, talk),
    "recall": _recalls,
    "things": lambda part, _: part.follows_on or not part.of_kind("recall", "behave"),
    "placing": _places,
}
