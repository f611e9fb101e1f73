"""`sal bench console`: what the console costs when idle, and how soon its stop is answered."""

import os
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from playwright.sync_api import Browser, Error, sync_playwright
from std_msgs.msg import String

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.trial_robot import trial_robot
from sal_ros.errors import SalError
from sal_ros.nodes.client import START_TIMEOUT, Client
from sal_ros.nodes.qos import LATCHED

IDLE = 10.0
"""Seconds over which each cost is measured."""
STOPS = 20
TIME_A_STOP = """async () => {
    const start = performance.now();
    const { success } = await (await fetch("/stop", { method: "POST" })).json();
    if (!success) throw new Error("not stopped");
    return performance.now() - start;
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH, or else Playwright's own, headless. Raises SalError if there is neither."""
    # The environment's libraries are not those that the browser was built with.
    variables = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), env={**variables}
            )
        except Error as error:
            raise SalError(
                "Cannot start Chromium; install it, or run `playwright install chromium`."
            ) from error
        with browser:
            yield browser


def console_address(client: Client) -> str:
    heard: list[String] = []
    client.node.create_subscription(String, "console/address", heard.append, LATCHED)
    client.wait(lambda: heard, START_TIMEOUT, "the console's address")
    return str(heard[0].data)


def speed(run: Run) -> None:
    rows = (
        {
            "Body": it["key"],
            "No page": f"{it['unwatched']:.1%} of a core",
            "A page open": f"{it['watched']:.1%} of a core",
            "First page": f"{it['first_page']:.1f} s",
            "Stop, median": f"{statistics.median(it['stops']):.0f} ms",
            "Stop, worst": f"{max(it['stops']):.0f} ms",
        }
        for it in run.trials("speed", ["symbolic", "gazebo"], _trial, quick=1)
    )
    run.tabulate("The console's node", *rows)


def _trial(body: str) -> Record:
    with trial_robot(body=body, speed=1.0, no_console=False) as robot, chromium() as browser:
        address = console_address(robot.client)
        node = psutil.Process(robot.supervisor.pids["console"])
        unwatched, page = _share_of_a_core(node), browser.new_page()
        page.set_default_timeout(1000 * START_TIMEOUT)
        watch = Stopwatch(time.monotonic)
        page.goto(address)
        page.wait_for_selector(".beliefs")
        first_page = watch.seconds
        if body != "symbolic":
            page.wait_for_selector(".camera img")
        watched = _share_of_a_core(node)
        stops = [page.evaluate(TIME_A_STOP) for _ in range(STOPS)]
    return {"unwatched": unwatched, "watched": watched, "first_page": first_page, "stops": stops}


def _share_of_a_core(process: psutil.Process) -> float:
    return float(process.cpu_percent(IDLE)) / 100


PARTS = {"speed": speed}
