/**/console:
  ros__parameters:
    # On 127.0.0.1. With 0 it is one that stays the same for this user, ROS domain and namespace.
    port: 0
    # Serve every user of this machine, and not only the one who started the robot.
    any_user: false
    # The least time between two camera frames that a page is sent, in seconds.
    frame_period: 0.2
