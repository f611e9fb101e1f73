"""Where the joints were when a frame was taken, however late the frame arrives."""

from collections import deque
from collections.abc import Mapping
from math import inf, isfinite, remainder, tau

SPAN = 3.0
# A frame this far from every joint state cannot be cleared of the arms.
STALE = 0.5
# In radians or metres, over the settling time in seconds.
TREMOR, SETTLING = 0.003, 0.2
# By how many seconds a frame's stamp may be off, and in what steps of radians that is covered.
SKEW, STEP, MAX_STEPS = 0.04, 0.05, 8


class JointHistory:
    def __init__(self) -> None:
        self._states: deque[tuple[float, dict[str, float]]] = deque(maxlen=5000)

    @property
    def newest(self) -> float:
        """The latest stamp."""
        return self._states[-1][0] if self._states else -inf

    def add(self, stamp: float, positions: Mapping[str, float]) -> None:
        """Joints that are left out keep their positions, as each arm may report by itself."""
        positions = {joint: place for joint, place in positions.items() if isfinite(place)}
        known = self._states[-1][1] if self._states else {}
        if stamp < self.newest - SPAN:
            self._states.clear()
        self._states.append((max(stamp, self.newest), {**known, **positions}))
        while self._states[0][0] < stamp - SPAN:
            self._states.popleft()

    def at(self, stamp: float) -> Mapping[str, float] | None:
        """The nearest state, or None if none is near."""
        when, positions = min(self._states, key=lambda s: abs(s[0] - stamp), default=(inf, {}))
        return positions if abs(when - stamp) <= STALE else None

    def around(self, stamp: float) -> list[Mapping[str, float]]:
        """Postures that span all in which the robot may have been for a frame of this stamp."""
        earlier = [state for when, state in self._states if when <= stamp - SKEW]
        later = [state for when, state in self._states if when >= stamp + SKEW]
        first = earlier[-1] if earlier else self._states[0][1]
        last = later[0] if later else self._states[-1][1]
        turns = {joint: remainder(last[joint] - place, tau) for joint, place in first.items()}
        steps = min(round(max(map(abs, turns.values()), default=0.0) / STEP), MAX_STEPS)
        shares = [step / steps for step in range(steps + 1)] if steps else [0.5]
        return [last | {j: first[j] + share * turns[j] for j in turns} for share in shares]

    def moving(self, stamp: float) -> bool:
        now, before = self.at(stamp) or {}, self.at(stamp - SETTLING) or {}
        # A driver may wrap a joint that rests at half a turn, now this way and now that.
        changes = (remainder(now[j] - before[j], tau) for j in now.keys() & before.keys())
        return any(abs(change) > TREMOR for change in changes)
