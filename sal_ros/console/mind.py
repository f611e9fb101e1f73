"""The mind: what the robot wants, what it weighs, and what it believes."""

from collections.abc import Container

from nicegui import html, ui

from sal_ros.console.live import Live, card, hint
from sal_ros.console.trees import tree
from sal_ros.console.watch import Watch
from sal_ros.innerese import Expr, write
from sal_ros.language import english
from sal_ros.messages.decision import Problem, Proposal, Result, Step
from sal_ros.world.actions import IS

ENDINGS = {
    "done": "Done",
    "declined": "Gave up",
    "failed": "Failed",
    "stopped": "Stopped",
    "replaced": "Replaced",
}
ACTIVITIES = {"go": "Walking", "explore": "Exploring", "step": "Walking", "turn": "Turning"}


def mind(live: Live, watch: Watch) -> None:
    def names() -> set[Expr]:
        return {thing.name for thing in watch.percept.things} if watch.percept else set()

    with card("Goal"):
        live.part(lambda: watch.deliberation, lambda deliberation: _goal(deliberation, names()))
    with card("Operators"):
        live.part(lambda: watch.choice, _operators)
    with card("Beliefs", "wide"):
        live.part(
            lambda: (
                (*watch.percept.facts, *((IS, it) for it in watch.percept.states))
                if watch.percept
                else ()
            ),
            lambda facts: _beliefs(facts, names()),
        )


def activity(watch: Watch) -> tuple[str, str]:
    """What the robot is doing in a few words, and `idle`, `busy`, `waiting` or `error`."""
    faulty = {node for node, condition in watch.health.items() if condition.level == "error"}
    match watch.deliberation:
        case _ if faulty:
            return "Not listening" if "dialogue" in faulty else "Fault", "error"
        case _ if not watch.listening:
            return "Starting", "waiting"
        case deliberation if watch.held or isinstance(deliberation, Proposal):
            return "Waiting for approval", "waiting"
        case Problem():
            return "Waiting for your help", "waiting"
        case Step() as step:
            over = watch.outcome and watch.outcome.id == step.id
            return "Looking" if over else english.gerund(step.operator).capitalize(), "busy"
    if watch.command:
        return ACTIVITIES.get(watch.command.verb, "Gesturing"), "busy"
    if watch.progress and watch.progress.state != "stopped":
        return f"At step {watch.progress.step + 1} of {len(watch.progress.steps)}", "busy"
    return "Listening", "idle"


def _goal(deliberation: Step | Proposal | Problem | Result | None, names: Container[Expr]) -> None:
    if deliberation is None:
        hint("None yet. A command becomes a goal, and the robot finds the steps.")
        return
    want = ("want", "i", deliberation.want)
    with html.p(english.sentence(english.fact(want))).classes("lead"):
        if isinstance(deliberation, Result):
            html.span(ENDINGS[deliberation.status]).classes(f"tag {deliberation.status}")
        elif isinstance(deliberation, Problem):
            html.span("Stuck").classes("tag stopped")
    if isinstance(deliberation, Problem | Result) and deliberation.reason:
        html.p(english.sentence(deliberation.reason)).classes("quiet")
    ui.html(tree(want, names)).classes("tree")
    html.code(write(want))


def _operators(choice: Step | Proposal | None) -> None:
    if choice is None:
        hint("The best few steps appear here, each with the value that the network gives it.")
        return
    rows: list[tuple[Expr, float | None]] = [(it.operator, it.value) for it in choice.candidates]
    values = [value for _, value in rows if value is not None]
    low, high = min([0.0, *values]), max([1.0, *values])
    if choice.operator not in dict(rows):
        rows.insert(0, (choice.operator, None))
    mark = "Told" if choice.told else "Proposed" if isinstance(choice, Proposal) else "Chosen"
    with html.ol().classes("operators"):
        for operator, value in rows:
            chosen = operator == choice.operator
            with html.li().classes("chosen" if chosen else ""):
                with html.span(english.imperative(operator)):
                    if chosen:
                        html.span(mark).classes("tag")
                html.code(write(operator))
                if value is not None:
                    html.data(f"{value:.2f}", value=value)
                    html.div().classes("bar").style(f"--share: {(value - low) / (high - low):.0%}")
    if isinstance(choice, Step) and not choice.told:
        html.p(f"Confidence {choice.confidence:.0%}").classes("quiet")


def _beliefs(facts: tuple[Expr, ...], names: Container[Expr]) -> None:
    if not facts:
        hint("It has seen nothing yet.")
        return
    with html.ul().classes("beliefs"):
        for at, fact in enumerate(facts):
            if fact[0] != "beside" or ("beside", *fact[:0:-1]) not in facts[:at]:
                with html.li():
                    ui.html(tree(fact, names)).classes("tree")
                    html.p(english.sentence(english.fact(fact)))
