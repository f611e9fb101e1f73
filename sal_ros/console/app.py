"""The web application: the page, and the stop that goes round it."""

from fastapi import FastAPI
from nicegui import ui
from starlette.types import ASGIApp

from sal_ros.console.controls import Controls, guards_reply
from sal_ros.console.gate import Gate
from sal_ros.console.page import Page, Setting, asset
from sal_ros.console.watch import Watch


def make_app(watch: Watch, controls: Controls, setting: Setting, any_user: bool) -> ASGIApp:
    """Once in a process, since NiceGUI keeps its pages in globals."""
    app = FastAPI(openapi_url=None)

    @app.post("/stop")
    async def stop() -> dict[str, object]:
        """A request of its own, which needs no websocket and queues behind no page's events."""
        return (await guards_reply(controls.stop()))._asdict()

    @ui.page("/")
    def page() -> None:
        ui.add_css(asset("console.css"))
        ui.add_head_html(f"<script>{asset('console.js')}</script>")
        Page(watch, controls, setting)

    ui.run_with(
        app,
        title=f"SAL {setting.robot}".strip(),
        favicon=asset("face.svg"),
        dark=True,
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return Gate(app, any_user)
