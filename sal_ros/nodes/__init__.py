"""One thin rclpy node a file: it declares parameters, and publishes what a plain object says."""
