"""User studies: a row for each turn, with numbers for names if need be."""
