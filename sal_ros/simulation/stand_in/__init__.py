"""A body without Gazebo, whose controllers keep ros2_control's rules and report what is unsafe."""
