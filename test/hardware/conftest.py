"""A lab: profiles, stand-in bodies, and computers to run commands on."""

import ctypes
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from sal_ros.network import LOOPBACK
from sal_ros.simulation.stand_in.setup import write_profile

HERE = Path(__file__).parent
ADDRESSES = ("192.0.2.1", "192.0.2.2")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
LIBC = ctypes.CDLL(None)


def ask(process, line=""):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


class Computer:
    def __init__(self, address=LOOPBACK, doors=()):
        self.address, self._doors, self._running = address, doors, []

    def start(self, *arguments, **variables):
        """Python, in the background."""
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env={**os.environ, **variables},
            preexec_fn=self._enter,
            **PIPES,
        )
        self._running.append(process)
        return process

    def sal(self, *arguments):
        return self.start("-m", "sal_ros", *arguments)

    def serve(self, profile, *options):
        home = profile.parent / f"{profile.stem}-{self.address}"
        return self.sal("robot", profile, "--serve", "--no-console", "--home", home, *options)

    def chat(self, profile, *lines):
        """The turns."""
        chat = self.sal("chat", profile, "--json", *(f"--say={line}" for line in lines))
        return json.loads(chat.communicate()[0])["turns"]

    def stand_in(self, profile, camera=True, scene=None, quirks=None, **variables):
        ros = ["-r", f"__ns:=/{profile.stem}", "-p", f"profile:={profile}"]
        ros += ["-p", f"camera:={camera}", *(["-p", f"scene:={scene}"] if scene else [])]
        ros += [word for name, v in (quirks or {}).items() for word in ("-p", f"{name}:={v}")]
        return self.start("-m", "sal_ros.nodes.stand_in", "--ros-args", *ros, **variables)

    def watch(self, profile):
        """A function that waits until the stand-in's report meets a condition, and returns it."""
        onlooker = self.start(HERE / "onlooker.py", profile.stem)

        def report(condition=lambda _: True):
            while not condition(latest := ask(onlooker)):
                time.sleep(0.1)
            return latest

        return report

    def switch_off(self):
        for process in self._running:
            process.stdin.close()
            process.terminate()
        for process in self._running:
            process.wait()

    def _enter(self):
        folder = Path.cwd()
        for door in [os.open(path, os.O_RDONLY) for path in self._doors]:
            assert LIBC.setns(door, 0) == 0
        os.chdir(folder)


@pytest.fixture
def computer():
    this = Computer()
    yield this
    this.switch_off()


@contextmanager
def wired(*addresses):
    with subprocess.Popen([sys.executable, HERE / "wire.py", *addresses], **PIPES) as wire:
        doors = json.loads(wire.stdout.readline())
        if isinstance(doors, str):
            pytest.skip(f"This system lets users make no network namespaces: {doors}")
        computers = [Computer(*each) for each in zip(addresses or [LOOPBACK], doors, strict=True)]
        yield *computers, lambda loss: ask(wire, loss)
        for each in computers:
            each.switch_off()


@pytest.fixture
def cabled():
    """Two computers, and a function that sets their cable's loss and counts what each has sent."""
    with wired(*ADDRESSES) as lab:
        yield lab


@pytest.fixture
def isolated():
    """A computer with nothing but loopback, on which ROS's stock settings can reach nobody."""
    with wired() as (computer, _):
        yield computer


@pytest.fixture
def stock_ros():
    """The variables of a driver that knows nothing of ours. Only for a computer that is apart."""
    return {
        "SAL_NETWORK": "stock",
        "FASTRTPS_DEFAULT_PROFILES_FILE": "",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
    }


@pytest.fixture
def new_profile(tmp_path):
    """Write the simulated robot's as NAME.yaml. A change is a value, or a function of the old."""

    def write(name, scene=None, **changes):
        fields = yaml.safe_load(write_profile(tmp_path, scene).read_text())
        for key, change in changes.items():
            fields[key] = change(fields[key]) if callable(change) else change
        path = tmp_path / f"{name}.yaml"
        path.write_text(yaml.safe_dump({key: v for key, v in fields.items() if v is not None}))
        return path

    return write
