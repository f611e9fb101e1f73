"""The life: episodes, people, and the help that the robot has asked for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import html

from sal_ros.console.live import Live, card, hint, newest_first, note, when
from sal_ros.console.mind import ENDINGS
from sal_ros.console.watch import Watch
from sal_ros.language import english
from sal_ros.memory.periods import counted
from sal_ros.messages.chronicle import Acquaintance, Chronicle, Episode, Stretch

UNTOLD = Chronicle()
MARKS = {"done": "✓", "declined": "✕", "failed": "✕", "stopped": "■", "replaced": "→"}


def life(live: Live, watch: Watch) -> None:
    def listing(title: str, field: str, draw: Callable[[Any], None], none: str) -> None:
        with card(title, field):
            live.part(
                lambda: getattr(watch.chronicle or UNTOLD, field),
                lambda items: draw(items) if items else hint(none),
            )

    listing("Episodes", "episodes", partial(newest_first, _episode), "It has done nothing yet.")
    with html.div().classes("stack"):
        listing("Help asked for", "stretches", _help, "It has had no task yet.")
        listing("People", "people", partial(newest_first, _person), "Nobody has given a name.")


def _episode(episode: Episode) -> None:
    if episode.jpeg:
        source = f"data:image/jpeg;base64,{episode.jpeg}"
        html.img(src=source, alt="The things that it moved").classes("portrait")
    else:
        html.span(MARKS[episode.ending], **{"aria-hidden": "true"}).classes(
            f"portrait {episode.ending}"
        )
    with html.div():
        with html.p(english.sentence(episode.task)):
            html.span(ENDINGS[episode.ending]).classes(f"tag {episode.ending}")
        asked = episode.requests and f"asked for help {counted(episode.requests, 'time')}"
        person = episode.person and f"for {episode.person}"
        note(when(episode.stamp), person, f"{episode.seconds:.0f} s", asked or "", episode.reason)
        if episode.deeds:
            with html.details():
                html.summary(counted(len(episode.deeds), "step"))
                for deed in episode.deeds:
                    html.p(english.sentence(deed))


def _person(person: Acquaintance) -> None:
    html.span(person.name[:1], **{"aria-hidden": "true"}).classes("initial")
    with html.div():
        html.p(person.name)
        last = f"last heard {when(person.last_heard)}"
        note(counted(person.tasks, "task"), counted(person.lessons, "lesson"), last)


def _help(stretches: Sequence[Stretch]) -> None:
    """A bar for each stretch of tasks, as high as its requests for each of them."""
    most = max(1.0, *(stretch.requests / stretch.tasks for stretch in stretches))
    requests, tasks = (sum(getattr(it, key) for it in stretches) for key in ("requests", "tasks"))
    html.p(f"{counted(requests, 'request')} in {counted(tasks, 'task')}").classes("lead")
    with html.div().classes("chart"):
        for it in stretches:
            told = f"{counted(it.requests, 'request')} in {counted(it.tasks, 'task')}"
            bar = html.div(role="img", title=f"{told}, until {when(it.stamp)}")
            bar.style(f"--share: {it.requests / it.tasks / most:.0%}")
    with html.div().classes("axis quiet"):
        for stretch in (stretches[0], stretches[-1]):
            html.span(when(stretch.stamp))
