"""Whether the joint states are all there, often enough, and believable."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from sal_ros.robot.controllers import MERGER
from sal_ros.robot.doctor.evidence import Arrival, Evidence, longest_gap, rate
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn
from sal_ros.robot.profile import Profile

SUBJECT = "joint states"
JOINT_STATE = "sensor_msgs/msg/JointState"
LEAST_RATES = {"arm": 20.0, "gripper": 10.0}


def check_joints(profile: Profile, evidence: Evidence) -> Iterator[Finding]:
    topics, arrivals = profile.joint_states, evidence.of(*profile.joint_states)
    if faults := [fault for topic in topics for fault in _check_topic(topic, evidence)]:
        yield from faults
        return
    driven = [name for arm in profile.arms for name in (*arm.joints, *arm.gripper.joints)]
    reported = positions(arrivals)
    if missing := [name for name in driven if name not in reported]:
        others = ", ".join(sorted(reported.keys() - driven)) or "none"
        remedy = f"Use the driver's names in the URDF and the profile. Its others are: {others}."
        yield fail(SUBJECT, f"They give no position for {', '.join(missing)}.", remedy)
        return
    for name in driven:
        if len(both := [t for t in topics if name in positions(evidence.of(t))]) > 1:
            text = f"{name} is on both {both[0]} and {both[1]}."
            yield fail(SUBJECT, text, "List only the topics that the drivers publish themselves.")
            return
    # Each arm and gripper may have a publisher of its own, and the slowest counts.
    for kind, parts in (("arm", profile.arms), ("gripper", [a.gripper for a in profile.arms])):
        streams = (
            [each for each in arrivals if name in each.message.name]
            for part in parts
            for name in part.joints
        )
        yield _check_rate(kind, min(streams, key=rate), profile.timeouts.joint_states)
    yield _check_clock(arrivals)


def _check_topic(topic: str, evidence: Evidence) -> Iterator[Finding]:
    remedy = "Start the robot's driver, with its joint_state_broadcaster active."
    if faults := [*evidence.faults(SUBJECT, topic, "publishers", JOINT_STATE, remedy)]:
        yield from faults
    elif not evidence.of(topic):
        yield fail(SUBJECT, f"Nothing came on {evidence.full_name(topic)}.", remedy)
    elif any(MERGER in end.node for end in evidence.ends(topic, "publishers")):
        text = f"{MERGER} publishes {evidence.full_name(topic)}, and it makes positions up."
        yield fail(SUBJECT, text, "List the drivers' own topics, as in 'joint_states: [/a, /b]'.")


def positions(arrivals: Sequence[Arrival]) -> dict[str, float]:
    """Each joint's latest."""
    pairs = (zip(each.message.name, each.message.position, strict=False) for each in arrivals)
    return {name: value for pair in pairs for name, value in pair if math.isfinite(value)}


def _check_rate(kind: str, arrivals: Sequence[Arrival], timeout: float) -> Finding:
    hertz, gap, least = rate(arrivals), longest_gap(arrivals), LEAST_RATES[kind]
    text = f"They come at {hertz:.0f} Hz for the {kind}, at most {gap:.2f} s apart."
    if hertz < least:
        return fail(SUBJECT, text, f"Raise the controllers' update_rate to {least:g} or more.")
    if gap > timeout / 2:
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
