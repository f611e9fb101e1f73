"""What waits for a person's approval: a step of the arms, or an order for the humanoid."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from sal_ros.console.controls import Controls
from sal_ros.console.live import Live, button, card
from sal_ros.console.watch import Watch
from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.language.trips import doing, place_name
from sal_ros.messages.decision import Proposal, Ruling
from sal_ros.messages.dialogue import Command


def approval(live: Live, watch: Watch, controls: Controls) -> None:
    def waiting() -> Proposal | None:
        return watch.deliberation if isinstance(watch.deliberation, Proposal) else None

    live.part(waiting, partial(_draw_step, controls)).classes("notices")
    live.part(lambda: watch.held, partial(_draw_order, controls, watch)).classes("notices")


def _draw_step(controls: Controls, proposal: Proposal | None) -> None:
    """Its buttons answer this proposal alone, however late they are pressed."""
    if proposal is None:
        return

    def rule(operator: Expr | None) -> None:
        controls.rule(Ruling(id=proposal.id, goal=proposal.goal, operator=operator))

    with card("Approve this step?", "notice"):
        _offer(english.imperative(proposal.operator), partial(rule, None))
        if proposal.refusal:
            html.p(english.sentence(f"That step was not taken: {proposal.refusal}"), role="alert")
        if others := [it for it in proposal.alternatives if it != proposal.operator]:
            with html.details():
                html.summary("Replace it with another")
                with html.div().classes("alternatives"):
                    for operator in others:
                        button(english.imperative(operator), partial(rule, operator))


def _draw_order(controls: Controls, watch: Watch, command: Command | None) -> None:
    if command:
        with card("Approve the humanoid's move?", "notice"):
            order = doing(command.verb, _target(command, watch), command.amount, english.IMPERATIVE)
            _offer(order, lambda: controls.rule(Ruling(id=command.id, goal=command.goal)))


def _offer(deed: str, approve: Callable[[], None]) -> None:
    with html.div().classes("actions"):
        html.p(english.sentence(deed), role="status").classes("lead")
        shortcut = {"aria-keyshortcuts": "Alt+A", "title": "Alt+A"}
        button("Approve", approve, "primary approve", **shortcut)


def _target(command: Command, watch: Watch) -> str:
    if command.person is not None:
        return command.person or command.speaker or "whoever spoke"
    if command.place is not None:
        return place_name(command.place)
    things = watch.percept.things if watch.percept else ()
    return next((english.noun(thing.name) for thing in things if thing.id == command.thing), "")
