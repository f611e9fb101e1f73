# ros2_control's configuration for openarm.yaml. It is not a profile. Give its full path to
#   ros2 launch openarm_bringup openarm.bimanual.launch.py controllers_file:=...
# It keeps the names that this launch file starts, and makes each gripper a trajectory controller.

controller_manager:
  ros__parameters:
    update_rate: 100
    joint_state_broadcaster:
      type: joint_state_broadcaster/JointStateBroadcaster
    left_joint_trajectory_controller:
      type: joint_trajectory_controller/JointTrajectoryController
    right_joint_trajectory_controller:
      type: joint_trajectory_controller/JointTrajectoryController
    left_gripper_controller:
      type: joint_trajectory_controller/JointTrajectoryController
    right_gripper_controller:
      type: joint_trajectory_controller/JointTrajectoryController

left_joint_trajectory_controller:
  ros__parameters:
    joints: [openarm_left_joint1, openarm_left_joint2, openarm_left_joint3, openarm_left_joint4,
             openarm_left_joint5, openarm_left_joint6, openarm_left_joint7]
    command_interfaces: [position]
    state_interfaces: [position, velocity]
    interpolation_method: splines
    # Each horizon goes on from the last command, not from where gravity has pulled the arm.
    interpolate_from_desired_state: true

left_gripper_controller:
  ros__parameters:
    joints: [openarm_left_finger_joint1]
    command_interfaces: [position]
    state_interfaces: [position]
    # No constraints: fingers that hold a thing never get where they were sent.

right_joint_trajectory_controller:
  ros__parameters:
    joints: [openarm_right_joint1, openarm_right_joint2, openarm_right_joint3, openarm_right_joint4,
             openarm_right_joint5, openarm_right_joint6, openarm_right_joint7]
    command_interfaces: [position]
    state_interfaces: [position, velocity]
    interpolation_method: splines
    # Each horizon goes on from the last command, not from where gravity has pulled the arm.
    interpolate_from_desired_state: true

right_gripper_controller:
  ros__parameters:
    joints: [openarm_right_finger_joint1]
    command_interfaces: [position]
    state_interfaces: [position]
    # No constraints: fingers that hold a thing never get where they were sent.
