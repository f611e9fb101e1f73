"""The procedure that is under way, with the step that it is at."""

from nicegui import html

from sal_ros.console.live import Live, card
from sal_ros.console.watch import Watch
from sal_ros.language import english
from sal_ros.messages.dialogue import Progress

STATES = {"running": "Now", "waiting": "Waiting", "stopped": "Stopped"}


def procedure(live: Live, watch: Watch) -> None:
    live.part(lambda: watch.progress, _steps).classes("procedure wide")


def _steps(progress: Progress | None) -> None:
    if progress is None:
        return
    with card("Procedure"):
        html.p(english.sentence(progress.procedure)).classes("lead")
        with html.ol().classes("steps"):
            for at, step in enumerate(progress.steps):
                with html.li(english.sentence(step)) as entry:
                    if at < progress.step:
                        entry.classes("past")
                    elif at == progress.step:
                        entry.props("aria-current=step")
                        html.span(STATES[progress.state]).classes("tag")
