# Rethink Robotics' Baxter, as example-robot-data describes it. Its root link is at the waist.
urdf: package://example-robot-data/robots/baxter_description/urdf/baxter.urdf
camera: {position: [1.4, 0.0, 0.8], rpy: [-2.5, 0.0, 1.5708]}
workspace: {lower: [-0.2, -1.2, -0.2], upper: [1.2, 1.2, 0.8]}
surfaces:
  - {name: workbench, centre: [0.66, 0.2, -0.18], size: [0.4, 0.6]}
  - {name: stool, centre: [0.68, -0.4, -0.2], size: [0.34, 0.34], shape: disc}
arms:
  - name: left
    joints: [left_s0, left_s1, left_e0, left_e1, left_w0, left_w1, left_w2]
    topic: left_arm/joint_trajectory
    grasp_frame: left_gripper
    grasp_offset: {position: [0, 0, 0.005]}
    parked: [0.4, -1.0, 0.0, 1.7, 0.0, 0.87, 0.0]
    gripper:
      joints: [l_gripper_l_finger_joint]
      topic: left_gripper/joint_trajectory
      closed: 0.0
      open: 0.0208
      closed_gap: 0.016
      opening: 0.0576
      depth: 0.1
  - name: right
    joints: [right_s0, right_s1, right_e0, right_e1, right_w0, right_w1, right_w2]
    topic: right_arm/joint_trajectory
    grasp_frame: right_gripper
    grasp_offset: {position: [0, 0, 0.005]}
    parked: [-0.4, -1.0, 0.0, 1.7, 0.0, 0.87, 0.0]
    gripper:
      joints: [r_gripper_l_finger_joint]
      topic: right_gripper/joint_trajectory
      closed: 0.0
      open: 0.0208
      closed_gap: 0.0065  # This hand has thicker tips.
      opening: 0.048
      depth: 0.1
