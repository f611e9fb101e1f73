"""`sal robot` with a NAO and no arms: every node, the real guard, and the stand-in."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from std_msgs.msg import Empty, String

from sal_ros.messages import encode
from sal_ros.messages.decision import Ruling
from sal_ros.messages.guard import Arming
from sal_ros.messages.humanoid import Held
from sal_ros.nodes.arming import switch
from sal_ros.nodes.client import connect

pytestmark = pytest.mark.graph


def node_of(robot, name):
    """The id of one of its child processes."""
    lists = Path(f"/proc/{robot.pid}/task").glob("*/children")
    children = [pid for each in lists for pid in each.read_text().split()]
    module = f"sal_ros.nodes.{name}\0"
    return next(int(pid) for pid in children if module in Path(f"/proc/{pid}/cmdline").read_text())


def test_it_walks_only_once_armed_and_approved_and_ends_at_rest(nao, tmp_path, until):
    nao.sonars = {"Left": 5.0, "Right": 5.0}
    profile = tmp_path / "companion.yaml"
    profile.write_text(f"nao: {{host: 127.0.0.1, port: {nao.port}}}")
    command = [sys.executable, "-m", "sal_ros", "robot", profile, "--serve", "--approve"]
    with subprocess.Popen([*command, "--home", tmp_path / "home"], stdout=subprocess.PIPE) as robot:
        try:
            assert robot.stdout.readline() == b"ready\n"
            with connect("companion") as client:
                said, disarmings = [], []
                client.overhear(
                    "guard", lambda it: isinstance(it, Arming) and disarmings.append(it)
                )
                client.overhear("humanoid", said.append)
                rulings = client.node.create_publisher(String, "innerese/console", 10)
                client.wait_until_ready(120)
                # DDS drops what a node says before it has discovered this listener.
                roll = client.node.create_publisher(Empty, "status_wanted", 1)
                until(lambda: roll.publish(Empty()) or (said and disarmings))

                def explore():
                    said.clear()
                    nao.calls.clear()
                    client.send("explore")
                    held = until(lambda: [it for it in said if isinstance(it, Held)])[0]
                    assert not nao.asked("ALMotion.moveTo")
                    approval = String(data=encode(Ruling(id=held.id)))
                    until(lambda: rulings.publish(approval) or nao.asked("ALMotion.moveTo"))

                client.send("explore")
                until(lambda: nao.asked("ALTextToSpeech.say"))
                assert nao.motions() == []
                until(lambda: switch(client, armed=True).startswith("Armed"))
                until(lambda: nao.asked("ALMotion.setMoveArmsEnabled"))
                explore()
                client.say("stop", 60)
                until(nao.told_to_stand)
                explore()
                nao.fall()
                until(lambda: any("after a fall" in each.reason for each in disarmings))
                until(nao.told_to_stand)
                until(lambda: switch(client, armed=True).startswith("Armed"))
                until(lambda: nao.asked("ALMotion.setMoveArmsEnabled"))
                explore()
                os.kill(node_of(robot, "humanoid"), signal.SIGKILL)
                until(nao.told_to_stand)
        finally:
            robot.terminate()
    assert nao.asked("ALVideoDevice.unsubscribe")
