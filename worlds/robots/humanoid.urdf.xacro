<?xml version="1.0"?>
<!-- A small humanoid with NAO's joint names, limits and proportions, and looks of our own. Its
     root is on the floor between its feet. -->
<robot name="humanoid" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <!-- Every moving joint costs Gazebo time at each millisecond, so it glides on stiff legs and
       moves only its neck and shoulders. With gliding:=false all the joints move. -->
  <xacro:arg name="gliding" default="true"/>
  <xacro:property name="stiff" value="${'fixed' if xacro.arg('gliding') == 'true' else 'revolute'}"/>
  <xacro:property name="across" value="${pi / 2} 0 0"/>
  <xacro:property name="along" value="0 ${pi / 2} 0"/>

  <material name="pearl"><color rgba="0.94 0.94 0.95 1"/></material>
  <material name="slate"><color rgba="0.20 0.22 0.25 1"/></material>
  <material name="coral"><color rgba="0.92 0.30 0.10 1"/></material>
  <material name="glow"><color rgba="0.25 0.85 0.95 1"/></material>

  <xacro:macro name="look" params="xyz colour rpy:='0 0 0' *shape">
    <visual>
      <origin xyz="${xyz}" rpy="${rpy}"/>
      <geometry><xacro:insert_block name="shape"/></geometry>
      <material name="${colour}"/>
    </visual>
  </xacro:macro>
  <xacro:macro name="ball" params="xyz radius colour">
    <xacro:look xyz="${xyz}" colour="${colour}"><sphere radius="${radius}"/></xacro:look>
  </xacro:macro>
  <xacro:macro name="rod" params="xyz radius length colour rpy:='0 0 0'">
    <xacro:look xyz="${xyz}" rpy="${rpy}" colour="${colour}"><cylinder radius="${radius}" length="${length}"/></xacro:look>
  </xacro:macro>

  <xacro:macro name="part" params="name kg:=0.1 moment:=0.01 **looks">
    <link name="${name}">
      <inertial>
        <mass value="${kg}"/>
        <inertia ixx="${moment}" iyy="${moment}" izz="${moment}" ixy="0" ixz="0" iyz="0"/>
      </inertial>
      <xacro:insert_block name="looks"/>
    </link>
  </xacro:macro>

  <!-- No gait holds it up. Without weight it has no contact with the floor to solve, either. -->
  <xacro:macro name="weightless" params="link">
    <gazebo reference="${link}"><gravity>false</gravity></gazebo>
  </xacro:macro>

  <!-- A sign of -1 mirrors the limits, for the right side. -->
  <xacro:macro name="hinge" params="name parent child axis lower upper xyz:='0 0 0' type:=revolute sign:=1">
    <joint name="${name}" type="${type}">
      <parent link="${parent}"/>
      <child link="${child}"/>
      <origin xyz="${xyz}"/>
      <axis xyz="${axis}"/>
      <limit lower="${min(sign * lower, sign * upper)}" upper="${max(sign * lower, sign * upper)}" velocity="7" effort="5"/>
    </joint>
  </xacro:macro>

  <xacro:macro name="frame" params="name parent xyz rpy">
    <link name="${name}"/>
    <joint name="${name}_joint" type="fixed">
      <parent link="${parent}"/>
      <child link="${name}"/>
      <origin xyz="${xyz}" rpy="${rpy}"/>
    </joint>
  </xacro:macro>

  <!-- Heavy, so that its arms and whatever it brushes do not turn it. -->
  <xacro:part name="base_footprint" kg="200" moment="200">
    <looks>
      <collision>
        <origin xyz="0 0 0.29"/>
        <geometry><cylinder radius="0.15" length="0.56"/></geometry>
      </collision>
    </looks>
  </xacro:part>
  <xacro:weightless link="base_footprint"/>
  <joint name="stance" type="fixed">
    <parent link="base_footprint"/>
    <child link="torso"/>
    <origin xyz="0 0 0.333"/>
  </joint>
  <xacro:part name="torso" kg="1">
    <looks>
      <xacro:ball xyz="-0.004 0 0.052" radius="0.068" colour="pearl"/>
      <xacro:rod xyz="-0.004 0 0.09" radius="0.03" length="0.16" rpy="${across}" colour="pearl"/>
      <xacro:rod xyz="-0.004 0 0.015" radius="0.052" length="0.06" colour="pearl"/>
      <xacro:ball xyz="0.014 0 0.057" radius="0.054" colour="coral"/>
      <xacro:rod xyz="0.065 0 0.06" radius="0.012" length="0.008" rpy="${along}" colour="glow"/>
      <xacro:rod xyz="-0.004 0 -0.028" radius="0.04" length="0.03" colour="slate"/>
      <xacro:rod xyz="-0.004 0 -0.062" radius="0.034" length="0.085" rpy="${across}" colour="coral"/>
      <xacro:rod xyz="0 0 0.128" radius="0.018" length="0.04" colour="slate"/>
    </looks>
  </xacro:part>

  <xacro:hinge name="HeadYaw" parent="torso" child="Neck" xyz="0 0 0.1265" axis="0 0 1" lower="-2.0857" upper="2.0857"/>
  <xacro:part name="Neck"><looks/></xacro:part>
  <xacro:hinge name="HeadPitch" parent="Neck" child="Head" axis="0 1 0" lower="-0.672" upper="0.5149"/>
  <xacro:part name="Head">
    <looks>
      <xacro:ball xyz="0 0.012 0.058" radius="0.055" colour="pearl"/>
      <xacro:ball xyz="0 -0.012 0.058" radius="0.055" colour="pearl"/>
      <xacro:rod xyz="0 0 0.058" radius="0.055" length="0.024" rpy="${across}" colour="pearl"/>
      <xacro:rod xyz="-0.006 0 0.064" radius="0.052" length="0.03" rpy="${across}" colour="coral"/>
      <xacro:rod xyz="0 0 0.056" radius="0.026" length="0.138" rpy="${across}" colour="coral"/>
      <xacro:rod xyz="0 0 0.056" radius="0.016" length="0.142" rpy="${across}" colour="slate"/>
      <xacro:rod xyz="0.05 0.024 0.058" radius="0.014" length="0.008" rpy="0 ${pi / 2} 0.22" colour="glow"/>
      <xacro:rod xyz="0.05 -0.024 0.058" radius="0.014" length="0.008" rpy="0 ${pi / 2} -0.22" colour="glow"/>
      <xacro:rod xyz="0.052 0.0245 0.058" radius="0.008" length="0.006" rpy="0 ${pi / 2} 0.22" colour="slate"/>
      <xacro:rod xyz="0.052 -0.0245 0.058" radius="0.008" length="0.006" rpy="0 ${pi / 2} -0.22" colour="slate"/>
      <xacro:look xyz="0.046 0 0.031" colour="slate"><box size="0.006 0.018 0.003"/></xacro:look>
    </looks>
  </xacro:part>
  <xacro:weightless link="Neck"/>
  <xacro:weightless link="Head"/>
  <xacro:frame name="CameraTop_frame" parent="Head" xyz="0.0587 0 0.0636" rpy="0 0.0209 0"/>
  <xacro:frame name="CameraTop_optical_frame" parent="CameraTop_frame" xyz="0 0 0" rpy="${-pi / 2} 0 ${-pi / 2}"/>
  <gazebo reference="CameraTop_frame">
    <sensor name="head" type="camera">
      <topic>/humanoid/camera/image</topic>
      <update_rate>2</update_rate>
      <camera>
        <horizontal_fov>1.064</horizontal_fov>
        <!-- The relay halves this. In software that is cheaper than Gazebo's anti-aliasing. -->
        <image><width>640</width><height>480</height><anti_aliasing>0</anti_aliasing></image>
        <clip><near>0.05</near><far>15</far></clip>
      </camera>
    </sensor>
  </gazebo>

  <xacro:macro name="side" params="s side sign">
    <xacro:hinge name="${s}ShoulderPitch" parent="torso" child="${s}Shoulder" xyz="0 ${sign * 0.098} 0.1" axis="0 1 0" lower="-2.0857" upper="2.0857"/>
    <xacro:part name="${s}Shoulder"><looks/></xacro:part>
    <xacro:hinge name="${s}ShoulderRoll" parent="${s}Shoulder" child="${s}Bicep" axis="0 0 1" lower="-0.3142" upper="1.3265" sign="${sign}"/>
    <xacro:part name="${s}Bicep">
      <looks>
        <xacro:ball xyz="0.004 ${sign * 0.006} 0" radius="0.035" colour="coral"/>
        <xacro:rod xyz="0.058 ${sign * 0.013} 0" radius="0.022" length="0.076" rpy="${along}" colour="pearl"/>
        <xacro:ball xyz="0.105 ${sign * 0.015} 0" radius="0.021" colour="slate"/>
      </looks>
    </xacro:part>
    <xacro:weightless link="${s}Shoulder"/>
    <xacro:weightless link="${s}Bicep"/>
    <xacro:hinge name="${s}ElbowYaw" type="${stiff}" parent="${s}Bicep" child="${s}Elbow" xyz="0.105 ${sign * 0.015} 0" axis="1 0 0" lower="-2.0857" upper="2.0857"/>
    <xacro:part name="${s}Elbow" moment="0.0001"><looks/></xacro:part>
    <xacro:hinge name="${s}ElbowRoll" type="${stiff}" parent="${s}Elbow" child="${s}ForeArm" axis="0 0 1" lower="-1.5446" upper="-0.0349" sign="${sign}"/>
    <xacro:part name="${s}ForeArm" moment="0.0001">
      <looks><xacro:rod xyz="0.042 0 0" radius="0.025" length="0.06" rpy="${along}" colour="pearl"/></looks>
    </xacro:part>
    <xacro:hinge name="${s}WristYaw" type="${stiff}" parent="${s}ForeArm" child="${s}Wrist" xyz="0.056 0 0" axis="1 0 0" lower="-1.8239" upper="1.8239"/>
    <xacro:part name="${s}Wrist" moment="0.0001">
      <looks>
        <xacro:ball xyz="0.022 0 0" radius="0.023" colour="coral"/>
        <xacro:rod xyz="0.055 0 0.008" radius="0.006" length="0.04" rpy="${along}" colour="pearl"/>
        <xacro:rod xyz="0.05 0 -0.008" radius="0.006" length="0.03" rpy="${along}" colour="pearl"/>
      </looks>
    </xacro:part>

    <xacro:hinge name="${s}HipYawPitch" type="${stiff}" parent="torso" child="${s}Pelvis" xyz="0 ${sign * 0.05} -0.085" axis="0 0.7071 ${sign * -0.7071}" lower="-1.1453" upper="0.7407"/>
    <xacro:part name="${s}Pelvis"><looks><xacro:ball xyz="0 0 0" radius="0.032" colour="slate"/></looks></xacro:part>
    <xacro:hinge name="${s}HipRoll" type="${stiff}" parent="${s}Pelvis" child="${s}Hip" axis="1 0 0" lower="-0.3794" upper="0.7905" sign="${sign}"/>
    <xacro:part name="${s}Hip"><looks/></xacro:part>
    <xacro:hinge name="${s}HipPitch" type="${stiff}" parent="${s}Hip" child="${s}Thigh" axis="0 1 0" lower="-1.5359" upper="0.484"/>
    <xacro:part name="${s}Thigh">
      <looks><xacro:rod xyz="0.002 0 -0.046" radius="0.036" length="0.07" colour="pearl"/></looks>
    </xacro:part>
    <xacro:hinge name="${s}KneePitch" type="${stiff}" parent="${s}Thigh" child="${s}Tibia" xyz="0 0 -0.1" axis="0 1 0" lower="-0.0923" upper="2.1125"/>
    <xacro:part name="${s}Tibia">
      <looks>
        <xacro:rod xyz="0.004 0 0" radius="0.03" length="0.066" rpy="${across}" colour="coral"/>
        <xacro:rod xyz="0 0 -0.055" radius="0.04" length="0.076" colour="pearl"/>
      </looks>
    </xacro:part>
    <xacro:hinge name="${s}AnklePitch" type="${stiff}" parent="${s}Tibia" child="${s}Heel" xyz="0 0 -0.1029" axis="0 1 0" lower="-1.1894" upper="0.9226"/>
    <xacro:part name="${s}Heel"><looks/></xacro:part>
    <xacro:hinge name="${s}AnkleRoll" type="${stiff}" parent="${s}Heel" child="${s}Foot" axis="1 0 0" lower="-0.3978" upper="0.769" sign="${sign}"/>
    <xacro:part name="${s}Foot">
      <looks>
        <xacro:rod xyz="0 0 -0.002" radius="0.026" length="0.06" rpy="${across}" colour="slate"/>
        <xacro:look xyz="0.005 0 -0.03" colour="pearl"><box size="0.11 0.086 0.03"/></xacro:look>
        <xacro:rod xyz="0.06 0 -0.032" radius="0.0428" length="0.026" colour="coral"/>
      </looks>
    </xacro:part>

    <!-- Gazebo has no sonar: this is a cone of rays, of which the nearest is the echo. -->
    <xacro:frame name="${s}Sonar_frame" parent="torso" xyz="0.006 ${sign * 0.019} 0.062" rpy="0 0 ${sign * 0.392}"/>
    <gazebo reference="${s}Sonar_frame">
      <sensor name="${side}_sonar" type="gpu_lidar">
        <topic>/humanoid/sonar/${side}</topic>
        <update_rate>5</update_rate>
        <lidar>
          <scan>
            <horizontal><samples>31</samples><min_angle>-0.5235</min_angle><max_angle>0.5235</max_angle></horizontal>
            <vertical><samples>5</samples><min_angle>-0.4</min_angle><max_angle>0.4</max_angle></vertical>
          </scan>
          <range><min>0.12</min><max>0.8</max></range>
        </lidar>
      </sensor>
    </gazebo>
  </xacro:macro>
  <xacro:side s="L" side="left" sign="1"/>
  <xacro:side s="R" side="right" sign="-1"/>

  <!-- Gains that are stable at any step up to 10 ms. -->
  <xacro:macro name="servo" params="joint at">
    <joint_name>${joint}</joint_name>
    <initial_position>${at}</initial_position>
    <position_p_gain>12</position_p_gain>
    <velocity_p_gain>0.7</velocity_p_gain>
  </xacro:macro>
  <gazebo>
    <plugin filename="gz-sim-joint-trajectory-controller-system" name="gz::sim::systems::JointTrajectoryController">
      <topic>/humanoid/joint_trajectory</topic>
      <xacro:servo joint="HeadYaw" at="0"/>
      <xacro:servo joint="HeadPitch" at="0"/>
      <xacro:servo joint="LShoulderPitch" at="1.5"/>
      <xacro:servo joint="LShoulderRoll" at="0.08"/>
      <xacro:servo joint="RShoulderPitch" at="1.5"/>
      <xacro:servo joint="RShoulderRoll" at="-0.08"/>
    </plugin>
    <plugin filename="gz-sim-velocity-control-system" name="gz::sim::systems::VelocityControl">
      <topic>/humanoid/cmd_vel</topic>
    </plugin>
    <!-- The relay works out the joints and the odometry from these poses. Gazebo's own publishers
         of those would run at every step. -->
    <plugin filename="gz-sim-pose-publisher-system" name="gz::sim::systems::PosePublisher">
      <publish_model_pose>true</publish_model_pose>
      <publish_nested_model_pose>true</publish_nested_model_pose>
      <use_pose_vector_msg>true</use_pose_vector_msg>
      <update_frequency>10</update_frequency>
    </plugin>
  </gazebo>
</robot>
