"""Name a thing with ARAM, by its signature or by its colour, shape and size; or by its marker."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from sal_ros.art import ARAM
from sal_ros.innerese import Expr, name_of, read, write
from sal_ros.perception.appearance.instances import Instances
from sal_ros.perception.colours import tone_of
from sal_ros.perception.lessons import Lesson, load_lessons, save_lessons
from sal_ros.perception.sightings import Sighting
from sal_ros.perception.templates import Template
from sal_ros.robot.profile import Look
from sal_ros.world.things import Vector

# How far the features may lie from a node's, in all: about 0.2 in hue, or 20% in every extent.
TOLERANCE = 0.13
# Each model's roundness, air and print, as a Template has them.
MODELS = {
    "box": (False, 0.0, 0.03),
    "cylinder": (True, 0.0, 0.03),
    "can": (True, 0.0, 0.38),
    "tire": (True, 0.09, 0.03),
    "cup": (True, 0.24, 0.03),
    "jug": (False, 0.18, 0.22),
}
MOST_VIEWS = 12
OTHER_MODEL = (False, 0.25, 0.35)
COLOUR, SIZE, SHAPE = (0, 1, 2), (3, 4, 5, 6), (7,)


def features(rgb: Vector, size: Vector, is_round: bool) -> np.ndarray:
    """Eight numbers from 0 to 1, scaled so that equal steps are about equally telling."""
    x, y, brightness = tone_of(np.array(rgb))
    extents = np.log(np.maximum([*sorted(size), size[2]], 0.005) / 0.005) / np.log(100)
    # Which way up it stands counts for little, so a toppled thing keeps its name.
    extents[-1] *= 0.15
    scaled = [(x + 1) / 2, (y + 1) / 2, 0.9 + brightness / 7, *extents, 0.04 * is_round]
    return np.clip(scaled, 0, 1)


def features_of(sighting: Sighting) -> np.ndarray:
    return features(sighting.rgb, sighting.box.size, sighting.box.round)


class Recogniser:
    """Knows the profile's looks, and the lessons in the file at `path`. Raises LessonsError."""

    def __init__(
        self, looks: Collection[Look] = (), path: Path | None = None, by_signature: bool = False
    ) -> None:
        """`by_signature` says that things will have one. A lesson that has one then goes by it."""
        self._by_signature = by_signature
        self._looks = {name_of(look.name): look for look in looks}
        self._path = path
        self._lessons = load_lessons(path) if path else []
        self._train()

    def candidates(self, sighting: Sighting, signature: bytes = b"") -> dict[Expr, float]:
        """The names that resonate, each with a cost from 0 for a perfect match to under 1."""
        if sighting.marker in self.markers:
            return {self.markers[sighting.marker]: 0.0}
        seen, costs = features_of(sighting), dict[Expr, float]()
        for given, aram in self._arams.items():
            for label, match in aram.matches(seen[list(given)]).items():
                mismatch = (1 - match) * len(given) / TOLERANCE
                if mismatch <= 1:
                    # A fuller look goes before a vaguer one.
                    costs[read(label)] = mismatch + 0.1 * (len(seen) - len(given))
        if fitting := self.fitting(sighting):
            # Templates have been laid on the pixels themselves, which tell more than features do.
            costs = {name: cost for name, cost in costs.items() if name not in self.templates}
        costs |= dict.fromkeys(fitting, 0.0)
        if signature:
            costs |= self._instances.recall(signature)[0]
        if sighting.marker is not None:
            costs = {
                name: cost for name, cost in costs.items() if name not in self.markers.values()
            }
        # The profile goes before a lesson, which may be from another scene.
        return {n: min(cost + 0.05 * (n not in self._looks), 0.99) for n, cost in costs.items()}

    def likely(self, signature: bytes) -> list[Expr]:
        """The taught names that it is too unlike to be given, but like enough to be asked about."""
        return self._instances.recall(signature)[1]

    def goes_by_signature(self, name: Expr) -> bool:
        return name in self._instances

    def fitting(self, sighting: Sighting) -> list[Expr]:
        """The names of the template that found it, and of those that might as well have."""
        looks = {sighting.template, *sighting.rivals}
        return [name for name, template in self.templates.items() if template in looks]

    def twins(self, name: Expr) -> set[Expr]:
        """The names with the very same look and no marker to part them, this one included."""
        return {other for other, look in self._features.items() if look == self._features[name]}

    @property
    def names(self) -> Collection[Expr]:
        return self._features.keys()

    def learn(self, name: Expr, sighting: Sighting, template: Template, was: Expr | None) -> None:
        """From now on this look has this name, and not the one it had. Raises LessonsError."""
        earlier = [lesson.replaces for lesson in self._lessons if lesson.name == was]
        replaces = next(iter(earlier), was)
        same = next((lesson for lesson in self._lessons if lesson.name == name), None)
        lesson = Lesson(
            name=name,
            rgb=template.rgb,
            size=template.size,
            round=template.round,
            air=template.air,
            printed=template.printed,
            marker=sighting.marker,
            replaces=None if replaces == name else replaces,
            views=same.views if same else (),
            denied=same.denied if same else (),
        )
        self._keep([*(old for old in self._lessons if old.name not in (name, was)), lesson])

    def confirm(self, name: Expr, signature: bytes) -> None:
        """Add a view to that name's lesson, if it has one. Raises LessonsError."""
        self._amend(name, signature.hex(), "views", "denied")

    def deny(self, name: Expr, signature: bytes) -> None:
        """That name's lesson, if it has one, is not of this thing. Raises LessonsError."""
        self._amend(name, signature.hex(), "denied", "views")

    def _amend(self, name: Expr, view: str, into: str, out_of: str) -> None:
        for at, lesson in enumerate(self._lessons):
            if lesson.name == name:
                others = {
                    it: tuple(v for v in getattr(lesson, it) if v != view) for it in (into, out_of)
                }
                others[into] = (*others[into], view)[-MOST_VIEWS:]
                lessons = list(self._lessons)
                lessons[at] = lesson.model_copy(update=others)
                self._keep(lessons)

    def forget(self, names: Collection[Expr]) -> set[Expr]:
        """Drop those names' lessons, and return the names that had one. Raises LessonsError."""
        taught = {lesson.name for lesson in self._lessons} & set(names)
        if taught:
            self._keep([lesson for lesson in self._lessons if lesson.name not in taught])
        return taught

    def _keep(self, lessons: list[Lesson]) -> None:
        if self._path:
            save_lessons(self._path, lessons)
        self._lessons = lessons
        self._train()

    def _train(self) -> None:
        # A look may leave out colour, size or shape, so each kind of look has an ARAM of its own.
        self._arams: dict[tuple[int, ...], ARAM] = {}
        self._instances = Instances()
        self.markers: dict[int | None, Expr] = {}
        self.templates: dict[Expr, Template] = {}
        self._features: dict[Expr, tuple[Template, tuple[int, ...], int | None]] = {}
        for name, look in self._looks.items():
            rgb, size = look.rgb or (0, 0, 0), look.size or (0, 0, 0)
            template = Template(rgb, size, *MODELS.get(look.model, OTHER_MODEL))
            parts = {COLOUR: look.rgb, SIZE: look.size, SHAPE: look.model in MODELS}
            given = tuple(feature for part, told in parts.items() if told for feature in part)
            if not any(self._overrules(lesson, name, template, given) for lesson in self._lessons):
                self._add(name, template, given, look.marker)
        for lesson in self._lessons:
            template = Template(lesson.rgb, lesson.size, lesson.round, lesson.air, lesson.printed)
            if self._by_signature and (lesson.views or lesson.denied):
                self._add(lesson.name, template, (), lesson.marker)
                views, denied = (map(bytes.fromhex, it) for it in (lesson.views, lesson.denied))
                self._instances.learn(lesson.name, views, denied)
            else:
                self._add(lesson.name, template, COLOUR + SIZE + SHAPE, lesson.marker)

    @staticmethod
    def _overrules(lesson: Lesson, name: Expr, look: Template, given: tuple[int, ...]) -> bool:
        """Whether the lesson is about this very thing; another scene may reuse the name."""
        apart = features(lesson.rgb, lesson.size, lesson.round) - features(
            look.rgb, look.size, look.round
        )
        return name in (lesson.name, lesson.replaces) and abs(apart[list(given)]).sum() < TOLERANCE

    def _add(self, name: Expr, look: Template, given: tuple[int, ...], marker: int | None) -> None:
        self._features[name] = look, given, marker
        if marker is not None:
            self.markers[marker] = name
        if {*COLOUR, *SIZE} <= set(given):
            self.templates[name] = look
        if set(given) - set(SHAPE):
            aram = self._arams.setdefault(given, ARAM(len(given), 1 - TOLERANCE / len(given)))
            aram.learn(features(look.rgb, look.size, look.round)[list(given)], write(name))
