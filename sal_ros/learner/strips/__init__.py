"""SAL on a STRIPS domain: a value network over a problem's objects, and a planner to teach it."""
