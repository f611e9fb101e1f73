"""The ROS interface packages of `interfaces/`, each built when it is first imported."""
