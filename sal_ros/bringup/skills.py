"""What a robot with a lab's own skills needs before its processes start."""

import subprocess
import tempfile
from pathlib import Path

from sal_ros.bringup.processes import PYTHON
from sal_ros.errors import SalError
from sal_ros.robot.profile import Profile
from sal_ros.simulation.scene import Scene, save_scene
from sal_ros.simulation.setting import setting_for
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.setting import setting_in


def learn_for_scene(skills: Path, scene: Scene) -> None:
    """Train the folder's policy, unless it is up to date. Raises SalError."""
    folder = SkillsFolder(skills)
    if not folder.is_trained(setting_for(folder, scene)):
        with tempfile.TemporaryDirectory(prefix="sal_ros-") as temporary:
            save_scene(scene, file := Path(temporary, "scene.yaml"))
            _train(folder, "--scene", file)


def learn_for_profile(skills: Path, profile: Profile, file: Path, decides: bool) -> None:
    """The same; but the half of a robot that `decides` nothing only has the folder checked."""
    if not profile.arms:
        raise SalError("Skills join pick and place, so --skills needs a profile with 'arms'.")
    folder = SkillsFolder(skills)
    if not folder.is_trained(setting_in(folder, profile)) and decides:
        _train(folder, "--profile", file.expanduser())


def _train(folder: SkillsFolder, option: str, file: Path) -> None:
    """In a process of its own, so that this one never holds torch."""
    folder.check_functions()
    folder.announce_training()
    command = [*PYTHON, "sal_ros", "train", "--skills", str(folder.path), option, str(file)]
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=2).returncode:
        raise SalError(f"The skills in {folder.path} could not be learned.")
