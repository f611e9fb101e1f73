"""Standing rules: lay them down, list them and lift them. Decision is what keeps to them."""

import re
from collections.abc import Sequence

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.halting import halt
from sal_ros.dialogue.keeping import keep, laying_down
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.pending import Confirm, WhichMeaning
from sal_ros.innerese import Expr, conjuncts
from sal_ros.language import LanguageError, Scene, english, matches
from sal_ros.language.lessons import asks_for_rules, rule_asked_about, rule_to_lift
from sal_ros.language.lexicon import ORDINALS
from sal_ros.language.reference import fitting
from sal_ros.messages.memory import Lesson, Untaught
from sal_ros.teaching.forbidding import deeds, forbidden, permitted
from sal_ros.teaching.prohibitions import ANYTHING, Prohibition, whose

MAX_RULES = 100


def forbid(line: Line, talk: Conversation) -> bool:
    if not (rules := forbidden(line.words, talk.scene)):
        return False
    standing = {lesson.key: lesson for lesson, _ in talk.knowledge.rulebook}
    if len(standing) + len(rules) > MAX_RULES:
        raise LanguageError(f"I keep at most {MAX_RULES} rules; lift one first.")
    if talk.errands.open and any(rule.forbids(s, talk.scene) for rule in rules for s in _due(talk)):
        halt(talk)
    talk.check_learning()
    line.meaning, talk.last_moves = line.meaning or "rule", ()
    talk.scene = talk.scene.about(matches(rules[-1].things, talk.scene)[:1] or ())
    reply = f"All right: I will never {english.listing((r.deed for r in rules), 'or')}"
    roles = (role for rule in rules for role in (rule.things, rule.places))
    if unseen := [role for role in roles if role != ANYTHING and not matches(role, talk.scene)]:
        reply += f", though I do not see {english.any_such(unseen[0])} now"
    new = [laying_down(rule) for rule in rules if rule.key not in standing]
    keep(new, talk, lambda: talk.say(reply if new else "I have that rule already"))
    return True


def refuse(line: Line, _talk: Conversation) -> bool:
    """Nobody must go away thinking that a rule stands which does not. Raises LanguageError."""
    if "?" not in line.words and re.match(r"(?:you must )?(?:never|do not|not) \w+ ", line.gist):
        raise LanguageError(
            "That says what not to do, so I will not act on it, but I could not make a rule of it; "
            'try one such as "never move the tire".'
        )
    return False


def review(line: Line, talk: Conversation) -> bool:
    """List the rules, or lift some."""
    standing = list(talk.knowledge.rulebook)
    lessons = [lesson for lesson, _ in standing]
    if asks_for_rules(line.words):
        line.meaning = "rules"
        talk.say(_numbered(lessons, talk) or "I have no standing rules")
    elif standing and (which := rule_asked_about(line.words)) is not None:
        meant = _meant(which, standing, talk) if which else lessons
        talk.say(
            " ".join(english.sentence(f"{whose(it)} is that {it.text}") for it in meant)
            or "I have no such rule"
        )
    elif allowed := permitted(line.words, talk.scene):
        # Otherwise "you can put the jug on the stool" is a command.
        freed = [it for it, rule in standing if any(_same(rule, a, talk.scene) for a in allowed)]
        if not freed:
            return False
        _lift(freed, talk)
    elif (which := rule_to_lift(line.words)) is None:
        return False
    elif not standing:
        talk.say("I have no standing rules")
    elif which == "all":
        if any(lesson.teacher != talk.speaker for lesson in lessons):
            question = f"{_numbered(lessons, talk)} Shall I lift them all?"
            talk.ask(question, Confirm(lambda: _lift(lessons, talk)))
        else:
            talk.numbered = ()
            _lift(lessons, talk)
    elif len(meant := _meant(which, standing, talk)) == 1:
        _lift(meant, talk)
    else:
        offered = meant or lessons
        choice = WhichMeaning(len(offered), lambda at: _lift(offered[at : at + 1], talk))
        talk.ask(f"Which rule do you mean? {_numbered(offered, talk)}", choice)
    return True


def _due(talk: Conversation) -> list[Expr]:
    """The step under way, and those that the open goals call for."""
    facts = [fact for errand in talk.errands.live for fact in conjuncts(errand.want)]
    steps: list[Expr] = [talk.step] if talk.step else []
    return steps + [("pick", f[2]) if f[0] == "holding" else ("place", f) for f in facts]


def _numbered(lessons: Sequence[Lesson], talk: Conversation) -> str:
    talk.numbered = tuple(lesson.key for lesson in lessons)
    told = (f"{it.text} ({whose(it)})" if it.teacher else it.text for it in lessons)
    return " ".join(f"{at}: {text}." for at, text in enumerate(told, 1))


def _lift(lessons: Sequence[Lesson], talk: Conversation) -> None:
    talk.check_learning()
    talk.line.meaning = "lift"
    lifted = english.listing(
        f"{whose(it) if it.teacher else 'the rule'} that {it.text}" for it in lessons
    )
    changes = [Untaught(key=lesson.key) for lesson in lessons]
    keep(changes, talk, lambda: talk.say(f"I have lifted {lifted}"))


def _same(rule: Prohibition | None, other: Prohibition, scene: Scene) -> bool:
    if rule is None or rule.relation != other.relation:
        return False
    pairs = ((rule.things, other.things), (rule.places, other.places))
    return all(a == b or matches(a, scene) == matches(b, scene) != () for a, b in pairs)


def _meant(
    which: str, standing: Sequence[tuple[Lesson, Prohibition | None]], talk: Conversation
) -> list[Lesson]:
    """By its number, its teacher, what it says or what it is about."""
    lessons, scene = [lesson for lesson, _ in standing], talk.scene
    if which in ("that", "this", "last", "latest"):
        return lessons[-1:]
    for at, key in enumerate(dict.fromkeys([*talk.numbered, *(it.key for it in lessons)])):
        if which in (str(at + 1), english.number(at + 1), *ORDINALS[at : at + 1]):
            return [it for it in lessons if it.key == key]
    if theirs := [it for it in lessons if which == f"{it.teacher.lower()}'s"]:
        return theirs
    words = tuple(which.split())
    said = forbidden(words, scene) or deeds(which, scene)
    if same := [it for it, rule in standing if any(_same(rule, s, scene) for s in said)]:
        return same
    names = [english.noun(thing.name) for thing in fitting(words, scene)]
    names += [role.deed.split(" ", 1)[1] for role in said] + [
        re.sub(r"^(the|my|your)\b ?", "", which)
    ]
    return [it for it in lessons if any(name in it.text for name in names)]
