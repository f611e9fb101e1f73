"""Scenes that nobody prepared."""

import numpy as np

from sal_ros.simulation.layout import LayoutError, lay_out
from sal_ros.simulation.scene import Item, Noise, Scene

COLOURS = (
    *("red", "orange", "yellow", "green", "cyan", "blue"),
    *("purple", "pink", "brown", "white", "grey", "black"),
)
MODELS = ("box", "box", "box", "cylinder", "can", "cup", "jug", "tire")
NOISE = {"depth": 0.003, "holes": 0.05, "camera_shift": 0.005, "camera_tilt": 0.5}


def random_scene(seed: int, noisy: bool = False, unknown: float = 0.15, most: int = 10) -> Scene:
    """Two or more objects, with stacks, touching pairs, look-alikes and sometimes a bin.

    `unknown` is the share of them whose names the robot is not told.
    """
    rng = np.random.default_rng(seed)
    noise = Noise(**NOISE, light=float(rng.choice([0.6, 1.4]))) if noisy else Noise()
    count = int(rng.integers(2, most + 1))
    while True:
        bins = [Item(name="bin", model="bin", rests_on="workbench")] if rng.random() < 0.3 else []
        items: list[Item] = []
        while len(items) < count:
            support = str(rng.choice(["workbench", "workbench", "stool", *(b.name for b in bins)]))
            items += _group(rng, support, len(items), unknown)[: count - len(items)]
        scene = Scene(objects=(*bins, *items), noise=noise)
        try:
            layout = lay_out(scene, seed)
        except LayoutError:
            continue
        binned = [layout[item.name] for item in items if item.rests_on == "bin"]
        if all(layout["bin"].bears(placed.outline()) for placed in binned):
            return scene


def _group(rng: np.random.Generator, support: str, first: int, unknown: float) -> list[Item]:
    """One thing, a stack of up to four, or two that touch."""
    kind = rng.choice(["single", "stack", "pair"], p=[0.5, 0.3, 0.2])
    items: list[Item] = []
    for number in range({"single": 1, "pair": 2, "stack": int(rng.integers(2, 5))}[kind]):
        model = str(rng.choice(MODELS))
        item = Item(
            name=f"item {first + number}",
            model=model,
            colour=str(rng.choice(COLOURS)),
            size=_size(rng, model),
            rests_on=support,
            known=bool(rng.random() > unknown),
        )
        if items and rng.random() < 0.4:
            twin = ("model", "size", "colour")[: 2 + (rng.random() < 0.3)]
            item = item.model_copy(update=items[-1].model_dump(include=set(twin)))
        if kind == "stack" and items:
            if items[-1].model in ("jug", "cup", "tire") or max(item.size[:2]) > 1.7 * min(
                items[-1].size[:2]
            ):
                break
            item = item.model_copy(update={"rests_on": items[-1].name})
        items.append(item)
    if kind == "pair":
        yaw, start = rng.uniform(-np.pi, np.pi), complex(*rng.uniform(-0.09, 0.09, 2))
        step = (items[0].size[0] + items[1].size[0]) / 2 * np.exp(1j * yaw)
        places = [
            {"at": (float(at.real), float(at.imag)), "yaw": float(np.degrees(yaw))}
            for at in (start, start + step)
        ]
        items = [item.model_copy(update=place) for item, place in zip(items, places, strict=True)]
    return items


def _size(rng: np.random.Generator, model: str) -> tuple[float, ...]:
    usual = {"jug": (0.045, 0.07, 0.11), "tire": (0.075, 0.075, 0.03)}
    if model in usual:
        return tuple((np.array(usual[model]) * rng.uniform(0.8, 1.0)).round(3).tolist())
    x, y, z = rng.uniform(0.028 if model == "box" else 0.035, 0.07, 3).round(3).tolist()
    return (x, y if model == "box" else x, z)
