/**/console:
  ros__parameters:
    # On 127.0.0.1. With 0 it is one that stays the same for this user, ROS domain and namespace.
    port: 0
    # Serve every user of this machine, and not only the one who started the robot.
    any_user: false
    # The most camera frames a second that a page is sent.
    frame_rate: 4.0
