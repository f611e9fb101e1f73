"""Pick and place: from a profile and a percept to trajectories, and their execution."""
