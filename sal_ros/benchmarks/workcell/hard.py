"""Things that cannot simply be taken from above by their middle."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.errands import Errand
from sal_ros.benchmarks.workcell.witness import Witness
from sal_ros.simulation.layout import LayoutError, lay_out
from sal_ros.simulation.models import shape_of
from sal_ros.simulation.random_scenes import COLOURS
from sal_ros.simulation.scene import Item, Scene

TARGET = "part"
Rng = np.random.Generator


def _item(rng: Rng, name: str, model: str, size: tuple[float, ...], **rest: object) -> Item:
    where = {"at": tuple(rng.uniform(-0.06, 0.06, 2)), "yaw": rng.uniform(-180, 180)}
    fields = {"name": name, "model": model, "size": np.round(size, 3).tolist(), **where, **rest}
    return Item.model_validate({"rests_on": "workbench", **fields})


def _around(
    rng: Rng, sizes: list[tuple[float, ...]], sides: list[int], **pose: object
) -> list[Item]:
    """A box of the first size, with one of each other a millimetre or two from one of its sides."""
    items = [_item(rng, TARGET, "box", sizes[0], **pose)]
    for number, (size, side) in enumerate(zip(sizes[1:], sides, strict=True)):
        gap = rng.uniform(0.001, 0.003)
        items.append(_next_to(rng, items[0], f"item {number}", size, side, gap))
    return items


def _next_to(
    rng: Rng, other: Item, name: str, size: tuple[float, ...], side: int, gap: float
) -> Item:
    """A box on one of the other's sides, which count round from its x."""
    assert other.at and other.yaw is not None
    apart = (shape_of(other).size[side % 2] + size[side % 2]) / 2 + gap
    at = complex(*other.at) + apart * 1j**side * np.exp(1j * np.radians(other.yaw))
    return _item(rng, name, "box", size, at=(at.real, at.imag), yaw=other.yaw)


def _hemmed_in(rng: Rng) -> list[Item]:
    """On two adjacent sides, or on three."""
    side, count = rng.uniform(0.035, 0.055), int(rng.integers(2, 4))
    sizes = [(side, side, rng.uniform(0.04, 0.06)) for _ in range(count)]
    return _around(rng, [(side, side, 0.04), *sizes], [0, 1, 2][:count])


def _overshadowed(rng: Rng) -> list[Item]:
    """At the foot of something tall, which the palm would hit, and on the camera's side of it."""
    side, yaw = rng.uniform(0.025, 0.035), rng.uniform(90, 270)
    return _around(rng, [(side, side, 0.04), (0.05, 0.06, rng.uniform(0.15, 0.18))], [0], yaw=yaw)


def _wide(rng: Rng) -> list[Item]:
    x, y, z = rng.uniform((0.13, 0.11, 0.03), (0.17, 0.13, 0.06))
    return [_item(rng, TARGET, str(rng.choice(["tray", "bowl"])), (x, y, z))]


def _fallen(rng: Rng) -> list[Item]:
    width, height = rng.uniform((0.035, 0.07), (0.05, 0.11))
    model = str(rng.choice(["can", "box", "cylinder"]))
    return [_item(rng, TARGET, model, (width, width, height), lying=True)]


def _handled(rng: Rng) -> list[Item]:
    return [_item(rng, TARGET, "pot", tuple(rng.uniform((0.11, 0.08), (0.15, 0.12))))]


def _leaning(rng: Rng) -> list[Item]:
    """A bar, with its upper end against a block."""
    thickness, width, length, lean = rng.uniform((0.02, 0.03, 0.08, 25), (0.03, 0.05, 0.11, 40))
    bar = _item(rng, TARGET, "box", (thickness, width, length), lean=lean)
    return [bar, _next_to(rng, bar, "item 0", (0.07, 0.08, 0.11), 0, 0.0003)]


def _tiny(rng: Rng) -> list[Item]:
    return [_item(rng, TARGET, "box", (rng.uniform(0.01, 0.014),))]


KINDS: dict[str, Callable[[Rng], list[Item]]] = {
    "hemmed in": _hemmed_in,
    "wider than the hand": _wide,
    "fallen over": _fallen,
    "beside something tall": _overshadowed,
    "tiny": _tiny,
    "by a handle": _handled,
    "leaning": _leaning,
}


def hard_scene(seed: int) -> tuple[str, Scene]:
    kind, rng = list(KINDS)[seed % len(KINDS)], np.random.default_rng(seed)
    while True:
        items = zip(KINDS[kind](rng), rng.permutation(COLOURS).tolist(), strict=False)
        scene = Scene(objects=tuple(it.model_copy(update={"colour": hue}) for it, hue in items))
        with suppress(LayoutError):
            lay_out(scene, seed)
            return kind, scene


def hard_trial(cell: Cell, seed: int) -> Record:
    """It is to go on the stool, the way up that it was; or, if it has fallen, to be stood up.

    What leant may end any way up.
    """
    return _trial(cell, seed, *hard_scene(seed))


def mesh_trial(models: Mapping[str, Path], cell: Cell, seed: int) -> Record:
    """The same for each model in turn, alone, which is asked for by the robot's word for it."""
    noun = list(models)[seed % len(models)]
    item = Item(name=TARGET, model=str(models[noun]), rests_on="workbench", known=False)
    return _trial(cell, seed, noun, Scene(objects=(item,)))


def _trial(cell: Cell, seed: int, kind: str, scene: Scene) -> Record:
    errand = Errand("upright", TARGET) if kind == "fallen over" else Errand("on", TARGET, "stool")

    def act(witness: Witness) -> Record:
        robot = witness.robot
        turn = robot.client.say(
            errand.wording(robot.simulation.layout, witness.first), TURN_TIMEOUT
        )
        record = witness.verdict(errand, turn, (TARGET,) if kind == "leaning" else ())
        return record | {"completed": record["completed"] and not record["toppled"]}

    return {"kind": kind, **cell.judge(scene, seed, act)}
