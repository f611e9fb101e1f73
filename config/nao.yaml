/**/nao:
  ros__parameters:
    # Send NAO's microphone to the speech node. `--voice` turns it on, unless the profile says not to.
    listening: false
    # `profile`, whose `nao` section has the robot's address, and `dry_run` are set at launch.
