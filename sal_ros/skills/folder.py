"""The folder of a lab's skills: its two files, and the policy that is trained for them."""

import hashlib
import json
import os
import sys
from functools import cached_property
from pathlib import Path

import safetensors

from sal_ros.errors import SalError
from sal_ros.pddl.syntax import read_text
from sal_ros.skills.joined import joined
from sal_ros.skills.runner import Runner
from sal_ros.world.actions import Skillset
from sal_ros.world.state import World


class SkillsFolder:
    def __init__(self, path: Path) -> None:
        """Raises SalError."""
        self.path = path = path.expanduser()
        self.domain, self.functions = path / "domain.pddl", path / "skills.py"
        self.policy = path / "policy.safetensors"
        for file in (self.domain, self.functions):
            if not file.is_file():
                raise SalError(f"A folder of skills needs a {file.name}, and {path} has none.")

    @cached_property
    def skillset(self) -> Skillset:
        """Raises PddlError."""
        return Skillset.read(read_text(self.domain) or " ", self.domain)

    def check_functions(self) -> None:
        """Import skills.py in a process of its own. Raises SalError if it will not do."""
        runner = Runner(self.functions, self.skillset.domain)
        runner.check()
        runner.cancel()

    def announce_training(self) -> None:
        print(f"Learning the skills in {self.path}; this is done once.", file=sys.stderr)

    def check_writable(self) -> None:
        if not os.access(self.path, os.W_OK):
            raise SalError(f"The policy belongs in {self.path}, which cannot be written to.")

    def purpose(self, setting: World) -> str:
        """It changes with the kinds of thing and of lasting fact, but not with their number."""
        skillset = self.skillset
        kinds = {kind for name in setting.names for kind in skillset.kinds(setting, name)}
        lasting = {str(fact[0]) for fact in setting.states} - skillset.domain.fluents
        summary = [sorted(kinds), sorted(lasting), bool(setting.containers)]
        return hashlib.sha256(repr(summary).encode()).hexdigest()

    def is_trained(self, setting: World) -> bool:
        """By the policy's header alone, which needs no torch."""
        try:
            with safetensors.safe_open(self.policy, "np") as file:
                stamps = json.loads(file.metadata()["sal_ros"])["predicates"]
        except (OSError, safetensors.SafetensorError, KeyError, TypeError, ValueError):
            return False
        return bool(stamps == [joined(self.skillset).fingerprint, self.purpose(setting)])
