"""What the robot sees: its cameras, and the scene drawn from its beliefs."""

import json

from nicegui import html, ui
from nicegui.events import GenericEventArguments

from sal_ros.console import svg
from sal_ros.console.controls import Controls
from sal_ros.console.live import Live, card, hint
from sal_ros.console.room import room_drawing
from sal_ros.console.scene import scene_drawing
from sal_ros.console.watch import SILENCE, Frame, Watch
from sal_ros.messages.console import Pointing
from sal_ros.messages.humanoid import Located
from sal_ros.messages.perception import Outlines, Percept

POINT = "(click) => pointAt(click, emit)"


def sight(live: Live, watch: Watch, controls: Controls) -> None:
    def point(click: GenericEventArguments) -> None:
        controls.send(Pointing(thing="" if click.args == watch.pointed else str(click.args)))

    if "perception" in watch.nodes:
        with _camera(live, watch, "perception", "Camera").on("click", point, js_handler=POINT):
            live.part(lambda: _clickable(watch.outlines), ui.html).classes("outlines")
    if watch.nodes & {"perception", "symbolic_body"}:
        with card("Scene", "" if "perception" in watch.nodes else "wide") as scene:
            _scene(live, watch)
            html.p("Click a thing to name it, or to mean “this one”.").classes("quiet")
        scene.on("click", point, js_handler=POINT)
        live.follow(
            lambda: watch.pointed, lambda it: ui.run_javascript(f"showPointed({json.dumps(it)})")
        )
    if "humanoid" in watch.nodes:
        _camera(live, watch, "humanoid", "The humanoid's camera")
        with card("Room"):
            live.part(lambda: (watch.located, watch.pose), lambda it: _room(*it))


def _camera(live: Live, watch: Watch, node: str, title: str) -> ui.element:
    def fresh() -> Frame | None:
        frame = watch.frames.get(node)
        return frame if frame and watch.clock() < frame.seen + SILENCE else None

    def show(frame: Frame | None) -> None:
        # As a script, since a changed element would have the browser render the whole page again.
        ui.run_javascript(f"showFrame('{node}', {json.dumps(frame and frame.jpeg)})")

    with card(title), html.div().classes("camera") as camera:
        html.img(id=f"camera-{node}", alt="What the camera sees", hidden=True)
        hint("No picture from the camera.")
    live.follow(fresh, show)
    return camera


def _clickable(outlines: Outlines | None) -> str:
    """SVG to lay over the camera's picture. The scene says the same to a screen reader."""
    if outlines is None:
        return ""
    drawing = svg.canvas(0, 0, *outlines.size, "")
    drawing.set("aria-hidden", "true")
    for thing, polygon in outlines.polygons.items():
        svg.add(drawing, "polygon", points=svg.path(polygon), data_thing=thing)
    return svg.markup(drawing)


def _scene(live: Live, watch: Watch) -> None:
    before: Percept | None = None

    def draw(percept: Percept | None) -> None:
        nonlocal before
        if percept:
            ui.html(scene_drawing(percept, before)).classes("drawing")
        else:
            hint("It has seen nothing yet.")
        before = percept

    live.part(lambda: watch.percept, draw)


def _room(located: Located | None, pose: tuple[float, float, float] | None) -> None:
    if located:
        ui.html(room_drawing(located, pose)).classes("drawing")
    else:
        hint("The humanoid has not said where it is.")
