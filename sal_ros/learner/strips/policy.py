"""A policy for one STRIPS domain, alone on a problem: each step is the network's choice."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from sal_ros.learner.checkpoint import CheckpointError, Header, read_weights, write_weights
from sal_ros.learner.strips.conditions import Features
from sal_ros.learner.strips.network import ObjectNetwork
from sal_ros.pddl.grounding import GroundProblem, Indices, Mask
from sal_ros.pddl.model import Atom, Domain

WIDTH = 32
ROUNDS = 8
"""News travels one fact further in each."""
REPEAT_PENALTY = 2.0
"""What an operator's score loses for each time that it was taken since the goal came nearer."""

Scores = NDArray[np.float32]


@dataclass(frozen=True)
class Plan:
    steps: tuple[Atom, ...]
    reason: str = ""
    """Why it does not solve the problem, as a clause; empty if it does."""

    @property
    def solved(self) -> bool:
        return not self.reason


class StripsPolicy(nn.Module):
    def __init__(self, domain: Domain, seed: int = 0) -> None:
        super().__init__()
        self.domain = domain
        self.features = Features(domain)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.network = ObjectNetwork(self.features, WIDTH)

    @torch.inference_mode()
    def values(self, task: GroundProblem, state: Mask, last: int | None) -> tuple[Indices, Scores]:
        """The operators that apply, and a score for each: the logarithm of its odds."""
        conditions = self.features.conditions(task, state, last)
        return conditions.candidates, self.network([conditions], ROUNDS).numpy()

    def attempt(self, task: GroundProblem, seconds: float = math.inf) -> Plan:
        """Take the best step that leads to a new state, and never take one back."""
        deadline = time.process_time() + seconds
        state, taken = task.start, list[int]()
        visited, fewest, idle = {_key(state)}, task.unmet(state), 0
        repeats = np.zeros(len(task.operators.actions), np.float32)
        reason = ""
        if not task.is_attainable():
            reason = "no action can bring the goal about"
        while fewest and not reason:
            candidates, scores = self.values(task, state, taken[-1] if taken else None)
            ranked = candidates[
                (REPEAT_PENALTY * repeats[candidates] - scores).argsort(kind="stable")
            ]
            onward = (it for it in ranked if _key(task.after(state, it)) not in visited)
            if (operator := next(onward, None)) is None:
                reason = "I am going in circles" if len(ranked) else "no action applies"
                break
            state = task.after(state, operator)
            visited.add(_key(state))
            taken.append(operator)
            repeats[operator] += 1
            idle += 1
            if task.unmet(state) < fewest:
                fewest, idle, repeats[:] = task.unmet(state), 0, 0
            elif idle == patience(task):
                reason = f"{idle} steps have brought me no nearer"
            if fewest and time.process_time() > deadline:
                reason = "my time is up"
        return Plan(tuple(map(task.step, taken)), reason)

    def save(self, path: Path, purpose: str = "") -> None:
        """`purpose` is kept in the header, for whoever wants to know what it was trained for."""
        header = Header(domain=_title(self.domain), predicates=[self.domain.fingerprint, purpose])
        write_weights(path, header, self.state_dict())

    @classmethod
    def load(cls, path: Path, domain: Domain) -> "StripsPolicy":
        """Raises CheckpointError."""
        header, tensors = read_weights(path, _title(domain))
        if header.predicates[:1] != [domain.fingerprint]:
            raise CheckpointError(f"{path} is for another version of '{domain.name}'; train again.")
        policy = cls(domain)
        try:
            policy.load_state_dict(tensors)
        except RuntimeError as error:
            raise CheckpointError(f"{path} holds another kind of network; train again.") from error
        return policy


def patience(task: GroundProblem) -> int:
    """How many steps in a row may leave as much of the goal unmet as ever."""
    return 50 + 3 * len(task.problem.objects)


def _title(domain: Domain) -> str:
    return f"PDDL domain {domain.name}"


def _key(state: Mask) -> bytes:
    return np.packbits(state).tobytes()
