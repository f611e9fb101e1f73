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
    # The first radial coefficient of its lens.
    distortion: 0.0
    # Joint states a second. With a rate of their own, the grippers report apart from the arms.
    joint_rate: 50.0
    gripper_rate: 0.0
    # Universal Robots: the arms' controllers are scaled, by a slider that may be set at any time.
    has_slider: false
    slider: 1.0
    # Kinova: angles are wrapped to half a turn from zero, and a gripper action's effort is ignored.
    wraps: false
    effort_interface: true
    # Franka: the metres by which a thing may differ from the width asked for, or the hand lets go.
    grasp_tolerance: 0.0
    # OpenArm: an arm with a `stiffness` sags by this many times what its profile says.
    softness: 1.0
