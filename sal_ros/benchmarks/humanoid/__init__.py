"""The humanoid in Gazebo."""
