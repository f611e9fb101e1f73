"""User studies: the switches of a run, a home for each participant, and a row for each turn."""
