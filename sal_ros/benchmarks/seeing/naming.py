"""Real things found by their plain names, and known again after one showing."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Run
from sal_ros.benchmarks.seeing import osd
from sal_ros.benchmarks.seeing.separating import matches
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.perception.appearance.appearances import Appearance
from sal_ros.perception.appearance.encoders import Encoders
from sal_ros.perception.appearance.instances import Instances
from sal_ros.perception.appearance.nouns import LIKELY, SURE, chances_of
from sal_ros.perception.snapshot import snapshot

THINGS = Path(__file__).with_name("osd_things.yaml")
NEVER_THERE = (
    *("apple", "banana", "drill", "hammer", "screwdriver", "scissors", "phone", "shoe", "sponge"),
    *("stapler", "spoon", "knife", "ball", "pen", "remote", "wallet", "mustard", "ketchup"),
    *("keyboard", "toothbrush"),
)
# Each of these is absent from a frame that has nothing of the names after it.
SOMETIMES_THERE = {
    "mug": {"mug"},
    "bowl": {"bowl", "container"},
    "book": {"book"},
    "bottle": {"bottle"},
    "can": {"can", "tin"},
    "box": {"box", "cereal box", "cereal", "carton", "juice", "block"},
}


@dataclass(frozen=True)
class _Shown:
    frame: str
    thing: str
    called: str
    appearance: Appearance | None
    """None if it was not separated."""


@dataclass(frozen=True)
class _Scene:
    shown: list[_Shown]
    appearances: list[Appearance]
    whole: bool
    """All its masks have a name."""
    seconds: float


_encoders = cache(Encoders)


@cache
def _scene(folder: Path, name: str) -> _Scene:
    frame, truth = osd.load(folder, name)
    watch = Stopwatch()
    seen = snapshot(frame, networks=_encoders())
    spent, found = watch.seconds, matches(truth, seen.masks)
    short, shown = name.replace("learn", "l").replace("test", "t"), []
    for thing, entry in yaml.safe_load(THINGS.read_text()).items():
        for where, label in (it.split(":") for it in entry["seen"].split()):
            if where == short:
                own = found.get(int(label))
                appearance = seen.appearances[own[0] - 1] if own else None
                shown.append(_Shown(name, thing, entry["called"], appearance))
    return _Scene(shown, seen.appearances, len(shown) == len(set(truth[truth > 0])), spent)


def _chance(text: str, things: list[Appearance]) -> float:
    return max(chances_of(text, things, _encoders().phrases), default=0.0)


def _bands(chances: list[float]) -> list[str]:
    sure = intervals.proportion(chance > SURE for chance in chances)
    return [sure, str(sum(LIKELY < chance <= SURE for chance in chances))]


def nouns(run: Run) -> None:
    rows, times = [], []
    for title, names in osd.frames(run).items():
        scenes = [scene for name in names if (scene := _scene(run.path, name)).shown]
        times += [10 * scene.seconds / len(scene.appearances) for scene in scenes[1:]]
        shown = [it for scene in scenes for it in scene.shown]
        there = [_chance(it.called, [it.appearance] if it.appearance else []) for it in shown]
        never = [_chance(word, scene.appearances) for scene in scenes for word in NEVER_THERE]
        alike = [
            _chance(word, scene.appearances)
            for scene in scenes
            for word, kin in SOMETIMES_THERE.items()
            if scene.whole and not kin & {it.called for it in scene.shown}
        ]
        asked = {"There": there, "Absent": never, "Absent, of a kind in other frames": alike}
        rows += [[title, what, *_bands(chances)] for what, chances in asked.items() if chances]
    run.table("Nouns", ["Frames", "The thing is", "Accepted", "Asked about"], rows)
    run.table("Naming", ["CPU seconds for ten things"], [[intervals.percentile(times)]])


def showing(run: Run) -> None:
    """Each view of a thing is its one showing in turn, and each view in another frame a test."""
    rows = []
    for title, names in osd.frames(run).items():
        views = [it for name in names for it in _scene(run.path, name).shown if it.appearance]
        verdicts: dict[str, list[str]] = {"The same": [], "Another": [], "Another of its kind": []}
        for lesson in views:
            assert lesson.appearance
            known = Instances()
            known.learn("it", [lesson.appearance.signature])
            for view in views:
                if view.appearance and view.frame != lesson.frame:
                    sure, likely = known.recall(view.appearance.signature)
                    verdict = "named" if sure else "asked" if likely else ""
                    verdicts["The same" if view.thing == lesson.thing else "Another"].append(
                        verdict
                    )
                    if view.thing != lesson.thing and view.called == lesson.called:
                        verdicts["Another of its kind"].append(verdict)
        rows += [
            [
                title,
                what,
                len(got),
                *(f"{got.count(it) / len(got):.1%}" for it in ("named", "asked")),
            ]
            for what, got in verdicts.items()
            if got
        ]
    run.table("After one showing", ["Frames", "Thing", "Pairs", "Named", "Asked about"], rows)
