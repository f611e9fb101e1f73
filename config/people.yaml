/**/people:
  ros__parameters:
    # The most pictures of the webcam that it looks at in a second.
    frame_rate: 1.5
    # A folder of dlib's two models, in place of the package face_recognition_models.
    face_models: ""
