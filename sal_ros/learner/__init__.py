"""SAL, the self-aware learner of Thrush (2019): it values mental conditions and picks the best."""
