"""Install the pins of an environment.yml into a prefix, on a machine that has no conda."""

import asyncio
import os
import re
import sys
from pathlib import Path

import rattler


async def install(pins: Path, prefix: Path) -> None:
    pinned = re.findall(r"^  - (\S+)=(\S+)=(\S+)$", pins.read_text(), re.MULTILINE)
    specs = [f"{name} =={version} {build}" for name, version, build in pinned]
    # conda-forge's builds name a level of x86-64, where rattler would report a model of CPU. The
    # one pin that asks for level 3 serves CasADi's solvers, which the robot never calls.
    level = rattler.VirtualPackageOverrides(archspec=rattler.Override.string("x86_64_v3"))
    records = await rattler.solve(
        ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect(overrides=level)
    )
    await rattler.install(records, prefix, show_progress=True)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]), Path(sys.argv[2])))
    # On a busy machine rattler's threads outlive the interpreter, and crash it as it shuts down.
    os._exit(0)
