"""The watch for intruders: frames of the camera and of any lookout in, Intrusions out."""

from collections.abc import Callable

import numpy as np

from sal_ros.messages.perception import Intrusion
from sal_ros.perception.body import Body
from sal_ros.perception.boxes import Box
from sal_ros.perception.frames import Frame
from sal_ros.perception.intruders import Extent, Found, Intruders, Surroundings, thinned
from sal_ros.perception.joint_history import SKEW, JointHistory
from sal_ros.perception.view import Pose
from sal_ros.robot.profile import Profile

LOOKOUT = Extent(clearance=0.03, reach=1.0, forearm=0.25)
"""It is far off, and its pose is never refined; but it sees the whole of an arm."""
TOUCHING = 0.025
"""A hand that is within this many metres of a thing touches it."""
NOTHING = np.empty((0, 3))
CONTENT = ("points", "things", "touched")


class Watch:
    def __init__(
        self,
        profile: Profile,
        body: Body,
        clearance: float,
        joints: JointHistory,
        surroundings: Callable[[Frame, bool], Surroundings],
    ) -> None:
        """`surroundings` is told whether what the grippers have just left counts as a load."""
        surfaces = [Box.of_surface(surface) for surface in profile.surfaces]
        self._camera = Intruders(body, surfaces, Extent(clearance, reach=0.6, forearm=0.1))
        self._lookout = Intruders(body, surfaces, LOOKOUT)
        self._lookout_pose = profile.lookout and Pose.of_camera(profile.lookout)
        self._joints, self._surroundings = joints, surroundings
        self._waiting: dict[Intruders, Frame] = {}
        self._near = Found(NOTHING, NOTHING)
        """What the camera last found."""
        self._far: np.ndarray | None = None
        """And the visitors that the lookout did, once it has looked."""
        self._outdated = True
        """The lookout's background is older than the last reading of the things."""
        self.intrusion = Intrusion()
        """The latest."""

    def reset(self) -> None:
        """Forget both backgrounds."""
        self._camera.forget()
        self._lookout.forget()
        self._outdated = True

    def learn(self, frame: Frame, pose: Pose) -> np.ndarray:
        """The things are read from this frame. Returns a mask of people's arms in it."""
        self._outdated = True
        return self._camera.learn(frame, pose, self._surroundings(frame, False))

    def search(self, frame: Frame | None, pose: Pose, lookout: bool) -> list[Intrusion]:
        """This frame and any that waited for joint states. `pose` is the camera's. Returns news."""
        if frame and not frame.blank:
            self._waiting.setdefault(self._lookout if lookout else self._camera, frame)
        before = self.intrusion
        for source, each in list(self._waiting.items()):
            if self._joints.at(each.stamp) is None:
                del self._waiting[source]
            elif self._joints.newest >= each.stamp - SKEW / 2:
                self._search(source, self._waiting.pop(source), pose)
        return [] if self.intrusion is before else [self.intrusion]

    def _search(self, source: Intruders, frame: Frame, pose: Pose) -> None:
        known = self._surroundings(frame, True)
        if source is self._camera:
            self._near = source.find(frame, pose, known)
        elif self._lookout_pose:
            if self._outdated:
                source.learn(frame, self._lookout_pose, known)
            self._outdated = False
            # The things are left to the camera, which sees them better.
            self._far = source.find(frame, self._lookout_pose, known).visitors
        hands, things = self._near
        # What the camera's picture cuts off is nobody's, if the lookout sees nobody.
        if self._far is not None and not len(self._far):
            hands, things = NOTHING, np.vstack(self._near)
        news = Intrusion(
            points=thinned(hands if self._far is None else np.vstack([hands, self._far])).tolist(),
            things=thinned(things).tolist(),
            touched=[hand for hand, load in known.held if load.contains(hands, TOUCHING).any()],
        )
        if any(getattr(news, key) != getattr(self.intrusion, key) for key in CONTENT):
            self.intrusion = news
