"""A real robot's meshes."""

from pathlib import Path

import numpy as np
import pinocchio as pin

from sal_ros.documents import load
from sal_ros.perception.body import Body
from sal_ros.robot.description import describe
from sal_ros.robot.profile import Profile

BAXTER = Path(__file__).parents[1] / "profiles" / "baxter.yaml"


def test_one_of_baxters_arms_is_covered_and_the_room_by_its_pedestal_is_not():
    profile = load(BAXTER, Profile)
    profile = profile.model_copy(update={"arms": profile.arms[:1]})
    joints = dict(zip(profile.arms[0].joints, profile.arms[0].parked, strict=True))
    body, seen = Body(profile), describe(profile, pin.GeometryType.VISUAL)
    body.move(joints)
    data = seen.model.createData()
    pin.forwardKinematics(seen.model, data, seen.posture(joints))
    for shape in seen.geometry.geometryObjects:
        if shape.name.startswith(("left_wrist", "left_gripper", "l_gripper")):
            placement = data.oMi[shape.parentJoint] * shape.placement
            skin = shape.geometry.vertices() @ placement.rotation.T + placement.translation
            assert body.covers(skin).all(), shape.name
    assert list(body.grippers) == ["gripper"]
    column, over_the_foot = [0.0, 0.0, -0.4], [0.3, 0.3, -0.3]
    assert body.covers(np.array([column, over_the_foot])).tolist() == [True, False]
