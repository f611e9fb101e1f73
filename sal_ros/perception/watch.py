"""The watch for intruders: frames of the camera and of any lookout in, Intrusions out."""

from collections.abc import Callable

import numpy as np

from sal_ros.messages.perception import Intrusion
from sal_ros.perception.body import Body
from sal_ros.perception.boxes import Box
from sal_ros.perception.frames import Frame
from sal_ros.perception.intruders import Intruders, Surroundings, thinned
from sal_ros.perception.joint_history import SKEW, JointHistory
from sal_ros.perception.view import Pose
from sal_ros.robot.profile import Profile

# These are metres.
RANGE, LOOKOUT_RANGE = 0.6, 1.0
"""How far beyond the surfaces each watches."""
LOOKOUT_CLEARANCE = 0.03
"""Above a surface. A lookout is far off, and its pose is never refined."""
TOUCHING = 0.025
"""A hand that is this near to a thing touches it."""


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
        self._camera = Intruders(body, surfaces, clearance, RANGE)
        self._lookout = Intruders(body, surfaces, LOOKOUT_CLEARANCE, LOOKOUT_RANGE)
        self._lookout_pose = profile.lookout and Pose.of_camera(profile.lookout)
        self._joints, self._surroundings = joints, surroundings
        self._waiting: dict[Intruders, Frame] = {}
        self._points: dict[Intruders, np.ndarray] = {}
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
            self._points[source] = np.vstack(source.find(frame, pose, known))
        elif self._lookout_pose:
            if self._outdated:
                source.learn(frame, self._lookout_pose, known)
            self._outdated = False
            # What lies wholly over the surfaces is left to the camera, which sees it better.
            self._points[source] = source.find(frame, self._lookout_pose, known).visitors
        # Nothing is let go on the word of the lookout's coarse picture.
        close = self._points.get(self._camera, np.empty((0, 3)))
        news = Intrusion(
            points=thinned(np.vstack([close[:0], *self._points.values()])).tolist(),
            touched=[hand for hand, load in known.held if load.contains(close, TOUCHING).any()],
        )
        if (news.points, news.touched) != (self.intrusion.points, self.intrusion.touched):
            self.intrusion = news
