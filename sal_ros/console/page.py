"""The page: a bar with the stop button, the conversation, and four tabs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files

from nicegui import html, ui

from sal_ros.console.approval import approval
from sal_ros.console.chat import chat
from sal_ros.console.controls import Controls, Reply
from sal_ros.console.health import ArmingSwitch, health_summary, health_table
from sal_ros.console.life import life
from sal_ros.console.live import Live
from sal_ros.console.mind import activity, mind
from sal_ros.console.procedure import procedure
from sal_ros.console.sight import sight
from sal_ros.console.taught import taught
from sal_ros.console.watch import Watch
from sal_ros.study import Study

PERIOD = 0.1
"""Seconds between looks at what has changed."""
LOST = "No connection: the robot's state is unknown"
UNDER_WAY = 2.0
"""Seconds for which a line may not yet have become a goal that the guard knows of."""


@dataclass(frozen=True)
class Setting:
    robot: str
    """Its namespace, by which a person tells two consoles apart."""
    simulated: bool
    study: Study


def asset(name: str) -> str:
    return files("sal_ros.console").joinpath(name).read_text()


class Page:
    """One for each visit. It keeps nothing that a reload would lose."""

    def __init__(self, watch: Watch, controls: Controls, setting: Setting) -> None:
        self._watch, self._controls, self._setting = watch, controls, setting
        self._said_at = -math.inf
        self._client = ui.context.client
        self._live = live = Live()
        self._tabs = {name: Live() for name in ("Now", "Taught", "Life", "Health")}
        switch = ArmingSwitch(watch, controls, self._tell)
        self._bar(switch)
        with html.div().classes("columns"):
            with html.div().classes("urgent"):
                switch.question(live)
                approval(live, watch, controls)
            chat(live, watch, setting.study, controls, self._say)
            self._panels()
        ui.on("stopped", self._stopped)
        # The page takes its connection for lost when these cease, whatever its socket says.
        live.follow(lambda: int(watch.clock()), lambda _: self._client.run_javascript("beat()"))
        ui.timer(PERIOD, self._update)

    def _bar(self, switch: ArmingSwitch) -> None:
        """The stop button comes first for the keyboard, and last for the eye."""
        watch = self._watch
        with html.header().classes("bar-top"):
            stop = html.button(type="button", id="stop", **{"aria-keyshortcuts": "Escape"})
            with stop.on("click", js_handler="() => stopRobot()"):
                html.span("Stop")
                html.kbd("Esc", **{"aria-hidden": "true"})
            ui.html(asset("face.svg")).classes("face")
            self._live.part(self._title, lambda it: _title(*it)).classes("title")
            self._chip(lambda: activity(watch)).classes("activity")
            self._chip(lambda: health_summary(watch)).classes("summary")
            html.p(LOST, role="alert").classes("chip error lost-notice")
            switch.state(self._live)

    def _panels(self) -> None:
        watch, lives = self._watch, self._tabs
        with html.div().classes("panels"):
            with ui.tabs().props("no-caps dense align=left") as self._tab:
                for name in lives:
                    ui.tab(name)
            with ui.tab_panels(self._tab, value="Now", animated=False, keep_alive=False):
                with ui.tab_panel("Now").classes("grid"):
                    procedure(lives["Now"], watch)
                    sight(lives["Now"], watch, self._controls)
                    mind(lives["Now"], watch)
                with ui.tab_panel("Taught").classes("grid"):
                    taught(lives["Taught"], watch, self._controls)
                with ui.tab_panel("Life").classes("grid"):
                    life(lives["Life"], watch)
                with ui.tab_panel("Health").classes("grid"):
                    health_table(lives["Health"], watch)

    def _chip(self, read: Callable[[], tuple[str, str]]) -> ui.element:
        return self._live.part(read, lambda it: html.span(it[0]).classes(f"chip {it[1]}"))

    def _title(self) -> tuple[str, str]:
        chronicle, study = self._watch.chronicle, self._setting.study
        notes = [
            self._setting.robot,
            "simulation" if self._setting.simulated else "hardware",
            study.participant,
            study.condition,
            "" if study.learning else "frozen",
            "" if study.explaining else "no explanations",
            "" if study.asking else "no asking",
        ]
        return (chronicle and chronicle.name) or "SAL", " · ".join(filter(None, notes))

    def _update(self) -> None:
        self._watch.look()
        self._live.update()
        self._tabs[str(self._tab.value)].update()

    def _say(self, text: str) -> None:
        self._said_at = self._watch.clock()
        if not self._controls.say(text):
            self._tell(Reply(False, "The robot is not listening. The up arrow recalls your line."))

    def _stopped(self) -> None:
        """The stop went ahead of this page's lines, so it may have overtaken one."""
        if self._watch.clock() < self._said_at + UNDER_WAY or not self._watch.listening:
            self._said_at = -math.inf
            self._controls.say("stop")

    def _tell(self, reply: Reply) -> None:
        with self._client:
            ui.notify(reply.text, color="grey-9" if reply.success else "negative")


def _title(name: str, notes: str) -> None:
    html.h1(name)
    html.p(notes).classes("quiet")
