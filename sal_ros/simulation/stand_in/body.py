"""Arms that do as their controllers say, at the far end of a slow and uneven link."""

from collections import deque
from typing import Any

import numpy as np

from sal_ros.guard.sag import Sag
from sal_ros.innerese import spell
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, JointReading, Trajectory
from sal_ros.manipulation.robot import Robot
from sal_ros.robot.description import turned
from sal_ros.simulation.stand_in.controller import TrajectoryController
from sal_ros.simulation.stand_in.monitor import Monitor
from sal_ros.simulation.stand_in.quirks import Quirks
from sal_ros.simulation.stand_in.things import Things

PERIOD = 0.01
"""Seconds between the controllers' updates."""
CALM = 3
"""After this many updates in which nothing moved, no other will until something is done."""
MAX_UNSAFE = 100
SETTLING = 8
"""Rounds of the search for where a spring balances gravity."""


class StandIn:
    def __init__(
        self,
        robot: Robot,
        things: Things,
        rng: np.random.Generator,
        latency: float = 0.0,
        jitter: float = 0.0,
        start: float = 1000.0,
        quirks: Quirks = Quirks(),  # noqa: B008
    ) -> None:
        """Each command takes `latency` seconds, and up to `jitter` more. The clock begins at
        `start`, and the arms parked.
        """
        self.robot, self.things = robot, things
        self.posture: Array = robot.parked.copy()
        self.unsafe: list[str] = []
        """Sentences, the first hundred."""
        self.commands = self.holds = 0
        self.jammed = False
        """While this is set, the arms do not move."""
        self.slider = 1.0
        """The share of their speed at which the arms' controllers run."""
        self._quirks = quirks
        self._sags = {
            limb: Sag(robot, limb, np.array(limb.arm.stiffness) / quirks.softness)
            for limb in robot.limbs
            if limb.arm.stiffness
        }
        self._rng, self._latency, self._jitter = rng, latency, jitter
        self._start, self._updates = start, 0
        self._velocities = np.zeros_like(self.posture)
        self._indices = {limb.arm.topic: limb.indices for limb in robot.limbs}
        self._indices |= {limb.arm.gripper.topic: limb.fingers for limb in robot.limbs}
        self._controllers = {
            part.topic: TrajectoryController(part.joints, self.posture[self._indices[part.topic]])
            for limb in robot.limbs
            for part in (limb.arm, limb.arm.gripper)
        }
        self._limbs = {limb.arm.topic: limb for limb in robot.limbs}
        for limb, sag in self._sags.items():
            command = limb.parked + sag.at(limb.parked)
            self._controllers[limb.arm.topic] = TrajectoryController(limb.arm.joints, command)
        self._monitors = {limb: Monitor(robot, limb, PERIOD) for limb in robot.limbs}
        self._under_way: deque[tuple[float, str, Trajectory]] = deque()
        self._holding: set[str] = set()
        self._calm, self._resting_at = 0, b""

    @property
    def now(self) -> float:
        return self._start + self._updates * PERIOD

    @property
    def moving(self) -> bool:
        """Or about to. A hold that finds the arm at rest is no motion."""
        running = {topic for topic, each in self._controllers.items() if each.is_running(self.now)}
        coming = any(not self._is_hold(topic, motion) for _, topic, motion in self._under_way)
        return bool(running - self._holding or coming or self._velocities.any())

    def is_busy(self, topic: str) -> bool:
        """Whether a controller has a command that it has not finished, or has one coming."""
        coming = any(topic == each for _, each, _ in self._under_way)
        return coming or self._controllers[topic].is_running(self.now)

    def command(self, topic: str, trajectory: Trajectory) -> None:
        """As on a reliable topic, a command never overtakes another."""
        arrival = self.now + self._latency + self._rng.uniform(0.0, self._jitter)
        self._under_way.append((arrival, topic, trajectory))

    def advance(self, seconds: float) -> None:
        for _ in range(round(seconds / PERIOD)):
            while self._under_way and self._under_way[0][0] <= self.now:
                self._deliver(*self._under_way.popleft()[1:])
            self._updates += 1
            if self._calm < CALM or self.posture.tobytes() != self._resting_at:
                pushing = [self._move(limb) for limb in self.robot.limbs]
                busy = any(each.is_running(self.now) for each in self._controllers.values())
                self._calm = 0 if busy or self.jammed or any(pushing) else self._calm + 1
                self._resting_at = self.posture.tobytes()
            while self.things.dropped:
                self._note(f"The {self.things.dropped.pop()} was dropped.")

    def reading(self) -> JointReading:
        posture = self.posture.copy()
        for limb in self.robot.limbs if self._quirks.wraps else ():
            posture[limb.indices] = turned(posture[limb.indices], 0.0)
        return JointReading(
            self.now,
            {
                joint: float(posture[index])
                for topic, controller in self._controllers.items()
                for joint, index in zip(controller.joints, self._indices[topic], strict=True)
            },
        )

    def report(self) -> dict[str, Any]:
        counts = {"commands": self.commands, "holds": self.holds}
        return {"unsafe": self.unsafe, "moving": self.moving, **counts}

    def _deliver(self, topic: str, trajectory: Trajectory) -> None:
        controller, indices = self._controllers[topic], self._indices[topic]
        self.commands += 1
        self._calm = 0
        if rejection := controller.rejection(trajectory, self.now):
            self._note(f"{topic} rejected a trajectory: {rejection}.")
        elif not np.isfinite(np.append(trajectory.positions, trajectory.velocities)).all():
            self._note(f"{topic} was sent a number that is not finite.")
        else:
            state = self.posture[indices], self._velocities[indices]
            if limb := self._limbs.get(topic):
                if limb in self._sags:
                    state = controller.sample(self.now)
                state = limb.unwound(state[0], trajectory.positions[0]), state[1]
            controller.accept(trajectory, self.now, state)
            self._holding.discard(topic)
            if self._is_hold(topic, trajectory):
                self._holding.add(topic)
            self.holds += trajectory.stops or topic in self._holding

    def _is_hold(self, topic: str, trajectory: Trajectory) -> bool:
        return len(trajectory.times) == 1 and topic in self._limbs

    def _move(self, limb: Limb) -> bool:
        """Whether any of its joints was driven."""
        arm, posture = limb.arm, self.posture.copy()
        if self.jammed:
            self._velocities[limb.indices] = 0.0
        else:
            controller = self._controllers[arm.topic]
            controller.fall_behind((1.0 - self.slider) * PERIOD)
            command, velocities = controller.sample(self.now)
            posture[limb.indices] = self._follow(limb, command)
            self._velocities[limb.indices] = self.slider * velocities
        posture[limb.fingers], _ = self._controllers[arm.gripper.topic].sample(self.now)
        if driven := bool((posture != self.posture).any()):
            gap = limb.gap(self.posture)
            hand = limb.middle(posture[limb.indices], gap)
            gap = self.things.squeeze(spell(limb.gripper), hand, gap, limb.gap(posture))
            self.posture = limb.posed(posture, gap=gap)
        if fault := self._monitors[limb].fault(self.posture, arm.topic in self._holding):
            self._note(f"The {arm.name} arm {fault}.")
        return driven

    def _follow(self, limb: Limb, command: Array) -> Array:
        """The angles at which the servos come to rest under a command."""
        angles = self.posture[limb.indices]
        if self._quirks.wraps:
            command = limb.unwound(command, angles)
        if (sag := self._sags.get(limb)) is None:
            return command
        for _ in range(SETTLING):
            angles = command - sag.at(angles)
        return angles.round(9)

    def _note(self, sentence: str) -> None:
        if len(self.unsafe) < MAX_UNSAFE:
            self.unsafe.append(f"{self.now - self._start:.2f} s: {sentence}")
