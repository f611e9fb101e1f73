"""A description package with all that real ones have, and that the simulated robot's lacks."""

import math

import numpy as np
import pinocchio as pin
import pytest

from sal_ros.documents import load
from sal_ros.manipulation.robot import Robot
from sal_ros.robot.description import DescriptionError, describe
from sal_ros.robot.profile import Profile

XACRO = """<robot name="crane" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="reach" default="0.1"/>
  <xacro:include filename="$(find crane_parts)/parts.xacro"/>
  <link name="base">
    <collision><geometry><mesh filename="package://crane_parts/foot.stl"/></geometry></collision>
    <visual><geometry><mesh filename="package://crane_looks/foot.dae"/></geometry></visual>
  </link>
  <xacro:part name="boom" on="base" type="continuous"><axis xyz="0 0 1"/></xacro:part>
  <xacro:part name="hand" on="boom" type="fixed"><origin xyz="$(arg reach) 0 0"/></xacro:part>
  <xacro:part name="follower" on="hand" type="prismatic">
    <mimic joint="leader" multiplier="-1" offset="0.001"/></xacro:part>
  <xacro:part name="leader" on="hand" type="prismatic"><axis xyz="0 1 0"/></xacro:part>
</robot>"""
PARTS = """<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="part" params="name on type *more">
    <link name="${name}"/>
    <joint name="${name}" type="${type}">
      <parent link="${on}"/><child link="${name}"/><xacro:insert_block name="more"/>
      <xacro:if value="${type == 'prismatic'}">
        <limit lower="-0.04" upper="0.04" velocity="0" effort="1"/></xacro:if>
    </joint>
  </xacro:macro>
</robot>"""
FOOT = """solid foot
facet normal 0 0 1
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 1 0
endloop
endfacet
endsolid foot
"""
PROFILE = """
urdf: package://crane/crane.xacro
xacro: {reach: 0.5}
packages: {crane: clone of crane}
mount: {position: [0, 0, 1], rpy: [0, 0, 1.5707963]}
arms:
  - name: only
    joints: [boom]
    topic: arm
    grasp_frame: hand
    grasp_offset: {position: [0.1, 0, 0]}
    parked: [0]
    gripper: {joints: [leader], topic: hand, closed: 0, open: 0.04, opening: 0.08, depth: 0.05}
"""


@pytest.fixture
def crane(tmp_path, monkeypatch):
    """One package is only cloned, and one installed."""
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path / "install"))

    def profile(right="", wrong=""):
        for name, text in {
            "clone of crane/crane.xacro": XACRO,
            "install/share/crane_parts/parts.xacro": PARTS,
            "install/share/crane_parts/foot.stl": FOOT,
            "crane.yaml": PROFILE,
        }.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text.replace(right, wrong))
        return load(tmp_path / "crane.yaml", Profile)

    return profile


def test_the_hand_is_where_arguments_mount_and_offset_put_it(crane):
    (limb,) = Robot(crane()).limbs
    assert limb.hand(np.array([0.0])).translation == pytest.approx([0, 0.6, 1], abs=1e-6)
    assert limb.hand(np.array([math.pi / 2])).translation == pytest.approx([-0.6, 0, 1], abs=1e-6)


def test_a_joint_without_limits_gets_safe_ones(crane):
    (limb,) = Robot(crane()).limbs
    assert (limb.lower, limb.upper) == pytest.approx((-math.pi, math.pi), abs=0.02)
    assert limb.speeds == pytest.approx(0.5)
    assert 0 < limb.finger_speeds[0] < 0.1


def test_a_mimic_follows_a_leader_that_comes_after_it(crane):
    description = describe(crane())
    assert list(description.model.names) == ["universe", "boom", "follower", "leader"]
    assert description.posture({"leader": 0.03}) == pytest.approx([0, -0.029, 0.03])


def test_only_the_meshes_that_are_asked_for_need_be_there(crane):
    assert describe(crane()).geometry.ngeoms == 1
    with pytest.raises(DescriptionError, match="crane_looks"):
        describe(crane(), pin.GeometryType.VISUAL)


@pytest.mark.parametrize(
    ("right", "wrong", "clue"),
    [
        ("find crane_parts", "find other_parts", "Cannot find the package other_parts; source"),
        ("crane: clone of", "crane: copy of", "The package crane is not at .*copy of crane"),
        ("foot.stl", "toe.stl", "mesh .*toe.stl is missing"),
        ("vertex", "corner", "not a usable URDF"),
        ('"continuous"', '"floating"', "'boom' is floating"),
        ("joints: [leader]", "joints: [follower]", "'follower' mimics another"),
        ("joints: [boom]", "joints: [broom]", "'broom'; the nearest names are boom"),
        ("grasp_frame: hand", "grasp_frame: base", "'boom' does not move 'base'"),
        ("grasp_frame: hand", "grasp_frame: follower", "'follower' moves 'follower', but is not"),
        ("open: 0.04,", "open: 0.08,", "'leader' goes from -0.04 to 0.04, not to 0.08"),
    ],
)
def test_what_does_not_fit_is_named(crane, right, wrong, clue):
    with pytest.raises(DescriptionError, match=clue):
        Robot(crane(right, wrong))
