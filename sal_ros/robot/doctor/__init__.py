"""What `sal doctor` concludes from a profile and from listening to its robot. It needs no ROS."""
