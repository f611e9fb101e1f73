"""The page over a Watch alone, since the humanoid's own body needs Gazebo or a NAO."""

from contextlib import closing
from queue import SimpleQueue
from types import SimpleNamespace

from playwright.sync_api import expect

from sal_ros.console.address import address_of, listen
from sal_ros.console.app import make_app
from sal_ros.console.page import Setting
from sal_ros.console.server import Server
from sal_ros.console.watch import Watch
from sal_ros.messages.dialogue import Bid, Listening
from sal_ros.messages.humanoid import Approved, Held
from sal_ros.messages.perception import Percept, Thing
from sal_ros.studies.study import Study

PATIENCE = 60


def test_an_order_for_the_humanoid_is_shown_in_english_and_approved_by_its_id(browser):
    expect.set_options(timeout=1000 * PATIENCE)
    watch, rulings = Watch(frozenset(("humanoid",))), SimpleQueue()
    bid = Bid(goal="g", verb="point", thing="t1")
    percept = Percept(facts=(), things=(Thing(id="t1", name=("oil", "jug")),))
    for message in (Listening(), percept, Held(id=bid.id, bid=bid)):
        watch.receive(message)
    controls, setting = SimpleNamespace(rule=rulings.put), Setting("", True, Study(approval=True))
    listener = listen(0, "test_approval")
    server = Server(listener, lambda: make_app(watch, controls, setting, any_user=False))
    server.start()
    with listener, closing(server), browser.new_page() as page:
        page.goto(address_of(listener), timeout=1000 * PATIENCE)
        page.wait_for_function("() => window.did_handshake && window.socket.connected")
        card = page.get_by_role("region", name="Approve the humanoid's move?")
        expect(card).to_contain_text("Point at the oil jug.")
        expect(page.locator("header")).to_contain_text("Waiting for approval")
        card.get_by_role("button", name="Approve").click()
        ruling = rulings.get(timeout=PATIENCE)
        assert (ruling.id, ruling.goal, ruling.operator) == (bid.id, "g", None)
        watch.receive(Approved(id=bid.id))
        expect(card).to_have_count(0)
