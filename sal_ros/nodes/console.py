"""The console node: overhears the robot, and serves a page about it on the loopback interface."""

import base64
import io
import math
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped
from rclpy.client import Client
from rclpy.node import Node
from rclpy.subscription import Subscription
from sensor_msgs.msg import Image
from std_msgs.msg import Empty, String
from std_srvs.srv import SetBool, Trigger

from sal_ros.console.address import address_of, listen
from sal_ros.console.controls import Reply
from sal_ros.console.server import Server
from sal_ros.console.watch import Watch
from sal_ros.faculty import Condition
from sal_ros.messages import Message, MessageError, decode, encode
from sal_ros.nodes import diagnostics
from sal_ros.nodes.client import carriable
from sal_ros.nodes.faculty_node import faculties
from sal_ros.nodes.qos import LATCHED, NEWEST, QUEUE_DEPTH, STEADY
from sal_ros.nodes.spin import spin
from sal_ros.study import Study

if TYPE_CHECKING:
    from starlette.types import ASGIApp

TICK = 0.5
CAMERAS = {"perception": "perception/image", "humanoid": "humanoid/camera/image_raw"}
"""By the node that a robot with that camera has."""
CHANNELS = {"rgb8": "RGB", "bgr8": "BGR"}
LEVELS = {level: name for name, level in diagnostics.LEVELS.items()}


class ConsoleNode(Node):
    """No peer of the others: none waits for it, and none stops when it does."""

    def __init__(self) -> None:
        super().__init__("console", enable_rosout=False, start_parameter_services=False)
        nodes = faculties(self._parameter)
        self._watch = Watch(nodes)
        self._period = self._parameter("frame_period", 0.2)
        self._feeds: list[Subscription] = []
        self._lines = self.create_publisher(String, "dialogue/in", QUEUE_DEPTH)
        self._messages = self.create_publisher(String, "innerese/console", QUEUE_DEPTH)
        self._status_wanted = self.create_publisher(Empty, "status_wanted", 1)
        self._stop = self.create_client(Trigger, "stop")
        self._enable = self.create_client(SetBool, "enable")
        self._chronicle = self.create_client(Trigger, "memory/chronicle")
        for node in (*nodes, "speech"):
            self.create_subscription(String, f"innerese/{node}", self._overhear, QUEUE_DEPTH)
        self.create_subscription(DiagnosticArray, diagnostics.TOPIC, self._diagnose, 50)
        self.create_timer(TICK, self._tick, clock=STEADY)

        name = f"{self.context.get_domain_id()} {self.get_namespace()}"
        listener = listen(self._parameter("port", 0), name)
        study, any_user = Study.declared(self._parameter), self._parameter("any_user", False)
        make_app = partial(self._make_app, study, self._parameter("simulated", False), any_user)
        self._server = Server(listener, make_app)
        self._server.start()
        self._address = self.create_publisher(String, "console/address", LATCHED)
        self._address.publish(String(data=address_of(listener)))

    def say(self, text: str) -> bool:
        self._lines.publish(String(data=carriable(text)))
        return bool(self._lines.get_subscription_count())

    def send(self, message: Message) -> None:
        self._messages.publish(String(data=encode(message)))

    def stop(self) -> Future[Reply]:
        return _call(self._stop, Trigger.Request())

    def enable(self, armed: bool) -> Future[Reply]:
        return _call(self._enable, SetBool.Request(data=armed))

    def destroy_node(self) -> None:
        self._server.close()
        super().destroy_node()

    def _parameter(self, name: str, default: Any) -> Any:
        return self.declare_parameter(name, default).value

    def _make_app(self, study: Study, simulated: bool, any_user: bool) -> "ASGIApp":
        from sal_ros.console.app import make_app
        from sal_ros.console.page import Setting

        setting = Setting(self.get_namespace().strip("/"), simulated, study)
        return make_app(self._watch, self, setting, any_user)

    def _tick(self) -> None:
        if not self._server.is_alive():
            raise RuntimeError("The web server has ended.")
        watched = self._watch.watched
        if watched and not self._watch.informed:
            self._status_wanted.publish(Empty())
        if watched and not self._feeds:
            self._subscribe()
        while self._feeds and not watched:
            self.destroy_subscription(self._feeds.pop())
        if not self._chronicle.service_is_ready():
            self._watch.outdate()
        elif self._watch.renew():
            self._chronicle.call_async(Trigger.Request()).add_done_callback(self._recollect)

    def _subscribe(self) -> None:
        """Perception draws its picture only for a subscriber, so only an open page has one."""
        for node in self._watch.nodes.intersection(CAMERAS):
            feed = self.create_subscription(Image, CAMERAS[node], partial(self._see, node), NEWEST)
            self._feeds.append(feed)
        if "perception" in self._watch.nodes:
            feed = self.create_subscription(String, "perception/outlines", self._overhear, LATCHED)
            self._feeds.append(feed)
        if "humanoid" in self._watch.nodes:
            feed = self.create_subscription(PoseStamped, "humanoid/pose", self._follow, NEWEST)
            self._feeds.append(feed)

    def _overhear(self, text: String) -> None:
        with suppress(MessageError):
            self._watch.receive(decode(text.data))

    def _recollect(self, answer: Any) -> None:
        self._overhear(String(data=answer.result().message))

    def _diagnose(self, report: DiagnosticArray) -> None:
        for status in report.status:
            if status.hardware_id == self.get_namespace():
                values = {pair.key: pair.value for pair in status.values}
                condition = Condition(LEVELS.get(status.level, "error"), status.message, values)  # type: ignore[arg-type]
                self._watch.report(status.name.rpartition("/")[2], condition)

    def _see(self, camera: str, image: Image) -> None:
        import PIL.Image

        last = self._watch.frames.get(camera)
        if last and self._watch.clock() < last.seen + self._period:
            return
        # Anyone may publish anything, and what is no picture is not shown.
        with suppress(KeyError, ValueError):
            layout = ("raw", CHANNELS[image.encoding], image.step)
            picture = PIL.Image.frombytes("RGB", (image.width, image.height), image.data, *layout)
            picture.save(jpeg := io.BytesIO(), "JPEG", quality=85)
            self._watch.show(camera, base64.b64encode(jpeg.getvalue()).decode())

    def _follow(self, stamped: PoseStamped) -> None:
        place, turn = stamped.pose.position, stamped.pose.orientation
        heading = 2 * math.atan2(turn.z, turn.w)
        # Rounded, so that a humanoid that stands still is not drawn again and again.
        self._watch.pose = (round(place.x, 2), round(place.y, 2), round(heading, 1))


def _call(service: Client, request: Any) -> Future[Reply]:
    """Send now, on this thread. The reply comes on the node's."""
    reply: Future[Reply] = Future()
    reply.set_running_or_notify_cancel()
    service.call_async(request).add_done_callback(
        lambda done: reply.set_result(Reply(done.result().success, done.result().message))
    )
    return reply


def main() -> None:
    spin(ConsoleNode, pictures=True)


if __name__ == "__main__":
    main()
