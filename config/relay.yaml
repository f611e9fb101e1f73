/**/relay:
  ros__parameters:
    # Messages a second on each topic. Gazebo's 1,000 would cost every Python node a third of a core.
    max_rate: 50
    # `config_file` (config/bridge.yaml), `seed`, `depth_noise` and `depth_holes` are set at launch.
