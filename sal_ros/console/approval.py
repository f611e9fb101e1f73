"""A step that waits for a person to approve it, or to put another in its place."""

from functools import partial

from nicegui import html

from sal_ros.console.controls import Controls
from sal_ros.console.live import Live, button, card
from sal_ros.console.watch import Watch
from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.messages.decision import Proposal, Ruling


def approval(live: Live, watch: Watch, controls: Controls) -> None:
    def waiting() -> Proposal | None:
        return watch.pursuit if isinstance(watch.pursuit, Proposal) else None

    live.part(waiting, partial(_draw, controls)).classes("notices")


def _draw(controls: Controls, proposal: Proposal | None) -> None:
    """Its buttons answer this proposal alone, however late they are pressed."""
    if proposal is None:
        return

    def rule(operator: Expr | None) -> None:
        controls.rule(Ruling(id=proposal.id, goal=proposal.goal, operator=operator))

    with card("Approve this step?", "notice"):
        with html.div().classes("actions"):
            step = english.sentence(english.imperative(proposal.operator))
            html.p(step, role="status").classes("lead")
            shortcut = {"aria-keyshortcuts": "Alt+A", "title": "Alt+A"}
            button("Approve", partial(rule, None), "primary approve", **shortcut)
        if proposal.refusal:
            html.p(english.sentence(f"That step was not taken: {proposal.refusal}"), role="alert")
        if others := [it for it in proposal.alternatives if it != proposal.operator]:
            with html.details():
                html.summary("Replace it with another")
                with html.div().classes("alternatives"):
                    for operator in others:
                        button(english.imperative(operator), partial(rule, operator))
