"""The routes between Gazebo and ROS, and Gazebo's side of them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from pydantic import model_validator

from sal_ros.documents import Document, load
from sal_ros.simulation.bindings import connect, transport
from sal_ros.simulation.conversions import CONVERSIONS, Conversion
from sal_ros.simulation.splicing import BILLION, Splicer


class Route(Document):
    """One entry of a ros_gz_bridge configuration file."""

    ros_topic_name: str
    gz_topic_name: str
    ros_type_name: str
    gz_type_name: str
    direction: Literal["GZ_TO_ROS", "ROS_TO_GZ"]
    lazy: bool = False
    """Listen to Gazebo only while someone listens in ROS."""

    @property
    def conversion(self) -> Conversion:
        return CONVERSIONS[self.ros_type_name, self.gz_type_name, self.direction]

    @model_validator(mode="after")
    def _convertible(self) -> "Route":
        if (self.ros_type_name, self.gz_type_name, self.direction) not in CONVERSIONS:
            raise ValueError(f"the relay cannot carry {self.ros_type_name} {self.direction}")
        return self


def load_routes(path: Path) -> tuple[Route, ...]:
    return load(path, tuple[Route, ...])


class GazeboSide:
    def __init__(self, max_rate: int) -> None:
        self._node = connect()
        self._throttle = transport().SubscribeOptions()
        self._throttle.msgs_per_sec = max_rate
        self._listening: set[str] = set()
        self._splicers: list[Splicer] = []
        self._least_step = 0.7 * BILLION / max_rate
        self._delivered = 0

    def listen(self, route: Route, deliver: Callable[[Any], None]) -> None:
        """Call `deliver` with ROS messages, on Gazebo's thread, at `max_rate` a second at most."""
        if route.gz_topic_name not in self._listening:
            self._listening.add(route.gz_topic_name)
            _, gz_type, convert = route.conversion

            def hear(heard: Any) -> None:
                if route.ros_topic_name != "joint_states" or self._advance(heard.header.stamp):
                    deliver(convert(heard))

            self._node.subscribe(gz_type, route.gz_topic_name, hear, self._throttle)

    def ignore(self, route: Route) -> None:
        if route.gz_topic_name in self._listening:
            self._listening.remove(route.gz_topic_name)
            self._node.unsubscribe(route.gz_topic_name)

    def sender(self, route: Route) -> Callable[[Any], None]:
        """A function that passes ROS messages on to Gazebo."""
        _, gz_type, convert = route.conversion
        publisher = self._node.advertise(route.gz_topic_name, gz_type)
        if not route.ros_type_name.endswith("/JointTrajectory"):
            return lambda message: publisher.publish(convert(message))
        splicer = Splicer(publisher.publish)
        self._splicers.append(splicer)
        return lambda message: splicer.add(
            convert(message), message.header.stamp.sec * BILLION + message.header.stamp.nanosec
        )

    def _advance(self, stamp: Any) -> bool:
        """Follow the simulated clock, and tell whether it has moved enough to be news.

        So a simulation that a busy machine has slowed costs the nodes less, not the same.
        """
        now = stamp.sec * BILLION + stamp.nsec
        for splicer in self._splicers:
            splicer.tick(now)
        if news := abs(now - self._delivered) >= self._least_step:
            self._delivered = now
        return bool(news)
