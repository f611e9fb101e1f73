"""Policies and learners on disk, as safetensors. Nothing in such a file is ever executed."""

import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import BaseModel, Field
from torch import Tensor

from sal_ros.errors import SalError
from sal_ros.files import replace_file
from sal_ros.innerese import write
from sal_ros.learner.learner import Learner
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import Recipe

SHIPPED = Path(__file__).with_name("workbench.safetensors")
VERSION = 2
MAX_BYTES = 100_000_000

_KEY = "sal_ros"


class CheckpointError(SalError):
    """The file is missing, damaged, foreign or newer."""


class _Version(BaseModel):
    version: int


class Header(_Version):
    version: int = Field(default_factory=lambda: VERSION)
    domain: str
    predicates: list[str]
    recipe: Recipe | None = None
    """A policy for a PDDL domain has none."""
    vocabulary: list[str] = []
    notes: dict[str, Any] = {}
    digest: str = ""


def save_policy(policy: Policy, path: Path) -> None:
    tensors = {f"policy.{name}": tensor for name, tensor in policy.state_dict().items()}
    _write(path, policy, tensors, {})


def save_learner(learner: Learner, path: Path, notes: dict[str, Any]) -> None:
    """The policy and all that it needs to go on learning, with any notes that JSON can hold."""
    packed = bytearray(zlib.compress(learner.replay.dump().encode(), 1))
    replay = torch.frombuffer(packed, dtype=torch.uint8)
    _write(path, learner.policy, {**learner.state_dict(), "replay": replay}, notes)


def load_policy(path: Path = SHIPPED, domain: str = "") -> Policy:
    """The policy in either kind of file, which must be for `domain` if that is given."""
    return _policy(path, *read_weights(path, domain))


def load_learner(path: Path, domain: str) -> tuple[Learner, dict[str, Any]]:
    """The inverse of `save_learner`."""
    header, tensors = read_weights(path, domain)
    learner = Learner(_policy(path, header, tensors))
    try:
        learner.replay.restore(zlib.decompress(tensors.pop("replay").numpy().tobytes()).decode())
        learner.load_state_dict(tensors)
    except (LookupError, RuntimeError, TypeError, ValueError, zlib.error) as error:
        raise CheckpointError(f"{path} holds no learning that can be taken up again.") from error
    return learner, header.notes


def _policy(path: Path, header: Header, tensors: Mapping[str, Tensor]) -> Policy:
    if not header.recipe:
        raise CheckpointError(f"{path} is a policy for '{header.domain}'; give it that domain.")
    policy = Policy(header.domain, header.predicates, header.recipe)
    policy.network.vocabulary.update((word, row) for row, word in enumerate(header.vocabulary, 1))
    own = (name for name in tensors if name.startswith("policy."))
    try:
        policy.load_state_dict({name.removeprefix("policy."): tensors[name] for name in own})
    except RuntimeError as error:
        raise CheckpointError(f"{path} holds the weights of another kind of network.") from error
    return policy


def _digest(header: Header, tensors: Mapping[str, Tensor]) -> str:
    digest = hashlib.sha256(repr([header.domain, header.predicates, header.vocabulary]).encode())
    digest.update(safetensors.torch.save(dict(tensors)))
    return digest.hexdigest()


def _write(path: Path, policy: Policy, tensors: dict[str, Tensor], notes: dict[str, Any]) -> None:
    header = Header(
        domain=policy.domain,
        predicates=[write(predicate.template) for predicate in policy.predicates],
        recipe=policy.recipe,
        vocabulary=list(policy.network.vocabulary),
        notes=notes,
    )
    write_weights(path, header, tensors)


def write_weights(path: Path, header: Header, tensors: dict[str, Tensor]) -> None:
    header.digest = _digest(header, tensors)
    replace_file(path, safetensors.torch.save(tensors, {_KEY: header.model_dump_json()}))


def read_weights(path: Path, domain: str) -> tuple[Header, dict[str, Tensor]]:
    """A whole, undamaged file, which must be for `domain` if that is given."""
    if not path.is_file():
        raise CheckpointError(f"There is no policy file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise CheckpointError(f"{path} is too large to be a SAL policy.")
    try:
        with safetensors.safe_open(path, "pt") as file:
            text = (file.metadata() or {}).get(_KEY)
            if text is None:
                raise CheckpointError(f"{path} is a safetensors file, but not a SAL policy.")
            if _Version.model_validate_json(text).version > VERSION:
                raise CheckpointError(f"{path} was written by a newer sal_ros.")
            header = Header.model_validate_json(text)
            names = file.keys()
            tensors = {name: file.get_tensor(name).clone() for name in names}
    except OSError as error:
        raise CheckpointError(f"Cannot read {path}: {error}.") from error
    except (safetensors.SafetensorError, ValueError) as error:
        raise CheckpointError(f"{path} is damaged, or is not a SAL policy.") from error
    if header.digest != _digest(header, tensors):
        raise CheckpointError(f"{path} is damaged: its checksum is wrong.")
    if header.version == 1 and header.recipe:
        header.recipe = replace(header.recipe, rounds=0)
    if domain and header.domain != domain:
        raise CheckpointError(f"{path} is a policy for '{header.domain}', not for '{domain}'.")
    return header, tensors
