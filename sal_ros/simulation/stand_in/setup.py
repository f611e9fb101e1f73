"""The profile of the simulated robot, for a scene on the stand-in."""

from pathlib import Path

import yaml

from sal_ros.robot.profile import Profile
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.scene import load_scene

LATENCY = 0.5
"""Seconds. The stand-in keeps to stamps as hardware does, and its machine may be a busy one."""


def write_profile(
    folder: Path, scene: Path | None = None, seed: int = 0, robot: Profile | None = None
) -> Path:
    """Write `profile.yaml` in the folder. Raises SalError for a faulty scene."""
    loaded = load_scene(scene)
    fields = profile_for(lay_out(loaded, seed), robot).model_dump(mode="json", exclude_none=True)
    fields.pop("lookout", None)  # Nobody comes near the stand-in.
    fields["facts"] = list(loaded.starting_facts)
    fields["limits"]["latency"] = LATENCY
    path = folder / "profile.yaml"
    path.write_text(yaml.safe_dump(fields))
    return path
