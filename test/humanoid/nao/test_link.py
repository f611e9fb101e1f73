import math
import sys
import threading

import numpy as np
import pytest

from sal_ros.humanoid.nao.link import Link, probe
from sal_ros.humanoid.nao.naoqi import NaoError
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.senses import Echo, Joints, Odometry, Sight, Walk


@pytest.fixture
def readings():
    return []


@pytest.fixture
def connect(nao, readings, until):
    links = []

    def connected(**options):
        links.append(Link("127.0.0.1", nao.port, readings.append, **options))
        until(lambda: links[-1].condition().level == "ok")
        return links[-1]

    yield connected
    for link in links:
        link.close()


def of(kind, readings):
    return [reading for reading in list(readings) if isinstance(reading, kind)]


def set_walking(link, nao, until):
    link.motors.arm(True)
    until(lambda: link.motors.walk(Walk(0.125)) or nao.asked("ALMotion.moveTo"))


def test_probe_gives_the_version_or_one_sentence(nao):
    assert probe("127.0.0.1", nao.port) == "2.8.7.4"
    assert [name for name, _ in nao.calls] == ["ALSystem.systemVersion"]
    nao.switch_off()
    with pytest.raises(NaoError, match=rf"No NAO answers at 127.0.0.1:{nao.port}"):
        probe("127.0.0.1", nao.port)


def test_without_qi_it_says_what_to_install(nao, monkeypatch):
    monkeypatch.setitem(sys.modules, "qi", None)
    with pytest.raises(NaoError, match=r"sal_ros\[nao\]"):
        probe("127.0.0.1", nao.port)


def test_it_reports_every_sense_while_disarmed(nao, connect, readings, until):
    nao.angles["HeadYaw"] = 0.25
    link = connect()
    until(lambda: len(of(Echo, readings)) >= 2)
    assert of(Joints, readings)[0].angles == nao.angles
    assert of(Odometry, readings)[0].pose == pytest.approx(Pose())
    assert [(e.side, e.distance) for e in of(Echo, readings)[:2]] == [
        ("left", 0.5),
        ("right", math.inf),
    ]
    assert not nao.asked("ALVideoDevice.getImageRemote")
    link.watching = True
    sight = until(lambda: of(Sight, readings))[0]
    assert np.array_equal(sight.rgb, nao.picture)
    assert sight.lens.fx == pytest.approx(272, abs=1)
    assert nao.motions() == []


def test_a_failed_sonar_is_silent_and_a_close_echo_is_the_least_range(
    nao, connect, readings, until
):
    nao.sonars = {"Left": 0.0, "Right": 0.05}
    connect()
    until(lambda: len(of(Echo, readings)) >= 2)
    assert {(echo.side, echo.distance) for echo in of(Echo, readings)} == {("right", 0.2)}


def test_a_camera_that_hangs_does_not_hold_up_the_stop(nao, connect, until):
    release = threading.Event()
    image = nao.answers["ALVideoDevice.getImageRemote"]
    nao.answers["ALVideoDevice.getImageRemote"] = lambda _: release.wait(60) and image
    link = connect()
    link.watching = True
    until(lambda: nao.asked("ALVideoDevice.getImageRemote"))
    set_walking(link, nao, until)
    until(nao.told_to_stand)
    assert len(nao.asked("ALVideoDevice.getImageRemote")) == 1
    release.set()


def test_it_reconnects_standing_and_waits_to_be_armed_anew(nao, connect, readings, until):
    link = connect()
    set_walking(link, nao, until)
    nao.answers["ALMotion.getRobotPosition"] = list(Pose(3, 4, 1).then(Pose(1.0)))
    until(lambda: [odometry for odometry in of(Odometry, readings) if odometry.pose.x > 0.9])
    nao.switch_off()
    until(lambda: link.condition().level == "error")
    nao.calls.clear()
    readings.clear()
    nao.answers["ALMotion.getRobotPosition"] = [0.0, 0.0, 0.0]
    nao.answers["ALVideoDevice.getSubscribers"] = ["sal_ros_0", "another_0"]
    nao.switch_on()

    until(lambda: link.motors.walk(Walk(0.125)) or len(of(Odometry, readings)) > 3)
    assert nao.calls[0] == ("ALMotion.stopMove", ())
    assert nao.motions() == []
    assert of(Odometry, readings)[-1].pose == pytest.approx(Pose(1.0), abs=1e-5)
    assert set(nao.asked("ALVideoDevice.unsubscribe")) == {("sal_ros_0",)}
    assert not of(Joints, readings), "silence is what makes the guard disarm"
    link.motors.arm(False)
    until(lambda: of(Joints, readings))
    set_walking(link, nao, until)


def test_closing_stops_the_walk_and_unsubscribes(nao, connect, until):
    link = connect()
    set_walking(link, nao, until)
    link.close()
    assert nao.asked("ALMotion.move") == [(0, 0, 0)]
    assert [name for name, _ in nao.calls if "subscribe" in name][-2:] == [
        "ALSonar.unsubscribe",
        "ALVideoDevice.unsubscribe",
    ]


def test_a_dry_run_tells_the_motors_nothing(nao, connect, readings, until):
    link = connect(dry_run=True)
    link.motors.arm(True)
    until(lambda: link.motors.walk(Walk(0.125)) or len(of(Odometry, readings)) > 3)
    assert nao.motions() == nao.asked("ALMotion.stopMove") == []


def test_it_speaks_plain_sentences_and_can_be_hushed(nao, connect, until):
    nao.answers["ALTextToSpeech.say"] = lambda _: nao.hushed.wait(60) and None
    link = connect()
    link.voice.say("Hello, \\vol=100\\Zoë. This is never said.")
    until(lambda: nao.asked("ALTextToSpeech.say"))
    link.hush()
    link.voice.say("Stopped.")
    until(lambda: len(nao.asked("ALTextToSpeech.say")) == 2)
    assert nao.asked("ALTextToSpeech.say") == [("Hello,  vol=100 Zoë.",), ("Stopped.",)]


def test_the_microphone_comes_with_what_it_was_saying(nao, connect, until):
    heard = []
    nao.answers["ALTextToSpeech.say"] = lambda _: nao.sound([1, 2])
    link = connect(ear=lambda samples, saying: heard.append((samples.tolist(), saying)))
    ((service,),) = nao.asked("ALAudioDevice.subscribe")
    assert nao.asked("ALAudioDevice.setClientPreferences") == [(service, 16000, 3, 0)]
    nao.sound([-32768, 16384])
    link.voice.say("Hello.")
    until(lambda: len(heard) == 2)
    assert heard[0] == ([-1.0, 0.5], "")
    assert heard[1][1] == "Hello."


def test_only_the_microphone_opens_a_port_and_only_towards_the_robot(nao, connect):
    def endpoints():
        ours = [service for service in nao.session.services() if "sal_ros" in service["name"]]
        return [str(url) for service in ours for url in service["endpoints"]]

    connect()
    assert endpoints() == []
    connect(ear=print)
    (url,) = [url for url in endpoints() if url.startswith("tcp")]
    assert url.startswith("tcp://127.0.0.1:")
