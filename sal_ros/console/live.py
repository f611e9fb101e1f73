"""Parts of a page that are drawn again when what they show has changed."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from nicegui import html, ui

T = TypeVar("T")
_UNDRAWN = object()


class Live:
    def __init__(self) -> None:
        self._updates: list[Callable[[], None]] = []

    def follow(self, read: Callable[[], T], react: Callable[[T], object]) -> None:
        """Call `react` with what `read` gives: now, and whenever that is different."""
        shown: object = _UNDRAWN
        failed = False

        def update() -> None:
            nonlocal shown, failed
            try:
                if (value := read()) != shown:
                    shown = value
                    react(value)
            except Exception:
                # Anyone may publish anything, and that must not cost the page its stop button.
                if not failed:
                    logging.getLogger(__name__).exception("Cannot draw a part of the page")
                failed = True

        update()
        self._updates.append(update)

    def part(self, read: Callable[[], T], draw: Callable[[T], object]) -> ui.element:
        """An element that holds whatever `draw` makes of what `read` gives."""
        container = html.div()

        def redraw(value: T) -> None:
            with container.clear():
                draw(value)

        self.follow(read, redraw)
        return container

    def update(self) -> None:
        for update in self._updates:
            update()


def card(title: str, classes: str = "") -> ui.element:
    with html.section(**{"aria-label": title}).classes(f"card {classes}") as section:
        html.h2(title)
    return section


def button(label: str, press: Callable[[], Any], classes: str = "", **props: str) -> ui.element:
    element = html.button(label, type="button", **props).classes(classes)
    return element.on("click", press, js_handler="(click) => pressOnce(click, emit)")


def hint(text: str) -> None:
    """What stands in the place of something that there is none of yet."""
    html.p(text).classes("hint")


def newest_first(draw: Callable[[T], None], items: Sequence[T]) -> None:
    with html.ul().classes("entries"):
        for item in reversed(items):
            with html.li():
                draw(item)


def note(*parts: str) -> None:
    html.p(" · ".join(filter(None, parts))).classes("quiet")


def when(stamp: float) -> str:
    return time.strftime("%-d %b, %H:%M", time.localtime(stamp))
