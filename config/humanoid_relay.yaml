/**/humanoid_relay:
  ros__parameters:
    # Chooses how the odometry drifts, and the sensors' noise. `--seed` replaces it.
    seed: 0
