"""`sal bench roaming`: train the humanoid's steering, and try the shipped one in two dimensions."""

from functools import partial

from sal_ros.art import FALCON
from sal_ros.benchmarks.roaming.walks import cross, explore
from sal_ros.benchmarks.run import Run
from sal_ros.benchmarks.trials import Trials
from sal_ros.humanoid.roaming.policy import (
    BEARINGS,
    SHIPPED,
    TURNS,
    load_policy,
    save_policy,
    untrained,
)
from sal_ros.humanoid.roaming.training import ROOMS, train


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
    rooms = run.size(ROOMS, quick=3)
    falcon = train(seed=0, rooms=rooms)
    path = run.folder / SHIPPED.name
    save_policy(falcon, path)
    same = "yes" if path.read_bytes() == SHIPPED.read_bytes() else "no"
    header = ("Rooms", "Nodes", "File", "The same as the shipped one")
    run.table("Training", header, [[rooms, len(falcon), path, same]])


def crossing(run: Run) -> None:
    policies = {"learnt": partial(cross, load_policy()), "hand-written": partial(cross, by_rules())}
    rows = (
        {
            "Policy": name,
            "Crossed untouched": walks.proportion(lambda it: it["arrived"] and it["clearance"] > 0),
            "Median time (s)": walks.percentile("seconds", digits=0),
            **_closeness(walks),
        }
        for name, walks in run.groups("crossing", range(200), policies, quick=10).items()
    )
    run.tabulate("Crossing a room", *rows)


def exploring(run: Run) -> None:
    walks = run.trials("exploring", range(20), partial(explore, load_policy()), quick=2)
    row = {"Rooms": len(walks), "Square metres entered, of 25": walks.mean("tiles", 1)}
    run.tabulate("Exploring for three minutes", row | _closeness(walks))


def _closeness(walks: Trials) -> dict[str, object]:
    return {
        "Contacts": walks.total(lambda it: it["clearance"] <= 0),
        "Least clearance (m)": f"{min(walks.of('clearance')):.3f}",
    }


PARTS = {"training": training, "crossing": crossing, "exploring": exploring}
