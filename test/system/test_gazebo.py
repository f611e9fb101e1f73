import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from sal_ros.resources import share

pytestmark = [pytest.mark.gazebo, pytest.mark.graph]

JUG = "put the oil jug on the stool"
GAZEBO_DISCOVERY_PORTS = {10317, 10318}


def outsider(*arguments):
    program = Path(__file__).with_name("outsider.py")
    return subprocess.check_output([sys.executable, program, *arguments], text=True).splitlines()


def test_the_oil_jug_goes_to_the_stool(talk):
    report = talk([JUG], "--seed", 1)
    assert report["turns"] == [
        {
            "heard": JUG,
            "said": ["The oil jug is on the stool."],
            "operators": ["(pick (oil jug))", "(place (on (oil jug) stool))"],
            "status": "done",
        }
    ]
    believed = {"(on (oil jug) stool)", "(on tire stool)", "(on nothing workbench)"}
    assert believed <= set(report["believed"])
    assert report["actual"]["oil jug"]["on"] == report["actual"]["tire"]["on"] == "stool"
    assert report["actual"]["oil jug"]["position"][2] == pytest.approx(0.755, abs=0.003)


def test_things_go_where_a_relation_has_them_and_back(talk):
    lines = [
        "put the blue block to the left of the cup",
        "undo that",
        "put the green thing to the left of the tire",
    ]
    report = talk(lines, "--scene", share() / "worlds/scenes/workshop.yaml", "--seed", 3)
    assert [turn["status"] for turn in report["turns"]] == ["done"] * 3, report["turns"]
    assert report["actual"]["blue block"]["on"] == "red block"
    can, tire = (report["actual"][name]["position"] for name in ("grease can", "tire"))
    assert can[1] - tire[1] > abs(can[0] - tire[0])


def test_a_served_robot_obeys_another_program_stays_on_loopback_and_ends_whole(serve):
    server = serve("--seed", 2)

    reply, state = outsider(JUG, "--stop")
    assert "stop" in reply.lower()
    assert "(on (oil jug) workbench)" in state
    reply, state = outsider(JUG)
    assert reply == "The oil jug is on the stool."
    assert "(on (oil jug) stool)" in state

    family = [psutil.Process(server.pid), *psutil.Process(server.pid).children(recursive=True)]
    sockets = [socket for process in family for socket in process.net_connections("inet")]
    assert len(sockets) > len(family)
    exposed = {socket.laddr.port for socket in sockets if socket.laddr.ip != "127.0.0.1"}
    assert exposed <= GAZEBO_DISCOVERY_PORTS

    server.send_signal(signal.SIGINT)
    server.terminate()  # As a launch may, on its heels.
    assert server.wait() == 0
    assert not [process for process in family if process.is_running()]
