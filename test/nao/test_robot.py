"""`sal robot` with a NAO and no arms: every node, the real guard, and the stand-in."""

import subprocess
import sys

import pytest

from sal_ros.nodes.arming import switch
from sal_ros.nodes.client import connect

pytestmark = pytest.mark.graph


def test_it_speaks_walks_only_once_armed_and_stops(nao, tmp_path, until):
    nao.sonars = {"Left": 5.0, "Right": 5.0}
    profile = tmp_path / "companion.yaml"
    profile.write_text(f"nao: {{host: 127.0.0.1, port: {nao.port}}}")
    command = [sys.executable, "-m", "sal_ros", "robot", profile, "--serve", "--no-console"]
    with subprocess.Popen([*command, "--home", tmp_path / "home"], stdout=subprocess.PIPE) as robot:
        try:
            assert robot.stdout.readline() == b"ready\n"
            with connect("companion") as client:
                client.wait_until_ready(120)
                client.send("explore")
                until(lambda: nao.asked("ALTextToSpeech.say"))
                assert nao.motions() == []
                until(lambda: switch(client, armed=True).startswith("Armed"))
                until(lambda: nao.asked("ALMotion.setMoveArmsEnabled"))
                client.send("explore")
                until(lambda: nao.asked("ALMotion.move"))
                client.send("stop")
                until(lambda: nao.asked("ALMotion.move")[-1] == (0, 0, 0))
        finally:
            robot.terminate()
    assert nao.asked("ALVideoDevice.unsubscribe")
