import os
import shutil
import subprocess

import pytest

from sal_ros.benchmarks.console import chromium
from sal_ros.console.watch import Watch
from sal_ros.decision.faculty import Decision
from sal_ros.dialogue import Dialogue
from sal_ros.guard.guard import Guard
from sal_ros.loop import Loop
from sal_ros.memory.faculty import Memory
from sal_ros.simulation.scene import load_scene
from sal_ros.symbolic_body import SymbolicBody


class Watched:
    """The robot on the symbolic body, and a console's Watch that hears all of it."""

    def __init__(self, scene=None, blank=False):
        self.now = 0.0
        self.watch = Watch(frozenset(("guard", "decision")), clock=lambda: self.now)
        self.dialogue, self.memory = Dialogue(remembers=True), Memory()
        mind = [self.dialogue, Decision(blank=blank, remembers=True), self.memory, Guard()]
        self.loop = Loop([*mind, SymbolicBody(load_scene(scene))])
        self._settle()

    def say(self, *lines):
        for line in lines:
            self.loop.post(self.dialogue.hear(line), self.dialogue)
            self._settle()

    def _settle(self):
        for message in self.loop.settle():
            self.watch.receive(message)


@pytest.fixture
def watched(monkeypatch):
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_IN_A_TICK", 0.0)
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_BEFORE_A_CHOICE", 0.0)
    return Watched


@pytest.fixture(scope="module")
def browser():
    """The Chromium on PATH; or Debian's, for root; or else the one that Playwright downloads."""
    if not shutil.which("chromium"):
        if os.geteuid() == 0 and shutil.which("apt-get"):
            subprocess.run(["apt-get", "update", "-qq"], check=True)
            install = ["apt-get", "install", "-qq", "--no-install-recommends", "chromium"]
            subprocess.run(install, check=True)
        else:
            subprocess.run(["playwright", "install", "chromium"], check=True)
    with chromium() as launched:
        yield launched
