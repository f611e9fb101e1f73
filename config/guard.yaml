/**/guard:
  ros__parameters:
    # The launcher sets these four. Limits, workspace and time-outs are in the profile.
    profile: ""
    # Only a simulation starts armed, and arms itself again once the cause of a fault has gone.
    simulated: false
    # Check every motion and say what would be done, but send nothing to any controller.
    dry_run: false
    # False sends each trajectory whole, for Gazebo behind a bridge that ignores stamps.
    # It counts only in a simulation.
    horizons: true
