"""From a scene file to a running Gazebo, and the simulator's truth for reports and tests."""
