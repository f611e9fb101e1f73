"""`sal bench roaming`: train the humanoid's steering, and try the shipped one in two dimensions."""

from functools import partial

from sal_ros.art import FALCON
from sal_ros.benchmarks.intervals import mean, percentile, proportion
from sal_ros.benchmarks.roaming.training import ROOMS, train
from sal_ros.benchmarks.roaming.walks import cross, explore
from sal_ros.benchmarks.run import Record, Run
from sal_ros.humanoid.roaming.policy import (
    BEARINGS,
    SHIPPED,
    TURNS,
    load_policy,
    save_policy,
    untrained,
)


def by_rules() -> FALCON:
    """Hand-written: of the ways that are not barred, the nearest to the bearing, turning least."""
    falcon = untrained()
    for eighths, bearing in enumerate(BEARINGS):
        for way, turn in TURNS.items():
            off = min((eighths - turn) % 8, (turn - eighths) % 8)
            falcon.insert({f"target {bearing}": 1}, way, 0.8 - 0.1 * off - 0.01 * abs(turn))
            falcon.insert({f"target {bearing}": 1, f"echo {way}": 1}, way, 0.0)
    return falcon


def training(run: Run) -> None:
    rooms = 3 if run.quick else ROOMS
    falcon = train(seed=0, rooms=rooms)
    path = run.folder / SHIPPED.name
    save_policy(falcon, path)
    same = "yes" if path.read_bytes() == SHIPPED.read_bytes() else "no"
    header = ("Rooms", "Nodes", "File", "The same as the shipped one")
    run.table("Training", header, [[rooms, len(falcon), path, same]])


def crossing(run: Run) -> None:
    rows = []
    for name, policy in {"learnt": load_policy(), "hand-written": by_rules()}.items():
        walks = run.trials(
            f"crossing-{name}", range(10 if run.quick else 200), partial(cross, policy)
        )
        crossed = proportion(walk["arrived"] and walk["clearance"] > 0 for walk in walks)
        seconds = percentile((walk["seconds"] for walk in walks), digits=0)
        rows.append([name, crossed, seconds, *_closeness(walks)])
    header = ("Policy", "Crossed untouched", "Median time (s)", "Contacts", "Least clearance (m)")
    run.table("Crossing a room", header, rows)


def exploring(run: Run) -> None:
    walks = run.trials("exploring", range(2 if run.quick else 20), partial(explore, load_policy()))
    row = [len(walks), mean((walk["tiles"] for walk in walks), 1), *_closeness(walks)]
    header = ("Rooms", "Square metres entered, of 25", "Contacts", "Least clearance (m)")
    run.table("Exploring for three minutes", header, [row])


def _closeness(walks: list[Record]) -> tuple[int, str]:
    clearances = [walk["clearance"] for walk in walks]
    return sum(clearance <= 0 for clearance in clearances), f"{min(clearances):.3f}"


PARTS = {"training": training, "crossing": crossing, "exploring": exploring}
