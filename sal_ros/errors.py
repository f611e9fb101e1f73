"""The base of every error that a user can cause and mend."""


class SalError(Exception):
    """Its message is one sentence that names the trouble. Commands print it and exit with 2."""
