"""One robot, on the symbolic body, through deaths and abuse."""

import os
import signal
import time

import psutil
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import String

from sal_ros.benchmarks.faults.kills import PATIENCE, Witness
from sal_ros.benchmarks.trial_robot import trial_robot
from sal_ros.messages.dialogue import Turn
from sal_ros.nodes.client import connect
from sal_ros.nodes.outlet import kept_topic
from sal_ros.nodes.qos import KEPT

pytestmark = pytest.mark.graph

MALFORMED = ("", "(((", "(" * 200_000, "[" * 5000, '{"kind": "goal"}', '{"kind": []}')


@pytest.fixture(scope="module")
def witness():
    with trial_robot(restarts=True, body="symbolic") as robot:
        yield Witness(robot)


def transpose(robot, thing="oil jug"):
    """Have it moved to the other surface, and return whether it was."""
    target = "stool" if robot.actual()[thing]["on"] == "workbench" else "workbench"
    robot.client.say(f"put the {thing} on the {target}", PATIENCE)
    return robot.actual()[thing]["on"] == target


def test_every_node_reports_under_its_robot_s_name(witness):
    node, reports = witness.robot.client.node, set()

    def note(array):
        if array.status[0].hardware_id == node.get_namespace():
            reports.add(array.status[0].name)

    node.create_subscription(DiagnosticArray, "/diagnostics", note, 10)
    names = {f"{node.get_namespace()}/{name}" for name in witness.robot.supervisor.pids}
    assert witness.sees(lambda: reports >= names)


def test_no_node_that_does_without_pictures_shares_memory_with_another(witness):
    for pid in witness.robot.supervisor.pids.values():
        process = psutil.Process(pid)
        assert not [file for file in process.memory_maps() if "/shm/fastrtps" in file.path]
        assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}


def test_what_happens_while_memory_is_down_is_journalled_once(witness):
    robot = witness.robot
    assert transpose(robot)
    os.kill(robot.supervisor.pids["memory"], signal.SIGSTOP)
    assert transpose(robot, "tire")
    os.kill(robot.supervisor.pids["memory"], signal.SIGKILL)
    assert transpose(robot)
    assert witness.sees(lambda: witness.was_told_of("memory") and all(witness.journal_counts()))
    assert set(witness.journal_counts()) == {1}
    assert "tire" in " ".join(robot.client.say("what did you do today?", PATIENCE).said)


@pytest.mark.parametrize("node", ["dialogue", "decision"])
def test_a_line_that_a_dying_node_never_saw_ends_its_turn_and_moves_nothing(witness, node):
    robot, before = witness.robot, witness.robot.actual()
    witness.heard.clear()
    os.kill(robot.supervisor.pids[node], signal.SIGSTOP)
    line = robot.client.send("pick up the tire")
    os.kill(robot.supervisor.pids[node], signal.SIGKILL)
    assert witness.sees(lambda: any(isinstance(message, Turn) for message in witness.heard))
    assert f"my {node} node had to be restarted" in " ".join(robot.client.turn(line, PATIENCE).said)
    assert robot.actual() == before
    assert transpose(robot)


def test_a_client_that_a_new_dialogue_finds_late_still_hears_its_turn_end(witness, monkeypatch):
    robot = witness.robot
    monkeypatch.setenv("ROS_DOMAIN_ID", str(robot.client.node.context.get_domain_id()))
    with connect(robot.client.node.get_namespace().strip("/")) as late:
        late.wait_until_ready(PATIENCE)
        (live,) = (it for it in late.node.subscriptions if it.topic == "innerese/dialogue")
        late.node.destroy_subscription(live)
        witness.heard.clear()
        os.kill(robot.supervisor.pids["dialogue"], signal.SIGKILL)
        assert "restarted" in late.turn("a line that was lost", PATIENCE).said[0]
    assert witness.sees(lambda: any(isinstance(message, Turn) for message in witness.heard))
    assert len(witness.said()) == 1


def test_nothing_that_is_kept_for_memory_outlasts_forget_me(witness):
    client = witness.robot.client

    def kept():
        """What a newcomer can read, up to a line that is said once it is listening."""
        texts = {"dialogue": [], "decision": []}
        readers = [
            client.node.create_subscription(String, kept_topic(name), found.append, KEPT)
            for name, found in texts.items()
        ]
        assert transpose(witness.robot)
        goal = [message.goal for message in witness.heard if message.goal][-1]
        assert witness.sees(lambda: all(goal in str(found) for found in texts.values()))
        for reader in readers:
            client.node.destroy_subscription(reader)
        return str(texts)

    client.say("I am Zelda", PATIENCE)
    assert transpose(witness.robot)
    assert "Zelda" in kept()
    client.say("forget me", PATIENCE)
    assert "forgotten" in client.say("yes", PATIENCE).said[0]
    witness.heard.clear()
    assert "Zelda" not in kept()
    assert witness.sees(lambda: set(witness.journal_counts()) == {1})


def test_rubbish_on_every_topic_and_a_flood_end_no_node(witness):
    robot, pids = witness.robot, witness.robot.supervisor.pids
    listeners = {f"innerese/{name}": len(pids) - 2 for name in pids} | {kept_topic("guard"): 1}
    for topic, count in listeners.items():
        publisher = robot.client.node.create_publisher(String, topic, KEPT)
        assert witness.sees(lambda p=publisher, n=count: p.get_subscription_count() >= n)
        for text in MALFORMED:
            publisher.publish(String(data=text))
    for number in range(2000):
        robot.client.send(f"flarp the wug {number}")
        time.sleep(0.001)
    witness.heard.clear()
    robot.client.send("stop")
    assert witness.sees(lambda: "Stopped." in witness.said())
    assert transpose(robot)
    assert robot.supervisor.pids == pids
