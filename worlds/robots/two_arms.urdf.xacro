<?xml version="1.0"?>
<!-- A torso with two six-joint arms and parallel grippers. With every joint at zero the arms are
     parked beside the torso, grippers down, where they hide nothing from the camera. -->
<robot name="two_arms" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:property name="upper_arm" value="0.48"/>
  <xacro:property name="forearm" value="0.46"/>
  <xacro:property name="parked_elbow" value="2.35"/>

  <material name="shell"><color rgba="0.90 0.91 0.93 1"/></material>
  <material name="graphite"><color rgba="0.20 0.22 0.25 1"/></material>
  <material name="teal"><color rgba="0.05 0.55 0.62 1"/></material>

  <xacro:macro name="look" params="xyz colour rpy:='0 0 0' *shape">
    <visual>
      <origin xyz="${xyz}" rpy="${rpy}"/>
      <geometry><xacro:insert_block name="shape"/></geometry>
      <material name="${colour}"/>
    </visual>
  </xacro:macro>

  <!-- Every collision shape costs physics and planning time, so a link has one, around its looks. -->
  <xacro:macro name="solid" params="xyz *shape">
    <collision>
      <origin xyz="${xyz}"/>
      <geometry><xacro:insert_block name="shape"/></geometry>
    </collision>
  </xacro:macro>

  <xacro:macro name="mass" params="kg z moment">
    <inertial>
      <origin xyz="0 0 ${z}"/>
      <mass value="${kg}"/>
      <inertia ixx="${moment}" iyy="${moment}" izz="${moment}" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </xacro:macro>

  <xacro:macro name="hinge" params="name parent child xyz axis lower upper speed rpy:='0 0 0'">
    <joint name="${name}" type="revolute">
      <parent link="${parent}"/>
      <child link="${child}"/>
      <origin xyz="${xyz}" rpy="${rpy}"/>
      <axis xyz="${axis}"/>
      <limit lower="${lower}" upper="${upper}" velocity="${speed}" effort="100"/>
    </joint>
  </xacro:macro>

  <xacro:macro name="finger" params="side name sign">
    <link name="${side}_${name}_finger">
      <xacro:mass kg="0.06" z="0.045" moment="0.0002"/>
      <xacro:look xyz="0 ${sign * 0.004} 0.045" colour="graphite"><box size="0.02 0.008 0.09"/></xacro:look>
      <xacro:solid xyz="0 ${sign * 0.004} 0.045"><box size="0.02 0.008 0.09"/></xacro:solid>
    </link>
    <joint name="${side}_${name}_finger_joint" type="prismatic">
      <parent link="${side}_palm"/>
      <child link="${side}_${name}_finger"/>
      <origin xyz="0 0 0.05"/>
      <axis xyz="0 ${sign} 0"/>
      <limit lower="-0.002" upper="0.052" velocity="0.3" effort="70"/>
    </joint>
  </xacro:macro>

  <xacro:macro name="arm" params="side sign">
    <xacro:hinge name="${side}_shoulder_pan" parent="torso" child="${side}_shoulder"
                 xyz="0.05 ${sign * 0.17} 1.02" rpy="0 0 ${sign * 1.4}" axis="0 0 1"
                 lower="${-1.15 * sign - 1.75}" upper="${-1.15 * sign + 1.75}" speed="2.5"/>
    <link name="${side}_shoulder">
      <xacro:mass kg="1.5" z="0.06" moment="0.08"/>
      <xacro:look xyz="0 0 0.025" colour="graphite"><cylinder radius="0.05" length="0.05"/></xacro:look>
      <xacro:look xyz="0 0 0.08" colour="teal"><sphere radius="0.058"/></xacro:look>
      <xacro:solid xyz="0 0 0.07"><sphere radius="0.066"/></xacro:solid>
    </link>

    <xacro:hinge name="${side}_shoulder_lift" parent="${side}_shoulder" child="${side}_upper_arm"
                 xyz="0 0 0.08" axis="0 1 0" lower="-0.8" upper="1.9" speed="2.5"/>
    <link name="${side}_upper_arm">
      <xacro:mass kg="0.8" z="${upper_arm / 2}" moment="0.08"/>
      <xacro:look xyz="0 0 ${upper_arm / 2}" colour="shell"><cylinder radius="0.038" length="${upper_arm}"/></xacro:look>
      <xacro:look xyz="0 0 ${upper_arm}" colour="teal"><sphere radius="0.044"/></xacro:look>
      <xacro:solid xyz="0 0 ${upper_arm / 2 + 0.022}"><cylinder radius="0.044" length="${upper_arm + 0.044}"/></xacro:solid>
    </link>

    <xacro:hinge name="${side}_elbow" parent="${side}_upper_arm" child="${side}_forearm"
                 xyz="0 0 ${upper_arm}" rpy="0 ${parked_elbow} 0" axis="0 1 0"
                 lower="${0.15 - parked_elbow}" upper="${2.75 - parked_elbow}" speed="3.0"/>
    <link name="${side}_forearm">
      <xacro:mass kg="0.5" z="${forearm / 2}" moment="0.08"/>
      <xacro:look xyz="0 0 ${forearm / 2}" colour="shell"><cylinder radius="0.03" length="${forearm}"/></xacro:look>
      <xacro:solid xyz="0 0 ${forearm / 2}"><cylinder radius="0.03" length="${forearm}"/></xacro:solid>
    </link>

    <xacro:hinge name="${side}_wrist_pitch" parent="${side}_forearm" child="${side}_wrist"
                 xyz="0 0 ${forearm}" rpy="0 ${pi - parked_elbow} 0" axis="0 1 0"
                 lower="-1.6" upper="1.3" speed="3.5"/>
    <link name="${side}_wrist">
      <xacro:mass kg="0.15" z="0.02" moment="0.015"/>
      <xacro:look xyz="0 0 0" colour="teal"><sphere radius="0.035"/></xacro:look>
      <xacro:look xyz="0 0 0.03" colour="shell"><cylinder radius="0.026" length="0.06"/></xacro:look>
      <xacro:solid xyz="0 0 0.03"><cylinder radius="0.035" length="0.13"/></xacro:solid>
    </link>

    <xacro:hinge name="${side}_wrist_tilt" parent="${side}_wrist" child="${side}_cuff"
                 xyz="0 0 0.06" axis="1 0 0" lower="-1.2" upper="1.2" speed="3.5"/>
    <link name="${side}_cuff">
      <xacro:mass kg="0.1" z="0.02" moment="0.01"/>
      <xacro:look xyz="0 0 0" colour="graphite"><sphere radius="0.028"/></xacro:look>
      <xacro:look xyz="0 0 0.02" colour="graphite"><cylinder radius="0.024" length="0.04"/></xacro:look>
    </link>

    <xacro:hinge name="${side}_wrist_roll" parent="${side}_cuff" child="${side}_palm"
                 xyz="0 0 0.04" axis="0 0 1" lower="-3.3" upper="3.3" speed="4.0"/>
    <link name="${side}_palm">
      <xacro:mass kg="0.2" z="0.025" moment="0.008"/>
      <xacro:look xyz="0 0 0.02" colour="shell"><box size="0.044 0.12 0.04"/></xacro:look>
      <xacro:look xyz="0 0 0.045" colour="teal"><box size="0.036 0.12 0.01"/></xacro:look>
      <xacro:solid xyz="0 0 0.025"><box size="0.044 0.12 0.05"/></xacro:solid>
    </link>

    <xacro:finger side="${side}" name="inner" sign="1"/>
    <xacro:finger side="${side}" name="outer" sign="-1"/>

    <!-- Between the ends of the fingers: z points out of the hand, and the fingers close along y. -->
    <link name="${side}_grasp"/>
    <joint name="${side}_grasp_joint" type="fixed">
      <parent link="${side}_palm"/>
      <child link="${side}_grasp"/>
      <origin xyz="0 0 0.14"/>
    </joint>
  </xacro:macro>

  <link name="world"/>
  <joint name="anchor" type="fixed">
    <parent link="world"/>
    <child link="torso"/>
  </joint>
  <link name="torso">
    <xacro:mass kg="40" z="0.5" moment="4"/>
    <xacro:look xyz="-0.06 0 0.02" colour="graphite"><cylinder radius="0.24" length="0.04"/></xacro:look>
    <xacro:look xyz="-0.06 0 0.42" colour="graphite"><cylinder radius="0.07" length="0.8"/></xacro:look>
    <xacro:look xyz="-0.06 0 0.88" colour="shell"><cylinder radius="0.11" length="0.2"/></xacro:look>
    <xacro:look xyz="-0.03 0 0.99" colour="shell"><box size="0.16 0.34 0.06"/></xacro:look>
    <xacro:look xyz="0.05 0.17 0.99" colour="shell"><cylinder radius="0.06" length="0.06"/></xacro:look>
    <xacro:look xyz="0.05 -0.17 0.99" colour="shell"><cylinder radius="0.06" length="0.06"/></xacro:look>
    <xacro:look xyz="-0.08 0 1.10" colour="graphite"><cylinder radius="0.03" length="0.18"/></xacro:look>
    <xacro:look xyz="-0.08 0 1.25" colour="shell"><sphere radius="0.085"/></xacro:look>
    <xacro:look xyz="-0.012 0.032 1.255" colour="teal"><sphere radius="0.018"/></xacro:look>
    <xacro:look xyz="-0.012 -0.032 1.255" colour="teal"><sphere radius="0.018"/></xacro:look>
    <xacro:solid xyz="-0.03 0 0.53"><box size="0.28 0.46 0.98"/></xacro:solid>
    <xacro:solid xyz="-0.08 0 1.25"><sphere radius="0.095"/></xacro:solid>
  </link>

  <xacro:arm side="left" sign="1"/>
  <xacro:arm side="right" sign="-1"/>
</robot>
