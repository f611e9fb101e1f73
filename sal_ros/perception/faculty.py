"""Perception: frames and joint states in, Percepts out."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import hypot, inf
from pathlib import Path

import numpy as np

from sal_ros.errors import SalError
from sal_ros.faculty import Condition, Faculty
from sal_ros.innerese import Expr, name_of, spell
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Denial, Naming, Unnaming
from sal_ros.messages.executor import Grip, Observe, Outcome
from sal_ros.messages.memory import Erased, Notice, Portray
from sal_ros.messages.perception import Intrusion, Named, Outlines, Percept, Picture, Reminder
from sal_ros.perception.alignment import align, is_level
from sal_ros.perception.body import Body
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import clumps, standing
from sal_ros.perception.containers import containers
from sal_ros.perception.describing import Describer, Describing, Detection, detected
from sal_ros.perception.drawing import annotate, outlines, portrait
from sal_ros.perception.frames import Frame
from sal_ros.perception.handholds import handholds
from sal_ros.perception.in_hand import sight_in_hand
from sal_ros.perception.intruders import Surroundings
from sal_ros.perception.joint_history import SPAN, JointHistory
from sal_ros.perception.lessons import LessonsError
from sal_ros.perception.recogniser import Recogniser
from sal_ros.perception.relations import facts
from sal_ros.perception.sightings import sight
from sal_ros.perception.stillness import Stillness
from sal_ros.perception.track import Track
from sal_ros.perception.tracker import Tracker
from sal_ros.perception.unmoved import unmoved
from sal_ros.perception.view import Pose, View
from sal_ros.perception.watch import Watch
from sal_ros.robot.profile import Look, Profile
from sal_ros.world.things import Thing

LESSONS = "names.json"
CLEARANCE = 0.004
# Of requests that wait for a frame; older ones go unanswered.
MAX_REQUESTS = 20


class Perception(Faculty):
    """Owns the things. Taught names are kept under `home`, if there is one. Raises SalError.

    `clearance` is how far above a surface a thing begins, in metres, on top of the depth noise.
    With a `describer`, things that it does not know get nouns, and are learned by their signature.
    If `detecting`, the nouns are a detector's instead.
    """

    def __init__(
        self,
        profile: Profile,
        home: Path | None = None,
        *,
        clearance: float = CLEARANCE,
        refine_pose: bool = True,
        describer: Describer | None = None,
        detecting: bool = False,
    ) -> None:
        if not profile.surfaces:
            raise SalError("The profile lists no 'surfaces', so there is nowhere to look.")
        self.surfaces = {name_of(top.name): Box.of_surface(top) for top in profile.surfaces}
        self.pose = self._calibrated = Pose.of_camera(profile.camera)
        self._clearance, self._refine_pose = clearance, refine_pose
        self._body = Body(profile)
        self._widest = 0.8 * min((arm.gripper.opening for arm in profile.arms), default=inf)
        """A thing that is wider gets handholds."""
        self.world_frame = self._body.root
        self._lessons = home / LESSONS if home else None
        self._joints, self._stamp = JointHistory(), -inf
        self._describing = Describing(describer) if describer else None
        self._detecting = detecting
        self._watch = Watch(profile, self._body, clearance, self._joints, self._surroundings)
        self.reset(profile.looks)
        self._robot: np.ndarray = np.zeros(0, bool)
        self._view: View | None = None
        self._requests: list[tuple[Message, float]] = []
        self._reminded = self._unmatched = False
        self.percept: Percept | None = None
        """The latest that was sent."""

    def reset(self, looks: Sequence[Look]) -> None:
        """Forget the things, and expect these instead. Taught names stay."""
        reserved = [*self.surfaces, *self._body.grippers, "nothing"]
        recogniser = Recogniser(looks, self._lessons, by_signature=bool(self._describing))
        self._tracker = Tracker(recogniser, reserved)
        self._watch.reset()
        self._skip_frames()

    def feel(self, stamp: float, positions: Mapping[str, float]) -> None:
        """Take in a joint state."""
        self._joints.add(stamp, positions)

    def watch(self, frame: Frame | None = None, lookout: bool = False) -> list[Intrusion]:
        """Search a frame for intruders, now or once the joint states have caught up with it."""
        return self._watch.search(frame, self.pose, lookout)

    def see(self, frame: Frame) -> list[Percept]:
        """Take in a frame. It is read if it was asked for, or shows a change that has settled."""
        joints = self._joints.at(frame.stamp)
        self._unmatched = joints is None
        if joints is None or frame.blank or self._stamp - SPAN < frame.stamp < self._stamp:
            return []
        self._stamp = frame.stamp
        # A request from the far future was made before the clock jumped back.
        asked = [ask for ask, then in self._requests if not then - SPAN < frame.stamp <= then]
        due = self._stillness.due(frame) and not self._joints.moving(frame.stamp)
        if not (due or (asked and self.percept)):
            return []
        self._stillness.mark_read()
        self._read(frame, joints)
        self._requests = [(ask, then) for ask, then in self._requests if ask not in asked]
        return [self._report(ask) for ask in asked] or self._changes()

    def detect(self, stamp: float, detections: Sequence[Detection]) -> list[Percept]:
        """Take in a detector's boxes, if they are of the scene as it was last read."""
        if not (self._view and self._stillness.unchanged) or stamp < self._view.frame.stamp - SPAN:
            return []
        self._tracker.detect(detected(detections, self._tracker.present, self._view))
        return self._changes()

    def tick(self, now: float) -> Iterator[Message]:
        if not self._describing:
            return
        trouble, answers = self._describing.trouble, self._describing.answers(now)
        try:
            if answers:
                self._tracker.describe(answers, naming=not self._detecting)
                self._describe()
        except LessonsError as error:
            yield Notice(text=str(error))
        if self._describing.trouble not in ("", trouble):
            yield Notice(
                text=f"I can call things only by their colours. {self._describing.trouble}"
            )
        if answers or (self.percept and self.percept.describing):
            if self._describing.overdue:
                yield Notice(text="My models are still loading, so for now I go by colours.")
            yield from self._changes()

    def close(self) -> None:
        if self._describing:
            self._describing.close()

    def receive(self, message: Message) -> Iterator[Message]:
        match message:
            case Outcome() if self.percept and message.seen == self.percept.id:
                yield self._report(message)
            case Observe() | Outcome():
                self._requests.append((message, max(self._joints.newest, self._stamp)))
                del self._requests[:-MAX_REQUESTS]
            case Reminder() if not self._reminded:
                self._remember(message)
            case Grip() if track := self._gripped(message):
                hand = self._hand(message.gripper)
                if message.held:
                    offset = (*message.aside, message.depth)
                    self._tracker.grip(track, message.gripper, offset, hand)
                else:
                    self._tracker.release(track, message.position, hand)
                self._skip_frames()
                yield from self._changes()
            case Naming():
                refusal = self._rename(message.thing, message.name)
                if not refusal:
                    # A name may settle how a stack of look-alikes is to be read.
                    self._stillness = Stillness()
                    self._describe()
                    yield from self._changes()
                yield Named(id=message.id, goal=message.goal, name=message.name, refusal=refusal)
            case Denial():
                refusal = self._deny(message.thing, message.name)
                yield from self._changes() if self.percept else ()
                yield Named(id=message.id, goal=message.goal, name=message.name, refusal=refusal)
            case Erased() | Unnaming():
                self._tracker.forget(message.names)
                yield from self._changes() if self.percept else ()
            case Portray() if self._view:
                wanted = (track for track in self._tracker.present if track.id in message.things)
                if pixels := [track.sighting.pixels for track in wanted if track.visible]:
                    jpeg = portrait(self._view, np.concatenate(pixels))
                    yield Picture(id=message.id, goal=message.goal, jpeg=b64encode(jpeg).decode())

    def status(self) -> Iterable[Message]:
        intrusion = [] if self._watch.intrusion.is_empty else [self._watch.intrusion]
        return [self.percept, *intrusion] if self.percept else []

    def condition(self) -> Condition:
        if self._unmatched:
            return Condition("warn", "no joint states are stamped near the camera's frames")
        if self._describing and self._describing.trouble:
            return Condition("warn", self._describing.trouble)
        return Condition(values={"things": len(self._tracker.present)})

    def annotate(self, frame: Frame) -> tuple[np.ndarray, Outlines]:
        """The frame's colour image, with the things drawn where they are believed to stand."""
        view = View(frame, self.pose, frame.depth, 0.0)
        standing = [track for track in self._tracker.present if not track.held_by]
        picture = annotate(view, {spell(track.name): track.box for track in standing})
        return picture, outlines(view, {track.id: track.box for track in standing})

    def _gripped(self, grip: Grip) -> Track | None:
        track = self._tracker.find(grip.thing)
        is_new = grip.found and (not track or (track.gone and not grip.found.visible))
        return self._tracker.adopt(grip.found) if grip.found and is_new else track

    def _hand(self, gripper: Expr) -> np.ndarray:
        """Its present rotation."""
        self._body.move(self._joints.at(self._joints.newest) or {})
        return self._body.rotation(gripper)

    def _skip_frames(self) -> None:
        """Those that are still on their way show things where they no longer are."""
        self._stamp = max(self._joints.newest, self._stamp)
        self._stillness = Stillness()

    def _surroundings(self, frame: Frame, left: bool) -> Surroundings:
        """With what the grippers hold, and perhaps what they have `left` since the last reading."""
        postures = self._joints.around(frame.stamp)
        self._body.move(postures[len(postures) // 2])
        handled = (it for it in self._tracker.present if it.held_by or (left and it.presumed))
        held = [(it.held_by, self._bulk(it)) for it in self._tracker.present if it.held_by]
        things = [it.box for it in self._tracker.present if not it.held_by]
        return Surroundings(postures, list(map(self._bulk, handled)), held, things)

    def _bulk(self, track: Track) -> Box:
        """Where a thing is. In a hand it may be turned any way, so that is a cylinder around it."""
        box = track.box
        if track.held_by is None or track.held_by not in self._body.grippers:
            return box
        x, y, z = self._body.grasp_point(track.held_by, track.depth, track.aside).tolist()
        across = box.size[0] if box.round else hypot(*box.size[:2])
        return Box((x, y, z), (across, across, box.size[2]), round=True)

    def _read(self, frame: Frame, joints: Mapping[str, float]) -> None:
        surfaces = list(self.surfaces.values())
        view = View.of(frame, self.pose)
        if self._refine_pose and not (self.percept and is_level(view, surfaces)):
            self.pose = align(replace(view, pose=self._calibrated), surfaces)
            view = replace(view, pose=self.pose)
        kept, skipped = unmoved(self._tracker.described, self._view, view)
        people = self._watch.learn(frame, self.pose)
        self._body.move(joints)
        cloud = standing(view, surfaces, self._clearance + 3 * view.noise, skipped | people)
        own = self._body.covers(cloud.points)
        for track in self._tracker.present:
            if track.held_by in self._body.grippers:
                assert track.held_by is not None
                grasp = self._body.grasp_point(track.held_by)
                if track.guessed and (sighting := sight_in_hand(cloud[~own], grasp, view)):
                    track.sighting, track.box, track.visible = sighting, sighting.box, True
                    track.rgb, track.depth = sighting.rgb, float(grasp[2] - sighting.box.centre[2])
                centre = self._body.grasp_point(track.held_by, track.depth, track.aside)
                track.box = replace(track.box, centre=tuple(centre.round(3).tolist()))
        # An arm may be on its way to the next step, and the frame's stamp a little off.
        for posture in self._joints.around(frame.stamp):
            self._body.move(posture)
            own |= self._body.covers(cloud.points) | self._carried(cloud.points)
        robot = people.copy()
        robot.flat[cloud.pixels[own]] = True
        templates, believed = self._tracker.templates, self._tracker.believed
        hollow, groups = containers(clumps(cloud[~own]), view, surfaces, self._tracker.containers)
        floors = [*surfaces, *(it.room for it in hollow if it.room)]
        sightings = sight(groups, view, floors, templates, believed, kept)
        self._tracker.update([*hollow, *sightings], view, robot)
        for track in self._tracker.present:
            wide = min(track.box.size[:2]) > self._widest
            if wide and track.visible and not track.held_by and track.surveyed is not track.box:
                points, track.surveyed = view.at(track.sighting.pixels), track.box
                track.handholds = handholds(points, track.box, self._widest)
        self._view, self._robot = view, robot
        self._describe()

    def _carried(self, points: np.ndarray) -> np.ndarray:
        """Which of them may lie on what the grippers hold."""
        near = np.zeros(len(points), bool)
        for track in self._tracker.present:
            if track.held_by and track.held_by in self._body.grippers:
                size, grasp = track.box.size, self._body.grasp_point(track.held_by)
                reach = hypot(*size[:2], 2 * size[2]) / 2 + hypot(*track.aside)
                near |= np.linalg.norm(points - grasp, axis=1) < reach + 0.01
        return near

    def _describe(self) -> None:
        if self._describing and self._view:
            self._describing.ask(self._tracker.present, self._view, self._robot)

    def _remember(self, reminder: Reminder) -> None:
        """Take up the beliefs of an earlier life, and report them once a frame has tested them."""
        self._reminded, self._stillness = True, Stillness()
        self._tracker.restore(filter(None, map(Track.of_thing, reminder.things)))
        for gripper, thing in reminder.held:
            if track := self._tracker.find(thing):
                self._tracker.grip(track, gripper, (0.0, 0.0, 0.0), self._hand(gripper))

    def _rename(self, thing: str, name: Expr) -> str:
        """Why not, as a clause, or nothing once it is done."""
        track = self._tracker.find(thing)
        if track is None or track.gone:
            return "that is not a thing that I can see and move"
        if name != track.name and name in self._tracker.names:
            return f"something else is already called the {spell(name)}"
        try:
            self._tracker.teach(track, name)
        except LessonsError as error:
            return f"I could not keep it ({str(error).rstrip('.')})"
        return ""

    def _deny(self, thing: str, name: Expr) -> str:
        """Likewise."""
        try:
            if track := self._tracker.find(thing):
                self._tracker.deny(track, name)
        except LessonsError as error:
            return f"I could not keep it ({str(error).rstrip('.')})"
        return ""

    def _changes(self) -> list[Percept]:
        before, now = self.percept, self._report()
        told = [(it.facts, it.things, it.describing) for it in (before, now) if it]
        return [] if before and told[0] == told[1] else [now]

    def _report(self, request: Message | None = None) -> Percept:
        tracks = self._tracker.present
        standing_boxes = {track.name: track.box for track in tracks if not track.held_by}
        hollow = {track.name for track in tracks if track.sighting.inside}
        held = [
            ("in", track.name, track.within.name) if track.within else ("on", track.name, hand)
            for track in tracks
            if (hand := track.held_by)
        ]
        self.percept = Percept(
            facts=(*held, *facts(standing_boxes, self.surfaces, hollow)),
            things=(
                *(track.thing for track in tracks),
                *(_fixture(*pair) for pair in self.surfaces.items()),
            ),
            grippers=tuple(self._body.grippers),
            describing=bool(self._describing and self._describing.awaited),
            after=request.id if request else self.percept.after if self.percept else "",
            goal=request.goal if request else "",
        )
        return self.percept


def _fixture(name: Expr, box: Box) -> Thing:
    return Thing(
        id=spell(name),
        name=name,
        fixed=True,
        container=box.size[2] > 0,
        position=box.centre,
        size=box.size,
        round=box.round,
    )
