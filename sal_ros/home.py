"""The folder in which a robot stores everything."""

from pathlib import Path

from platformdirs import user_data_path

from sal_ros.errors import SalError


def default_home(namespace: str = "") -> Path:
    """Under the user's data folder. Each namespace is another robot, with its own home."""
    name = namespace.strip("/").replace("/", ".")
    return user_data_path("sal_ros") / (f"sim-{name}" if name else "sim")


def hardware_home(namespace: str) -> Path:
    """Apart from every simulation's, so that a real robot remembers only what really happened."""
    return user_data_path("sal_ros") / f"robot-{namespace.replace('/', '.')}"


def open_home(home: Path | str) -> Path:
    """The home, made private to its user if it is new. Empty text means the default."""
    folder = Path(home).expanduser().resolve() if home else default_home()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SalError(f"Cannot use {folder} as the robot's home: {error.strerror}.") from error
    return folder
