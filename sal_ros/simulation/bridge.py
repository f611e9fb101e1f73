"""Gazebo's side of the routes to and from ROS."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from sal_ros.simulation.bindings import connect, messages, transport
from sal_ros.simulation.conversions import CONVERSIONS, Conversion, GzTrajectory
from sal_ros.simulation.rig import LINKAGE, Drive, Gear, geared
from sal_ros.simulation.routes import DRAWERS, JOINT_STATES, LOOKOUT, RAIL, Route
from sal_ros.simulation.shutter import Shutter
from sal_ros.simulation.splicing import BILLION, Splicer

SLACK = 1e-4
"""How far a driven joint moves before those that it tows are told."""


def conversion(route: Route) -> Conversion:
    return CONVERSIONS[route.ros_type_name, route.gz_type_name, route.direction]


class GazeboSide:
    def __init__(self, max_rate: int, drives: Iterable[Drive]) -> None:
        self._node = connect()
        self._drives = {drive.name: drive for drive in drives}
        self._linkage = self._node.advertise(LINKAGE, GzTrajectory)
        self._towed: list[float] = []
        self._throttle = transport().SubscribeOptions()
        self._throttle.msgs_per_sec = max_rate
        self._listening: set[str] = set()
        self._splicers: list[Splicer] = []
        self._least_step = 0.7 * BILLION / max_rate
        self._delivered = 0
        boolean = messages("boolean").Boolean
        trigger = self._node.advertise(f"{LOOKOUT}/trigger", boolean)
        self._shutter = Shutter(lambda: trigger.publish(boolean(data=True)))

    def listen(self, route: Route, deliver: Callable[[Any], None]) -> None:
        """Call `deliver` with ROS messages, on Gazebo's thread, at `max_rate` a second at most."""
        if route.gz_topic_name not in self._listening:
            self._listening.add(route.gz_topic_name)
            _, gz_type, convert = conversion(route)

            def hear(heard: Any) -> None:
                if route.gz_topic_name != JOINT_STATES:
                    deliver(convert(heard))
                elif self._advance(heard.header.stamp):
                    deliver(state := self._as_driven(convert(heard)))
                    self._shutter.follow(self._delivered / BILLION, state.velocity)

            self._node.subscribe(gz_type, route.gz_topic_name, hear, self._throttle)

    def ignore(self, route: Route) -> None:
        if route.gz_topic_name in self._listening:
            self._listening.remove(route.gz_topic_name)
            self._node.unsubscribe(route.gz_topic_name)

    def sender(self, route: Route) -> Callable[[Any], None]:
        """A function that passes ROS trajectories on to Gazebo."""
        _, gz_type, convert = conversion(route)
        splicer = Splicer(self._node.advertise(route.gz_topic_name, gz_type).publish)
        self._splicers.append(splicer)
        rail = {RAIL: Drive(name=RAIL, pushed=(Gear(joint=RAIL),))}
        drives = rail if route.gz_topic_name.startswith(DRAWERS) else self._drives
        return lambda message: splicer.add(
            convert(message, geared(drives, message.joint_names)),
            message.header.stamp.sec * BILLION + message.header.stamp.nanosec,
        )

    def _as_driven(self, state: Any) -> Any:
        """Gazebo's joint state, as the robot's driver would give it. The towed joints follow it."""
        positions = dict(zip(state.name, state.position, strict=True))
        velocities = dict(zip(state.name, state.velocity, strict=True))
        state.name = list(self._drives)
        state.position = [drive.position(positions) for drive in self._drives.values()]
        state.velocity = [drive.velocity(velocities) for drive in self._drives.values()]
        gears = geared(self._drives, state.name, towed=True)
        due = [gear.multiplier * state.position[index] + gear.offset for index, gear in gears]
        if due and (not self._towed or math.dist(due, self._towed) > SLACK):
            self._towed = due
            names = [gear.joint for _, gear in gears]
            self._linkage.publish(GzTrajectory(joint_names=names, points=[{"positions": due}]))
        return state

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
