/**/symbolic_body:
  ros__parameters:
    # A scene file; empty means the thesis' problem.
    scene: ""
