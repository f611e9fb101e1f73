# The robot in Gazebo. `sal sim` adds the scene's surfaces and looks.
urdf: ../../worlds/robots/two_arms.urdf.xacro
joint_states: joint_states
camera:
  colour: camera/color/image_raw
  depth: camera/depth/image_raw
  info: camera/color/camera_info
  position: [1.0, 0.0, 1.55]
  rpy: [-2.5, 0.0, 1.5708]
lookout: {position: [0.85, 0.0, 2.05], rpy: [-3.1, 0.0, 1.5708]}
limits:
  speed: 0.9
  joint_speed: 4.0
  acceleration: 8.0
  horizon: 1.0
  latency: 0.0  # The relay starts a motion whenever it arrives.
  tracking_error: 1.5
handover: [0.62, -0.08, 0.95]
# A busy computer slows the simulation, which must not pass for a fault.
timeouts: {joint_states: 60, camera: 120, decision: 120}
arms:
  - name: left
    joints: [left_shoulder_pan, left_shoulder_lift, left_elbow,
             left_wrist_pitch, left_wrist_tilt, left_wrist_roll]
    topic: left_arm_controller/joint_trajectory
    grasp_frame: left_grasp
    parked: [0, 0, 0, 0, 0, 0]
    gripper:
      joints: [left_inner_finger_joint, left_outer_finger_joint]
      topic: left_gripper_controller/joint_trajectory
      closed: 0.0
      open: 0.05
      opening: 0.10
      depth: 0.09
  - name: right
    joints: [right_shoulder_pan, right_shoulder_lift, right_elbow,
             right_wrist_pitch, right_wrist_tilt, right_wrist_roll]
    topic: right_arm_controller/joint_trajectory
    grasp_frame: right_grasp
    parked: [0, 0, 0, 0, 0, 0]
    gripper:
      joints: [right_inner_finger_joint, right_outer_finger_joint]
      topic: right_gripper_controller/joint_trajectory
      closed: 0.0
      open: 0.05
      opening: 0.10
      depth: 0.09
