"""What makers' drivers do that a plain ros2_control robot does not, as their source has it."""

from dataclasses import dataclass

from sal_ros.robot import controllers
from sal_ros.robot.profile import Arm, Gripper


@dataclass(frozen=True)
class Quirks:
    has_slider: bool = False
    """The arms' controllers are Universal Robots' scaled ones."""
    wraps: bool = False
    """As Kinova's driver, it reports angles within half a turn of zero, and goes the short way."""
    softness: float = 1.0
    """An arm with a `stiffness` sags, as OpenArm does, by this many times what the profile says."""
    grasp_tolerance: float = 0.0
    """Metres. As Franka's hand, an action lets go of a thing further from the width asked for."""
    effort_interface: bool = True
    """Without one, as in Kinova's own configuration, an action's effort is ignored."""

    def settings(self, part: Arm | Gripper) -> controllers.Settings:
        """The parameters by which the real controller would give that away."""
        if isinstance(part, Arm):
            scaling = "speed_scaling/speed_scaling_factor" if self.has_slider else ""
            from_command = bool(part.stiffness)
            return {controllers.SCALING[0]: scaling, controllers.FROM_COMMAND[0]: from_command}
        if self.grasp_tolerance:
            return {controllers.TOLERANCE: self.grasp_tolerance}
        if part.kind == "parallel_gripper_command":
            return {controllers.EFFORT: "set_gripper_max_effort" if self.effort_interface else ""}
        gains = {f"gains.{part.joints[0]}.p": 100.0} if self.effort_interface else {}
        return {"stall_timeout": 1.0, **gains}
