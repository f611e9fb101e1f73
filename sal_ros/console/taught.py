"""All that the robot has been taught, each with a way to forget it, and a lab's own skills."""

from collections.abc import Sequence
from functools import partial

from nicegui import html

from sal_ros.console.controls import Controls
from sal_ros.console.live import Live, button, card, hint, newest_first, note, when
from sal_ros.console.watch import Watch
from sal_ros.language import english
from sal_ros.messages.console import Retraction
from sal_ros.messages.memory import Lesson
from sal_ros.pddl.model import EQUAL, Action, Literal
from sal_ros.world.actions import IS, NOT, Skillset, state_in_words, words_for

NOTHING = (
    "Nothing yet. Try “stash means put”, “never move …”, “let me show you how to …”, "
    "or click a thing to name it."
)


def taught(live: Live, watch: Watch, controls: Controls) -> None:
    def lessons(standing: Sequence[Lesson]) -> None:
        if standing:
            newest_first(partial(_lesson, controls), standing)
        else:
            hint(NOTHING)

    with card("What it was taught", "wide"):
        live.part(lambda: watch.lessons, lessons)
    if "skills" in watch.nodes:
        with card("Skills", "wide"):
            live.part(lambda: watch.percept.skills if watch.percept else "", _skills)


def _lesson(controls: Controls, lesson: Lesson) -> None:
    """Its key begins with its kind. To forget it takes two presses."""

    def ask(asking: bool) -> None:
        with actions.clear():
            if asking:
                button("Forget it for good", partial(controls.send, Retraction(key=lesson.key)))
                button("Keep it", partial(ask, False))
            else:
                button("Forget…", partial(ask, True))

    with html.div().classes("what"):
        with html.p(english.sentence(lesson.text)):
            html.span(lesson.key.partition(":")[0]).classes("tag kind")
        note(lesson.teacher and f"from {lesson.teacher}", when(lesson.stamp))
    actions = html.div().classes("actions")
    actions.props(f'data-refocus="#{actions.html_id} button:last-child"')
    ask(False)


def _skills(domain: str) -> None:
    newest_first(_skill, Skillset.read(domain).domain.actions[::-1])


def _skill(action: Action) -> None:
    def named(term: str) -> str:
        return words_for(term[1:]).upper() if term[0] == "?" else f"the {words_for(term)}"

    def told(literal: Literal) -> str:
        predicate, *terms = literal.atom
        names = list(map(named, terms))
        if predicate == EQUAL:
            return (" is " if literal.positive else " is not ").join(names)
        if predicate == "holding":
            predicate = "held"
        return state_in_words((IS if literal.positive else NOT, (predicate,)), names)

    with html.div():
        html.p(" ".join([words_for(action.name), *map(named, action.parameters)]))
        for heading, literals in (("Before", action.precondition), ("After", action.effect)):
            if literals:
                note(f"{heading}: {english.listing(map(told, literals))}")
