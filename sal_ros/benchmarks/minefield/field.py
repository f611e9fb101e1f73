"""The minefield of Tan's talk: reach a target on a grid, by five sonars and a bearing."""

import numpy as np

from sal_ros.art.falcon import State

SIDE = 16
MINES = 10
MAX_STEPS = 30

ACTIONS = ("left", "half left", "ahead", "half right", "right")
BEARINGS = (
    *("ahead", "half right", "right", "back right"),
    *("back", "back left", "left", "half left"),
)
FEATURES = (*(f"sonar {way}" for way in ACTIONS), *(f"target {way}" for way in BEARINGS))

_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_TURNS = (-2, -1, 0, 1, 2)

Cell = tuple[int, int]


class Minefield:
    """One trial, with a layout of its own. An action turns, then advances unless at the edge."""

    def __init__(self, rng: np.random.Generator) -> None:
        cells = [divmod(cell, SIDE) for cell in rng.permutation(SIDE**2)[: MINES + 2].tolist()]
        self.position: Cell = cells[0]
        self.target: Cell = cells[1]
        self.mines = set(cells[2:])
        self.heading = int(rng.integers(len(_COMPASS)))

    @property
    def ending(self) -> str:
        """Either "target" or "mine", or empty while the trial goes on."""
        if self.position == self.target:
            return "target"
        return "mine" if self.position in self.mines else ""

    def sense(self) -> State:
        """For each sonar 1 / (cells to a mine or the edge), then the bearing, one-hot."""
        (x, y), (goal_x, goal_y) = self.position, self.target
        towards = _COMPASS.index(((goal_x > x) - (goal_x < x), (goal_y > y) - (goal_y < y)))
        bearing = [0.0] * len(BEARINGS)
        bearing[(towards - self.heading) % len(_COMPASS)] = 1.0
        return (*(1 / self._range(turn) for turn in _TURNS), *bearing)

    def move(self, action: int) -> None:
        self.heading = (self.heading + _TURNS[action]) % len(_COMPASS)
        (x, y), (dx, dy) = self.position, _COMPASS[self.heading]
        if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
            self.position = (x + dx, y + dy)

    def reward(self, immediate: bool) -> float:
        """1 at the target and 0 on a mine. Elsewhere 0, or if immediate 1 / (1 + distance)."""
        if self.ending or not immediate:
            return float(self.ending == "target")
        (x, y), (goal_x, goal_y) = self.position, self.target
        return 1 / (1 + max(abs(goal_x - x), abs(goal_y - y)))

    def _range(self, turn: int) -> int:
        (x, y), (dx, dy) = self.position, _COMPASS[(self.heading + turn) % len(_COMPASS)]
        for cells in range(1, SIDE):
            x, y = x + dx, y + dy
            if not (0 <= x < SIDE and 0 <= y < SIDE) or (x, y) in self.mines:
                return cells
        return SIDE


def by_rule(state: State) -> int:
    """The hand-written rule: of the ways that are not blocked, the nearest to the bearing."""
    bearing = state[len(ACTIONS) :].index(1.0)

    def cost(action: int) -> tuple[bool, int]:
        off = (bearing - _TURNS[action]) % len(_COMPASS)
        return state[action] == 1, min(off, len(_COMPASS) - off)

    return min(range(len(ACTIONS)), key=cost)
