/**/humanoid:
  ros__parameters:
    # The most pictures of the head camera that it looks at in a second.
    frame_rate: 2.5
    # `profile`, `home`, `seed`, `learning` and `approval` are set at launch.
    # Its room and speed are in the profile.
