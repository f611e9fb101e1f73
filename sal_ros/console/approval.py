"""What waits for a person's approval: a step of the arms, or an order for the humanoid."""

from functools import partial

from nicegui import html

from sal_ros.console.controls import Controls
from sal_ros.console.live import Live, button, card
from sal_ros.console.watch import Watch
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

    ruling = Ruling(id=proposal.id, goal=proposal.goal)
    with card("Approve this step?", "notice"):
        _offer(english.imperative(proposal.operator), ruling, controls)
        if proposal.refusal:
            html.p(english.sentence(f"That step was not taken: {proposal.refusal}"), role="alert")
        if others := [it for it in proposal.alternatives if it != proposal.operator]:
            with html.details():
                html.summary("Replace it with another")
                with html.div().classes("alternatives"):
                    for operator in others:
                        instead = ruling.model_copy(update={"operator": operator})
                        button(english.imperative(operator), partial(controls.send, instead))


def _draw_order(controls: Controls, watch: Watch, command: Command | None) -> None:
    if command:
        with card("Approve the humanoid's move?", "notice"):
            order = doing(command.verb, _target(command, watch), command.amount, english.IMPERATIVE)
            _offer(order, Ruling(id=command.id, goal=command.goal), controls)


def _offer(deed: str, approval: Ruling, controls: Controls) -> None:
    with html.div().classes("actions"):
        html.p(english.sentence(deed), role="status").classes("lead")
        shortcut = {"aria-keyshortcuts": "Alt+A", "title": "Alt+A"}
        rejection = approval.model_copy(update={"rejected": True})
        button("Reject", partial(controls.send, rejection), "reject")
        button("Approve", partial(controls.send, approval), "primary approve", **shortcut)


def _target(command: Command, watch: Watch) -> str:
    if command.person is not None:
        return command.person or command.speaker or "whoever spoke"
    if command.place is not None:
        return place_name(command.place)
    thing = watch.things.get(command.thing)
    return english.noun(thing.name) if thing else ""
