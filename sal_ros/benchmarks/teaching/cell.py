"""Ten procedures for a kitting cell. Each is judged on where the body set things down, and when."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from sal_ros.benchmarks.teaching.classroom import Robot
from sal_ros.innerese import spell
from sal_ros.messages.dialogue import Turn
from sal_ros.messages.executor import Outcome
from sal_ros.simulation.scene import Scene

LEFT, RIGHT = TRAYS = ("left tray", "right tray")
TAUGHT_WITH = ("bolt", "washer")
TESTED_WITH = ("bolt", "washer", "nut")

_COLOURS = {"bolt": "blue", "washer": "yellow", "nut": "red"}
_COUNTS = {"bolt": (4, 6), "washer": (2, 3), "nut": (2, 3)}


@dataclass
class Cell:
    """A scene, and what has happened in it."""

    scene: Scene
    start: dict[str, str]
    """What each part was on."""
    rng: Random
    placings: list[tuple[str, str, float]] = field(default_factory=list)
    """Each with its time."""

    def parts(self, kind: str = "") -> list[str]:
        """Those that began in no tray."""
        loose = (part for part, place in self.start.items() if place not in TRAYS)
        return [part for part in loose if part.startswith(kind)]

    def any_kind(self) -> str:
        return self.rng.choice(self.parts()).split()[0]

    @property
    def routes(self) -> dict[str, list[str]]:
        moved = dict.fromkeys(part for part, _, _ in self.placings)
        return {part: [place for it, place, _ in self.placings if it == part] for part in moved}

    def took(self, routes: dict[tuple[str, ...], int]) -> bool:
        """Whether so many loose parts of each kind took each route, and nothing else moved."""
        taken = Counter((part.split()[0], *route) for part, route in self.routes.items())
        return taken == +Counter(routes) and set(self.routes) <= set(self.parts())

    def stay(self, part: str) -> float:
        """Seconds from when it was first set down until it was set down again."""
        first, second, *_ = (time for it, _, time in self.placings if it == part)
        return second - first


def draw(kinds: tuple[str, ...], rng: Random) -> Cell:
    """Two trays, a scale, and each kind of part on either surface. A tray may hold a bolt."""
    objects: list[dict[str, object]] = [
        {"name": LEFT, "model": "bin", "rests_on": "workbench", "at": [0.0, 0.17]},
        {"name": RIGHT, "model": "bin", "rests_on": "workbench", "at": [0.0, -0.15]},
        {"name": "scale", "model": "box", "size": [0.07, 0.07, 0.025], "rests_on": "workbench"},
    ]
    start = {}
    for kind in kinds:
        places = [rng.choice(("stool", "stool", "workbench"))] * rng.randint(*_COUNTS[kind])
        places += [rng.choice(TRAYS)] if kind == "bolt" and rng.random() < 0.5 else []
        rng.shuffle(places)
        for number, place in enumerate(places, 1):
            start[name := f"{kind} {number}"] = place
            looks = {"model": "cylinder", "colour": _COLOURS[kind], "size": [0.025, 0.03]}
            objects.append({"name": name, "rests_on": place, **looks})
    return Cell(Scene.model_validate({"objects": objects}), start, rng)


def tell(robot: Robot, cell: Cell, line: str) -> Turn:
    messages = robot.hear(line)
    for it in messages:
        if isinstance(it, Outcome) and it.done and it.operator[0] == "place":
            cell.placings.append((spell(it.operator[1][1]), spell(it.operator[1][2]), it.stamp))
    return [message for message in messages if isinstance(message, Turn)][-1]


Teller = Callable[[str], Turn]


@dataclass(frozen=True)
class Exercise:
    lesson: Callable[[Cell], list[str]]
    trial: Callable[[Cell, Teller], bool]
    """Asks for it, and says whether it was done rightly."""


def _saying(*wordings: str) -> Callable[[Cell], list[str]]:
    """One of several ways to define it, each of lines parted by " / "."""
    return lambda cell: cell.rng.choice(wordings).split(" / ")


def _kits(cell: Cell, say: Teller) -> bool:
    say(f"put a kit in the {LEFT}")
    say(f"fill the {RIGHT} with a kit")
    return cell.took({(kind, it): n for it in TRAYS for kind, n in (("bolt", 2), ("washer", 1))})


def _weigh(cell: Cell, say: Teller) -> bool:
    kind = cell.rng.choice(sorted({it.split()[0] for it in cell.parts()} - {"bolt"}))
    say(f"weigh every {kind}")
    routes = {part: ["scale", cell.start[part]] for part in cell.parts(kind)}
    return cell.routes == routes and all(cell.stay(part) >= 3 for part in routes)


def _show_inspect(cell: Cell) -> list[str]:
    part = cell.rng.choice(cell.parts())
    steps = [f"put {part} on the scale", f"now put it in the {LEFT}"]
    return [f"let me show you how to inspect {part}", *steps, "that's it"]


def _inspect(cell: Cell, say: Teller) -> bool:
    say(f"inspect two {(kind := cell.any_kind())}s")
    return cell.took({(kind, "scale", LEFT): 2})


def _show_pack(cell: Cell) -> list[str]:
    tray, washer = cell.rng.choice(TRAYS), cell.rng.choice(cell.parts("washer"))
    steps = [f"put {bolt} in the {tray}" for bolt in cell.rng.sample(cell.parts("bolt"), 2)]
    steps += [f"put {washer} on the scale", f"put {washer} in the {tray}"]
    return [f"let me show you how to pack the {tray}", *steps, "done"]


def _pack(cell: Cell, say: Teller) -> bool:
    say("pack both trays")
    counts = {("bolt",): 2, ("washer", "scale"): 1}
    return cell.took({(*way, tray): count for way, count in counts.items() for tray in TRAYS})


def _show_dip(cell: Cell) -> list[str]:
    part = cell.rng.choice(cell.parts())
    steps = [f"put {part} in the {RIGHT}", "wait five seconds", f"put it on the {cell.start[part]}"]
    return [f"let me show you how to dip {part}", *steps, "that's all"]


def _dip(cell: Cell, say: Teller) -> bool:
    say(f"dip {(part := cell.rng.choice(cell.parts()))}")
    return cell.routes == {part: [RIGHT, cell.start[part]]} and cell.stay(part) >= 5


def _sort(cell: Cell, say: Teller) -> bool:
    say("sort the parts")
    there = [part for part in cell.parts() if cell.start[part] == "stool"]
    return cell.routes == {it: [LEFT if it.startswith("bolt") else RIGHT] for it in there}


def _top_up(cell: Cell, say: Teller) -> bool:
    say(f"top up the {(tray := cell.rng.choice(TRAYS))}")
    return cell.took({("bolt", tray): 3 - list(cell.start.values()).count(tray)})


def _present(cell: Cell, say: Teller) -> bool:
    say(f"present {(part := cell.rng.choice(cell.parts()))}")
    say("what do you see?")
    waited = cell.routes == {part: ["scale"]}
    say("good")
    return waited and cell.routes == {part: ["scale", RIGHT]}


def _watch(cell: Cell, say: Teller) -> bool:
    """It must do nothing until it is woken."""
    say("hello")
    asleep = not cell.placings
    say("wake up")
    say("yes")
    if cell.start["washer 1"] == "stool":
        say("put washer 1 on the workbench")
        done = cell.routes == {"washer 1": ["workbench", "scale", RIGHT]}
    else:
        done = cell.took({("washer", "scale", RIGHT): len(cell.parts("washer"))})
    say("stop")
    return asleep and done


def _stock(cell: Cell, say: Teller) -> bool:
    say(f"stock the {(tray := cell.rng.choice(TRAYS))}")
    bolts = 3 - list(cell.start.values()).count(tray)
    return cell.took({("washer", "scale", tray): 1, ("bolt", tray): bolts})


EXERCISES = {
    "kit, defined: numbers, and no tray robs the other": Exercise(
        _saying(
            "a kit is two bolts and a washer",
            "one kit consists of a washer and 2 bolts",
            "each kit has two bolts and one washer",
        ),
        _kits,
    ),
    "weigh, defined: a stop, a pause and back, for each": Exercise(
        _saying(
            "to weigh a washer, put it on the scale, wait three seconds, then put it back",
            "weighing a bolt means putting it on the scale for 3 seconds and then putting it back",
            "here's how you weigh something: 1. put it on the scale 2. count to three 3. return it",
        ),
        _weigh,
    ),
    "inspect, shown: a stop on the way, for other kinds and numbers": Exercise(
        _show_inspect, _inspect
    ),
    "pack, shown: two bolts, and a washer by way of the scale": Exercise(_show_pack, _pack),
    "dip, shown: into a tray, a pause, and back to wherever it was": Exercise(_show_dip, _dip),
    "sort, defined: for each, if and otherwise": Exercise(
        _saying(
            "sort the parts means for each thing on the stool, if it is a bolt, put it in the left "
            "tray, otherwise put it in the right tray",
            "to sort the parts, go through everything on the stool and if it's blue put it in the "
            "left tray, else in the right tray",
        ),
        _sort,
    ),
    "top up, defined: until": Exercise(
        _saying(
            "to top up a tray, keep putting bolts in it until it has three",
            "top up a tray means put a bolt in the tray while the tray has fewer than 3 bolts",
            "to top up a tray, add bolts to it one at a time until there are three bolts in it",
        ),
        _top_up,
    ),
    "present, defined: waits for a word": Exercise(
        _saying(
            "to present a bolt, put it on the scale, wait until I say good, and then put it in the "
            "right tray",
            "present x means put x on the scale. When I say good, move it to the right tray",
        ),
        _present,
    ),
    "a standing order of two steps, asleep until woken": Exercise(
        _saying(
            "whenever a washer is on the workbench, put it on the scale and then in the right tray "
            "/ stop",
            "every time you see a washer on the bench, put it on the scale, then move it to the "
            "right tray / stop",
        ),
        _watch,
    ),
    "stock, defined: a limit, a step that must come first, and until full": Exercise(
        _saying(
            "at most four things in a tray / always put a washer on the scale before it goes in a "
            "tray / to stock a tray, put a washer in it, then add bolts to it until it is full",
            "never put more than 4 things in a tray / washers must be put on the scale before they "
            "go in a tray / stock a tray means put one washer in the tray and then keep putting "
            "bolts in it till it's full",
        ),
        _stock,
    ),
}
