"""How each node is, and whether commands reach the motors."""

from collections.abc import Callable, Mapping

from nicegui import html

from sal_ros.console.controls import Controls, Reply, guards_reply
from sal_ros.console.live import Live, button, card
from sal_ros.console.watch import Watch
from sal_ros.faculty import Condition
from sal_ros.language import english
from sal_ros.messages.guard import Arming

LEVELS = {"ok": "Well", "warn": "Warning", "error": "Fault"}
BACK_TO_SWITCH = 'data-refocus=".arming button"'


def health_table(live: Live, watch: Watch) -> None:
    with card("Nodes", "wide"):
        live.part(lambda: watch.health, _table)


def health_summary(watch: Watch) -> tuple[str, str]:
    """The worst that there is to say in a few words, and its level."""
    health = watch.health
    for level in ("error", "warn"):
        if ailing := [node for node in health if health[node].level == level]:
            others = f" (+{len(ailing) - 1})" if ailing[1:] else ""
            return f"{ailing[0]}: {health[ailing[0]].message}{others}", level
    return f"{len(health)} nodes well", "ok"


class ArmingSwitch:
    """Disarming takes one press. Arming takes two, and the second is somewhere else."""

    def __init__(self, watch: Watch, controls: Controls, tell: Callable[[Reply], None]) -> None:
        self._watch = watch
        self._controls = controls
        self._tell = tell
        self._asked_of: Arming | None = None
        """The state in which "Arm" was pressed. Any other state withdraws the question."""

    def state(self, live: Live) -> None:
        live.part(self._known, self._draw_state).classes("arming").props(BACK_TO_SWITCH)

    def question(self, live: Live) -> None:
        """Not a dialog, which would cover the stop button."""
        live.part(self._asking, self._draw_question).classes("notices").props(BACK_TO_SWITCH)

    def _known(self) -> tuple[bool, bool] | None:
        """Armed, and whether in a dry run. A silent guard's last word is worth nothing."""
        arming = self._watch.arming
        if arming is None or not self._watch.answers("guard"):
            return None
        return arming.armed, arming.dry_run

    def _asking(self) -> str | None:
        """Why it is disarmed, while the question is open."""
        asked, now = self._asked_of, self._watch.arming
        if asked and now and not now.armed and now.reason == asked.reason:
            return asked.reason
        self._asked_of = None
        return None

    def _draw_state(self, known: tuple[bool, bool] | None) -> None:
        if known is None:
            html.span("Motors unknown").classes("chip warn")
            return
        armed, dry_run = known
        state = "Armed" if armed else "Disarmed"
        if dry_run:
            state += ", dry run"
        html.span(state, role="status").classes("chip armed" if armed else "chip")
        if armed:
            button("Disarm", lambda: self._enable(False))
        else:
            button("Arm…", lambda: self._ask(self._watch.arming))

    def _draw_question(self, reason: str | None) -> None:
        if reason is not None:
            with card("Arm the motors?", "notice"):
                if reason:
                    html.p(english.sentence(f"They are disarmed because {reason}"))
                html.p("The robot will move when it is next asked to. Is everyone clear of it?")
                with html.div().classes("actions"):
                    button("Leave them disarmed", lambda: self._ask(None))
                    button("Arm the motors", lambda: self._enable(True), "primary")

    def _ask(self, arming: Arming | None) -> None:
        self._asked_of = arming

    async def _enable(self, armed: bool) -> None:
        self._asked_of = None
        self._tell(await guards_reply(self._controls.enable(armed)))


def _table(health: Mapping[str, Condition]) -> None:
    with html.table():
        with html.tr():
            for heading in ("Node", "State", "Message", "Details"):
                html.th(heading, scope="col")
        for node, condition in health.items():
            with html.tr():
                html.th(node, scope="row")
                with html.td():
                    html.span(LEVELS[condition.level]).classes(f"chip {condition.level}")
                html.td(condition.message)
                details = (f"{key} {value}" for key, value in condition.values.items())
                html.td(" · ".join(details)).classes("quiet")
