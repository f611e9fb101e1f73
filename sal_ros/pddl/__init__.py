"""STRIPS in PDDL: its files, what they declare, and a problem's ground operators."""
