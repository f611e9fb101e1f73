"""The decision faculty. Import it from `sal_ros.decision.faculty`, which loads torch."""
