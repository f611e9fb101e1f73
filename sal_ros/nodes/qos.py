"""The qualities of service that the nodes share, and the clock for their timers."""

from rclpy.clock import Clock, ClockType
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

QUEUE_DEPTH = 1000
"""For a reliable topic, on which every message counts."""
KEPT = QoSProfile(depth=QUEUE_DEPTH, durability=DurabilityPolicy.TRANSIENT_LOCAL)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
"""Best effort hears every kind of publisher, and a short queue keeps a busy node up to date."""
STEADY = Clock(clock_type=ClockType.STEADY_TIME)
"""A timer on a node's own clock stands still for as long as that has jumped back."""
