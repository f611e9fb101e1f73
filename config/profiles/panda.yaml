# A Franka Emika Panda with its own hand, under franka_ros2's panda_arm_controller.
# Tried in Gazebo only: `sal sim --robot panda`. For a real one, see docs/hardware.md.
urdf: package://example-robot-data/robots/panda_description/urdf/panda.urdf
joint_states: [/franka/joint_states, /panda_gripper/joint_states]
camera:   # A RealSense. `sal calibrate` finds its position and rpy.
  colour: /camera/camera/color/image_raw
  depth: /camera/camera/aligned_depth_to_color/image_raw
  info: /camera/camera/color/camera_info
surfaces:
  - {name: table, centre: [0.5, 0.0, 0.0], size: [0.34, 0.6]}
  - {name: bin, centre: [0.5, -0.19, 0.006], size: [0.2, 0.18], rim: 0.04}
workspace: {lower: [0.0, -0.45, -0.02], upper: [0.8, 0.65, 0.6]}
handover: [0.6, 0.0, 0.2]
arms:
  - name: main
    joints: [panda_joint1, panda_joint2, panda_joint3, panda_joint4,
             panda_joint5, panda_joint6, panda_joint7]
    topic: /panda_arm_controller/joint_trajectory
    grasp_frame: panda_hand
    grasp_offset: {position: [0.0, 0.0, 0.113]}
    parked: [1.25, -0.085, 0.0, -2.3, 0.0, 2.215, 0.785]
    gripper:
      joints: [panda_finger_joint1]
      kind: gripper_command
      topic: /panda_gripper/gripper_action
      closed: 0.0
      open: 0.04
      opening: 0.08
      depth: 0.046
