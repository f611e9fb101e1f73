"""From "stop" on `dialogue/in` to the hold command, in one robot on the stand-in body."""

import threading
import time
from collections.abc import Callable
from random import Random
from typing import Any, TypeVar, cast

import numpy as np
from std_msgs.msg import Empty, String
from trajectory_msgs.msg import JointTrajectory

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trial_robot import trial_robot
from sal_ros.bringup.robot import SimulatedRobot
from sal_ros.documents import load
from sal_ros.errors import RobotFailedError
from sal_ros.guard.checks import MAX_POINTS
from sal_ros.innerese import read
from sal_ros.manipulation.motion import Trajectory
from sal_ros.messages import Message, encode, new_id
from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Goal, Shown, said_in
from sal_ros.messages.executor import Observe
from sal_ros.messages.perception import Percept
from sal_ros.nodes.motion_messages import REQUESTS, STOP, trajectory_message
from sal_ros.nodes.qos import NEWEST
from sal_ros.resources import share
from sal_ros.robot.profile import Arm, Profile

M = TypeVar("M", bound=Message)

COMMAND = "put the oil jug on the stool"
CHATTER = "what is on the stool"
WANT = read("(on (oil jug) stool)")
STOPS = 20
PATIENCE = 60.0
BRAKING = 1.5
FLOOD_RATE = 1000
CONDITIONS = {
    "driving": "The guard is sending horizons",
    "planning": "The executor is planning",
    "checking": f"The guard is checking {MAX_POINTS:,} points",
    "learning": "Decision is learning; no goal",
    # Last, since dialogue goes on answering a flood into the next trial.
    "flooded": f"Horizons, and {FLOOD_RATE:,} lines a second",
}


class StopTimer:
    """Brings the robot into one of the conditions, says "stop", and times the hold."""

    def __init__(self, robot: SimulatedRobot) -> None:
        self._client, node = robot.client, robot.client.node
        self._news = threading.Condition()
        self._heard: list[Message] = []
        self._holds: list[int] = []
        self._horizons = self._pulses = 0
        arms = load(share() / "config/profiles/simulated.yaml", Profile).arms
        for arm in arms:
            # rclpy's annotation leaves out the form that is also given the message's times.
            node.create_subscription(JointTrajectory, arm.topic, cast(Any, self._on_command), 100)
        for sender in ("dialogue", "decision", "executor", "perception"):
            self._client.overhear(sender, self._on_message)
        node.create_subscription(Empty, "heartbeat/decision", self._on_pulse, NEWEST)
        self._requests = node.create_publisher(JointTrajectory, REQUESTS, 1)
        self._lessons = node.create_publisher(String, "innerese/dialogue", 10)
        self._longest = trajectory_message(_longest(arms[0]))
        self._await(lambda: self._pulses > 2)

    def trial(self, key: str) -> Record:
        condition, rng = key.split("-")[0], Random(key)
        self._heard.clear()
        self._horizons = 0
        if condition == "learning":
            self._teach()
        else:
            self._client.send(COMMAND)
            goal = self._next(Goal).goal
        if condition in ("driving", "flooded"):
            self._await(lambda: self._horizons)
        elif condition == "planning":
            request = self._next(Observe)
            self._next(Percept, lambda percept: percept.after == request.id)
        elif condition == "checking":
            self._longest.header.frame_id = f"{goal}/{new_id()}"
            self._requests.publish(self._longest)
        if condition == "flooded":
            enough = rng.randint(150, 250)
            self._flood(lambda lines: lines >= enough)
        else:
            time.sleep(rng.uniform(0.0, 0.02 if condition in ("planning", "learning") else 0.2))
        self._holds.clear()
        said = time.time_ns()
        self._client.send("stop")
        if condition == "flooded":
            self._flood(lambda _: bool(self._holds))
        self._await(lambda: self._holds)
        milliseconds = (self._holds[0] - said) / 1e6
        if condition != "learning":
            self._next(Result, lambda result: result.goal == goal)
        # The guard sends no second hold while the arm brakes.
        time.sleep(max(0.0, BRAKING - (time.time_ns() - self._holds[-1]) / 1e9))
        return {"condition": condition, "ms": milliseconds}

    def _teach(self) -> None:
        """Ends as decision's tick begins, in which it studies."""
        steps = (read("(pick (oil jug))"), ("place", WANT))
        facts = self._client.believed(PATIENCE)
        shown = Shown(task=new_id(), want=WANT, facts=facts, operators=steps)
        self._lessons.publish(String(data=encode(shown)))
        pulses = self._pulses
        self._await(lambda: self._pulses > pulses)

    def _flood(self, is_enough: Callable[[int], bool]) -> None:
        start, lines = time.monotonic(), 0
        while not is_enough(lines) and lines < PATIENCE * FLOOD_RATE:
            self._client.send(CHATTER)
            lines += 1
            time.sleep(max(0.0, start + lines / FLOOD_RATE - time.monotonic()))

    def _next(self, kind: type[M], fits: Callable[[M], bool] = lambda _: True) -> M:
        def found() -> list[M]:
            return [each for each in self._heard if isinstance(each, kind) and fits(each)]

        self._await(found)
        return found()[0]

    def _await(self, happened: Callable[[], object]) -> None:
        with self._news:
            if not self._news.wait_for(happened, PATIENCE):
                self._client.check()
                said = said_in(self._heard)
                raise RobotFailedError(f"The robot did not go on. It last said {said[-2:]}.")

    def _on_command(self, command: JointTrajectory, info: dict[str, Any]) -> None:
        """Timed by the middleware as it arrives, since this process has its own queue."""
        with self._news:
            if command.header.frame_id == STOP:
                self._holds.append(info["received_timestamp"])
            else:
                self._horizons += 1
            self._news.notify()

    def _on_message(self, message: Message) -> None:
        with self._news:
            self._heard.append(message)
            self._news.notify()

    def _on_pulse(self, _: Empty) -> None:
        with self._news:
            self._pulses += 1
            self._news.notify()


def _longest(arm: Arm) -> Trajectory:
    """Two minutes of swinging to and fro, which is sound, and so is checked to its end."""
    times = np.linspace(0.0, 120.0, MAX_POINTS)
    rate = 2 * np.pi * 40 / times[-1]
    joint = np.eye(len(arm.joints))[:1] * 0.4
    positions = arm.parked + (np.cos(rate * times)[:, None] - 1) * joint
    velocities = -rate * np.sin(rate * times)[:, None] * joint
    velocities[[0, -1]] = 0.0
    return Trajectory(arm.joints, times, positions, velocities)


def speed(run: Run) -> None:
    keys = [f"{name}-{n}" for name in CONDITIONS for n in range(run.size(STOPS, quick=3))]
    with trial_robot(body="stand-in", speed=1.0) as robot:
        trials = run.trials("stops", keys, StopTimer(robot).trial)
    groups = {title: trials.where(condition=name) for name, title in CONDITIONS.items()}
    rows = (
        {
            "While": title,
            "Stops": len(own),
            "Median": own.percentile("ms"),
            "99th percentile": f"{np.percentile(own.of('ms'), 99):.1f}",
            "Longest": f"{max(own.of('ms')):.1f}",
        }
        for title, own in (groups | {"All": trials}).items()
    )
    run.tabulate('From "stop" to the hold command (ms)', *rows)
