"""What a run is labelled with, and which of the robot's abilities are switched off for it."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from sal_ros import __version__
from sal_ros.resources import share

UNEXPLAINED = "I do not give my reasons just now"
EXPLANATIONS = ("why", "why-not", "why-said", "why-went", "sure", "unsure", "considered", "imagine")
"""The questions for memory that ask for the robot's reasons or its plans."""

# These differ between participants who meet the very same robot.
_INCIDENTAL = {"home", "namespace", "participant", "condition", "console", "no_console", "gui"}


@dataclass(frozen=True)
class Study:
    """The journal keeps it with each start of the robot. The default is no study at all."""

    participant: str = ""
    condition: str = ""
    learning: bool = True
    explaining: bool = True
    asking: bool = True
    approval: bool = False
    configuration: str = ""
    """See `fingerprint`."""
    version: str = __version__

    @classmethod
    def declared(cls, parameter: Callable[[str, Any], Any]) -> "Study":
        """From a node's parameters."""
        settable = (field for field in fields(cls) if field.name != "version")
        return cls(**{field.name: parameter(field.name, field.default) for field in settable})


NO_STUDY = Study()


def fingerprint(options: Mapping[str, object]) -> str:
    """Twelve hex digits that change with any option, any file that one names, or config/."""
    settings = {f"config/{path.name}": path for path in (share() / "config").glob("*.yaml")}
    digest = hashlib.sha256()
    for name, value in sorted({**options, **settings}.items()):
        if name not in _INCIDENTAL:
            is_file = isinstance(value, Path) and value.expanduser().is_file()
            content = Path(str(value)).expanduser().read_bytes() if is_file else value
            digest.update(repr((name, content)).encode())
    return digest.hexdigest()[:12]
