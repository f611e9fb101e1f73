"""The conversation, some things to say, and the line to type in."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from sal_ros.console.live import Live, button, card
from sal_ros.console.suggestions import suggestions
from sal_ros.console.watch import Watch
from sal_ros.language.words import MAX_LINE
from sal_ros.messages.chronicle import Remark
from sal_ros.study import Study

WELCOME = (
    "Ask me to move something, ask what I remember, or teach me a word, a task or a rule. "
    "Type in plain English, or try a suggestion."
)


def chat(live: Live, watch: Watch, study: Study, say: Callable[[str], None]) -> None:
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

        live.part(lambda: suggestions(watch, study), suggest).classes("suggestions")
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
