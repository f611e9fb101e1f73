"""Lets the pinned environment import a package of `interfaces/`, and builds it if need be.

Every Python process there loads a copy of this file as it starts, so it imports next to nothing.
"""

import sys


class Finder:
    """Is asked last, so only for what is not installed."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> "object | None":
        from importlib.machinery import PathFinder
        from pathlib import Path

        checkout = Path(sys.prefix).parent.parent
        if not (checkout / "interfaces" / name / "package.xml").is_file():
            return None
        folder = Path(sys.prefix, "interfaces", name)
        if not folder.is_dir():
            import subprocess

            build = [sys.executable, "-m", "tools.interfaces.build", name]
            if subprocess.run(build, cwd=checkout, stdin=subprocess.DEVNULL).returncode:
                raise ImportError(f"{name} could not be built", name=name)
        return PathFinder.find_spec(name, [str(folder)])


sys.meta_path.append(Finder)  # type: ignore[arg-type]
