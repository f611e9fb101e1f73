"""Whether a grasp frame is where the URDF's own fingers end."""

import numpy as np
import pinocchio as pin

from sal_ros.manipulation.limb import Limb
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn

TOLERANCE = 0.005


def check_hand(limb: Limb) -> Finding:
    subject, gripper, hand = f"{limb.name} hand", limb.arm.gripper, limb.geometry
    closed, opened = hand.fingers(gripper.closed), hand.fingers(gripper.open)
    if closed:
        travel = np.abs([(opened[joint] - closed[joint]).mean(axis=0) for joint in closed]).sum(0)
        outwards = np.vstack([*closed.values()]).mean(axis=0) - hand.frame.inverse().translation
        if outwards[2] < np.hypot(*outwards[:2]) or travel[1] < travel[0]:
            text = "Its grasp frame must have z out of the hand, and the fingers closing along y."
            return fail(subject, text, "Turn it with the 'rpy' of 'grasp_offset'.")
    if not hand.jaws:
        text = "The URDF gives no two jaws a shape, so its grasp frame is unchecked."
        return warn(subject, text, "Compare 'grasp_frame' and 'opening' with the real hand.")
    least, most = max(hand.gap(gripper.closed), 0.0), hand.gap(gripper.open)
    if most < least:
        text = "The URDF's fingers are further apart at 'closed' than at 'open'."
        return fail(subject, text, "Swap the two.")
    if np.abs(miss := hand.end(gripper.closed)).max() > TOLERANCE:
        offset = limb.arm.grasp_offset
        better = (offset.position + pin.rpy.rpyToMatrix(*offset.rpy) @ miss).round(3) + 0.0
        text = f"The URDF's fingers end {np.linalg.norm(miss) * 1000:.0f} mm from its grasp frame."
        return fail(subject, text, f"Set the 'position' of 'grasp_offset' to {better.tolist()}.")
    if abs(most - gripper.opening) > TOLERANCE or abs(least - gripper.closed_gap) > TOLERANCE:
        text = f"The URDF's fingers are {least:.3f} m apart when closed, and {most:.3f} open."
        return warn(subject, text, "Measure the real ones for 'closed_gap' and 'opening'.")
    return ok(subject, "Its grasp frame and opening agree with the URDF's fingers.")
