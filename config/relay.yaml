/**/relay:
  ros__parameters:
    # Messages a second on each topic. Gazebo's 400 would be a waste in every Python node.
    max_rate: 50
    # `config_file`, `rig`, `seed`, `depth_noise` and `depth_holes` are set at launch.
