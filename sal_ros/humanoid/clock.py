"""Time as the humanoid lives it, in seconds."""

SILENCE = 5.0


class LivedClock:
    """Keeps to the body's clock, so that a slow simulator cuts no wait short.

    While the body is silent it keeps to the wall's, so that every wait still ends.
    """

    def __init__(self) -> None:
        self.now = 0.0
        self.silence = 0.0
        """On the wall's clock, since the body last reported."""
        self._wall: float | None = None
        self._body: float | None = None

    def tick(self, wall: float) -> None:
        # The wall's clock may be set back or forward.
        passed = 0.0 if self._wall is None else min(max(wall - self._wall, 0.0), SILENCE)
        self._wall = wall
        self.silence += passed
        if self.silence > SILENCE:
            self.now += passed

    def feel(self, stamp: float) -> float:
        """Take a stamp of the body's, and give how far that is from its last."""
        passed = 0.0 if self._body is None else abs(stamp - self._body)
        self._body, self.silence = stamp, 0.0
        self.now += min(passed, SILENCE)
        return passed
