"""Whether the joint states are all there, often enough, and believable."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from sal_ros.robot.doctor.evidence import Arrival, Evidence, longest_gap, rate
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn
from sal_ros.robot.profile import Profile

SUBJECT = "joint states"
JOINT_STATE = "sensor_msgs/msg/JointState"
LEAST_RATE = 20.0


def check_joints(profile: Profile, evidence: Evidence) -> Iterator[Finding]:
    topic, arrivals = profile.joint_states, evidence.of(profile.joint_states)
    remedy = "Start the robot's driver, with its joint_state_broadcaster active."
    if faults := [*evidence.faults(SUBJECT, topic, "publishers", JOINT_STATE, remedy)]:
        yield from faults
        return
    if not arrivals:
        yield fail(SUBJECT, f"Nothing came on {evidence.full_name(topic)}.", remedy)
        return
    driven = [name for arm in profile.arms for name in (*arm.joints, *arm.gripper.joints)]
    reported = positions(arrivals)
    if missing := [name for name in driven if name not in reported]:
        others = ", ".join(sorted(reported.keys() - driven)) or "none"
        remedy = f"Use the driver's names in the URDF and the profile. Its others are: {others}."
        yield fail(SUBJECT, f"They give no position for {', '.join(missing)}.", remedy)
        return
    # Each arm and gripper may have a publisher of its own, and the slowest counts.
    slowest = min(([a for a in arrivals if name in a.message.name] for name in driven), key=rate)
    yield _check_rate(slowest, profile.timeouts.joint_states)
    yield _check_clock(arrivals)
    if any("joint_state_publisher" in end.node for end in evidence.ends(topic, "publishers")):
        text = "joint_state_publisher is among their sources, and it makes positions up."
        yield warn(SUBJECT, text, "End it, or name the joint_state_broadcaster's own topic.")


def positions(arrivals: Sequence[Arrival]) -> dict[str, float]:
    """Each joint's latest."""
    pairs = (zip(each.message.name, each.message.position, strict=False) for each in arrivals)
    return {name: value for pair in pairs for name, value in pair if math.isfinite(value)}


def _check_rate(arrivals: Sequence[Arrival], timeout: float) -> Finding:
    text = f"They come at {rate(arrivals):.0f} Hz, at most {longest_gap(arrivals):.2f} s apart."
    if rate(arrivals) < LEAST_RATE:
        return fail(SUBJECT, text, f"Raise the controllers' update_rate to {LEAST_RATE:g} or more.")
    if longest_gap(arrivals) > timeout / 2:
        remedy = f"After {timeout:g} s the guard stops: use a cable, or a less busy computer."
        return warn(SUBJECT, text, remedy)
    return ok(SUBJECT, text)


def _check_clock(arrivals: Sequence[Arrival]) -> Finding:
    stamps = np.array([each.stamp for each in arrivals])
    if np.ptp(stamps) == 0:
        remedy = "Have the driver stamp them; without a /clock, its use_sim_time must be false."
        return fail("clocks", f"The joint states' stamps stand still at {stamps[0]:g}.", remedy)
    if (back := -np.diff(stamps).min()) > 0.1:
        text = f"The joint states' stamps go back by up to {back:.2f} s."
        return fail("clocks", text, "If two computers publish them, synchronise those with chrony.")
    return ok("clocks", "The joint states' stamps advance.")
