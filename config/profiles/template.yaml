# A robot's profile. Copy it to a file named for your robot, such as lab.yaml, replace the values,
# and run `sal doctor lab.yaml` until nothing is left to mend. docs/profiles.md has every key.
#
# Metres and radians, in the frame of the URDF's root link, whose z must point up.
# A topic without a leading slash is in the robot's namespace. Commented keys are optional.

# name: lab   # The robot's namespace; by default this file's name.

# Without `urdf`, the description is read from the running driver's /robot_description.
# urdf: package://my_robot_description/urdf/my_robot.urdf.xacro   # Or a path from this file.
# xacro: {gripper: true}                                          # The xacro file's arguments.
# packages: {my_robot_description: ~/src/my_robot_description}    # If it is not installed.
# mount: {position: [0, 0, 0.9], rpy: [0, 0, 0]}   # To measure from elsewhere, as from the floor.

joint_states: /joint_states   # Or a list, if the arm and the gripper have a topic each.

# One fixed RGB-D camera that looks down on the surfaces, with depth aligned to colour.
# `sal calibrate` finds its position and rpy.
camera:
  colour: /camera/camera/color/image_raw
  depth: /camera/camera/aligned_depth_to_color/image_raw
  info: /camera/camera/color/camera_info

# A second depth camera, wide and overhead, sees people coming in time for a fast arm to stop.
# lookout:
#   depth: /lookout/camera/depth/image_rect_raw
#   info: /lookout/camera/depth/camera_info
#   position: [0.85, 0.0, 1.3]   # Of its optical frame.
#   rpy: [3.1416, 0.0, 1.5708]

# The tops that things stand on, by the names that people will use. The arms avoid these, what
# is under them, and the things that the camera sees on them. They know of nothing else.
surfaces:
  - {name: table, centre: [0.5, 0.0, 0.0], size: [0.4, 0.6]}
  # - {name: stool, centre: [0.4, -0.55, -0.05], size: [0.3, 0.3], shape: disc}
  # - {name: bin, centre: [0.5, 0.2, 0.01], size: [0.16, 0.16], rim: 0.05}

# The box that the fingertips stay in. Elbows may leave it.
workspace: {lower: [-0.1, -0.7, -0.05], upper: [0.8, 0.7, 0.7]}

# Where the fingertips are held out to give or take a thing: in the camera's view, over a surface.
handover: [0.6, 0.0, 0.2]

# One arm, or two.
arms:
  - name: left   # It calls its hand "my left gripper".
    joints: [joint_1, joint_2, joint_3, joint_4, joint_5, joint_6]   # All, from base to hand.
    topic: /arm_controller/joint_trajectory   # Of a joint_trajectory_controller.
    # A frame midway between the fingers' ends, with z out of the hand and y the way they close.
    # Name any link of the hand; `sal doctor` works out the offset's position from the URDF.
    grasp_frame: tool0
    grasp_offset: {position: [0.0, 0.0, 0.15], rpy: [0.0, 0.0, 0.0]}
    # Where it waits: above the surfaces, best with the hand down, and out of the camera's view.
    parked: [1.2, -1.6, 1.6, -1.6, -1.6, 0.0]
    gripper:
      joints: [finger_joint]   # Not the joints that mimic it.
      kind: trajectory         # Or forward, gripper_command or parallel_gripper_command.
      topic: /gripper_controller/joint_trajectory   # For those: .../commands or .../gripper_cmd.
      closed: 0.0              # The joint's position at either end.
      open: 0.04
      opening: 0.08            # The gap between the open fingers.
      depth: 0.05              # From the fingers' ends to the palm.
      # closed_gap: 0.0        # The gap between the closed fingers.
      # effort: 20             # Its greatest force, if its controller can keep to one.

# limits:
#   speed: 0.25                # The share of full speed.
#   joint_speed: 2.0           # Full speed, where the URDF allows more.
#   acceleration: 2.0

# ROS stays on this computer unless others are named. Any of them can then command the robot.
# network:
#   peers: [192.168.1.20]
#   middleware: fastdds        # Or cyclonedds, as the robot's driver uses.
