/**/executor:
  ros__parameters:
    # The path of the robot's profile, which holds its arms, limits and surfaces. The launcher sets it.
    profile: ""
