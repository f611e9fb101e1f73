"""Build the pinned environment in `.sal/`, and run commands in it.

Each part has a stamp that is removed before its build and written after it. So an interrupted
build, a changed pin and a moved checkout all look the same: the stamp is wrong, and the part is
built again.
"""

from __future__ import annotations

import fcntl
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
STORE = CHECKOUT / ".sal"
PREFIX = STORE / "env"
CONDA_PINS = CHECKOUT / "environment.yml"
PIP_PINS = CHECKOUT / "requirements.txt"
INTERFACES = CHECKOUT / "interfaces"
BUILT = PREFIX / "interfaces"
"""Has a folder for each package of INTERFACES that has been needed so far."""
FINDER = CHECKOUT / "tools" / "interfaces" / "finder.py"

RATTLER = "py-rattler==0.30.0"
PIP_ZIPAPP = "https://bootstrap.pypa.io/pip/pip.pyz"

# A sourced ROS installation or another Python would mix its libraries with the pinned ones.
FOREIGN = (
    "AMENT_PREFIX_PATH",
    "GZ_CONFIG_PATH",
    "GZ_SIM_SYSTEM_PLUGIN_PATH",
    "LD_LIBRARY_PATH",
    "PYTHONHOME",
    "PYTHONPATH",
    "RMW_IMPLEMENTATION",
    "_ROS_WHEELS_BOOTSTRAP_COMPLETE",
)


def ensure() -> None:
    """Build whatever is missing or outdated, or exit with one sentence that says why not."""
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        sys.exit("sal: the pinned environment is for Linux on x86-64.")
    with building():
        build_if_outdated("conda", CONDA_PINS, _install_conda_part)
        build_if_outdated("pip", PIP_PINS, _install_pip_part)
        build_if_outdated("finder", FINDER, _install_finder_part)
        for stamp in list(BUILT.glob("*/stamp")):
            if stamp.read_text() != interfaces_stamp(stamp.parent.name):
                shutil.rmtree(stamp.parent)


@contextmanager
def building() -> Iterator[None]:
    """One process builds at a time, and exits with one sentence if it cannot."""
    STORE.mkdir(exist_ok=True)
    with (STORE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            yield
        except KeyboardInterrupt:
            sys.exit("sal: interrupted; the next run finishes the environment.")
        except (subprocess.CalledProcessError, OSError) as error:
            sys.exit(f"sal: the environment could not be built; the next run tries again: {error}")


def variables() -> dict[str, str]:
    """The process environment in which the prefix comes first and the checkout is importable."""
    return {
        **{name: value for name, value in os.environ.items() if name not in FOREIGN},
        # Without its cache of byte code, each of the robot's processes starts seconds later.
        "PYTHONDONTWRITEBYTECODE": "",
        "CONDA_PREFIX": str(PREFIX),
        "PATH": os.pathsep.join([str(PREFIX / "bin"), os.environ.get("PATH", os.defpath)]),
        "PYTHONPATH": str(CHECKOUT),
        "PYTHONNOUSERSITE": "1",
        # Where a profile's `package://` is looked for.
        "SAL_USERS_PREFIXES": os.environ.get("AMENT_PREFIX_PATH", ""),
    }


def activated(argv: list[str]) -> list[str]:
    """A shell command that runs the packages' activation scripts and then becomes `argv`."""
    script = 'for f in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$f"; done; exec "$@"'
    return ["sh", "-c", script, "sal", *argv]


def interfaces_stamp(name: str) -> str:
    """It changes with the package's files, and with the ROS that they are built against."""
    files = [PIP_PINS, *sorted(path for path in (INTERFACES / name).rglob("*") if path.is_file())]
    return hashlib.sha256(b"".join(bytes(path) + path.read_bytes() for path in files)).hexdigest()


def build_if_outdated(part: str, pins: Path, install: Callable[[], None]) -> None:
    stamp = PREFIX / f".sal-{part}"
    wanted = hashlib.sha256(bytes(PREFIX) + pins.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    stamp.unlink(missing_ok=True)
    install()
    stamp.write_text(wanted)


def install_conda(pins: Path, prefix: Path) -> None:
    """In place of whatever is in the prefix."""
    installer = STORE / "installer"
    for folder in (installer, prefix):
        shutil.rmtree(folder, ignore_errors=True)
    _run([*_system_pip(), "install", "--quiet", "--target", str(installer), RATTLER], os.environ)
    _run(
        [sys.executable, str(CHECKOUT / "tools" / "conda.py"), str(pins), str(prefix)],
        {**os.environ, "PYTHONPATH": str(installer)},
    )


def install_pip(pins: Path) -> None:
    pip = [str(PREFIX / "bin" / "python"), "-m", "pip"]
    unfinished = PREFIX / f".sal-{pins.stem}-unfinished"
    # pip takes a half-unpacked package for an installed one.
    again = ["--force-reinstall"] if unfinished.exists() else []
    unfinished.touch()
    _run([*pip, "install", "--quiet", "--no-deps", *again, "-r", str(pins)], variables())
    unfinished.unlink()


def _install_conda_part() -> None:
    print("sal: installing Python, Gazebo and torch (about 1 GB, once) ...", file=sys.stderr)
    install_conda(CONDA_PINS, PREFIX)


def _install_pip_part() -> None:
    print("sal: installing ROS 2 and the Python libraries ...", file=sys.stderr)
    install_pip(PIP_PINS)


def _install_finder_part() -> None:
    for packages in PREFIX.glob("lib/python3.*/site-packages"):
        shutil.copy(FINDER, packages / "sal_interface_finder.py")
        (packages / "sal_interface_finder.pth").write_text("import sal_interface_finder\n")


def _system_pip() -> list[str]:
    """Debian and Ubuntu ship Python without pip; pip's own zip application needs no root."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    zipapp, _ = urllib.request.urlretrieve(PIP_ZIPAPP, STORE / "pip.pyz")
    return [sys.executable, zipapp]


def _run(argv: list[str], env: Mapping[str, str]) -> None:
    quiet = {"PIP_ROOT_USER_ACTION": "ignore", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    subprocess.run(
        argv, env={**env, **quiet}, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True
    )
