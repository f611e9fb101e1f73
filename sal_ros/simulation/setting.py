"""What a scene says that bears on a lab's skills."""

from sal_ros.simulation.scene import Scene
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.setting import setting_of
from sal_ros.world.state import World


def setting_for(folder: SkillsFolder, scene: Scene) -> World:
    """Raises SalError."""
    fixed = [(piece.name, piece.model == "bin") for piece in scene.fixed]
    return setting_of(folder, fixed, [item.name for item in scene.movable], scene.starting_facts)
