"""`python -m tools.interfaces.build NAME`, in the pinned environment: build one package."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from tools import environment
from tools.environment import BUILT, INTERFACES, PREFIX, STORE

HERE = Path(__file__).parent
TOOLCHAIN = STORE / "toolchain"
LOG = STORE / "interfaces.log"


def build(name: str) -> None:
    """Those that it depends on come first. Only a finished package is moved into BUILT."""
    if (BUILT / name).is_dir():
        return
    source = INTERFACES / name
    for depend in ElementTree.parse(source / "package.xml").iterfind("depend"):
        if (INTERFACES / str(depend.text)).is_dir():
            build(str(depend.text))
    print(f"sal: building the ROS interfaces of {name} (once) ...", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=STORE) as folder:
        project, python = Path(folder, "project"), Path(folder, "python")
        shutil.copytree(source, project)
        shutil.copy(HERE / "CMakeLists.txt", project)
        settings = {
            "SOURCE": source,
            "PYTHON_INSTALL_DIR": python,
            "Python3_EXECUTABLE": sys.executable,
            "BUILD_TESTING": "OFF",
            "CMAKE_INSTALL_PREFIX": PREFIX,
            "CMAKE_C_COMPILER": TOOLCHAIN / "bin" / "x86_64-conda-linux-gnu-gcc",
            "CMAKE_CXX_COMPILER": TOOLCHAIN / "bin" / "x86_64-conda-linux-gnu-g++",
        }
        options = [f"-D{key}={value}" for key, value in settings.items()]
        _cmake("-S", str(project), "-B", folder, "-G", "Ninja", *options)
        _cmake("--build", folder, "--target", "install")
        (python / "stamp").write_text(environment.interfaces_stamp(name))
        BUILT.mkdir(exist_ok=True)
        python.rename(BUILT / name)


def _cmake(*arguments: str) -> None:
    # The wheels would start each of the generators twice, to set the path of their libraries.
    ros = {
        "_ROS_WHEELS_BOOTSTRAP_COMPLETE": "1",
        "AMENT_PREFIX_PATH": str(PREFIX),
        "CMAKE_PREFIX_PATH": str(PREFIX),
    }
    with LOG.open("w") as log:
        command = [str(PREFIX / "bin" / "cmake"), *arguments]
        variables = {**environment.variables(), **ros}
        if subprocess.run(command, env=variables, stdout=log, stderr=log).returncode:
            sys.exit(f"sal: the ROS interfaces could not be built; see {LOG}.")


def _install_compiler() -> None:
    print("sal: installing a compiler for ROS interfaces (150 MB, once) ...", file=sys.stderr)
    environment.install_conda(HERE / "toolchain.yml", TOOLCHAIN)


if __name__ == "__main__":
    generators = HERE / "generators.txt"
    with environment.building():
        environment.build_if_outdated("compiler", HERE / "toolchain.yml", _install_compiler)
        environment.build_if_outdated(
            "generators", generators, lambda: environment.install_pip(generators)
        )
        build(sys.argv[1])
