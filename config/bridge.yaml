# Gazebo's topics as ROS sees them, in ros_gz_bridge's format. Our relay reads the same file.
- {ros_topic_name: clock, gz_topic_name: /clock, ros_type_name: rosgraph_msgs/msg/Clock, gz_type_name: gz.msgs.Clock, direction: GZ_TO_ROS, lazy: true}
- {ros_topic_name: joint_states, gz_topic_name: /joint_states, ros_type_name: sensor_msgs/msg/JointState, gz_type_name: gz.msgs.Model, direction: GZ_TO_ROS}
- {ros_topic_name: camera/color/image_raw, gz_topic_name: /camera/image, ros_type_name: sensor_msgs/msg/Image, gz_type_name: gz.msgs.Image, direction: GZ_TO_ROS}
- {ros_topic_name: camera/depth/image_raw, gz_topic_name: /camera/depth_image, ros_type_name: sensor_msgs/msg/Image, gz_type_name: gz.msgs.Image, direction: GZ_TO_ROS}
- {ros_topic_name: camera/color/camera_info, gz_topic_name: /camera/camera_info, ros_type_name: sensor_msgs/msg/CameraInfo, gz_type_name: gz.msgs.CameraInfo, direction: GZ_TO_ROS}
- {ros_topic_name: left_arm_controller/joint_trajectory, gz_topic_name: /left_arm_controller/joint_trajectory, ros_type_name: trajectory_msgs/msg/JointTrajectory, gz_type_name: gz.msgs.JointTrajectory, direction: ROS_TO_GZ}
- {ros_topic_name: right_arm_controller/joint_trajectory, gz_topic_name: /right_arm_controller/joint_trajectory, ros_type_name: trajectory_msgs/msg/JointTrajectory, gz_type_name: gz.msgs.JointTrajectory, direction: ROS_TO_GZ}
- {ros_topic_name: left_gripper_controller/joint_trajectory, gz_topic_name: /left_gripper_controller/joint_trajectory, ros_type_name: trajectory_msgs/msg/JointTrajectory, gz_type_name: gz.msgs.JointTrajectory, direction: ROS_TO_GZ}
- {ros_topic_name: right_gripper_controller/joint_trajectory, gz_topic_name: /right_gripper_controller/joint_trajectory, ros_type_name: trajectory_msgs/msg/JointTrajectory, gz_type_name: gz.msgs.JointTrajectory, direction: ROS_TO_GZ}
