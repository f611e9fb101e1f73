# An SO-101 follower arm, under ros2_so_arm's controllers: five joints, and one jaw that moves.
# Tried in Gazebo only: `sal sim --robot so101`. For a real one, see docs/hardware.md.
urdf: package://sal_descriptions/so101.urdf
joint_states: /joint_states
camera:   # A RealSense. `sal calibrate` finds its position and rpy.
  colour: /camera/camera/color/image_raw
  depth: /camera/camera/aligned_depth_to_color/image_raw
  info: /camera/camera/color/camera_info
surfaces:
  - {name: table, centre: [0.19, 0.0, 0.0], size: [0.14, 0.32]}
  - {name: bin, centre: [0.18, 0.105, 0.006], size: [0.1, 0.09], rim: 0.02}
workspace: {lower: [-0.05, -0.35, -0.02], upper: [0.35, 0.25, 0.35]}
handover: [0.23, 0.0, 0.07]
arms:
  - name: main
    joints: [shoulder_pan_joint, shoulder_lift_joint, elbow_flex_joint,
             wrist_flex_joint, wrist_roll_joint]
    topic: /joint_trajectory_controller/joint_trajectory
    grasp_frame: gripper_frame_link
    grasp_offset: {position: [-0.001, 0.0, 0.006], rpy: [0.0, 0.0, 1.5708]}
    parked: [1.6, -0.6, 0.0, 1.5, 0.0]
    gripper:
      joints: [gripper_joint]
      kind: parallel_gripper_command
      topic: /gripper_controller/gripper_cmd
      closed: 0.01
      open: 0.8
      closed_gap: 0.002
      opening: 0.061
      depth: 0.056
