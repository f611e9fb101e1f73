# A Universal Robots UR5 with a Robotiq 2F-85, under ur_robot_driver and ros2_robotiq_gripper.
# Tried in Gazebo only: `sal sim --robot ur5`. For a real one, see docs/hardware.md.
urdf: package://sal_descriptions/ur5.urdf
joint_states: /joint_states
camera:   # A RealSense. `sal calibrate` finds its position and rpy.
  colour: /camera/camera/color/image_raw
  depth: /camera/camera/aligned_depth_to_color/image_raw
  info: /camera/camera/color/camera_info
surfaces:
  - {name: table, centre: [0.53, 0.0, 0.0], size: [0.36, 0.6]}
  - {name: bin, centre: [0.53, 0.2, 0.006], size: [0.18, 0.16], rim: 0.05}
workspace: {lower: [0.0, -0.7, -0.02], upper: [0.85, 0.45, 0.6]}
handover: [0.64, 0.0, 0.2]
limits: {horizon: 2.0}   # Its controller has a speed slider, so the arm rests after each horizon.
arms:
  - name: main
    joints: [shoulder_pan_joint, shoulder_lift_joint, elbow_joint,
             wrist_1_joint, wrist_2_joint, wrist_3_joint]
    topic: /scaled_joint_trajectory_controller/joint_trajectory
    grasp_frame: robotiq_85_base_link
    grasp_offset: {position: [0.0, 0.0, 0.163], rpy: [0.0, 0.0, 1.5708]}
    parked: [-1.3, -1.472, 1.437, -1.535, -1.571, -0.204]
    gripper:
      joints: [robotiq_85_left_knuckle_joint]
      kind: parallel_gripper_command
      topic: /robotiq_gripper_controller/gripper_cmd
      closed: 0.79
      open: 0.0
      opening: 0.085
      depth: 0.07
