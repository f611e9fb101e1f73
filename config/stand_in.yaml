/**/stand_in:
  ros__parameters:
    # The robot's profile, and the scene that its camera sees; empty for the default scene.
    profile: ""
    scene: ""
    seed: 0
    # Seconds that a command takes to reach its controller, and the most that chance adds.
    latency: 0.01
    jitter: 0.01
    # The rate of its clock against the wall's.
    speed: 1.0
    camera: true
