"""Start a robot's processes: the one list that `sal sim` and `ros2 launch` both run."""
