"""The console's node alone, since the humanoid's own body needs Gazebo or a NAO."""

import subprocess
import sys
from queue import SimpleQueue

import pytest
from playwright.sync_api import expect
from std_msgs.msg import String

from sal_ros.benchmarks.console import console_address
from sal_ros.messages import encode
from sal_ros.messages.dialogue import Command, Listening, Progress
from sal_ros.messages.humanoid import Approved, Held
from sal_ros.messages.perception import Percept
from sal_ros.nodes.client import connect
from sal_ros.world.things import Thing

pytestmark = pytest.mark.graph

PATIENCE = 60


@pytest.fixture
def client():
    command = [sys.executable, "-m", "sal_ros.nodes.console", "--ros-args", "-p", "humanoid:=true"]
    with subprocess.Popen(command) as console, connect("") as client:
        yield client
        console.terminate()


def test_the_humanoids_order_is_approved_by_its_id_and_a_procedure_is_followed(client, browser):
    expect.set_options(timeout=1000 * PATIENCE)
    rulings, command = SimpleQueue(), Command(goal="g", verb="point", thing="t1")
    client.overhear("console", rulings.put)
    humanoid = client.node.create_publisher(String, "innerese/humanoid", 10)
    with browser.new_page() as page:
        page.goto(console_address(client), timeout=1000 * PATIENCE)
        page.wait_for_function("() => window.did_handshake && connected()")
        client.wait(humanoid.get_subscription_count, PATIENCE, "the console")
        percept = Percept(facts=(), things=(Thing(id="t1", name=("oil", "jug")),))
        for message in (Listening(), percept, Held(id=command.id, command=command)):
            humanoid.publish(String(data=encode(message)))
        card = page.get_by_role("region", name="Approve the humanoid's move?")
        expect(card).to_contain_text("Point at the oil jug.")
        # It is waiting too, but none of its nodes is there.
        expect(page.locator("header")).to_contain_text("Not listening")
        page.wait_for_function("connected()")
        page.get_by_label("Say something to the robot").fill("Approve")
        page.keyboard.press("Enter")
        ruling = rulings.get(timeout=PATIENCE)
        assert (ruling.id, ruling.goal, ruling.rejected) == (command.id, "g", False)
        humanoid.publish(String(data=encode(Approved(id=command.id))))
        expect(card).to_have_count(0)

        progress = Progress(procedure="pack", steps=("fetch", "wait", "shut"), step=1)
        humanoid.publish(String(data=encode(progress)))
        card = page.get_by_role("region", name="Procedure")
        expect(card.locator("[aria-current]")).to_have_text("Wait.Now")
        humanoid.publish(String(data=encode(Progress())))
        expect(card).to_have_count(0)
