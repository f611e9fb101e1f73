"""Whether something listens where the guard will command. Nothing is sent to find out."""

import importlib.util
from collections.abc import Iterator
from dataclasses import replace

from sal_ros.robot import controllers
from sal_ros.robot.doctor.evidence import End, Evidence
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn
from sal_ros.robot.profile import Arm, Profile

TYPES = {
    "trajectory": "trajectory_msgs/msg/JointTrajectory",
    "forward": "std_msgs/msg/Float64MultiArray",
    "gripper_command": "control_msgs/action/GripperCommand_FeedbackMessage",
    "parallel_gripper_command": "control_msgs/action/ParallelGripperCommand_FeedbackMessage",
}
FEEDBACK = "/_action/feedback"
"""An action's server is known by this topic of its own."""
ABSENT = "Load and activate its controller; `ros2 control list_controllers` shows which are."


def check_controllers(profile: Profile, evidence: Evidence) -> Iterator[Finding]:
    for arm in profile.arms:
        for subject, topic, kind in (
            (f"{arm.name} arm", arm.topic, "trajectory"),
            (f"{arm.name} gripper", arm.gripper.topic, arm.gripper.kind),
        ):
            findings = [*_check(subject, topic, kind, profile, evidence)]
            yield from findings or [
                ok(subject, f"It takes commands on {evidence.full_name(topic)}.")
            ]
        if evidence.ends(arm.topic, "subscribers"):
            yield from _check_arm(arm, profile, evidence)
        yield from _check_effort(arm, evidence)


def _check_arm(arm: Arm, profile: Profile, evidence: Evidence) -> Iterator[Finding]:
    subject, settings = f"{arm.name} arm", evidence.settings.get(arm.topic)
    slider = f"{controllers.owner(evidence.full_name(arm.topic))}/{controllers.SLIDER}"
    pause = f"so the arm rests after each {profile.limits.horizon:g} s of motion ('limits.horizon')"
    if settings is None:
        text = f"Its controller does not tell whether it has a speed slider, {pause}."
        yield warn(subject, text, "Use its middleware, and its own name in 'topic'.")
        return
    if not controllers.keeps_time(settings) or evidence.ends(slider, "publishers"):
        yield ok(subject, f"Its controller has a speed slider, {pause}.")
    if arm.stiffness and not any(map(settings.get, controllers.FROM_COMMAND)):
        text = "Its controller starts each motion from where the arm has sagged to."
        yield fail(subject, text, f"Give it '{controllers.FROM_COMMAND[0]}: true'.")


def _check_effort(arm: Arm, evidence: Evidence) -> Iterator[Finding]:
    subject, gripper = f"{arm.name} gripper", arm.gripper
    if not controllers.ignores_effort(gripper, evidence.settings.get(gripper.topic)):
        return
    if gripper.effort:
        remedy = "Limit the force in its driver, and leave 'effort' out"
        if gripper.kind == "parallel_gripper_command":
            remedy += f"; or give the controller a '{controllers.EFFORT}'"
        yield fail(
            subject, "Its controller cannot keep to 'effort', so it stays still.", f"{remedy}."
        )
    else:
        yield ok(subject, "It squeezes as hard as its own driver is set to.")


def _check(
    subject: str, topic: str, kind: str, profile: Profile, evidence: Evidence
) -> Iterator[Finding]:
    is_action = kind.endswith("gripper_command")
    if is_action:
        faults = [*evidence.faults(subject, topic + FEEDBACK, "publishers", TYPES[kind], ABSENT)]
    else:
        faults = [*evidence.faults(subject, topic, "subscribers", TYPES[kind], ABSENT)]
    for fault in faults:
        other = _other_interface(topic, kind, evidence) if "gripper" in subject else ""
        yield replace(fault, remedy=other or fault.remedy)
    if is_action and not importlib.util.find_spec("control_msgs"):
        remedy = (
            "Use sal_ros in a ROS installation that has it, or give the gripper a "
            "JointTrajectoryController and the kind 'trajectory'."
        )
        yield fail(subject, "An action needs control_msgs, which is not installed.", remedy)
    guard = f"/{profile.name}/guard"
    if rivals := sorted({end.node for end in evidence.ends(topic, "publishers")} - {guard}):
        text = f"{', '.join(rivals)} can also command it, and the guard would not know."
        yield warn(subject, text, "End whatever else moves the robot.")
    if not (faults or is_action) and profile.network.peers:
        listeners = evidence.ends(topic, "subscribers")
        if not any(end.reliable for end in listeners):
            text = "Its controller listens best-effort, so a network may lose a command to hold."
            yield warn(subject, text, "Run the body's half on the controller's own computer.")


def _other_interface(topic: str, kind: str, evidence: Evidence) -> str:
    """The lines for the profile, if the same controller is of another kind."""
    controller = evidence.full_name(topic).rpartition("/")[0]
    for name, found in evidence.topics.items():
        ends: tuple[End, ...] = found.publishers if name.endswith(FEEDBACK) else found.subscribers
        offered = name.removesuffix(FEEDBACK)
        for other, type in TYPES.items():
            fits = other != kind and any(end.type == type for end in ends)
            if fits and offered.rpartition("/")[0] == controller:
                return f"That controller needs 'kind: {other}' and 'topic: {offered}'."
    return ""
