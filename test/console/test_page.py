"""The whole robot, used through headless Chromium."""

import csv
import io
import os
import re
import signal
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from sal_ros.benchmarks.console import console_address
from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.robot import SimulatedRobot, simulate
from sal_ros.cli import run
from sal_ros.resources import share

pytestmark = pytest.mark.graph
TASK = "put the oil jug on the stool"
PATIENCE = 120_000
"""Milliseconds, for a loaded machine."""


@dataclass
class Visit:
    robot: SimulatedRobot
    page: Page
    home: Path

    def say(self, line):
        self.connected()
        self.page.get_by_label("Say something to the robot").fill(line)
        self.page.keyboard.press("Enter")

    def press(self, name):
        self.connected()
        self.page.get_by_role("button", name=name, exact=True).click()

    def card(self, title):
        return self.page.get_by_role("region", name=title)

    def shows(self, title, text):
        expect(self.card(title)).to_contain_text(text)

    def open(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def click(self, name, title="Scene"):
        label = self.card("Scene").locator("[data-thing]", has_text=name)
        thing = label.get_attribute("data-thing")
        self.connected()
        self.card(title).locator(f'[data-thing="{thing}"]').last.click()
        self.shows("Conversation", f"“This one” is the {name}.")

    def kill(self, node):
        os.kill(self.robot.supervisor.pids[node], signal.SIGKILL)
        dead = self.robot.supervisor.pids[node]
        self.robot.client.wait(lambda: self.robot.supervisor.pids[node] != dead, 60, "a restart")

    def connected(self):
        self.page.wait_for_function("() => window.did_handshake && connected()")


@pytest.fixture
def visit(browser, tmp_path):
    """Starts a robot and opens its console, which must raise no error and reach no other site."""
    expect.set_options(timeout=PATIENCE)
    errors, requests = [], []
    with browser.new_context() as context, ExitStack() as robots:
        context.set_default_timeout(PATIENCE)

        def start(**options):
            chosen = SimOptions(home=tmp_path, namespace=f"lab{os.getpid()}", **options)
            robot = robots.enter_context(simulate(chosen))
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(console_address(robot.client))
            (visit := Visit(robot, page, tmp_path)).connected()
            return visit

        yield start
    assert not errors
    assert all(url.startswith(("http://127.0.0.1:", "data:")) for url in requests)
    assert "Traceback" not in (tmp_path / "logs" / "console.log").read_text()


def test_type_a_command_see_the_jug_move_and_press_stop(visit):
    console = visit(body="stand-in")
    page, camera = console.page, console.card("Camera").get_by_role("img")
    expect(camera).to_have_js_property("naturalWidth", 640)
    console.click("oil jug", "Camera")
    console.say("put this one on the stool")
    console.shows("Operators", "Chosen")
    expect(console.card("Scene").get_by_role("img")).to_have_accessible_name(
        re.compile("the oil jug is in my")
    )
    console.shows("Conversation", "The oil jug is on the stool.")
    console.shows("Beliefs", "The oil jug is on the stool.")
    assert console.robot.actual()["oil jug"]["on"] == "stool"

    console.say("put the tire and the oil jug on the workbench")
    console.shows("Goal", "the tire on the workbench")
    console.press("Stop")
    console.shows("Goal", "Stopped")
    assert {place["on"] for place in console.robot.actual().values()} != {"workbench"}

    console.open("Life")
    expect(console.card("Episodes").get_by_role("img").first).to_be_visible()
    page.close()
    watchers = partial(console.robot.client.node.count_subscribers, "perception/image")
    console.robot.client.wait(lambda: not watchers(), 60, "the console to stop watching")


def test_a_study_session_through_reloads_and_restarts(visit, capsys):
    console = visit(body="symbolic", approve=True, participant="P07", condition="wizard")
    page = console.page
    page.set_viewport_size({"width": 768, "height": 1024})
    markup = "<img src=x onerror=stopRobot()> </script> ${1}"
    for line in ("I am Ann", markup, "never mind", "stash means put"):
        console.say(line)
    console.shows("Conversation", '"stash" means "put"')

    console.press(TASK)
    console.press("Reject")
    console.shows("Conversation", "my step was rejected")
    console.say(TASK)
    console.shows("Approve this step?", "Pick up the oil jug.")
    expect(page.locator("header")).to_contain_text("Waiting for approval")
    assert console.robot.actual()["oil jug"]["on"] == "workbench"
    page.get_by_text("Replace it with another").click()
    console.press("pick up the tire")
    console.shows("Beliefs", "The tire is in my")

    page.reload()
    console.connected()
    console.shows("Conversation", markup)
    expect(console.card("Conversation").locator("img")).to_have_count(0)
    with page.expect_navigation():
        console.kill("console")
    console.connected()
    console.shows("Conversation", markup)
    console.shows("Approve this step?", "Pick up the oil jug.")
    page.keyboard.press("Alt+a")
    console.shows("Approve this step?", "Put the oil jug on the stool.")
    console.say("go ahead")
    console.shows("Conversation", "approved only in the console")

    page.mouse.wheel(0, 5000)
    expect(page.get_by_role("button", name="Stop", exact=True)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.press("Escape")
    console.shows("Goal", "Stopped")
    expect(console.card("Approve this step?")).to_have_count(0)

    console.press("Disarm")
    console.press("Arm…")
    expect(page.locator("header")).to_contain_text("Disarmed")
    console.press("Arm the motors")
    expect(page.get_by_role("button", name="Disarm", exact=True)).to_be_focused()

    assert run(["memory", "export", "--csv", "--pseudonyms", "--home", str(console.home)]) == 0
    [row] = (
        it for it in csv.DictReader(io.StringIO(capsys.readouterr().out)) if it["steps"] != "0"
    )
    assert (row["participant"], row["condition"], row["speaker"]) == ("P07", "wizard", "person1")
    assert (row["approved"], row["replaced"], row["outcome"]) == ("1", "1", "stopped")
    assert row["configuration"]

    console.kill("memory")
    console.open("Health")
    console.shows("Nodes", f"pid {console.robot.supervisor.pids['memory']}")
    console.say("stow means put")
    console.open("Taught")
    console.shows("What it was taught", '"stow" means "put"')
    console.open("Life")
    console.shows("People", "Ann")


def test_on_a_phone_it_is_taught_by_clicks_and_the_bar_tells_the_truth(visit):
    washing = share() / "examples" / "washing"
    console = visit(body="symbolic", skills=washing, scene=washing / "scene.yaml")
    page, bar, pids = console.page, console.page.locator("header"), console.robot.supervisor.pids
    page.set_viewport_size({"width": 390, "height": 664})
    line, log = (
        page.get_by_label("Say something to the robot"),
        page.get_by_label("What has been said"),
    )
    assert log.bounding_box()["height"] > 300

    console.click("cup")
    console.press("Name it…")
    page.keyboard.type("beaker\n")
    console.press("Yes")
    console.open("Taught")
    console.shows("Skills", "Before: X is in the sink")
    console.shows("What it was taught", "The cup is the beaker.")
    console.press("Forget…")
    console.press("Forget it for good")
    console.shows("What it was taught", "Nothing yet")

    line.fill("half a")
    for key in ("ArrowDown", "ArrowUp", "ArrowDown", "ArrowDown"):
        line.press(key)
    expect(line).to_have_value("half a")
    log.evaluate("log => log.scrollTo(0, -10000)")
    console.robot.client.say("help", 60)
    console.press("New reply")
    expect(page.locator(".remark").last).to_be_in_viewport()
    expect(page.get_by_role("button", name="New reply")).to_have_count(0)

    for node, notice in (("memory", "memory: does not answer"), ("console", "No connection")):
        os.kill(pids[node], signal.SIGSTOP)
        page.keyboard.press("Escape")
        for width in (320, 390, 701, 1280):
            page.set_viewport_size({"width": width, "height": 664})
            expect(bar.get_by_text(notice)).to_be_in_viewport(ratio=1)
            expect(bar.get_by_text("Listening")).to_be_hidden()
        if node == "console":
            expect(page.get_by_text("NOT STOPPED")).to_be_visible()
        os.kill(pids[node], signal.SIGCONT)
    expect(bar.get_by_text("Listening")).to_be_visible()
