# Enactic's two-armed OpenArm v1.0 with an Intel RealSense. Copy it, then measure the lines marked
# MEASURE. Metres and radians from the middle of the stand's foot: x forward, y left, z up.
# Start the arms with openarm_controllers.yaml, which is beside this file: docs/hardware.md.

# The URDF comes from the running driver, on /robot_description. To work without the driver:
# urdf: package://openarm_description/urdf/robot/v10.urdf.xacro
# xacro: {bimanual: true}
# Its meshes are in the description package. Unless that package's workspace is sourced:
# packages: {openarm_description: ~/ros2_ws/src/openarm_description}

joint_states: /joint_states

# ros2 launch realsense2_camera rs_launch.py align_depth.enable:=true enable_sync:=true
#   rgb_camera.color_profile:=640x480x6 depth_module.depth_profile:=640x480x6
# `sal calibrate` finds its position and rpy.
camera:
  colour: /camera/camera/color/image_raw
  depth: /camera/camera/aligned_depth_to_color/image_raw
  info: /camera/camera/color/camera_info

# MEASURE. The hands point down at things, and reach furthest at 0.25 to 0.4 above the foot.
surfaces:
  - {name: table, centre: [0.27, 0.0, 0.25], size: [0.22, 0.6]}

# MEASURE. It must hold the hanging hands, which is where OpenArm's driver starts them.
workspace: {lower: [-0.25, -0.6, 0.04], upper: [0.55, 0.6, 0.75]}

# Where a hand is held out to a person: over the table, and in the camera's view.
handover: [0.34, 0.0, 0.45]

# Commands allow for the arms' own weight, but not for friction or for what a hand holds.
limits: {resting_error: 0.03}

# The hand differs between releases of openarm_description: `sal doctor` gives the offset for yours.
arms:
  - name: left
    joints: [openarm_left_joint1, openarm_left_joint2, openarm_left_joint3, openarm_left_joint4,
             openarm_left_joint5, openarm_left_joint6, openarm_left_joint7]
    topic: /left_joint_trajectory_controller/joint_trajectory
    grasp_frame: openarm_left_link7
    grasp_offset: {position: [0.0, 0.0, 0.196]}
    parked: [0.75, -0.9, -0.85, 1.6, -1.09, -0.46, 1.4]
    stiffness: [70, 70, 70, 60, 10, 10, 10]   # The driver's gains.
    gripper:
      joints: [openarm_left_finger_joint1]
      topic: /left_gripper_controller/joint_trajectory
      closed: 0.0
      open: 0.044
      opening: 0.084
      depth: 0.07
  - name: right
    joints: [openarm_right_joint1, openarm_right_joint2, openarm_right_joint3, openarm_right_joint4,
             openarm_right_joint5, openarm_right_joint6, openarm_right_joint7]
    topic: /right_joint_trajectory_controller/joint_trajectory
    grasp_frame: openarm_right_link7
    grasp_offset: {position: [0.0, 0.0, 0.196]}
    parked: [-0.75, 0.9, 0.85, 1.6, 1.09, 0.46, -1.4]
    stiffness: [70, 70, 70, 60, 10, 10, 10]
    gripper:
      joints: [openarm_right_finger_joint1]
      topic: /right_gripper_controller/joint_trajectory
      closed: 0.0
      open: 0.044
      opening: 0.084
      depth: 0.07
