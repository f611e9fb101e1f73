"""Where `worlds/` and `config/` are: in the checkout, or where pip or colcon put them."""

from functools import cache
from pathlib import Path

from sal_ros.errors import SalError


@cache
def share() -> Path:
    """The folder that holds package.xml, `worlds/` and `config/`."""
    above = Path(__file__).resolve().parents
    for folder in (above[1], *(prefix / "share" / "sal_ros" for prefix in above)):
        if (folder / "package.xml").is_file():
            return folder
    raise SalError("The installation has no share/sal_ros folder; install the package again.")
