/**/perception:
  ros__parameters:
    # How far above a surface a thing begins, in metres. Three times the depth noise that is left
    # after smoothing is added. A stereo camera, which sees a table as wavy, needs about 0.01.
    clearance: 0.004
    # Correct the profile's camera pose, by up to about 2 cm, against the surfaces' tops and edges.
    refine_pose: true
    # `nouns`, `models` and `detections` are set at launch.
