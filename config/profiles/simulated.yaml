# The robot in Gazebo. `sal sim` adds the scene's surfaces and looks.
urdf: ../../worlds/robots/two_arms.urdf.xacro
joint_states: joint_states
camera:
  colour: camera/color/image_raw
  depth: camera/depth/image_raw
  info: camera/color/camera_info
  position: [1.0, 0.0, 1.55]
  rpy: [-2.5, 0.0, 1.5708]
