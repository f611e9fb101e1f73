"""The perception node: camera and joint states in; Percepts, a picture and RViz markers out."""

import time
from math import cos, inf, sin
from pathlib import Path

import cv2
from sensor_msgs.msg import Image
from std_msgs.msg import ColorRGBA, Header, String
from std_srvs.srv import Trigger
from visualization_msgs.msg import Marker, MarkerArray

from sal_ros.documents import load
from sal_ros.errors import SalError
from sal_ros.faculty import Condition
from sal_ros.home import open_home
from sal_ros.innerese import spell
from sal_ros.manipulation.motion import JointReading
from sal_ros.messages import Message, encode
from sal_ros.messages.guard import Seeing
from sal_ros.nodes.camera_feed import CameraFeed
from sal_ros.nodes.detections import subscribe_to_detections
from sal_ros.nodes.joint_feed import JointFeed
from sal_ros.nodes.lookout_feed import LookoutFeed
from sal_ros.nodes.pictures import image_message
from sal_ros.nodes.qos import LATCHED
from sal_ros.nodes.senses import SensesNode
from sal_ros.nodes.spin import spin
from sal_ros.perception.appearance.describer import Describer
from sal_ros.perception.describing import Detection
from sal_ros.perception.faculty import CLEARANCE, Perception
from sal_ros.perception.frames import Frame
from sal_ros.robot.profile import Profile
from sal_ros.world.things import Thing

# The least time between two messages that tell the guard of new frames, in seconds.
ANNOUNCING = 0.5
SILENCE = 3.0


class PerceptionNode(SensesNode):
    def __init__(self) -> None:
        super().__init__("perception")
        profile = load(Path(self.parameter("profile", "")), Profile)
        models, detections = self.parameter("models", ""), self.parameter("detections", "")
        describer = Describer(Path(models) if models else None)
        self._perception = Perception(
            profile,
            open_home(self.parameter("home", "")),
            clearance=self.parameter("clearance", CLEARANCE),
            refine_pose=self.parameter("refine_pose", True),
            describer=describer if self.parameter("nouns", True) else None,
            detecting=bool(detections),
        )
        self._announced = -inf
        self._latest: tuple[Frame, Header] | None = None
        self._shown: object = None
        self._pictures = self.create_publisher(Image, "perception/image", 1)
        self._outlines = self.create_publisher(String, "perception/outlines", LATCHED)
        self._markers = self.create_publisher(MarkerArray, "perception/markers", 1)
        self._joints = JointFeed(self, profile.joint_states, self._feel, every=True)
        self._feed = CameraFeed(self, profile.camera, self._see)
        self._lookout = profile.lookout and LookoutFeed(self, profile.lookout, self._look_out)
        if detections:
            subscribe_to_detections(self, detections, self._detect)
        self.create_service(Trigger, "perception/reset", self._reset)
        self.host_senses(self._perception, profile.facts)

    def deliver(self, message: Message) -> None:
        self._joints.poll()
        super().deliver(message)

    def tick(self) -> None:
        self._joints.poll()
        super().tick()
        # A new viewer, or a new name, does not wait for the next frame.
        if self._latest and self._shown != self._showing:
            with self.surviving():
                self._show(*self._latest)

    def condition(self) -> Condition:
        if self._lookout and time.monotonic() > self._lookout.heard_at + SILENCE:
            return Condition("warn", "the lookout sends no usable frames")
        if time.monotonic() > self._announced + SILENCE:
            return Condition("warn", self._feed.trouble or "the camera sends no usable frames")
        return super().condition()

    @property
    def _showing(self) -> object:
        viewers = (each.get_subscription_count() for each in (self._pictures, self._markers))
        return *viewers, self._perception.percept

    def _feel(self, reading: JointReading) -> None:
        self._perception.feel(reading.stamp, reading.positions)
        with self.surviving():
            self.send(self._perception.watch())

    def _look_out(self, frame: Frame) -> None:
        self._joints.catch_up(frame.stamp)
        with self.surviving():
            self.send(self._perception.watch(frame, lookout=True))

    def _detect(self, stamp: float, detections: list[Detection]) -> None:
        with self.surviving():
            self.send(self.faculty.told(self._perception.detect(stamp, detections)))

    def _reset(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        try:
            self._perception.reset(load(Path(self.parameter("profile", "")), Profile).looks)
            response.success = True
        except SalError as error:
            response.message = str(error)
        return response

    def _see(self, frame: Frame, header: Header) -> None:
        self._joints.catch_up(frame.stamp)
        now = time.monotonic()
        # The guard is to stop the robot if either camera fails.
        watched = not self._lookout or self._lookout.heard_at > self._announced
        if watched and not frame.blank and now > self._announced + ANNOUNCING:
            self._announced = now
            self.publish(Seeing())
        self._latest = frame, header
        with self.surviving():
            self.send(self._perception.watch(frame))
            self.send(self.faculty.told(self._perception.see(frame)))
            self._show(frame, header)

    def _show(self, frame: Frame, header: Header) -> None:
        self._shown = self._showing
        if self._pictures.get_subscription_count():
            rgb, outlines = self._perception.annotate(frame)
            self._outlines.publish(String(data=encode(outlines)))
            picture = image_message(rgb)
            picture.header = header
            self._pictures.publish(picture)
        if self._markers.get_subscription_count() and (percept := self._perception.percept):
            header = Header(stamp=header.stamp, frame_id=self._perception.world_frame)
            markers = [Marker(header=header, action=Marker.DELETEALL)]
            markers += [marker for thing in percept.things for marker in _markers(thing, header)]
            self._markers.publish(MarkerArray(markers=markers))


def _markers(thing: Thing, header: Header) -> tuple[Marker, Marker]:
    """Its box, faint if it is only remembered, and its name."""
    assert thing.position and thing.size
    kind = Marker.CYLINDER if thing.round else Marker.CUBE
    box = Marker(header=header, ns=thing.id, id=0, type=kind)
    label = Marker(header=header, ns=thing.id, id=1, type=Marker.TEXT_VIEW_FACING)
    for marker in (box, label):
        place = marker.pose.position
        place.x, place.y, place.z = thing.position
    box.pose.orientation.z, box.pose.orientation.w = sin(thing.yaw / 2), cos(thing.yaw / 2)
    box.scale.x, box.scale.y, box.scale.z = (max(side, 0.002) for side in thing.size)
    opacity = 0.7 if thing.visible and not thing.fixed else 0.25
    box.color = ColorRGBA(r=0.2, g=0.8 if thing.known else 0.4, b=0.6, a=opacity)
    label.text, label.scale.z = spell(thing.name), 0.02
    label.pose.position.z += thing.size[2] / 2 + 0.015
    label.color = ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)
    return box, label


def main() -> None:
    # The frames are small, and the other nodes need the cores more.
    cv2.setNumThreads(1)
    spin(PerceptionNode, pictures=True)


if __name__ == "__main__":
    main()
