/**/guard:
  ros__parameters:
    # Whether commands reach the motors from the start, as suits a simulation. Without this file
    # the guard starts disarmed, and waits for the `enable` service.
    armed: true
