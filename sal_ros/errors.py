"""The two ways in which a command fails."""


class SalError(Exception):
    """What a user can mend, named in one sentence. Commands print it and exit with 2."""


class RobotFailedError(Exception):
    """A process died, or the robot took too long. Commands print it and exit with 1."""
