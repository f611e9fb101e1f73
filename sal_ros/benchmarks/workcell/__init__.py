"""Scenes and goals that nobody prepared, in Gazebo, judged by the simulator's truth."""

from functools import partial

from sal_ros.benchmarks import beliefs, intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.containers import container_trial
from sal_ros.benchmarks.workcell.handovers import handover_trial, untaken_trial
from sal_ros.benchmarks.workcell.hard import KINDS, hard_trial, mesh_trial
from sal_ros.benchmarks.workcell.household import household_trial, models_in
from sal_ros.benchmarks.workcell.intrusions import intrusion_trial
from sal_ros.benchmarks.workcell.speed import speed
from sal_ros.benchmarks.workcell.trial import MOST_OBJECTS, disturbed_trial, random_trial
from sal_ros.benchmarks.workcell.workshop import workshop_trial
from sal_ros.simulation.random_scenes import random_scene


def report(run: Run, title: str, trials: list[Record]) -> None:
    moves = [trial for trial in trials if trial["completed"] and len(trial["operators"]) > 1]
    row = (
        intervals.proportion(trial["completed"] for trial in trials),
        sum(trial.get("questions", 0) for trial in trials),
        sum(trial["false_claim"] for trial in trials),
        sum(len(trial["nudged"]) for trial in trials),
        sum(len(trial.get("toppled", ())) for trial in trials),
        sum(trial.get("pauses", 0) for trial in trials),
        intervals.percentile(2 * t["simulated_seconds"] / len(t["operators"]) for t in moves),
        sum(trial.get("started", True) for trial in trials),
        f"{sum(trial['seconds'] for trial in trials) / 60:.1f}",
    )
    header = (
        "Completed",
        "Asked which",
        "False claims",
        "Others moved over 1 cm",
        "Knocked over",
        "Pauses",
    )
    run.table(title, (*header, "Pick and place (sim. s)", "Starts", "Minutes"), [row])
    if failures := [trial for trial in trials if not trial["completed"]]:
        causes = [(t["key"], t.get("command", ""), " ".join(t["said"])) for t in failures]
        run.table(f"{title}: failures", ("Seed", "Command", "What it said"), causes)


def _random_scenes(name: str, seeds: range, run: Run) -> None:
    # A bin is part of the profile, so each scene with one needs a start of its own.
    ordered = sorted(
        seeds[:3] if run.quick else seeds,
        key=lambda seed: len(random_scene(seed, most=MOST_OBJECTS).fixed),
    )
    with Cell() as cell:
        trials = run.trials(name, ordered, partial(random_trial, cell, noisy=name == "noisy"))
    report(run, f"{name.capitalize()} camera", trials)
    scores = [score for trial in trials for score in trial["beliefs"]]
    beliefs.tabulate(run, "Beliefs before and after each task", {name: scores})


def disturbed(run: Run) -> None:
    with Cell() as cell:
        seeds = range(5 if run.quick else 20)
        trials = run.trials("disturbed", seeds, partial(disturbed_trial, cell))
    report(run, "Disturbances", trials)


def intrusions(run: Run) -> None:
    with Cell(speed=1.0) as cell:
        seeds = range(3200, 3203 if run.quick else 3220)
        trials = run.trials("intrusions", seeds, partial(intrusion_trial, cell))
    report(run, "Intrusions", trials)
    columns = {
        "under_way": "Came while an arm moved",
        "contact": "Touched",
        "struck": "By a moving arm",
        "told": "Said why it waited",
        "phantoms": "Taken for a thing",
    }
    counts = [sum(trial.get(key, 0) for trial in trials) for key in columns]
    run.table("The hand", list(columns.values()), [counts])


def handovers(run: Run) -> None:
    with Cell() as cell:
        seeds = range(4200, 4203 if run.quick else 4220)
        taken = run.trials("handovers", seeds, partial(handover_trial, cell))
    report(run, "Handovers", taken)
    untaken = run.trials("untaken", range(4300, 4301 if run.quick else 4306), untaken_trial)
    report(run, "Offers that nobody takes", untaken)
    early = sum(trial.get("early", 0) for trial in (*taken, *untaken))
    run.table("Releases", ("With no taker",), [(early,)])


def hard(run: Run) -> None:
    with Cell() as cell:
        seeds = range(5200, 5207 if run.quick else 5250)
        trials = run.trials("hard", seeds, partial(hard_trial, cell))
    report(run, "Hard scenes", trials)
    ends = {kind: [t["completed"] for t in trials if t["kind"] == kind] for kind in KINDS}
    run.table("By kind", list(ends), [[f"{sum(it)} of {len(it)}" for it in ends.values()]])


def containers(run: Run) -> None:
    with Cell() as cell:
        seeds = range(8000, 8002 if run.quick else 8020)
        trials = run.trials("containers", seeds, partial(container_trial, cell))
    report(run, "Trays and bowls", trials)
    run.table("Their contents", ("Spilt",), [(sum(t.get("spilt", 0) for t in trials),)])


def workshop(run: Run) -> None:
    with Cell() as cell:
        seeds = range(6000, 6001 if run.quick else 6005)
        trials = run.trials("workshop", seeds, partial(workshop_trial, cell))
    report(run, "Four things onto the stool", trials)
    times = [f"{trial['simulated_seconds']:.1f}" for trial in trials if trial["completed"]]
    run.table("Its time", ("Simulated seconds",), [(", ".join(times),)])


def nouns(run: Run) -> None:
    assert run.data
    trial = partial(household_trial, models_in(run.data))
    with Cell() as cell:
        trials = run.trials("nouns", range(3 if run.quick else 20), partial(trial, cell))
    report(run, "Household things, by their nouns", trials)


def meshes(run: Run) -> None:
    assert run.data
    models = models_in(run.data)
    with Cell(no_nouns=True) as cell:
        seeds = range(5300, 5300 + len(models) * (1 if run.quick else 3))
        trials = run.trials("meshes", seeds, partial(mesh_trial, models, cell))
    report(run, "Household things, each alone", trials)


DATA_PARTS = {"nouns": nouns, "meshes": meshes}
PARTS = {
    "clean": partial(_random_scenes, "clean", range(1000, 1100)),
    "noisy": partial(_random_scenes, "noisy", range(2000, 2040)),
    "disturbed": disturbed,
    "intrusions": intrusions,
    "handovers": handovers,
    "hard": hard,
    "containers": containers,
    "workshop": workshop,
    "speed": speed,
}
