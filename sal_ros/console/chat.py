"""The conversation, some things to say, and the line to type in."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from sal_ros.console.controls import Controls
from sal_ros.console.live import Live, button, card
from sal_ros.console.suggestions import suggestions
from sal_ros.console.watch import Watch
from sal_ros.language import english
from sal_ros.language.words import MAX_LINE
from sal_ros.messages.chronicle import Remark
from sal_ros.messages.console import Pointing
from sal_ros.study import Study
from sal_ros.world.things import Thing

WELCOME = (
    "Ask me to move something, ask what I remember, or teach me a word, a task or a rule. "
    "Type in plain English, or try a suggestion."
)


def chat(
    live: Live, watch: Watch, study: Study, controls: Controls, say: Callable[[str], None]
) -> None:
    with card("Conversation", "chat"):
        with html.div(tabindex="0", **{"aria-label": "What has been said"}).classes("scroll"):
            log = html.div(role="log").classes("log")
        with log:
            html.p(WELCOME).classes("hint")
        live.follow(lambda: watch.talk, partial(_catch_up, log, {}))

        live.follow(
            lambda: watch.erasures,
            lambda count: count and log.client.run_javascript("forgetLines()"),
        )

        def suggest(lines: tuple[str, ...]) -> None:
            for line in lines:
                button(line, partial(say, line), "suggestion")

        def question() -> tuple[Remark, ...]:
            return watch.talk[-1:] if watch.expects == "verdict" else ()

        unread = html.button("New reply", type="button", id="unread")
        unread.on("click", js_handler="() => showLatest()")
        live.part(question, partial(_yes_or_no, say)).classes("verdict")
        live.part(lambda: suggestions(watch, study), suggest).classes("suggestions")
        live.part(
            lambda: (watch.things.get(watch.pointed), watch.expects == "answer"),
            lambda it: _pointed(*it, study, controls, say),
        ).classes("pointed")
        with html.form().classes("composer") as form:
            html.input_(
                id="line",
                placeholder="Say something to the robot",
                maxlength=MAX_LINE,
                autocomplete="off",
                autofocus=True,
                **{"aria-label": "Say something to the robot"},
            )
            html.button("Send", type="submit").classes("primary")
        form.on("submit.prevent", lambda it: say(str(it.args)), js_handler="() => sendLine(emit)")


def _yes_or_no(say: Callable[[str], None], question: tuple[Remark, ...]) -> None:
    """New buttons for each question, so that a late press answers no later one."""
    if question:
        button("No", partial(say, "no"))
        button("Yes", partial(say, "yes"), "primary")


def _pointed(
    thing: Thing | None, asked: bool, study: Study, controls: Controls, say: Callable[[str], None]
) -> None:
    if thing is None:
        return
    html.p(f"“This one” is {english.noun(thing.name)}.", role="status")
    if asked:
        button("This one", partial(say, "this one"), "primary")
    elif study.learning:
        naming = html.button("Name it…", type="button")
        naming.on("click", js_handler="() => beginLine('call this one the ')")
    button("✕", partial(controls.send, Pointing()), **{"aria-label": "Point at nothing"})


def _catch_up(log: ui.element, shown: dict[Remark, ui.element], talk: tuple[Remark, ...]) -> None:
    """Only new lines are added, so that a screen reader does not read the old ones again."""
    kept = [remark for remark in shown if remark in talk]
    for remark in set(shown) - set(kept if kept == list(talk[: len(kept)]) else ()):
        shown.pop(remark).delete()
    with log:
        for remark in talk:
            if remark not in shown:
                with html.div().classes("remark own" if remark.own else "remark") as shown[remark]:
                    html.span("robot" if remark.own else remark.person or "you").classes("who")
                    html.p(remark.text, dir="auto")
